/* Overdraw as a heat map. */
#pragma once

#include "tools/script/overdraw.h"

/* Fills a rectangle, whose edges are shares of the picture's width and height. */
typedef void squall_overdraw_painter(void *user, float left, float top, float right, float bottom,
                                     squall_color srgb);

typedef struct squall_overdraw_band {
    float layers; /* The fewest that it stands for. */
    squall_color srgb;
} squall_overdraw_band;

enum { SQUALL_OVERDRAW_BANDS = 7 };
extern const squall_overdraw_band squall_overdraw_bands[SQUALL_OVERDRAW_BANDS];

/* Paints the cells that particles cover. */
void squall_overdraw_paint(const squall_overdraw *overdraw, squall_overdraw_painter *paint, void *user);
