/* Thumbnails as textures of the window. Only those that are asked for are made: a few at a time, on another
 * thread with an OpenGL context of its own, and again when a file that they were made of changes. */
#pragma once

#include "base/files.h"

typedef struct squall_thumbnail_cache squall_thumbnail_cache;

typedef struct squall_cached_thumbnail {
    unsigned texture; /* 0 until it has been made, and after a failure. */
    bool failed;      /* The caption says why. */
    char caption[256];
} squall_cached_thumbnail;

/* The window's context must be current for each of these. Returns NULL on failure, which the rest allow. */
squall_thumbnail_cache *squall_thumbnail_cache_create(const squall_host *host);
void squall_thumbnail_cache_destroy(squall_thumbnail_cache *cache);

/* Never NULL. It lasts until the next advance. */
const squall_cached_thumbnail *squall_thumbnail_cache_get(squall_thumbnail_cache *cache,
                                                          squall_file_kind kind, const char *reference);
/* Once a frame, before any is asked for. It never waits. */
void squall_thumbnail_cache_advance(squall_thumbnail_cache *cache);
