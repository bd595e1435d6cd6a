/* Folders are searched in the order in which the library looks up a name, and the first file of each
 * name is kept, so an entry is what that name would find. */
#include "tools/common/catalogue.h"

#include "content/library.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
        squall_reserve(arena->host, &catalogue->entries, &catalogue->capacity, catalogue->count + 1,
                       sizeof entry))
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

/* Where YAML files of all kinds lie `mixed`, each is asked for its own. */
static void add_folder(squall_catalogue *catalogue, squall_file_kind kind, const char *folder, bool mixed)
{
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing)
        return;
    for (const struct dirent *file; (file = readdir(listing));) {
        char path[SQUALL_PATH_BYTES];
        if (file->d_name[0] != '.' && squall_file_kind_suits(kind, file->d_name) &&
            squall_path_join(path, folder, file->d_name) &&
            (!mixed || kind_of(catalogue->arena.host, path) == kind))
            add(catalogue, path, false);
    }
    closedir(listing);
}

static void add_place(squall_catalogue *catalogue, squall_file_kind kind, const char *folder)
{
    char subfolder[SQUALL_PATH_BYTES];
    if (squall_path_join(subfolder, folder, squall_file_kind_folder(kind)))
        add_folder(catalogue, kind, subfolder, false);
    add_folder(catalogue, kind, folder, kind <= SQUALL_FILE_CLIMATE);
}

static int compare_names(const void *a, const void *b)
{
    return strcasecmp(((const squall_entry *)a)->name, ((const squall_entry *)b)->name);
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

void squall_catalogue_describe(squall_catalogue *catalogue, squall_file_kind kind)
{
    if (catalogue->described)
        return;
    catalogue->described = true;
    squall_library library;
    squall_library_init(&library, catalogue->arena.host);
    for (size_t i = 0; i < catalogue->count; i++) {
        squall_entry *entry = &catalogue->entries[i];
        const squall_heading *file = squall_library_load(&library, kind, "", entry->reference);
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
