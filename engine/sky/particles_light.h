/* The light on particles. They are too small, or too thin, to have a lit and a dark side, so each
 * takes one colour: the sky's light, a share of every sun and lamp, and more when seen against one. */
#pragma once

#include "base/maths.h"
#include "sky/sun_shadows.h"

#include <squall/frame.h>

enum { SQUALL_PARTICLE_LAMPS = 8 };

typedef struct squall_particle_lamp {
    squall_vec3 position; /* From the eye. */
    squall_vec3 direction;
    squall_color color;
    float range;
    float cone_cosine; /* Below -1 for a lamp that shines every way. */
    float gap;         /* Metres between what it reaches and the batch's centre. */
} squall_particle_lamp;

/* What lights one batch. */
typedef struct squall_particle_lighting {
    squall_color even;
    squall_color sun; /* The strongest. */
    squall_vec3 toward_sun;
    float open;         /* The share of the sky's light that reaches it. */
    bool takes_shadows; /* Then one sun is left out of the above, for the shaders to dim. */
    squall_color shadowed_sun;
    squall_vec3 toward_shadowed_sun;
    float shine, zenith_gain;
    squall_particle_lamp lamps[SQUALL_PARTICLE_LAMPS];
    size_t lamp_count;
} squall_particle_lighting;

void squall_particle_lighting_gather(squall_particle_lighting *lighting, const squall_frame *frame,
                                     const squall_particle_batch *batch, squall_point eye,
                                     const squall_sun_shadows *shadows);

/* `position` is from the eye, and `ray` the unit vector toward it. If the batch takes shadows, `sun_share`
 * gets the part of each channel that a shadow would take away. */
squall_color squall_particle_lighting_at(const squall_particle_lighting *lighting, squall_vec3 position,
                                         squall_vec3 ray, uint8_t sun_share[3]);
/* The same for a surface with a unit normal, which does have a lit and a dark side. */
squall_color squall_particle_lighting_on(const squall_particle_lighting *lighting, squall_vec3 position,
                                         squall_vec3 normal, uint8_t sun_share[3]);
