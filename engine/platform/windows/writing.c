#include "platform/writing.h"

#include "platform/windows/win32.h"

#include <string.h>

/* Virus scanners and indexers hold a file for a moment after each change to it. */
enum { REPLACE_TRIES = 40, REPLACE_REST_MILLISECONDS = 25 };

/* Ctrl+C arrives on a thread of its own. */
static SRWLOCK drafts_lock = SRWLOCK_INIT;
static squall_draft_file *open_drafts;

const char *squall_write_failure(void)
{
    return errno == EBUSY    ? "another program has it open"
           : errno == EILSEQ ? "Windows allows none of : * ? \" < > | in a name"
                             : strerror(errno);
}

bool squall_path_resolve(const char *path, char resolved[SQUALL_PATH_BYTES])
{
    HANDLE file = squall_win32_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, NULL);
    if (!file)
        return false;
    /* Some virtual drives cannot say where a file is. */
    squall_wide_path wide;
    bool found = squall_win32_path_of(file, resolved) ||
                 (squall_win32_widen(path, wide) && squall_win32_narrow(wide, resolved));
    CloseHandle(file);
    return found;
}

/* Junctions count, but not the files of a cloud drive, which are reparse points too. */
bool squall_path_is_link(const char *path)
{
    squall_wide_path wide;
    WIN32_FIND_DATAW entry;
    HANDLE search = squall_win32_widen(path, wide) ? FindFirstFileW(wide, &entry) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE)
        return false;
    FindClose(search);
    return entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(entry.dwReserved0);
}

/* For a folder, the right to write data is the right to add a file. */
bool squall_path_is_read_only(const char *path)
{
    HANDLE file = squall_win32_open(*path ? path : ".", FILE_WRITE_DATA, OPEN_EXISTING, NULL);
    if (file)
        CloseHandle(file);
    return !file && (errno == EACCES || errno == EROFS);
}

bool squall_folder_make(const char *path)
{
    squall_wide_path wide;
    if (squall_win32_widen(path, wide) && (CreateDirectoryW(wide, NULL) || squall_win32_fail()))
        return true;
    int cause = errno;
    if (squall_file_stat(path).type == SQUALL_IS_FOLDER || (*path && !path[squall_path_root(path)]))
        return true;
    errno = cause == EEXIST ? ENOTDIR : cause;
    return false;
}

bool squall_file_remove(const char *path)
{
    squall_wide_path wide;
    return squall_win32_widen(path, wide) && (DeleteFileW(wide) || squall_win32_fail());
}

/* Nobody else can read what is locked, so that is a byte far past the end. */
FILE *squall_file_lock(const char *path)
{
    HANDLE file = squall_win32_open(path, GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, NULL);
    if (file && !LockFile(file, 0, MAXLONG, 1, 0) && GetLastError() == ERROR_LOCK_VIOLATION) {
        CloseHandle(file);
        return NULL;
    }
    return squall_win32_stream(file, "r+b");
}

static bool name_beside(char path[SQUALL_PATH_BYTES], const char *place)
{
    static LONG serial;
    size_t folder = strlen(place);
    while (folder > squall_path_root(place) && !strchr("/\\", place[folder - 1]))
        folder--;
    errno = ENAMETOOLONG;
    return snprintf(path, SQUALL_PATH_BYTES, "%.*s.squall-%lu-%ld", (int)folder, place, GetCurrentProcessId(),
                    InterlockedIncrement(&serial)) < SQUALL_PATH_BYTES;
}

bool squall_draft_file_open(squall_draft_file *draft, const char *place)
{
    *draft = (squall_draft_file){0};
    squall_wide_path wide;
    if (!squall_win32_widen(place, wide))
        return false;
    DWORD permissions[2048], size = 0;
    SECURITY_ATTRIBUTES security = {sizeof security, permissions, FALSE};
    bool inherits = squall_file_stat(place).type == SQUALL_IS_FILE &&
                    GetFileSecurityW(wide, DACL_SECURITY_INFORMATION, permissions, sizeof permissions, &size);
    AcquireSRWLockExclusive(&drafts_lock);
    while (name_beside(draft->path, place)) {
        draft->stream = squall_win32_stream(squall_win32_open(draft->path, GENERIC_READ | GENERIC_WRITE,
                                                              CREATE_NEW, inherits ? &security : NULL),
                                            "w+b");
        if (draft->stream || errno != EEXIST)
            break;
    }
    if (draft->stream) {
        draft->next_open = open_drafts;
        open_drafts = draft;
    }
    ReleaseSRWLockExclusive(&drafts_lock);
    return draft->stream;
}

