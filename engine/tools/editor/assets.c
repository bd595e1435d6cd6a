#include "tools/editor/assets.h"

#include "base/text.h"
#include "tools/common/catalogue.h"

#include <string.h>

void squall_asset_list_start(squall_asset_list *list, const squall_host *like, const char *folder)
{
    squall_asset_list_free(list);
    list->host = squall_host_default();
    list->host.search_paths = like->search_paths;
    list->host.search_path_count = like->search_path_count;
    list->arena.host = &list->host;
    squall_format(list->folder, sizeof list->folder, "%s", folder);
}

static void add(squall_asset_list *list, squall_file_kind kind, const squall_entry *entry)
{
    squall_host at_home = list->host;
    at_home.search_path_count = 0;
    char path[SQUALL_PATH_BYTES];
    /* One that no bare name finds has only its path from the folder. */
    bool by_path = *squall_path_extension(entry->name) && strcmp(entry->name, entry->reference) == 0;
    bool own = squall_file_find(&at_home, kind, list->folder, entry->name, path) &&
               (by_path || strcmp(path, entry->reference) == 0);
    const char *reference = own ? path : entry->reference;
    squall_listed_asset asset = {kind, squall_arena_text(&list->arena, entry->name, strlen(entry->name)),
                                 squall_arena_text(&list->arena, reference, strlen(reference)), own};
    if (list->arena.failed || !SQUALL_RESERVE(&list->host, list->items, list->capacity, list->count + 1))
        return;
    size_t place = list->count++;
    for (; own && place && !list->items[place - 1].own; place--)
        list->items[place] = list->items[place - 1];
    list->items[place] = asset;
}

void squall_asset_list_fill(squall_asset_list *list, const squall_file_kind *kinds, size_t kind_count)
{
    squall_catalogue catalogue = {.arena.host = &list->host};
    for (const squall_file_kind *kind = kinds; kind != kinds + kind_count; kind++) {
        squall_catalogue_fill(&catalogue, *kind, list->folder);
        squall_catalogue_add_paths(&catalogue, *kind, list->folder);
        for (int normal_maps = 0; normal_maps < 2; normal_maps++)
            for (size_t i = 0; i < catalogue.count; i++)
                if (squall_contains(catalogue.entries[i].name, "_normal") == normal_maps)
                    add(list, *kind, &catalogue.entries[i]);
    }
    squall_catalogue_free(&catalogue);
}

void squall_asset_list_free(squall_asset_list *list)
{
    if (!list->arena.host)
        return;
    squall_arena_free(&list->arena);
    squall_free(&list->host, list->items);
    *list = (squall_asset_list){0};
}

bool squall_asset_matches(const squall_listed_asset *asset, const char *search)
{
    for (size_t length = 0; *(search += length + strspn(search + length, " "));) {
        char word[SQUALL_PATH_BYTES];
        length = strcspn(search, " ");
        squall_format(word, sizeof word, "%.*s", (int)length, search);
        if (!squall_contains(asset->name, word))
            return false;
    }
    return true;
}

const squall_listed_asset *squall_asset_better_match(const squall_listed_asset *best,
                                                     const squall_listed_asset *next, const char *search)
{
    return !best || (squall_same_name(next->name, search) && !squall_same_name(best->name, search)) ? next
                                                                                                    : best;
}
