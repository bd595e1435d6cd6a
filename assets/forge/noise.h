/* Noise. The tiling kinds take u and v in 0..1 and repeat exactly at the edges. */
#pragma once

#include "forge.h"

/* A steady number in 0..1 for a cell of a lattice. */
float forge_cell_random(int x, int y, int z, uint32_t seed);

/* Gradient noise, about -1..1, with features a unit across. */
float forge_noise(squall_vec3 at, uint32_t seed);
/* Octaves of it, each twice as fine and half as strong. */
float forge_fractal(squall_vec3 at, int octaves, uint32_t seed);

/* The same with `cells_u` by `cells_v` features to a tile. */
float forge_tiling_fractal(float u, float v, int cells_u, int cells_v, int octaves, uint32_t seed);

typedef struct forge_cells {
    float nearest, second; /* Distances to the two nearest points, in cells. */
    float tag;             /* The nearest point's own number, 0..1. */
} forge_cells;

/* Worley noise, with `cells` by `cells` scattered points to a tile. */
forge_cells forge_tiling_cells(float u, float v, int cells, uint32_t seed);
