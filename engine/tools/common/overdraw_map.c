#include "tools/common/overdraw_map.h"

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

void squall_overdraw_paint(const squall_overdraw *overdraw, squall_overdraw_painter *paint, void *user)
{
    float width = 1 / (float)overdraw->columns;
    float height = 1 / (float)overdraw->rows;
    for (int row = 0; row < overdraw->rows; row++)
        for (int start = 0, end = 0; start < overdraw->columns; start = end) {
            int band = band_of(overdraw->layers[row][start]);
            while (end < overdraw->columns && band_of(overdraw->layers[row][end]) == band)
                end++;
            if (band >= 0)
                paint(user, (float)start * width, (float)row * height, (float)end * width,
                      (float)(row + 1) * height, squall_overdraw_bands[band].srgb);
        }
}
