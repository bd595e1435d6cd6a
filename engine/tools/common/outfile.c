#include "tools/common/outfile.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static squall_outfile *volatile open_files;

static void remove_drafts_and_end(int number)
{
    for (const squall_outfile *file = open_files; file; file = file->next_open)
        unlink(file->draft);
    raise(number);
}

void squall_outfile_catch_signals(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    const struct sigaction action = {.sa_handler = remove_drafts_and_end, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < SQUALL_COUNT(endings); i++) {
        /* One that is ignored stays so, as under nohup. */
        struct sigaction inherited;
        if (sigaction(endings[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
    }
    /* Passing a limit on file size then fails as a full disk does. */
    signal(SIGXFSZ, SIG_IGN);
}

static squall_status cannot_write(const char *path, squall_error *error)
{
    const char *cause = errno == ENOENT ? "its folder does not exist" : strerror(errno);
    return squall_fail(error, SQUALL_UNAVAILABLE, "cannot write %s: %s", path, cause);
}

static mode_t usual_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static int open_draft(squall_outfile *file, mode_t mode)
{
    int folder_length = (int)(squall_path_name(file->path) - file->path);
    const char *extension = squall_path_extension(file->path);
    if (squall_format(file->draft, sizeof file->draft, "%.*s.squall-XXXXXX.%s", folder_length, file->path,
                      extension) >= sizeof file->draft) {
        errno = ENAMETOOLONG;
        return -1;
    }
    int descriptor = mkostemps(file->draft, (int)strlen(extension) + 1, O_CLOEXEC);
    if (descriptor >= 0) {
        fchmod(descriptor, mode);
        file->next_open = open_files;
        open_files = file;
    }
    return descriptor;
}

static int open_descriptor(squall_outfile *file, const char *path)
{
    struct stat facts;
    if (strcmp(path, "-") == 0)
        return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (stat(path, &facts) != 0)
        return errno == ENOENT ? open_draft(file, usual_mode()) : -1;
    if (!S_ISREG(facts.st_mode))
        return open(path, O_WRONLY | O_CLOEXEC);
    /* Replacing a file keeps its permissions, and any link that leads to it. */
    if (access(path, W_OK) != 0 || !realpath(path, file->path))
        return -1;
    return open_draft(file, facts.st_mode & 0777);
}

static void forget(squall_outfile *file)
{
    squall_outfile *volatile *link = &open_files;
    while (*link && *link != file)
        link = &(*link)->next_open;
    if (*link) {
        unlink(file->draft);
        *link = file->next_open;
    }
    file->stream = NULL;
}

squall_status squall_outfile_open(squall_outfile *file, const char *path, squall_error *error)
{
    *file = (squall_outfile){0};
    squall_format(file->path, sizeof file->path, "%s", path);
    int descriptor = open_descriptor(file, path);
    file->stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (file->stream)
        return SQUALL_OK;
    squall_status status = cannot_write(path, error);
    if (descriptor >= 0)
        close(descriptor);
    forget(file);
    return status;
}

squall_status squall_outfile_commit(squall_outfile *file, squall_error *error)
{
    bool whole = !ferror(file->stream) && fflush(file->stream) == 0;
    if (whole && *file->draft)
        whole = fsync(fileno(file->stream)) == 0 && rename(file->draft, file->path) == 0;
    squall_status status = whole ? SQUALL_OK : cannot_write(file->path, error);
    squall_outfile_discard(file);
    return status;
}

void squall_outfile_discard(squall_outfile *file)
{
    if (file->stream)
        fclose(file->stream);
    forget(file);
}

static void add_bytes(void *stream, void *bytes, int size)
{
    fwrite(bytes, 1, (size_t)size, stream);
}

squall_status squall_outfile_add_png(squall_outfile *file, squall_size size, const unsigned char *pixels,
                                     squall_error *error)
{
    if (!stbi_write_png_to_func(add_bytes, file->stream, size.width, size.height, 3, pixels, 0))
        return squall_fail_memory(error);
    return SQUALL_OK;
}

squall_status squall_write_file(const char *path, const void *bytes, size_t size, squall_error *error)
{
    squall_outfile file;
    squall_status status = squall_outfile_open(&file, path, error);
    if (status)
        return status;
    fwrite(bytes, 1, size, file.stream);
    return squall_outfile_commit(&file, error);
}

squall_status squall_write_png(const char *path, squall_size size, const unsigned char *pixels,
                               squall_error *error)
{
    squall_outfile file;
    squall_status status = squall_outfile_open(&file, path, error);
    if (!status)
        status = squall_outfile_add_png(&file, size, pixels, error);
    if (!status)
        return squall_outfile_commit(&file, error);
    squall_outfile_discard(&file);
    return status;
}
