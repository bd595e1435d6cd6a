/* Folders are searched in the order in which the library looks up a name, and the first file of each
 * name is kept, so an entry is what that name would find. */
#include "tools/common/catalogue.h"

#include "content/library.h"
#include "tools/walks/folders.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A zone may lie in a home folder, under which is everything. */
enum { DEEPEST_FOLDER = 6, MOST_FILES_LOOKED_AT = 20000 };

size_t squall_catalogue_find(const squall_catalogue *catalogue, const char *name)
{
    size_t place = 0;
    while (place < catalogue->count && !squall_same_name(catalogue->entries[place].name, name))
        place++;
    return place;
}

static void add(squall_catalogue *catalogue, const char *path, bool compiled_in)
{
    squall_arena *arena = &catalogue->arena;
    const char *file = squall_path_name(path);
    const char *name = squall_arena_text(arena, file, (size_t)(squall_path_extension(file) - file) - 1);
    squall_entry entry = {name, compiled_in ? name : squall_arena_text(arena, path, strlen(path)), NULL};
    if (!arena->failed && squall_catalogue_find(catalogue, entry.name) == catalogue->count &&
        SQUALL_RESERVE(arena->host, catalogue->entries, catalogue->capacity, catalogue->count + 1))
        catalogue->entries[catalogue->count++] = entry;
}

static squall_file_kind kind_of(const squall_host *host, const char *path)
{
    squall_library library;
    squall_library_init(&library, host);
    squall_file_kind kind = squall_library_kind_of(&library, path);
    squall_library_free(&library);
    return kind;
}

typedef struct listing {
    squall_catalogue *catalogue;
    squall_file_kind kind;
    bool mixed; /* Where YAML files of all kinds lie together, each is asked for its own. */
} listing;

static void add_file(void *user, const char *path, int cause)
{
    const listing *in = user;
    if (!cause && squall_file_kind_suits(in->kind, path) &&
        (!in->mixed || kind_of(in->catalogue->arena.host, path) == in->kind))
        add(in->catalogue, path, false);
}

static void add_place(squall_catalogue *catalogue, squall_file_kind kind, const char *folder)
{
    char subfolder[SQUALL_PATH_BYTES];
    if (squall_path_join(subfolder, folder, squall_file_kind_folder(kind)))
        squall_walk_files(subfolder, kind, 0, add_file, &(listing){catalogue, kind, false});
    squall_walk_files(folder, kind, 0, add_file,
                      &(listing){catalogue, kind, kind <= SQUALL_LAST_DESCRIPTION});
}

static int compare_names(const void *a, const void *b)
{
    const unsigned char *first = (const unsigned char *)((const squall_entry *)a)->name;
    const unsigned char *second = (const unsigned char *)((const squall_entry *)b)->name;
    for (; *first && tolower(*first) == tolower(*second); first++)
        second++;
    return tolower(*first) - tolower(*second);
}

void squall_catalogue_fill(squall_catalogue *catalogue, squall_file_kind kind, const char *folder)
{
    const squall_host *host = catalogue->arena.host;
    squall_catalogue_free(catalogue);
    if (folder)
        add_place(catalogue, kind, folder);
    for (size_t i = 0; i < host->search_path_count; i++)
        add_place(catalogue, kind, host->search_paths[i]);
    const char *subfolder = squall_file_kind_folder(kind);
    for (const squall_shipped_file *file = squall_shipped_files; file->path; file++)
        if (strncmp(file->path, subfolder, strlen(subfolder)) == 0)
            add(catalogue, file->path, true);
    if (catalogue->count)
        qsort(catalogue->entries, catalogue->count, sizeof(squall_entry), compare_names);
}

typedef struct tree_walk {
    squall_catalogue *catalogue;
    squall_file_kind kind;
    const char *home;   /* Paths are from here. */
    const char *folder; /* That is being listed. */
    int depth;
    int *files_left;
} tree_walk;

