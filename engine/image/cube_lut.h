/* Colour lookup tables in the .cube format, as Resolve and Photoshop write them. */
#pragma once

#include "base/files.h"
#include "base/maths.h"

typedef struct squall_cube_lut {
    squall_color *entries; /* Those of the curves, then the cube's with red changing fastest. Free it with
                              squall_free(). */
    struct squall_lut_stage {
        int size; /* 0 if the file has none. */
        float low[3], high[3];
    } curves, cube;
} squall_cube_lut;

squall_status squall_cube_lut_load(const squall_host *host, const char *path, squall_cube_lut *lut,
                                   squall_error *error);
squall_color squall_cube_lut_apply(const squall_cube_lut *lut, squall_color color);
