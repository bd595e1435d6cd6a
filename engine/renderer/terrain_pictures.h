/* The pictures of a terrain's materials, brought to one size and packed, with a layer to each material. */
#pragma once

#include "renderer/context.h"

/* Start one as zeros. Those that no material needs are not made. */
typedef struct squall_terrain_pictures {
    squall_gpu_texture colors;   /* With metalness in alpha. */
    squall_gpu_texture finishes; /* The normal's x and y, the share of the roughness, and occlusion. */
    squall_gpu_texture glows;    /* As shares of the brightest. */
    float brightest_glow;
    uint64_t key; /* Of all that they were made from. */
} squall_terrain_pictures;

/* Unless they are up to date. Returns false when out of memory. */
bool squall_terrain_pictures_load(squall_terrain_pictures *pictures, const squall_terrain *terrain,
                                  squall_texture_cache *textures, const squall_render_quality *quality);
void squall_terrain_pictures_free(squall_terrain_pictures *pictures, squall_gpu *gpu);
