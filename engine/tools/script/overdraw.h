/* How many particles lie over each part of a picture, worked out without drawing. Each counts as its
 * picture's rectangle, however clear that is and whatever stands before it, since that is what a GPU pays
 * for. */
#pragma once

#include <squall/frame.h>

enum { SQUALL_OVERDRAW_SIDE = 160 }; /* Cells along the picture's longer side. */

typedef struct squall_overdraw {
    int columns, rows;
    float layers[SQUALL_OVERDRAW_SIDE][SQUALL_OVERDRAW_SIDE]; /* By row from the top, and column. */
    float deepest;
} squall_overdraw;

/* From the frame's camera. `field_of_view` is in degrees, from top to bottom, and `aspect` width over height.
 */
void squall_overdraw_measure(squall_overdraw *overdraw, const squall_frame *frame, float field_of_view,
                             float aspect);
