/* Particles as a structure of arrays, roughly from oldest to newest. Those that die or land in a tick then
 * lie together, where any other order would scatter them over memory. */
#pragma once

#include "base/maths.h"
#include "base/memory.h"

enum { SQUALL_FLAGS_PER_WORD = 64 };

typedef struct squall_vec3_arrays {
    float *x, *y, *z;
} squall_vec3_arrays;

/* What only some emitters need to keep for each particle. */
typedef struct squall_particle_extras {
    bool eddy, anchor, tint, travelled;
    size_t past_count;
} squall_particle_extras;

typedef struct squall_particle_arrays {
    size_t count;
    squall_vec3_arrays position, velocity;
    squall_vec3_arrays eddy; /* The velocity that turbulence and sway add; NULL without them. */
    float *age, *life, *seed;
    /* From here on they are not in a particle's state, and are NULL unless they are wanted. */
    squall_vec3_arrays
        anchor;              /* Where its sub-emitter was started, from which its forces' positions count. */
    squall_vec3_arrays tint; /* The colour that it has inherited. */
    float *travelled;        /* Metres, for the births of its trail. */
    uint64_t *flags;         /* A bit for each particle that the latest step wants looked at. */

    /* The arrays start at `head` in their rows. It moves on as the oldest leave, and back when the slack is
     * used up. */
    float *rows;
    size_t row_count, row_length, slack, head;
    squall_particle_extras extras;
    size_t state_rows; /* The first, which are in a particle's state. */
} squall_particle_arrays;

/* One particle, lifted out of the arrays. */
typedef struct squall_particle_state {
    squall_vec3 position, velocity, eddy;
    float age, life, seed;
} squall_particle_state;

/* Both leave it to the arena to say whether they failed. */
squall_vec3_arrays squall_vec3_arrays_make(squall_arena *arena, size_t capacity);
squall_particle_arrays squall_particle_arrays_make(squall_arena *arena, size_t capacity,
                                                   squall_particle_extras extras);

/* Gives `to`, which has the same extras and room enough, the particles of `from`. */
void squall_particle_arrays_fill(squall_particle_arrays *to, const squall_particle_arrays *from);
/* One of the `past_count` places that each has been, for ribbons. */
squall_vec3_arrays squall_particle_arrays_past(const squall_particle_arrays *arrays, size_t slot);

/* Moves every place that they keep; or only the past ones. */
void squall_particle_arrays_shift(squall_particle_arrays *arrays, squall_vec3 by);
void squall_particle_arrays_shift_past(squall_particle_arrays *arrays, squall_vec3 by);
/* Removes the first `count`, which moves the arrays. */
void squall_particle_arrays_drop_first(squall_particle_arrays *arrays, size_t count);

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

static inline squall_particle_state squall_particle_arrays_get(const squall_particle_arrays *arrays,
                                                               size_t index)
{
    return (squall_particle_state){squall_vec3_arrays_get(&arrays->position, index),
                                   squall_vec3_arrays_get(&arrays->velocity, index),
                                   arrays->eddy.x ? squall_vec3_arrays_get(&arrays->eddy, index)
                                                  : (squall_vec3){0},
                                   arrays->age[index],
                                   arrays->life[index],
                                   arrays->seed[index]};
}

static inline void squall_particle_arrays_put(squall_particle_arrays *arrays, size_t index,
                                              const squall_particle_state *particle)
{
    squall_vec3_arrays_put(&arrays->position, index, particle->position);
    squall_vec3_arrays_put(&arrays->velocity, index, particle->velocity);
    if (arrays->eddy.x)
        squall_vec3_arrays_put(&arrays->eddy, index, particle->eddy);
    arrays->age[index] = particle->age;
    arrays->life[index] = particle->life;
    arrays->seed[index] = particle->seed;
}

static inline void squall_particle_arrays_copy(squall_particle_arrays *arrays, size_t to, size_t from)
{
    squall_particle_state particle = squall_particle_arrays_get(arrays, from);
    squall_particle_arrays_put(arrays, to, &particle);
    for (size_t i = arrays->state_rows; i < arrays->row_count; i++) {
        float *row = arrays->rows + i * arrays->row_length + arrays->head;
        row[to] = row[from];
    }
}
