/* What the passes that deal with water share. */
#pragma once

#include "base/water_shape.h"
#include "base/waves.h"
#include "renderer/context.h"

/* Water has no material, so materials' bits serve it. water.frag and outline.glsl name them. */
enum { SQUALL_WITH_RIVER = SQUALL_WITH_MATERIALS, SQUALL_WITH_OUTLINE = SQUALL_WITH_MANY_MATERIALS };

/* Whether any of its surface may show, from the side of it that the picture is taken from. */
bool squall_water_in_view(const squall_render_context *context, const squall_water *water);
/* Its rectangle, from the troughs to the crests, in metres from the eye. */
squall_box squall_water_box(const squall_render_context *context, const squall_water *water);
/* Around a batch's particles, in metres from the eye. */
squall_box squall_batch_box(const squall_render_context *context, const squall_particle_batch *batch);

/* NULL if it has none. */
const squall_mirror *squall_mirror_of(const squall_render_context *context, const squall_water *water);

typedef struct squall_outline_uniforms {
    float corners[SQUALL_MAX_WATER_CORNERS][2], count;
} squall_outline_uniforms;

/* Adds nothing for a rectangle. The pass's inputs point into `uniforms`. */
void squall_outline_add_to_pass(const squall_water *water, squall_point origin,
                                squall_outline_uniforms *uniforms, squall_gpu_pass *pass);
/* Draws its surface with no waves, with a pass of rectangle.vert. */
void squall_water_draw_still(const squall_render_context *context, const squall_water *water,
                             const squall_frustum *frustum, squall_gpu_pass pass);

/* As waves.glsl takes them. */
typedef struct squall_wave_uniforms {
    squall_wave_train train;
    float count, state[4], seabed_place[4], seabed_level;
} squall_wave_uniforms;

/* The pass's inputs point into `uniforms`. */
void squall_waves_add_to_pass(squall_render_context *context, const squall_water *water,
                              squall_wave_uniforms *uniforms, squall_gpu_pass *pass);
/* Draws a water's waves, with a pass of waves.vert. */
void squall_waves_draw(squall_render_context *context, const squall_water *water, squall_gpu_pass pass);

/* Draws those of the frame's particles that `choose` takes, with a copy of the sky's context that has been
 * aimed. It is handed a copy of each batch, and may change the look. */
typedef bool squall_batch_chooser(const squall_render_context *context, const void *user,
                                  squall_particle_batch *batch);
void squall_particles_draw_some(squall_render_context *context, squall_sky_context *sky,
                                squall_batch_chooser *choose, const void *user);
