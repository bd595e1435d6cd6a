/* Shadow maps for the strongest suns. */
#ifndef SQUALL_RENDERER_SHADOWS_H
#define SQUALL_RENDERER_SHADOWS_H

#include "renderer/depth_maps.h"
#include "renderer/frame_block.h"

/* Start one as zeros. */
typedef struct squall_shadows {
    squall_depth_maps maps;
    uint64_t keys[SQUALL_MAX_SHADOWED_SUNS * SQUALL_MAX_CASCADES];
} squall_shadows;

/* Redraws the maps that are out of date, binds them, and tells `block` where they lie. */
void squall_shadows_update(squall_shadows *shadows, squall_take *take, squall_set *set,
                           squall_frame_block *block);

#endif
