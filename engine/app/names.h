/* The bare names that work from anywhere: what ships, and what lies along the search paths. */
#ifndef SQUALL_APP_NAMES_H
#define SQUALL_APP_NAMES_H

#include "base/files.h"

/* In order, with repeats. Start one as `{.arena.host = host}`. */
typedef struct squall_names {
    squall_arena arena;
    const char **names;
    size_t count, capacity;
} squall_names;

void squall_names_gather(squall_names *list, squall_file_kind kind);
void squall_names_free(squall_names *list);

/* Writes the name for which `typed` is most likely a slip. Returns false when none is near. */
bool squall_nearest_name(const squall_host *host, squall_file_kind kind, const char *typed, char *nearest,
                         size_t size);

#endif