/* Since Windows 10, on NTFS: in one step, even while the old file is being read. */
static bool rename_as_unix_does(const char *from, const wchar_t *to)
{
    enum { FILE_RENAME_INFO_EX = 22, REPLACE_IF_EXISTS = 1, POSIX_SEMANTICS = 2 };
    struct {
        DWORD flags;
        HANDLE root;
        DWORD name_bytes;
        squall_wide_path name;
    } request = {REPLACE_IF_EXISTS | POSIX_SEMANTICS, .name_bytes = (DWORD)(wcslen(to) * sizeof *to)};
    wcscpy(request.name, to);
    HANDLE file = squall_win32_open(from, DELETE, OPEN_EXISTING, NULL);
    bool renamed = file && SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)FILE_RENAME_INFO_EX,
                                                      &request, sizeof request);
    if (file)
        CloseHandle(file);
    return renamed;
}

/* Elsewhere a file that is open can only be moved out of the way, and only if its reader allows that. */
static bool move_aside_for(const wchar_t *from, const wchar_t *to, const char *place)
{
    char name[SQUALL_PATH_BYTES];
    squall_wide_path aside;
    if (!name_beside(name, place) || !squall_win32_widen(name, aside))
        return false;
    if (!MoveFileExW(to, aside, 0))
        return squall_win32_fail();
    bool moved = MoveFileExW(from, to, MOVEFILE_WRITE_THROUGH) || squall_win32_fail();
    if (moved)
        DeleteFileW(aside);
    else
        MoveFileExW(aside, to, 0);
    return moved;
}

static bool take_place(const char *path, const char *place)
{
    squall_wide_path from, to;
    if (!squall_win32_widen(path, from) || !squall_win32_widen(place, to))
        return false;
    for (int tries = 0; tries < REPLACE_TRIES; tries++) {
        if (MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) || squall_win32_fail())
            return true;
        int cause = errno;
        bool is_folder = squall_file_stat(place).type == SQUALL_IS_FOLDER;
        if (is_folder || (cause != EACCES && cause != EBUSY) || squall_path_is_read_only(place)) {
            errno = is_folder ? EISDIR : cause;
            return false;
        }
        if (rename_as_unix_does(path, to) || move_aside_for(from, to, place))
            return true;
        Sleep(REPLACE_REST_MILLISECONDS);
    }
    return false;
}

/* Closes it, and then moves it to `place` or removes it. */
static bool finish(squall_draft_file *draft, const char *place)
{
    AcquireSRWLockExclusive(&drafts_lock);
    int cause = errno;
    bool moved = fclose(draft->stream) == 0 && place && take_place(draft->path, place);
    cause = place ? errno : cause;
    draft->stream = NULL;
    if (!moved)
        squall_file_remove(draft->path);
    squall_draft_file **link = &open_drafts;
    while (*link != draft)
        link = &(*link)->next_open;
    *link = draft->next_open;
    ReleaseSRWLockExclusive(&drafts_lock);
    errno = cause;
    return moved;
}

bool squall_draft_file_commit(squall_draft_file *draft, const char *place, bool durable)
{
    bool whole = !ferror(draft->stream) && fflush(draft->stream) == 0 &&
                 (!durable || FlushFileBuffers(squall_win32_handle(draft->stream)) || squall_win32_fail());
    return finish(draft, whole ? place : NULL);
}

void squall_draft_file_discard(squall_draft_file *draft)
{
    if (draft->stream)
        finish(draft, NULL);
}

/* It keeps the lock, so that no other is begun. */
void squall_draft_files_remove(void)
{
    AcquireSRWLockExclusive(&drafts_lock);
    for (const squall_draft_file *draft = open_drafts; draft; draft = draft->next_open)
        squall_file_remove(draft->path);
}
