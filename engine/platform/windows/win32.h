/* What the files of this folder share. */
#pragma once

#include "platform/files.h"

#include <errno.h>
#include <windows.h>

/* Whatever Squall opens, others may still change, rename and remove, as on Unix. */
#define SQUALL_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

typedef wchar_t squall_wide_path[SQUALL_PATH_BYTES + 16]; /* With room for a prefix, and a pattern. */

/* Sets errno from the latest failure, and returns false. */
bool squall_win32_fail(void);

/* The absolute path, in the form that has no limit of 260 characters if it needs that. */
bool squall_win32_widen(const char *path, squall_wide_path wide);
/* The reverse, with forward slashes. */
bool squall_win32_narrow(const wchar_t *wide, char path[SQUALL_PATH_BYTES]);

/* Opens a file or a folder, through any links. Returns NULL on failure. */
HANDLE squall_win32_open(const char *path, DWORD access, DWORD disposition, SECURITY_ATTRIBUTES *security);
/* The stream takes over the handle, which may be NULL. */
FILE *squall_win32_stream(HANDLE handle, const char *mode);
HANDLE squall_win32_handle(FILE *stream);
bool squall_win32_path_of(HANDLE handle, char path[SQUALL_PATH_BYTES]);

/* Windows counts tenths of a microsecond from 1601. */
static inline int64_t squall_win32_nanoseconds(int64_t ticks)
{
    return (int64_t)((uint64_t)(ticks - INT64_C(116444736000000000)) * 100);
}

static inline int64_t squall_win32_ticks(FILETIME time)
{
    return (int64_t)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime);
}
