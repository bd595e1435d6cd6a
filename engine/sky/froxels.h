/* Lit air: a volume over the view, which shaders/common/froxels.glsl fills and the snippet's fog reads. */
#pragma once

#include "gpu/gpu.h"
#include "sky/uniforms.h"

/* How the snippet finds a place in the map. It mirrors fog.glsl. */
typedef struct squall_froxel_values {
    squall_vec3 to_x; /* This and the next two vectors take a position to clip space. */
    float slices;     /* 0 when there is no volume. */
    squall_vec3 to_y;
    float slices_per_log;
    squall_vec3 to_w;
    float band;
    float screen_scale[2], screen_offset[2];
    float tile[2], shadow_map_scale[2];
} squall_froxel_values;

/* What a renderer knows of the air, and the sky does not. */
typedef struct squall_froxel_scenery {
    squall_gpu_pass pass; /* Of a shader that includes froxels.glsl. */
    float reach;          /* Metres within which it draws. */
    float rooms_keep_out; /* How far they keep out the fog, 0..1. */
    bool casts_shadows, has_lamps, has_beams;
    bool has_rooms; /* And fog or dust enough for them to matter, even where froxels are dear. */
} squall_froxel_scenery;

/* Per metre: what the dust of a frame's rooms scatters. */
float squall_dust_per_metre(const squall_frame *frame);

struct squall_sky_context;

/* Each offers the volume to every pass, and adds SQUALL_SKY_FROXELS to the variant, unless there is nothing
 * to show. The first keeps a volume that is for this frame and view already, even if a renderer drew it. */
void squall_froxels_update(struct squall_sky_context *context);
void squall_froxels_draw(struct squall_sky_context *context, squall_froxel_scenery *scenery);
