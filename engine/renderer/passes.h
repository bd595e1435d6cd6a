/* The renderer's passes, in the order in which renderer.c runs them. */
#pragma once

#include "renderer/gpu_scene.h"

/* Before a context is composed: puts it in the element that the lens is in. Returns true if that is both air
 * and water, and then `under` is a copy for the water, to be drawn first and kept in `under_water`. */
bool squall_waterline_split(squall_render_context *context, squall_render_context *under);

/* Finds a live view's history, and jitters the camera and the frame block. */
void squall_taa_prepare(squall_render_context *context);

/* These redraw the maps that are out of date, and tell the frame block and the lamps where they lie. */
void squall_cover_map_update(squall_render_context *context);
void squall_enclosure_map_update(squall_render_context *context);
void squall_sun_shadows_update(squall_render_context *context);
void squall_lamp_shadows_update(squall_render_context *context);

/* One layer of a shadow map: a cascade, or a face of a lamp's cube. What stands still is drawn into it only
 * when its frustum changes. What moves is drawn over that every frame, and the patch that it hides is kept to
 * put back. */
typedef struct squall_shadow_layer {
    const squall_gpu_texture *map;
    squall_gpu_texture *hidden; /* What lies under the patch. It grows to fit. */
    int layer;
    squall_rectangle *patch; /* Zeros for none. */
} squall_shadow_layer;

/* @param stale It does not hold what stands still in this frustum. */
void squall_shadow_layer_update(squall_render_context *context, squall_shadow_layer layer,
                                squall_frustum frustum, bool stale);

void squall_environment_draw(squall_render_context *context);
/* Metres to which scenery is drawn: the fog's far distance, and from under a roof more. */
float squall_lit_air_reach(const squall_render_context *context);
/* How far a lamp's halo or beam shows, 0..1. */
float squall_lit_air_lamp_share(const squall_render_context *context, const struct squall_lamp_in_view *item);

void squall_gbuffer_draw(squall_render_context *context);
void squall_motion_vectors_draw(squall_render_context *context);
void squall_ssao_draw(squall_render_context *context);
void squall_lit_air_draw(squall_render_context *context);
void squall_mirrors_draw(squall_render_context *context);
void squall_gbuffer_draw_sky(squall_render_context *context);
void squall_lighting_draw(squall_render_context *context);
void squall_environment_draw_ssr(squall_render_context *context);
void squall_water_draw(squall_render_context *context);
void squall_glass_draw(squall_render_context *context);
void squall_taa_draw(squall_render_context *context);
void squall_transparency_draw(squall_render_context *context);
void squall_waterline_draw(squall_render_context *context);
/* Those lines that are on top go over the finished picture, and the others into its linear light. */
void squall_lines_draw(squall_render_context *context, bool on_top);
/* Returns false if nothing blooms, when the result need not be read. */
bool squall_bloom_draw(squall_render_context *context);
void squall_post_draw(squall_render_context *context);

/* Brings `light_copy` up to date, and returns it. */
const squall_gpu_texture *squall_gbuffer_copy_light(squall_render_context *context);
