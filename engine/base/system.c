/* The default host: the core's only calls to the operating system. */
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void *resize(void *user, void *memory, size_t size)
{
    (void)user;
    if (size)
        return realloc(memory, size);
    free(memory);
    return NULL;
}

/* Adds to `path` the entry that matches `step` in any letter case. Of several, the first in byte
 * order is taken, so that the answer does not depend on the file system. */
static bool add_step(char path[SQUALL_PATH_BYTES], const char *step)
{
    char exact[SQUALL_PATH_BYTES];
    struct stat facts;
    if (squall_path_join(exact, path, step) && stat(exact, &facts) == 0)
        return squall_path_join(path, "", exact);
    DIR *folder = opendir(path[0] ? path : ".");
    if (!folder)
        return false;
    char found[NAME_MAX + 1] = "";
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (squall_same_text(entry->d_name, step) && (!found[0] || strcmp(entry->d_name, found) < 0))
            squall_format(found, sizeof found, "%s", entry->d_name);
    closedir(folder);
    return found[0] && squall_path_join(path, path, found);
}

/* Files made on Windows rarely name each other in the letter case that they have on disk. */
static bool locate(const char *typed, char path[SQUALL_PATH_BYTES], struct stat *facts)
{
    char steps[SQUALL_PATH_BYTES];
    if (squall_format(path, SQUALL_PATH_BYTES, "%s", typed) < SQUALL_PATH_BYTES && stat(path, facts) == 0)
        return S_ISREG(facts->st_mode);
    if (!squall_path_join(steps, "", typed))
        return false;
    squall_format(path, SQUALL_PATH_BYTES, "%s", steps[0] == '/' ? "/" : "");
    bool found = true;
    char *rest = NULL;
    for (char *step = strtok_r(steps, "/", &rest); step && found; step = strtok_r(NULL, "/", &rest))
        found = add_step(path, step);
    return found && stat(path, facts) == 0 && S_ISREG(facts->st_mode);
}

bool squall_disk_locate(const char *typed, char path[SQUALL_PATH_BYTES])
{
    struct stat facts;
    return locate(typed, path, &facts);
}

static int64_t file_size(void *user, const char *typed)
{
    (void)user;
    char path[SQUALL_PATH_BYTES];
    struct stat facts;
    return locate(typed, path, &facts) ? facts.st_size : -1;
}

static bool read_file(void *user, const char *typed, void *bytes, size_t size)
{
    (void)user;
    char path[SQUALL_PATH_BYTES];
    struct stat facts;
    FILE *file = locate(typed, path, &facts) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    bool whole = fread(bytes, 1, size, file) == size;
    return fclose(file) == 0 && whole;
}

void squall_host_init(squall_host *host, size_t size)
{
    static const squall_host usual = {
        .struct_size = sizeof(squall_host),
        .resize = resize,
        .file_size = file_size,
        .read_file = read_file,
    };
    squall_desc_fill(host, size, &usual);
}

const char *squall_version(void)
{
    return SQUALL_VERSION;
}
