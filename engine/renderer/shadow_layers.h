/* One layer of a shadow map: a cascade, or a face of a lamp's cube. What stands still is drawn into it only
 * when its frustum changes. What moves is drawn over that every frame, and the patch that it hides is kept to
 * put back. */
#pragma once

#include "renderer/context.h"

typedef struct squall_shadow_layer {
    const squall_gpu_texture *map;
    squall_gpu_texture *patches; /* Like the map, once something moves in it. */
    int layer;
    squall_rectangle *patch; /* Zeros for none. */
} squall_shadow_layer;

/* @param stale It does not hold what stands still in this frustum. */
void squall_shadow_layer_update(squall_render_context *context, squall_shadow_layer layer,
                                squall_frustum frustum, bool stale);
