/* Mountains as rivers leave them. Land that rises as fast as it wears away has a slope at each place that
 * falls with the area which drains through it (the stream power law). So heights are found by climbing the
 * drainage network from its outlets, and the network from the heights, by turns and on ever finer grids.
 * After Tzathas et al., "Physically-based analytical erosion for fast terrain generation" (2024). */
#pragma once

#include "forge.h"

/* A square of samples, centred on the origin. */
typedef struct forge_grid {
    int side;
    float width; /* Metres. */
    float *values;
} forge_grid;

forge_grid forge_grid_new(int side, float width);
/* Metres from the middle, of a column or a row. */
float forge_grid_place(const forge_grid *grid, int line);
/* Beyond the edge, the edge holds. */
float forge_grid_at(const forge_grid *grid, float x, float z);
/* A copy, in which each pass has averaged every sample with its neighbours. */
forge_grid forge_grid_blurred(const forge_grid *grid, int passes);

typedef struct forge_eroded {
    forge_grid heights;  /* Metres above the outlets. */
    forge_grid drainage; /* Square metres that drain through each sample. */
    forge_grid debris;   /* Metres of fallen rock that lie on it. */
} forge_eroded;

/* @param side      A power of two, plus one.
 * @param steepness The slope of a hillside there, or 0 where water leaves, as it does at the edges. */
forge_eroded forge_erode(int side, float width, float (*steepness)(float x, float z));
