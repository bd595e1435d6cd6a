/* A small picture of what a file holds. */
#pragma once

#include "base/files.h"
#include "tools/common/offscreen.h"

enum {
    SQUALL_THUMBNAIL_WIDTH = 192,
    SQUALL_THUMBNAIL_HEIGHT = 144,
    SQUALL_THUMBNAIL_PIXELS = SQUALL_THUMBNAIL_WIDTH * SQUALL_THUMBNAIL_HEIGHT,
};

typedef struct squall_thumbnail {
    uint8_t pixels[SQUALL_THUMBNAIL_PIXELS][4]; /* RGBA, top row first. */
    char caption[256];                          /* Its size, or what it says of itself. */
} squall_thumbnail;

bool squall_thumbnail_suits(squall_file_kind kind);
/* Reads through the offscreen's host. `reference` is a path, or the name of what is compiled in. */
squall_status squall_thumbnail_draw(squall_offscreen *offscreen, squall_file_kind kind, const char *reference,
                                    squall_thumbnail *thumbnail, squall_error *error);
