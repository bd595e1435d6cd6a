/* Shadow maps for the strongest suns. */
#ifndef SQUALL_STAGE_SHADOWS_H
#define SQUALL_STAGE_SHADOWS_H

#include "stage/frame_block.h"
#include "stage/set.h"

/* Start one as zeros. */
typedef struct squall_shadows {
    GLuint texture, framebuffer;
    const squall_stage_quality *quality;
    int layer_count;
    struct squall_shadow_layer {
        bool drawn;
        squall_point centre;
        squall_vec3 direction;
        bool lamps_lit;
    } layers[SQUALL_MAX_SHADOWED_SUNS * SQUALL_MAX_CASCADES];
} squall_shadows;

/* Redraws the maps that are out of date, binds them, and tells `block` where they lie. */
void squall_shadows_update(squall_shadows *shadows, squall_take *take, squall_set *set,
                           squall_frame_block *block);

/* It is then as zeros. */
void squall_shadows_free(squall_shadows *shadows, const squall_device *device);

#endif
