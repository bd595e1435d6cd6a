/* Particles as a structure of arrays, roughly from oldest to newest. Those that die or land in a tick then
 * lie together, where any other order would scatter them over memory. */
#ifndef SQUALL_SIM_PARTICLES_PARTICLE_ARRAYS_H
#define SQUALL_SIM_PARTICLES_PARTICLE_ARRAYS_H

#include "base/maths.h"
#include "base/memory.h"

enum { SQUALL_FLAGS_PER_WORD = 64 };

typedef struct squall_vec3_arrays {
    float *x, *y, *z;
} squall_vec3_arrays;

typedef struct squall_particle_arrays {
    size_t count;
    squall_vec3_arrays position, velocity;
    squall_vec3_arrays stir; /* The velocity that turbulence and sway add; NULL without them. */
    float *age, *life, *seed;
    uint64_t *flags; /* A bit for each particle that the latest step wants looked at. */

    /* The arrays creep along their rows as the oldest leave, and are moved back when the slack is used up. */
    float *rows;
    size_t row_count, row_length, slack, crept;
} squall_particle_arrays;

/* One particle, lifted out of the arrays. */
typedef struct squall_mote {
    squall_vec3 position, velocity, stir;
    float age, life, seed;
} squall_mote;

/* Both leave it to the arena to say whether they failed. */
squall_vec3_arrays squall_vec3_arrays_make(squall_arena *arena, size_t capacity);
squall_particle_arrays squall_particle_arrays_make(squall_arena *arena, size_t capacity, bool stirred);

void squall_particle_arrays_shift(squall_particle_arrays *swarm, squall_vec3 by);
/* Removes the first `count`, which moves the arrays. */
void squall_particle_arrays_drop_first(squall_particle_arrays *swarm, size_t count);

static inline squall_vec3 squall_vec3_arrays_get(const squall_vec3_arrays *arrays, size_t index)
{
    return (squall_vec3){arrays->x[index], arrays->y[index], arrays->z[index]};
}

static inline void squall_vec3_arrays_put(const squall_vec3_arrays *arrays, size_t index, squall_vec3 value)
{
    arrays->x[index] = value.x;
    arrays->y[index] = value.y;
    arrays->z[index] = value.z;
}

static inline squall_mote squall_particle_arrays_get(const squall_particle_arrays *swarm, size_t index)
{
    return (squall_mote){squall_vec3_arrays_get(&swarm->position, index),
                         squall_vec3_arrays_get(&swarm->velocity, index),
                         swarm->stir.x ? squall_vec3_arrays_get(&swarm->stir, index) : (squall_vec3){0},
                         swarm->age[index],
                         swarm->life[index],
                         swarm->seed[index]};
}

static inline void squall_particle_arrays_put(squall_particle_arrays *swarm, size_t index,
                                              const squall_mote *mote)
{
    squall_vec3_arrays_put(&swarm->position, index, mote->position);
    squall_vec3_arrays_put(&swarm->velocity, index, mote->velocity);
    if (swarm->stir.x)
        squall_vec3_arrays_put(&swarm->stir, index, mote->stir);
    swarm->age[index] = mote->age;
    swarm->life[index] = mote->life;
    swarm->seed[index] = mote->seed;
}

#endif
