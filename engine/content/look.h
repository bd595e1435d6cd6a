/* How a zone or a weather grades the picture. */
#pragma once

#include "content/fields.h"

typedef struct squall_timed_lut {
    int time;
    squall_asset file; /* With no name, none. */
} squall_timed_lut;

typedef struct squall_look_desc {
    squall_curve exposure, temperature, saturation, contrast;
    SQUALL_LIST_OF(squall_timed_lut) lut;
} squall_look_desc;

extern const squall_table squall_look_table;
