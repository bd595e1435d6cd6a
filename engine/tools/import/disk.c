#include "tools/import/disk.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

bool squall_disk_is_folder(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool squall_disk_has(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0;
}

bool squall_disk_find_folder(const char *parent, const char *name, char path[SQUALL_PATH_BYTES])
{
    DIR *folder = opendir(parent);
    if (!folder)
        return false;
    bool found = false;
    for (const struct dirent *entry; !found && (entry = readdir(folder));)
        found = strcasecmp(entry->d_name, name) == 0 && squall_path_join(path, parent, entry->d_name) &&
                squall_disk_is_folder(path);
    closedir(folder);
    return found;
}

static int in_byte_order(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

squall_paths squall_disk_list(squall_arena *arena, const char *folder, const char *extension)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, in_byte_order);
    squall_paths paths = {.items = squall_arena_alloc(arena, count > 0 ? (size_t)count : 0, sizeof(char *))};
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (paths.items && name[0] != '.' && strcasecmp(squall_path_extension(name), extension) == 0) {
            const char *path = squall_arena_format(arena, "%s/%s", folder, name);
            if (path)
                paths.items[paths.count++] = path;
        }
        free(entries[i]);
    }
    free(entries);
    return paths;
}

/* Closes `folder`, and returns the one that `steps` lead to from it; or -1, with errno set. */
static int descend(int folder, char *steps, bool stay_inside)
{
    char *rest = NULL;
    for (char *step = strtok_r(steps, "/", &rest); step && folder >= 0; step = strtok_r(NULL, "/", &rest)) {
        int inner = -1;
        errno = EPERM;
        if (!(stay_inside && strcmp(step, "..") == 0) &&
            (mkdirat(folder, step, 0777) == 0 || errno == EEXIST))
            inner = openat(folder, step, O_PATH | O_DIRECTORY | O_CLOEXEC | (stay_inside ? O_NOFOLLOW : 0));
        int cause = errno;
        close(folder);
        errno = cause;
        folder = inner;
    }
    return folder;
}

static bool write_in(int folder, const char *name, const void *bytes, size_t size)
{
    static const char draft[] = ".squall-import";
    unlinkat(folder, draft, 0);
    int file = openat(folder, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    FILE *stream = file >= 0 ? fdopen(file, "wb") : NULL;
    if (!stream)
        return false;
    bool whole = fwrite(bytes, 1, size, stream) == size;
    if (fclose(stream) == 0 && whole && renameat(folder, draft, folder, name) == 0)
        return true;
    int cause = errno;
    unlinkat(folder, draft, 0);
    errno = cause;
    return false;
}

/* A signal waits until the draft has been renamed or removed. */
static bool write_unbroken(int folder, const char *name, const void *bytes, size_t size)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool written = write_in(folder, name, bytes, size);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return written;
}

squall_status squall_disk_write(const char *root, const char *name, const void *bytes, size_t size,
                                squall_error *error)
{
    char steps[SQUALL_PATH_BYTES];
    squall_format(steps, sizeof steps, "%s", root);
    int folder = descend(open(root[0] == '/' ? "/" : ".", O_PATH | O_DIRECTORY | O_CLOEXEC), steps, false);
    squall_path_folder(steps, name);
    folder = descend(folder, steps, true);
    bool written = folder >= 0 && write_unbroken(folder, squall_path_name(name), bytes, size);
    int cause = errno;
    if (folder >= 0)
        close(folder);
    if (written)
        return SQUALL_OK;
    return squall_fail(error, SQUALL_UNAVAILABLE, "%s/%s: cannot write it: %s", root, name,
                       cause == ENOTDIR ? "a file or a link stands where a folder is needed"
                                        : strerror(cause));
}
