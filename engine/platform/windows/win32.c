#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <wchar.h>

/* A folder's path must leave room for a short name in it. */
enum { LONGEST_PLAIN_PATH = MAX_PATH - 13 };

bool squall_win32_fail(void)
{
    static const struct {
        DWORD code;
        int cause;
    } causes[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},
        {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_DRIVE, ENOENT},
        {ERROR_BAD_NETPATH, ENOENT},
        {ERROR_BAD_NET_NAME, ENOENT},
        {ERROR_DELETE_PENDING, ENOENT},
        {ERROR_DIRECTORY, ENOTDIR},
        {ERROR_FILE_EXISTS, EEXIST},
        {ERROR_ALREADY_EXISTS, EEXIST},
        {ERROR_ACCESS_DENIED, EACCES},
        {ERROR_WRITE_PROTECT, EROFS},
        {ERROR_SHARING_VIOLATION, EBUSY},
        {ERROR_LOCK_VIOLATION, EBUSY},
        {ERROR_DISK_FULL, ENOSPC},
        {ERROR_HANDLE_DISK_FULL, ENOSPC},
        {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
        {ERROR_INVALID_NAME, EILSEQ},
        {ERROR_NO_UNICODE_TRANSLATION, EILSEQ},
        {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
        {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
    };
    DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < ARRAYSIZE(causes); i++)
        if (causes[i].code == code)
            errno = causes[i].cause;
    return false;
}

bool squall_win32_widen(const char *path, squall_wide_path wide)
{
    wchar_t typed[SQUALL_PATH_BYTES], full[SQUALL_PATH_BYTES];
    /* Past the drive, a colon would name a hidden stream inside a file. */
    if (!*path || strpbrk(path + squall_path_root(path), ":*?\"<>|")) {
        errno = *path ? EILSEQ : ENOENT;
        return false;
    }
    DWORD length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, typed, ARRAYSIZE(typed))
                       ? GetFullPathNameW(typed, ARRAYSIZE(full), full, NULL)
                       : 0;
    if (!length)
        return squall_win32_fail();
    if (length >= ARRAYSIZE(full)) {
        errno = ENAMETOOLONG;
        return false;
    }
    bool on_server = full[0] == '\\', marked = on_server && (full[2] == '?' || full[2] == '.');
    bool is_long = length > LONGEST_PLAIN_PATH && !marked;
    wcscpy(wide, !is_long ? L"" : on_server ? L"\\\\?\\UNC" : L"\\\\?\\");
    wcscat(wide, full + (is_long && on_server));
    return true;
}

bool squall_win32_narrow(const wchar_t *wide, char path[SQUALL_PATH_BYTES])
{
    int on_server = wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0;
    wide += on_server ? 7 : wcsncmp(wide, L"\\\\?\\", 4) == 0 && wide[5] == ':' ? 4 : 0;
    path[0] = '/';
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path + on_server, SQUALL_PATH_BYTES - 1, NULL, NULL))
        return squall_win32_fail();
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return true;
}

HANDLE squall_win32_open(const char *path, DWORD access, DWORD disposition, SECURITY_ATTRIBUTES *security)
{
    squall_wide_path wide;
    if (!squall_win32_widen(path, wide))
        return NULL;
    DWORD flags =
        access & (GENERIC_READ | GENERIC_WRITE) ? FILE_ATTRIBUTE_NORMAL : FILE_FLAG_BACKUP_SEMANTICS;
    HANDLE handle = CreateFileW(wide, access, SQUALL_SHARE_ALL, security, disposition, flags, NULL);
    if (handle != INVALID_HANDLE_VALUE)
        return handle;
    squall_win32_fail();
    return NULL;
}

FILE *squall_win32_stream(HANDLE handle, const char *mode)
{
    int number = handle ? _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT) : -1;
    FILE *stream = number < 0 ? NULL : _fdopen(number, mode);
    if (!stream && number >= 0)
        _close(number);
    else if (!stream && handle)
        CloseHandle(handle);
    return stream;
}

HANDLE squall_win32_handle(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

bool squall_win32_path_of(HANDLE handle, char path[SQUALL_PATH_BYTES])
{
    squall_wide_path wide;
    DWORD length = GetFinalPathNameByHandleW(handle, wide, ARRAYSIZE(wide), 0);
    if (length >= ARRAYSIZE(wide))
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
    return length && length < ARRAYSIZE(wide) ? squall_win32_narrow(wide, path) : squall_win32_fail();
}
