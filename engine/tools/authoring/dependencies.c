#include "tools/authoring/dependencies.h"

#include <string.h>

static void note(squall_recorder *recorder, const char *path, squall_file_info info)
{
    squall_dependencies *files = &recorder->files;
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i].path, path) == 0)
            return;
    size_t size = strlen(path) + 1;
    char *copy = squall_alloc(&recorder->host, size, 1);
    if (copy && SQUALL_RESERVE(&recorder->host, files->items, files->capacity, files->count + 1))
        files->items[files->count++] = (squall_dependency){memcpy(copy, path, size), info};
    else
        squall_free(&recorder->host, copy);
}

/* Squall asks for a file's size both to find it and to read it. */
static int64_t note_file_size(void *user, const char *typed)
{
    char located[SQUALL_PATH_BYTES];
    const char *path = squall_disk_locate(typed, located) ? located : typed;
    squall_file_info info = squall_file_stat(path);
    note(user, path, info);
    return info.type == SQUALL_IS_FILE ? info.size : -1;
}

void squall_recorder_start(squall_recorder *recorder, const squall_host *like)
{
    *recorder = (squall_recorder){.host = squall_host_default()};
    recorder->host.user = recorder;
    recorder->host.file_size = note_file_size;
    recorder->host.search_paths = like->search_paths;
    recorder->host.search_path_count = like->search_path_count;
}

bool squall_dependencies_changed(const squall_dependencies *files)
{
    for (size_t i = 0; i < files->count; i++) {
        squall_file_info was = files->items[i].seen, is = squall_file_stat(files->items[i].path);
        if (is.size != was.size || is.changed_nanoseconds != was.changed_nanoseconds ||
            is.id.number != was.id.number)
            return true;
    }
    return false;
}

void squall_dependencies_free(squall_dependencies *files)
{
    squall_host host = squall_host_default();
    for (size_t i = 0; i < files->count; i++)
        squall_free(&host, (void *)files->items[i].path);
    squall_free(&host, files->items);
    *files = (squall_dependencies){0};
}
