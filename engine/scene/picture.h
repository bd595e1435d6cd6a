/* Picture files, decoded: PNG, JPEG, TGA, BMP and DDS. */
#ifndef SQUALL_SCENE_PICTURE_H
#define SQUALL_SCENE_PICTURE_H

#include "base/memory.h"

enum { SQUALL_MAX_PICTURE_SIDE = 16384, SQUALL_MAX_PICTURE_PIXELS = 8192 * 8192 };

typedef struct squall_picture {
    int width, height;
    bool has_alpha;  /* The file stored one. */
    uint8_t *pixels; /* RGBA, top row first. Free it with squall_free(). */
} squall_picture;

/* `name` is for messages. */
squall_status squall_picture_decode(const squall_host *host, const char *name, const void *bytes, size_t size,
                                    squall_picture *picture, squall_error *error);
squall_status squall_picture_load(const squall_host *host, const char *path, squall_picture *picture,
                                  squall_error *error);

#endif
