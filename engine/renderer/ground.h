/* One of a scene's lands in OpenGL. */
#ifndef SQUALL_RENDERER_GROUND_H
#define SQUALL_RENDERER_GROUND_H

#include "renderer/land_maps.h"

/* Start one as zeros. */
typedef struct squall_ground {
    const squall_terrain *land;
    squall_terrain_maps maps;
    struct squall_ground_patch *patches; /* The first is the coarsest, and covers it all. */
    size_t patch_count, patch_capacity;
    GLuint vertex_array, buffers[2];
} squall_ground;

/* @return false when out of memory. Free it either way. */
bool squall_ground_init(squall_ground *ground, const squall_device *device, const squall_terrain *land);
void squall_ground_free(squall_ground *ground, const squall_device *device);

/* With the program that suits the lens's purpose. */
void squall_ground_draw(const squall_ground *ground, squall_take *take, const squall_lens *lens);

#endif
