/* A heightmap or a paint picture while a brush is on it. Its levels are floats, so that the small changes of
 * each frame add up, and heights may leave 0..1. */
#pragma once

#include "base/memory.h"

enum { SQUALL_HEIGHT_CHANNELS = 1, SQUALL_PAINT_CHANNELS = 4 };

/* Pixels from the top left, up to but not including `right` and `bottom`. Zeros are none. */
typedef struct squall_pixel_area {
    int left, top, right, bottom;
} squall_pixel_area;

typedef struct squall_canvas {
    const squall_host *host;
    int width, height, channels;
    float *levels;
    squall_pixel_area changed; /* Since it was made. */
} squall_canvas;

/* Black. Free it even when this or the next fails. */
squall_status squall_canvas_make(squall_canvas *canvas, const squall_host *host, int width, int height,
                                 int channels, squall_error *error);
/* `aspect` is as for squall_heightmap_load(). A picture with no alpha gets one of 0. */
squall_status squall_canvas_load(squall_canvas *canvas, const squall_host *host, const char *path,
                                 int channels, float aspect, squall_error *error);
void squall_canvas_free(squall_canvas *canvas);

/* Adds to what has changed. */
void squall_canvas_touch(squall_canvas *canvas, squall_pixel_area area);

static inline squall_pixel_area squall_canvas_whole(const squall_canvas *canvas)
{
    return (squall_pixel_area){0, 0, canvas->width, canvas->height};
}

static inline size_t squall_area_pixels(squall_pixel_area area)
{
    return (size_t)(area.right - area.left) * (size_t)(area.bottom - area.top);
}

static inline size_t squall_canvas_level_count(const squall_canvas *canvas)
{
    return squall_area_pixels(squall_canvas_whole(canvas)) * (size_t)canvas->channels;
}

static inline float *squall_canvas_at(const squall_canvas *canvas, int x, int y)
{
    return canvas->levels + ((ptrdiff_t)y * canvas->width + x) * canvas->channels;
}
