#include "platform/windows/win32.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

const bool squall_files_ignore_case = true;

static bool is_slash(char letter)
{
    return letter == '/' || letter == '\\';
}

size_t squall_path_root(const char *path)
{
    if ((path[0] | ' ') >= 'a' && (path[0] | ' ') <= 'z' && path[1] == ':')
        return is_slash(path[2]) ? 3 : 2;
    if (!is_slash(path[0]) || !is_slash(path[1]))
        return is_slash(path[0]);
    /* A server and its share; or `?` and a drive. */
    size_t length = 2;
    for (int step = 0; step < 2; step++) {
        length += strcspn(path + length, "/\\");
        length += is_slash(path[length]);
    }
    return length;
}

static squall_file_info describe(HANDLE file)
{
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO times;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts))
        return (squall_file_info){.type = SQUALL_IS_DEVICE};
    /* Some file systems keep only the time of writing, which a copy takes with it. */
    bool has_change =
        GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times) && times.ChangeTime.QuadPart;
    return (squall_file_info){
        .type = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? SQUALL_IS_FOLDER : SQUALL_IS_FILE,
        .id = {facts.dwVolumeSerialNumber, (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow},
        .size = (int64_t)((uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow),
        .changed_nanoseconds = squall_win32_nanoseconds(
            has_change ? times.ChangeTime.QuadPart : squall_win32_ticks(facts.ftLastWriteTime)),
    };
}

squall_file_info squall_file_stat(const char *path)
{
    /* NUL, CON and pipes. Opening a pipe would use it up. */
    squall_wide_path wide;
    if (squall_win32_widen(path, wide) && wcsncmp(wide, L"\\\\.\\", 4) == 0)
        return (squall_file_info){.type = SQUALL_IS_DEVICE};
    HANDLE file = squall_win32_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, NULL);
    if (!file)
        return (squall_file_info){0};
    squall_file_info info = describe(file);
    CloseHandle(file);
    return info;
}

int64_t squall_calendar_nanoseconds(void)
{
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return squall_win32_nanoseconds(squall_win32_ticks(now));
}

FILE *squall_file_open(const char *path, const char *mode)
{
    if (*mode == 'r')
        return squall_win32_stream(squall_win32_open(path, GENERIC_READ, OPEN_EXISTING, NULL), "rb");
    DWORD disposition = mode[1] == 'x'                                    ? CREATE_NEW
                        : squall_file_stat(path).type == SQUALL_IS_DEVICE ? OPEN_EXISTING
                                                                          : CREATE_ALWAYS;
    return squall_win32_stream(squall_win32_open(path, GENERIC_WRITE, disposition, NULL), "wb");
}

typedef struct name_list {
    char **names;
    size_t count, capacity;
} name_list;

static bool add_name(name_list *list, const wchar_t *wide)
{
    char name[SQUALL_PATH_BYTES];
    if (!squall_win32_narrow(wide, name) || strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return true;
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 64;
        char **grown = realloc(list->names, list->capacity * sizeof *grown);
        if (!grown)
            return false;
        list->names = grown;
    }
    list->names[list->count] = _strdup(name);
    return list->names[list->count++];
}

static int in_byte_order(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool squall_folder_list(const char *folder, void (*visit)(void *user, const char *name), void *user)
{
    squall_wide_path pattern;
    if (!squall_win32_widen(*folder ? folder : ".", pattern))
        return false;
    wcscat(pattern, pattern[wcslen(pattern) - 1] == '\\' ? L"*" : L"\\*");
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) /* An empty drive lacks even `.`. */
        return GetLastError() == ERROR_FILE_NOT_FOUND ? squall_file_stat(folder).type == SQUALL_IS_FOLDER
                                                      : squall_win32_fail();
    name_list list = {0};
    bool whole = add_name(&list, entry.cFileName);
    while (whole && FindNextFileW(search, &entry))
        whole = add_name(&list, entry.cFileName);
    FindClose(search);
    if (whole && list.count)
        qsort(list.names, list.count, sizeof *list.names, in_byte_order);
    for (size_t i = 0; i < list.count; i++) {
        if (whole)
            visit(user, list.names[i]);
        free(list.names[i]);
    }
    free(list.names);
    return whole;
}
