#include "tools/common/overdraw_map.h"

#include "base/maths.h"
#include "base/memory.h"
#include "tools/script/overdraw.h"

#define OPACITY 0.42F
enum { FINEST_SIDE = 640 }; /* Cells along the picture's longer side. */

/* Brighter with depth, so that it reads without its hues. */
const squall_overdraw_band squall_overdraw_bands[SQUALL_OVERDRAW_BANDS] = {
    {1, {0.2F, 0.25F, 0.7F}}, {2, {0.5F, 0.22F, 0.72F}}, {4, {0.8F, 0.25F, 0.55F}}, {8, {0.96F, 0.38F, 0.3F}},
    {16, {1, 0.62F, 0.15F}},  {32, {1, 0.87F, 0.3F}},    {64, {1, 1, 1}},
};

/* -1 for less than half a layer. */
static int band_of(float layers)
{
    int band = -1;
    while (band + 1 < SQUALL_OVERDRAW_BANDS && layers + 0.5F >= squall_overdraw_bands[band + 1].layers)
        band++;
    return band;
}

static void paint_bands(const squall_overdraw *overdraw, squall_overdraw_painter *paint, void *user)
{
    float width = 1 / (float)overdraw->columns;
    float height = 1 / (float)overdraw->rows;
    for (int row = 0; row < overdraw->rows; row++) {
        const float *layers = overdraw->layers + (ptrdiff_t)row * overdraw->columns;
        for (int start = 0, end = 0; start < overdraw->columns; start = end) {
            int band = band_of(layers[start]);
            while (end < overdraw->columns && band_of(layers[end]) == band)
                end++;
            if (band >= 0)
                paint(user, (float)start * width, (float)row * height, (float)end * width,
                      (float)(row + 1) * height, squall_overdraw_bands[band].srgb, OPACITY);
        }
    }
}

float squall_overdraw_paint(const squall_host *host, const squall_frame *frame, float field_of_view,
                            squall_size size, squall_overdraw_painter *paint, void *user)
{
    float width = fmaxf(1, (float)size.width), height = fmaxf(1, (float)size.height);
    squall_overdraw grid = {.layers = squall_alloc(host, (size_t)FINEST_SIDE * FINEST_SIDE, sizeof(float))};
    if (!grid.layers)
        return 0;
    grid.side = (int)fminf(fmaxf(width, height), FINEST_SIDE);
    squall_overdraw_measure(&grid, frame, field_of_view, width / height);
    paint_bands(&grid, paint, user);
    grid.side = SQUALL_OVERDRAW_SIDE;
    float deepest = squall_overdraw_measure(&grid, frame, field_of_view, width / height);
    squall_free(host, grid.layers);
    return deepest;
}
