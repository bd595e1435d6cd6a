#include "platform/writing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static squall_draft_file *volatile open_drafts;

const char *squall_write_failure(void)
{
    return strerror(errno);
}

bool squall_path_resolve(const char *path, char resolved[SQUALL_PATH_BYTES])
{
    return realpath(path, resolved);
}

bool squall_path_is_link(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0 && S_ISLNK(facts.st_mode);
}

bool squall_path_is_read_only(const char *path)
{
    return access(*path ? path : ".", W_OK) != 0 && (errno == EACCES || errno == EROFS || errno == EPERM);
}

bool squall_folder_make(const char *path)
{
    if (mkdir(path, 0777) == 0 || squall_file_stat(path).type == SQUALL_IS_FOLDER)
        return true;
    errno = errno == EEXIST ? ENOTDIR : errno;
    return false;
}

bool squall_file_remove(const char *path)
{
    return unlink(path) == 0;
}

FILE *squall_file_lock(const char *path)
{
    FILE *file = fopen(path, "r+e");
    if (!file || flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return file;
    fclose(file);
    return NULL;
}

bool squall_draft_file_open(squall_draft_file *draft, const char *place)
{
    static unsigned serial;
    const char *slash = strrchr(place, '/');
    *draft = (squall_draft_file){.next_open = open_drafts};
    open_drafts = draft;
    do {
        errno = ENAMETOOLONG;
        if (snprintf(draft->path, sizeof draft->path, "%.*s.squall-%d-%u",
                     slash ? (int)(slash + 1 - place) : 0, place, getpid(), serial++) < SQUALL_PATH_BYTES)
            draft->stream = squall_file_open(draft->path, "wx");
    } while (!draft->stream && errno == EEXIST);
    struct stat facts;
    if (!draft->stream)
        open_drafts = draft->next_open;
    else if (lstat(place, &facts) == 0 && S_ISREG(facts.st_mode))
        fchmod(fileno(draft->stream), facts.st_mode & 0777);
    return draft->stream;
}

bool squall_draft_file_commit(squall_draft_file *draft, const char *place, bool durable)
{
    bool whole = !ferror(draft->stream) && fflush(draft->stream) == 0 &&
                 (!durable || fsync(fileno(draft->stream)) == 0) && rename(draft->path, place) == 0;
    squall_draft_file_discard(draft);
    return whole;
}

void squall_draft_file_discard(squall_draft_file *draft)
{
    if (!draft->stream)
        return;
    int cause = errno;
    fclose(draft->stream);
    draft->stream = NULL;
    unlink(draft->path);
    squall_draft_file *volatile *link = &open_drafts;
    while (*link != draft)
        link = &(*link)->next_open;
    *link = draft->next_open;
    errno = cause;
}

void squall_draft_files_remove(void)
{
    for (const squall_draft_file *draft = open_drafts; draft; draft = draft->next_open)
        unlink(draft->path);
}
