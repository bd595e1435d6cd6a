/* A frame's look. Exposure and white balance are a gain before tone mapping. The rest is baked into one small
 * cube of colours, which a pass reads after it. */
#pragma once

#include "gpu/gpu.h"
#include "image/cube_lut.h"

/* All zeros at first. */
typedef struct squall_color_grading {
    struct squall_loaded_lut {
        uint64_t key; /* Of its path. One that failed has no entries, and so warns only once. */
        squall_cube_lut lut;
    } * luts;
    size_t lut_count, lut_capacity;
    squall_gpu_texture cube;
    uint64_t baked; /* A hash of what the cube holds. */
} squall_color_grading;

/* `look` may be NULL. */
squall_color squall_look_gain(const squall_look *look);
/* NULL when the look needs none. */
const squall_gpu_texture *squall_color_grading_cube(squall_color_grading *grading, squall_gpu *gpu,
                                                    const squall_look *look);

/* Its files are read again when next needed. */
void squall_color_grading_forget(squall_color_grading *grading, const squall_host *host);
void squall_color_grading_free(squall_color_grading *grading, squall_gpu *gpu);
