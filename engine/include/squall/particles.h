/** Particles, as a frame and a world's queries show them. */
#ifndef SQUALL_PARTICLES_H
#define SQUALL_PARTICLES_H

#include "host.h"

/** Names a running emitter. Timed emitters end by themselves, so a stale id is harmless.
 *  All zeros names none. */
typedef struct squall_emitter_id {
    uint32_t slot, generation;
} squall_emitter_id;

typedef struct squall_particle {
    squall_point position;
    squall_vec3 velocity;
    float age, life; /**< Seconds. */
    float size;      /**< Width in metres. */
    squall_color color;
    float alpha;
} squall_particle;

/** The live particles of one emitter, and how they look. */
typedef struct squall_particle_batch {
    const char *name;
    size_t count;
    squall_point origin; /**< The arrays are in metres from here. */
    const float *x, *y, *z;
} squall_particle_batch;

#endif
