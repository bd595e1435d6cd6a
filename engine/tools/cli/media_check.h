/* Opens the pictures, sounds, meshes and scripts that a description names, to find the damaged ones. */
#pragma once

#include "content/library.h"

/* The sounds that have been found whole, which many files share and which are slow to decode. Start it as
 * `{.arena.host = host}`. */
typedef struct squall_whole_sounds {
    squall_arena arena;
    struct squall_seen_file *first;
} squall_whole_sounds;

/* Adds an error for each to the library's problems, where it is first named. It follows links, except
 * to the descriptions that are compiled in. `host` is what the files are read through. */
void squall_check_media(const squall_host *host, squall_library *library, squall_file_kind kind,
                        const void *description, squall_whole_sounds *whole);
