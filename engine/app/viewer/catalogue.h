/* The weathers and the zones that can be picked by name from where a zone lies. */
#ifndef SQUALL_APP_VIEWER_CATALOGUE_H
#define SQUALL_APP_VIEWER_CATALOGUE_H

#include "base/files.h"

typedef struct squall_entry {
    const char *name;      /* Its file's, without the extension. */
    const char *reference; /* What finds it: its path, or its name when it is compiled in. */
} squall_entry;

/* In order of name. Start one as `{.arena.host = host}`. */
typedef struct squall_catalogue {
    squall_arena arena;
    squall_entry *entries;
    size_t count, capacity;
} squall_catalogue;

/* Lists anew what there is of a kind: in `folder`, along the search paths, and compiled in. */
void squall_catalogue_fill(squall_catalogue *catalogue, squall_file_kind kind, const char *folder);
void squall_catalogue_free(squall_catalogue *catalogue);

/* Returns `count` when there is no such name. */
size_t squall_catalogue_find(const squall_catalogue *catalogue, const char *name);

#endif
