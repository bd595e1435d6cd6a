/* The bare names that would find a file of some kind: for menus, lists and suggestions. */
#pragma once

#include "base/files.h"

typedef struct squall_entry {
    const char *name;        /* Its file's, without the extension. */
    const char *reference;   /* What finds it: its path, or its name when it is compiled in. */
    const char *description; /* NULL until squall_catalogue_describe(), and for a file with none. */
} squall_entry;

/* In order of name. Start one as `{.arena.host = host}`. */
typedef struct squall_catalogue {
    squall_arena arena;
    squall_entry *entries;
    size_t count, capacity;
    bool described;
} squall_catalogue;

/* Lists anew what there is of a kind: in `folder` unless that is NULL, along the search paths, and
 * compiled in. */
void squall_catalogue_fill(squall_catalogue *catalogue, squall_file_kind kind, const char *folder);
/* Adds, by their paths from `folder`, the files that no bare name finds: those in subfolders, and those that
 * share a stem. */
void squall_catalogue_add_paths(squall_catalogue *catalogue, squall_file_kind kind, const char *folder);
/* Loads the files for their descriptions, unless that has been done since the last fill. */
void squall_catalogue_describe(squall_catalogue *catalogue, squall_file_kind kind);
void squall_catalogue_free(squall_catalogue *catalogue);

/* Returns `count` when there is no such name. */
size_t squall_catalogue_find(const squall_catalogue *catalogue, const char *name);

/* Writes the name for which `typed` is most likely a typo. Returns false when none is near. */
bool squall_nearest_name(const squall_host *host, squall_file_kind kind, const char *folder,
                         const char *typed, char *nearest, size_t size);
