/* Overdraw as a heat map, through which the effect still shows. */
#pragma once

#include "tools/common/command.h"

#include <squall/frame.h>

/* Fills a rectangle, whose edges are shares of the picture's width and height. */
typedef void squall_overdraw_painter(void *user, float left, float top, float right, float bottom,
                                     squall_color srgb, float opacity);

typedef struct squall_overdraw_band {
    float layers; /* The fewest that it stands for. */
    squall_color srgb;
} squall_overdraw_band;

enum { SQUALL_OVERDRAW_BANDS = 7 };
extern const squall_overdraw_band squall_overdraw_bands[SQUALL_OVERDRAW_BANDS];

/* Paints what particles cover in a picture of that size. Returns the most layers, as a budget counts them. */
float squall_overdraw_paint(const squall_host *host, const squall_frame *frame, float field_of_view,
                            squall_size size, squall_overdraw_painter *paint, void *user);
