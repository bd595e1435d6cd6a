#include "base/files.h"
#include "base/text.h"

#include <glob.h>
#include <stdlib.h>
#include <windows.h>

static void add_matches(const char *pattern, glob_t *found)
{
    char folder[SQUALL_PATH_BYTES], path[SQUALL_PATH_BYTES];
    squall_path_folder(folder, pattern);
    WIN32_FIND_DATAA entry;
    HANDLE search = FindFirstFileA(pattern, &entry);
    for (bool more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileA(search, &entry))
        if (found->gl_pathc < SQUALL_COUNT(found->gl_pathv) &&
            squall_path_join(path, folder, entry.cFileName))
            found->gl_pathv[found->gl_pathc++] = _strdup(path);
    FindClose(search);
}

int glob(const char *pattern, int flags, void *on_error, glob_t *found)
{
    (void)flags, (void)on_error;
    found->gl_pathc = 0;
    const char *open = strchr(pattern, '{'), *close = strchr(pattern, '}');
    if (!open)
        add_matches(pattern, found);
    for (const char *at = open; at && at < close; at = strpbrk(at + 1, ",}")) {
        char one[SQUALL_PATH_BYTES];
        squall_format(one, sizeof one, "%.*s%.*s%s", (int)(open - pattern), pattern,
                      (int)strcspn(at + 1, ",}"), at + 1, close + 1);
        add_matches(one, found);
    }
    return !found->gl_pathc;
}

void globfree(glob_t *found)
{
    while (found->gl_pathc)
        free(found->gl_pathv[--found->gl_pathc]);
}
