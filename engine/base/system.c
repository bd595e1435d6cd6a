/* The default host: the C library's allocator, and files on disk. */
#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void *resize(void *user, void *memory, size_t size)
{
    (void)user;
    if (size)
        return realloc(memory, size);
    free(memory);
    return NULL;
}

typedef struct step_search {
    const char *step;
    char found[SQUALL_PATH_BYTES];
} step_search;

/* Of several, the first in byte order is taken, so that the answer does not depend on the file system. */
static void match_step(void *user, const char *name)
{
    step_search *search = user;
    if (!search->found[0] && squall_same_text(name, search->step))
        squall_format(search->found, sizeof search->found, "%s", name);
}

static bool is_ascii(const char *text)
{
    while (*text && !(*text & 0x80))
        text++;
    return !*text;
}

/* Adds to `path` the entry that matches `step` in any letter case. */
static bool add_step(char path[SQUALL_PATH_BYTES], const char *step)
{
    char exact[SQUALL_PATH_BYTES];
    if (squall_path_join(exact, path, step) && squall_file_stat(exact).type != SQUALL_IS_MISSING)
        return squall_path_join(path, "", exact);
    if (squall_files_ignore_case && is_ascii(step)) /* But an accent may be spelt in another way. */
        return false;
    step_search search = {.step = step};
    squall_folder_list(path, match_step, &search);
    return search.found[0] && squall_path_join(path, path, search.found);
}

/* Copies into `path` the longest start of `steps` that is there as it is spelt, and returns its length. */
static size_t copy_found_start(char path[SQUALL_PATH_BYTES], const char *steps)
{
    size_t root = squall_path_root(steps), length = strlen(steps);
    do {
        while (length > root && steps[--length] != '/')
            continue;
        squall_format(path, SQUALL_PATH_BYTES, "%.*s", (int)length, steps);
    } while (length > root && squall_file_stat(path).type == SQUALL_IS_MISSING);
    return length;
}

/* Files made on Windows rarely name each other in the letter case that they have on disk. */
bool squall_disk_locate(const char *typed, char path[SQUALL_PATH_BYTES])
{
    char steps[SQUALL_PATH_BYTES];
    squall_file_info exact = squall_file_stat(typed);
    if (exact.type != SQUALL_IS_MISSING)
        return squall_format(path, SQUALL_PATH_BYTES, "%s", typed) < SQUALL_PATH_BYTES &&
               exact.type == SQUALL_IS_FILE;
    if ((squall_files_ignore_case && is_ascii(typed)) || !squall_path_join(steps, "", typed))
        return false;
    size_t found = copy_found_start(path, steps);
    for (char *step = steps + found, *end = steps + strlen(steps); step < end; step += strlen(step) + 1) {
        step[strcspn(step, "/")] = '\0';
        if (*step && !add_step(path, step))
            return false;
    }
    return squall_file_stat(path).type == SQUALL_IS_FILE;
}

static int64_t file_size(void *user, const char *typed)
{
    (void)user;
    char path[SQUALL_PATH_BYTES];
    return squall_disk_locate(typed, path) ? squall_file_stat(path).size : -1;
}

static bool read_file(void *user, const char *typed, void *bytes, size_t size)
{
    (void)user;
    char path[SQUALL_PATH_BYTES];
    FILE *file = squall_disk_locate(typed, path) ? squall_file_open(path, "r") : NULL;
    if (!file)
        return false;
    bool whole = fread(bytes, 1, size, file) == size;
    return fclose(file) == 0 && whole;
}

/* Where a file opens in any letter case, only its folder's list tells its own. */
static void respell_name(char path[SQUALL_PATH_BYTES])
{
    char folder[SQUALL_PATH_BYTES];
    squall_path_folder(folder, path);
    step_search search = {.step = squall_path_name(path)};
    squall_folder_list(folder, match_step, &search);
    size_t start = (size_t)(search.step - path);
    if (search.found[0])
        squall_format(path + start, SQUALL_PATH_BYTES - start, "%s", search.found);
}

void squall_disk_respell(char *path, size_t size)
{
    char spelt[SQUALL_PATH_BYTES];
    if (!squall_disk_locate(path, spelt))
        return;
    if (squall_files_ignore_case)
        respell_name(spelt);
    if (strlen(spelt) < size)
        squall_format(path, size, "%s", spelt);
}

static void respell_path(void *user, char *path, size_t size)
{
    (void)user;
    squall_disk_respell(path, size);
}

void squall_host_init(squall_host *host, size_t size)
{
    static const squall_host usual = {
        .struct_size = sizeof(squall_host),
        .resize = resize,
        .file_size = file_size,
        .read_file = read_file,
        .respell_path = respell_path,
    };
    squall_desc_fill(host, size, &usual);
}

const char *squall_version(void)
{
    return SQUALL_VERSION;
}
