/* How many particles lie over each part of a picture, worked out without drawing. Each counts as its
 * picture's rectangle, however clear that is and whatever stands before it, since that is what a GPU pays
 * for. */
#pragma once

#include <squall/frame.h>

/* Cells along the picture's longer side, in the grid by which budgets are reckoned. */
enum { SQUALL_OVERDRAW_SIDE = 160 };

typedef struct squall_overdraw {
    int side;      /* Cells along the picture's longer side. */
    float *layers; /* Room for `side` squared. It gets `columns` to a row, from the top. */
    int columns, rows;
} squall_overdraw;

/* From the frame's camera. `field_of_view` is in degrees, from top to bottom, and `aspect` width over height.
 * Returns the most layers. */
float squall_overdraw_measure(squall_overdraw *overdraw, const squall_frame *frame, float field_of_view,
                              float aspect);