static bool is_found_by_stem(const tree_walk *walk, const char *path)
{
    char stem[SQUALL_PATH_BYTES];
    char found[SQUALL_PATH_BYTES];
    squall_path_stem(stem, sizeof stem, path);
    return squall_file_find(walk->catalogue->arena.host, walk->kind, walk->home, stem, found) &&
           strcmp(found, path) == 0;
}

static void add_path(void *user, const char *file)
{
    const tree_walk *walk = user;
    squall_catalogue *catalogue = walk->catalogue;
    char name[SQUALL_PATH_BYTES];
    char path[SQUALL_PATH_BYTES];
    if (*file == '.' || --*walk->files_left < 0 || !squall_path_join(name, walk->folder, file) ||
        !squall_path_join(path, walk->home, name))
        return;
    if (squall_file_stat(path).type == SQUALL_IS_FOLDER) {
        tree_walk inner = {catalogue, walk->kind, walk->home, name, walk->depth + 1, walk->files_left};
        /* The kind's own subfolder has been listed first. */
        if (inner.depth <= DEEPEST_FOLDER && strcmp(name, squall_file_kind_folder(walk->kind)) != 0)
            squall_folder_list(path, add_path, &inner);
    } else if (squall_file_kind_suits(walk->kind, file) && !is_found_by_stem(walk, path) &&
               (walk->kind > SQUALL_LAST_DESCRIPTION || kind_of(catalogue->arena.host, path) == walk->kind)) {
        const char *kept = squall_arena_text(&catalogue->arena, name, strlen(name));
        if (kept && SQUALL_RESERVE(catalogue->arena.host, catalogue->entries, catalogue->capacity,
                                   catalogue->count + 1))
            catalogue->entries[catalogue->count++] = (squall_entry){kept, kept, NULL};
    }
}

static void add_tree(squall_catalogue *catalogue, squall_file_kind kind, const char *home, const char *folder)
{
    char path[SQUALL_PATH_BYTES];
    if (squall_path_join(path, home, folder))
        squall_folder_list(path, add_path,
                           &(tree_walk){catalogue, kind, home, folder, 0, &(int){MOST_FILES_LOOKED_AT}});
}

void squall_catalogue_add_paths(squall_catalogue *catalogue, squall_file_kind kind, const char *folder)
{
    add_tree(catalogue, kind, folder, squall_file_kind_folder(kind));
    add_tree(catalogue, kind, folder, "");
    if (catalogue->count)
        qsort(catalogue->entries, catalogue->count, sizeof(squall_entry), compare_names);
}

void squall_catalogue_describe(squall_catalogue *catalogue, squall_file_kind kind)
{
    if (catalogue->described)
        return;
    catalogue->described = true;
    squall_library library;
    squall_library_init(&library, catalogue->arena.host);
    for (size_t i = 0; i < catalogue->count; i++) {
        squall_entry *entry = &catalogue->entries[i];
        const squall_header *file = squall_library_load(&library, kind, "", entry->reference);
        if (file && file->description)
            entry->description =
                squall_arena_text(&catalogue->arena, file->description, strlen(file->description));
    }
    squall_library_free(&library);
}

void squall_catalogue_free(squall_catalogue *catalogue)
{
    const squall_host *host = catalogue->arena.host;
    squall_arena_free(&catalogue->arena);
    squall_free(host, catalogue->entries);
    *catalogue = (squall_catalogue){.arena.host = host};
}

bool squall_nearest_name(const squall_host *host, squall_file_kind kind, const char *folder,
                         const char *typed, char *nearest, size_t size)
{
    squall_catalogue catalogue = {.arena.host = host};
    squall_catalogue_fill(&catalogue, kind, folder);
    squall_suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < catalogue.count; i++)
        if (!squall_same_name(catalogue.entries[i].name, typed))
            squall_suggestion_offer(&suggestion, catalogue.entries[i].name);
    bool found = suggestion.best != NULL;
    if (found)
        squall_format(nearest, size, "%s", suggestion.best);
    squall_catalogue_free(&catalogue);
    return found;
}
