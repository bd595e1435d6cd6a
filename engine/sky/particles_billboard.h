/* From one particle to its billboard. A dot or a streak is a single triangle around an ellipse, since
 * a software renderer pays by the triangle; a picture is a quad, and a bird is four. */
#pragma once

#include "sky/context.h"
#include "sky/particles_light.h"

enum { SQUALL_MOST_PARTICLE_VERTICES = 24 };

typedef struct squall_particle_vertex {
    squall_vec3 position; /* From the eye. */
    float u, v;           /* In the picture; for a dot, across a unit circle. */
    squall_color color;
    float alpha;
    uint8_t sun_share[4]; /* Of the colour: what a shadow takes away. */
} squall_particle_vertex;

/* A batch, with what is worked out for it once in a frame. */
typedef struct squall_particle_model {
    const squall_particle_batch *batch;
    squall_vec3 origin;    /* From the eye. */
    squall_vec3 per_reach; /* 0 on an axis without limit. */
    float streak_seconds;  /* Each is drawn out along the path of this time, */
    squall_vec3 viewer;    /* as seen from something with this velocity. */
    bool motion_blurred;   /* That path is what the eye's own exposure shows. */
    squall_particle_lighting lighting;
} squall_particle_model;

void squall_particle_model_init(squall_particle_model *model, const squall_sky_context *context,
                                const squall_particle_batch *batch);

/* Returns how many vertices it wrote: none for a particle too faint to see. */
size_t squall_particle_billboard(const squall_particle_model *model, const squall_sky_context *context,
                                 size_t index, squall_particle_vertex *vertices);
