/* An array of square depth textures, for shadows. */
#ifndef SQUALL_RENDERER_DEPTH_MAPS_H
#define SQUALL_RENDERER_DEPTH_MAPS_H

#include "renderer/set.h"

/* Start one as zeros. */
typedef struct squall_depth_maps {
    GLuint texture, framebuffer;
    int side, layer_count;
} squall_depth_maps;

/* Binds it, with at least so many layers. @return Whether it was made anew, and so holds nothing. */
bool squall_depth_maps_bind(squall_depth_maps *maps, const squall_device *device, squall_unit unit, int side,
                            int layer_count);

void squall_depth_maps_draw(const squall_depth_maps *maps, squall_take *take, squall_set *set, int layer,
                            const squall_lens *lens);

void squall_depth_maps_free(squall_depth_maps *maps, const squall_device *device);

#endif
