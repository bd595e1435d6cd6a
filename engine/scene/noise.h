/* Smooth noise over the map, for far hills, clumps of plants and ragged edges between materials. */
#pragma once

#include "base/maths.h"
#include "base/random.h"

/* One number for each square of an endless grid. */
static inline uint64_t squall_square_hash(uint64_t seed, int64_t column, int64_t row)
{
    return squall_hash(seed + (uint64_t)column * 0x9e3779b97f4a7c15U + (uint64_t)row * 0xc2b2ae3d27d4eb4fU);
}

static inline float squall_square_value(uint64_t seed, int64_t column, int64_t row)
{
    return squall_unit_from_bits(squall_square_hash(seed, column, row));
}

/* 0..1, with features about one unit across. Its grid is turned, so that it does not show along the
 * axes that everything else follows. */
static inline float squall_map_noise(uint64_t seed, double x, double z)
{
    double u = 0.8 * x + 0.6 * z;
    double v = 0.8 * z - 0.6 * x;
    int64_t column = (int64_t)floor(u);
    int64_t row = (int64_t)floor(v);
    float across = squall_smoothstep(0, 1, (float)(u - (double)column));
    float down = squall_smoothstep(0, 1, (float)(v - (double)row));
    return squall_mix(squall_mix(squall_square_value(seed, column, row),
                                 squall_square_value(seed, column + 1, row), across),
                      squall_mix(squall_square_value(seed, column, row + 1),
                                 squall_square_value(seed, column + 1, row + 1), across),
                      down);
}
