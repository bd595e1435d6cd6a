/* `squall list`: the names that a file or a flag can use. */
#include "app/command.h"
#include "content/library.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 100 };

typedef struct name_list {
    squall_arena arena;
    const char **names;
    size_t count, capacity;
} name_list;

static void add_name(name_list *list, const char *path)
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

static void gather(name_list *list, squall_file_kind kind)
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

/* Descriptions get a line each; media, which have nothing to say, flow across the page. */
static void print_kind(squall_library *library, squall_file_kind kind)
{
    name_list list = {.arena.host = library->arena.host};
    gather(&list, kind);
    printf("%s:\n", squall_file_kind_folder(kind));
    int column = 0;
    for (size_t i = 0; i < list.count; i++) {
        const char *name = list.names[i];
        if (i && strcmp(name, list.names[i - 1]) == 0)
            continue;
        if (kind <= SQUALL_FILE_CLIMATE) {
            const squall_heading *heading = squall_library_load(library, kind, NULL, name);
            const char *about = !heading ? "(has errors)" : heading->description ? heading->description : "";
            printf("  %-*s%s\n", *about ? 14 : 0, name, about);
            continue;
        }
        if (column + 2 + (int)strlen(name) > COLUMNS) {
            puts("");
            column = 0;
        }
        column += printf("  %s", name);
    }
    if (column)
        puts("");
    squall_free(list.arena.host, list.names);
    squall_arena_free(&list.arena);
}

static bool is_called(squall_file_kind kind, const char *word)
{
    static const char *const singular[] = {"zone",    "weather", "emitter", "climate",
                                           "texture", "sound",   "mesh"};
    return squall_same_name(word, singular[kind]) || squall_same_name(word, squall_file_kind_folder(kind));
}

static int run(const squall_call *call)
{
    const char *wanted = call->arguments[0];
    squall_library library;
    squall_library_init(&library, call->host);
    int printed = 0;
    for (squall_file_kind kind = 0; kind <= SQUALL_FILE_MESH; kind++) {
        if (wanted && !is_called(kind, wanted))
            continue;
        fputs(printed++ ? "\n" : "", stdout);
        print_kind(&library, kind);
    }
    squall_library_free(&library);
    return printed ? SQUALL_EXIT_OK
                   : squall_usage_error(call->command, "there is no kind of file called \"%s\"", wanted);
}

const squall_command squall_command_list = {
    .name = "list",
    .order = 100,
    .summary = "name the zones, weathers, emitters and media that ship",
    .arguments = "[zones|weather|emitters|climates|textures|sounds|meshes]",
    .max_arguments = 1,
    .description =
        "Lists every name that a file or a flag can use as it stands: what ships, and what lies in the\n"
        "folders of SQUALL_PATH.",
    .examples = "squall list\nsquall list weather",
    .run = run,
};
