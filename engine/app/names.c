#include "app/names.h"

#include "content/library.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static void add_name(squall_names *list, const char *path)
{
    char stem[256];
    squall_path_stem(stem, sizeof stem, path);
    const char *name = squall_arena_text(&list->arena, stem, strlen(stem));
    if (name && *name &&
        squall_reserve(list->arena.host, &list->names, &list->capacity, list->count + 1, sizeof name))
        list->names[list->count++] = name;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void squall_names_gather(squall_names *list, squall_file_kind kind)
{
    const squall_host *host = list->arena.host;
    const char *subfolder = squall_file_kind_folder(kind);
    for (const squall_shipped_file *file = squall_shipped_files; file->path; file++)
        if (strncmp(file->path, subfolder, strlen(subfolder)) == 0)
            add_name(list, file->path);
    for (size_t i = 0; i < host->search_path_count; i++) {
        char path[SQUALL_PATH_BYTES];
        DIR *folder = squall_path_join(path, host->search_paths[i], subfolder) ? opendir(path) : NULL;
        for (const struct dirent *entry; folder && (entry = readdir(folder));)
            if (entry->d_name[0] != '.' && entry->d_type != DT_DIR)
                add_name(list, entry->d_name);
        if (folder)
            closedir(folder);
    }
    if (list->count)
        qsort(list->names, list->count, sizeof *list->names, compare_names);
}

void squall_names_free(squall_names *list)
{
    squall_free(list->arena.host, list->names);
    squall_arena_free(&list->arena);
}

bool squall_nearest_name(const squall_host *host, squall_file_kind kind, const char *typed, char *nearest,
                         size_t size)
{
    squall_names list = {.arena.host = host};
    squall_names_gather(&list, kind);
    squall_suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < list.count; i++)
        squall_suggestion_offer(&suggestion, list.names[i]);
    bool found = suggestion.best != NULL;
    if (found)
        squall_format(nearest, size, "%s", suggestion.best);
    squall_names_free(&list);
    return found;
}
