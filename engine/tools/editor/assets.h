/* The files that a zone can name, in the order in which the browser shows them: the zone's own first, and
 * normal maps, which come along with their textures, after the other pictures. */
#pragma once

#include "base/files.h"

typedef struct squall_listed_asset {
    squall_file_kind kind;
    const char *name;      /* As the zone would write it. */
    const char *reference; /* Its path, or its name when it is compiled in. */
    bool own;              /* It lies in the zone's folder. */
} squall_listed_asset;

/* It must not move. Any thread may fill it. */
typedef struct squall_asset_list {
    squall_host host;
    squall_arena arena;
    char folder[SQUALL_PATH_BYTES];
    squall_listed_asset *items;
    size_t count, capacity;
} squall_asset_list;

/* Empties a list, which is zeros at first, for a file in `folder`. It takes only the search paths of `like`.
 */
void squall_asset_list_start(squall_asset_list *list, const squall_host *like, const char *folder);
void squall_asset_list_fill(squall_asset_list *list, const squall_file_kind *kinds, size_t kind_count);
void squall_asset_list_free(squall_asset_list *list);

/* Whether its name has every word of the search. */
bool squall_asset_matches(const squall_listed_asset *asset, const char *search);

/* What Enter takes: the first with just that name, or else the first. `best` is NULL at the start. */
const squall_listed_asset *squall_asset_better_match(const squall_listed_asset *best,
                                                     const squall_listed_asset *next, const char *search);
