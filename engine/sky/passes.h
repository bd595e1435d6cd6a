/* The sky's passes. One that has nothing to show returns at once. */
#pragma once

#include "sky/context.h"

/* Each runs its passes in order, into a target. Haze thickens with the scenery's depth, so it has the
 * scenery's edges and comes before TAA. Effects move by themselves, and come after: the far ones,
 * then particles, then lens flares. */
void squall_sky_draw_background(squall_sky_context *context, squall_gpu_target target);
void squall_sky_draw_haze(squall_sky_context *context, squall_gpu_target target);
void squall_sky_draw_far_effects(squall_sky_context *context, squall_gpu_target target);

/* Fills the snippet's fog, once the other uniforms are read. */
void squall_fog_read(squall_sky_context *context);
/* Fills the uniforms that follow from the frame's field, and offers them to every pass. */
void squall_field_read(squall_sky_context *context);
void squall_field_share(squall_sky_context *context);
/* One of a column's families of cloud, or its air, as field.glsl takes it. */
enum { SQUALL_FIELD_AIR = SQUALL_CLOUD_FAMILIES };
squall_vec4 squall_field_layer(const squall_weather_column *column, int index);

/* Into the resources. Whichever map of clouds was drawn last is the shaders' `cloud_map`. */
void squall_atmosphere_update(squall_sky_context *context);
/* After that, which makes the sky map. It also sets the snippet's heights. */
void squall_ground_map_update(squall_sky_context *context);
/* Brings `shelter_texels` up to date. Returns the frame's map, or NULL. */
const squall_shelter_map *squall_shelter_map_upload(squall_sky_context *context);
/* That and `host_sky_map`, if there is any cover, and sets the context's `shelter`. */
void squall_shelter_map_pack(squall_sky_context *context);
void squall_field_draw_maps(squall_sky_context *context);
void squall_field_draw_shadows(squall_sky_context *context);
void squall_clouds_need_noise(squall_sky_context *context);
void squall_clouds_draw_panorama(squall_sky_context *context);
void squall_clouds_draw_view(squall_sky_context *context);
void squall_spheres_draw_panorama(squall_sky_context *context);

/* At the far plane. */
void squall_spheres_draw(squall_sky_context *context);
void squall_stars_draw(squall_sky_context *context);
void squall_suns_draw(squall_sky_context *context);
void squall_halos_draw(squall_sky_context *context); /* And coronas. */
void squall_shooting_stars_draw(squall_sky_context *context);
void squall_aurora_draw(squall_sky_context *context);
void squall_skyline_draw(squall_sky_context *context);

/* On a host's scenery. Returns false if its depth or its colour is not to be had. */
bool squall_scenery_draw(squall_sky_context *context);
/* Gives a view that has no depth texture the copy that the above made for it, if there is one, and only once.
 */
void squall_scenery_lend_depth(squall_sky_context *context);
/* Haze and hot air bend the picture as it now is, so this gives the view a fresh copy, if the frame has any.
 */
void squall_scenery_copy_for_haze(squall_sky_context *context);

enum { SQUALL_SNIPPET_INPUTS = 6 };

/* Brings the host snippet's textures up to date, and lists its inputs, which point into the context. */
void squall_snippet_prepare(squall_sky_context *context);
void squall_snippet_list(const squall_sky_context *context, squall_gpu_input inputs[SQUALL_SNIPPET_INPUTS]);

/* Over the scenery. */
void squall_heat_haze_draw(squall_sky_context *context);
void squall_clouds_draw_overlay(squall_sky_context *context);
void squall_smog_draw(squall_sky_context *context);
void squall_distant_rain_draw(squall_sky_context *context);
void squall_glories_draw(squall_sky_context *context);
void squall_rainbows_draw(squall_sky_context *context);
void squall_distant_streaks_draw(squall_sky_context *context);
void squall_lightning_draw(squall_sky_context *context);
void squall_particles_draw(squall_sky_context *context);
/* The particles that are hot air, if a frame has any, bend the view's colour texture. */
bool squall_frame_has_distortion(const squall_frame *frame);
void squall_particles_draw_distortion(squall_sky_context *context);
void squall_lens_flares_draw(squall_sky_context *context);

/* NULL when out of memory, and NULL is allowed. */
struct squall_particle_pass *squall_particle_pass_create(const squall_host *host);
void squall_particle_pass_destroy(struct squall_particle_pass *pass, squall_gpu *gpu);

/* ---- Glowing lines across the sky, for bolts and shooting stars ---- */

enum { SQUALL_STREAK_BATCH = 64 }; /* As in streaks.vert. */

/* Start one with its first three members, and flush it at the end. */
typedef struct squall_streaks {
    const squall_sky_context *context;
    squall_color color;
    float metres; /* How far away they lie; 0 for behind the clouds. */
    size_t count;
    squall_vec4 ends[2 * SQUALL_STREAK_BATCH];
} squall_streaks;

/* The ends are directions of any length, and `width` is in radians. */
void squall_streaks_add(squall_streaks *streaks, squall_vec3 from, squall_vec3 to, float width,
                        float brightness);
void squall_streaks_flush(squall_streaks *streaks);
