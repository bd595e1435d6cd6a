#include "tools/common/host.h"

#include "base/files.h"

#include <string.h>

typedef struct noted_file {
    squall_file_id id;
    bool is_output;
} noted_file;

/* In order of id. */
static noted_file *files;
static size_t count, capacity;
static bool out_of_memory; /* Then any file may be an input. */

/* Returns whether it is there; `place` is where it belongs. */
static bool find(squall_file_id id, size_t *place)
{
    *place = 0;
    for (size_t end = count; *place < end;) {
        size_t middle = (*place + end) / 2;
        squall_file_id there = files[middle].id;
        if (there.volume != id.volume ? there.volume < id.volume : there.number < id.number)
            *place = middle + 1;
        else
            end = middle;
    }
    return *place < count && memcmp(&files[*place].id, &id, sizeof id) == 0;
}

static void note(const char *path, bool is_output)
{
    squall_file_info info = squall_file_stat(path);
    size_t place = 0;
    if (info.type != SQUALL_IS_FILE)
        return;
    if (find(info.id, &place)) {
        files[place].is_output |= is_output;
    } else if (SQUALL_RESERVE(squall_program_host(), files, capacity, count + 1)) {
        memmove(&files[place + 1], &files[place], (count++ - place) * sizeof *files);
        files[place] = (noted_file){info.id, is_output};
    } else {
        out_of_memory = true;
    }
}

void squall_note_input(const char *path)
{
    note(path, false);
}

void squall_note_output(const char *path)
{
    note(path, true);
}

bool squall_is_input(const char *path)
{
    squall_file_info info = squall_file_stat(path);
    size_t place = 0;
    return info.type == SQUALL_IS_FILE && (find(info.id, &place) ? !files[place].is_output : out_of_memory);
}
