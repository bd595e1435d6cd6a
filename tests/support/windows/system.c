#include "platform/writing.h"
#include "support/check.h"

#include <stdlib.h>
#include <windows.h>

const char *make_german_locale(void)
{
    return "German_Germany.1252";
}

void use_state_folder(const char *folder)
{
    assert_int_equal(_putenv_s("LOCALAPPDATA", folder), 0);
}

int link(const char *target, const char *name)
{
    return CreateHardLinkA(name, target, NULL) ? 0 : -1;
}

int symlink(const char *target, const char *name)
{
    DWORD kind = squall_file_stat(target).type == SQUALL_IS_FOLDER ? SYMBOLIC_LINK_FLAG_DIRECTORY : 0;
    CreateSymbolicLinkA(name, target, kind | SYMBOLIC_LINK_FLAG_ALLOW_UNPRIVILEGED_CREATE);
    if (!squall_path_is_link(name))
        skip();
    return 0;
}

char *mkdtemp(char *pattern)
{
    char *number = pattern + strlen(pattern) - strlen("XXXXXX");
    for (unsigned tried = 0; tried < 1000000; tried++) {
        sprintf(number, "%06u", tried);
        if (CreateDirectoryA(pattern, NULL))
            return pattern;
    }
    return NULL;
}

char *strcasestr(const char *text, const char *part)
{
    while (*text && _strnicmp(text, part, strlen(part)) != 0)
        text++;
    return *text ? (char *)text : NULL;
}

void *memmem(const void *bytes, size_t size, const void *part, size_t part_size)
{
    for (const char *at = bytes; size >= part_size; at++, size--)
        if (memcmp(at, part, part_size) == 0)
            return (void *)at;
    return NULL;
}

int rename_over(const char *from, const char *to)
{
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) ? 0 : -1;
}

int remove_file_or_folder(const char *path)
{
    return DeleteFileA(path) || RemoveDirectoryA(path) ? 0 : -1;
}
