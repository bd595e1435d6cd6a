/* The shadows that mountains cast over kilometres, where no cascade reaches: a map, from above, of how much
 * of the strongest sun meets the ground. It covers the terrain that has the most relief. */
#pragma once

#include "renderer/context.h"

/* Start one as zeros. */
typedef struct squall_terrain_shadow {
    int side;        /* Of these two. */
    float *heights;  /* The terrain's. */
    uint8_t *texels; /* RGBA. */
    squall_gpu_texture map;
    squall_vec3 sun; /* The map is of this one. */
    float rows[2][4];
} squall_terrain_shadow;

void squall_terrain_shadow_free(squall_terrain_shadow *shadow, squall_gpu *gpu);

/* Redraws the map of the context's scene if the sun has moved a step, and has the lighting use it. */
void squall_terrain_shadow_update(squall_render_context *context);
