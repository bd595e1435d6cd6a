/* Particles as a structure of arrays, roughly from oldest to newest. Those that die or land in a tick then
 * lie together, where any other order would scatter them over memory.
 *
 * A step waits on memory, so particles that all move alike coast: their rows stay as they were, and only the
 * motion since then is kept. Reading a particle applies that, and writing one undoes it. */
#pragma once

#include "base/maths.h"
#include "base/memory.h"

enum {
    SQUALL_FLAGS_PER_WORD = 64,
    SQUALL_PARTICLE_BLOCK = 32 * SQUALL_FLAGS_PER_WORD, /* As many as stay in the cache. */
    SQUALL_PARTICLES_WORTH_LENDING = 1 << 17, /* Fewer are stepped about as soon as a thread wakes. */
};

/* Motion over some time, which has this form exactly under steady acceleration, drag and wind:
 *     position += velocity * glide + shift;  velocity = velocity * keep + push. */
typedef struct squall_motion {
    float seconds, glide, keep;
    squall_vec3 shift, push;
} squall_motion;

#define SQUALL_NO_MOTION ((squall_motion){.keep = 1})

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
    squall_motion coasted; /* What the positions, velocities and ages have yet to be put through. */
    squall_vec3_arrays position, velocity;
    squall_vec3_arrays eddy; /* The velocity that turbulence and sway add; NULL without them. */
    float *age, *life, *seed;
    /* From here on they are not in a particle's state, and are NULL unless they are wanted. */
    squall_vec3_arrays
        anchor;              /* Where its sub-emitter was started, from which its forces' positions count. */
    squall_vec3_arrays tint; /* The colour that it has inherited. */
    float *travelled;        /* Metres, for the births of its trail. */
    /* Each has a bit for each particle. */
    uint64_t *flags;   /* The latest step wants it looked at. */
    uint64_t *leaving; /* It has died or been stopped. None is set between steps. */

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
/* Removes the `count` that are leaving, of which `dead` have died. This moves the arrays. */
void squall_particle_arrays_remove(squall_particle_arrays *arrays, size_t count, size_t dead,
                                   const squall_host *host);
/* The same, more slowly, but the rest keep their order. */
void squall_particle_arrays_remove_in_order(squall_particle_arrays *arrays, const squall_host *host);

/* Work on a block of particles, which is given as arrays of its own. They begin at `first` of the whole. */
typedef void squall_block_work(const void *task, squall_particle_arrays *block, size_t first);

/* Does it from the word of flags that holds `first`, up to `end`, a block at a time. The threads of `lender`,
 * which may be NULL, share the blocks, so the work must write to nothing else. */
void squall_particle_arrays_each_block(squall_particle_arrays *arrays, size_t first, size_t end,
                                       squall_block_work *work, const void *task, const squall_host *lender);

/* One motion and then another. */
static inline squall_motion squall_motion_then(const squall_motion *first, const squall_motion *second)
{
    squall_vec3 carried = squall_vec3_add(squall_vec3_scale(first->push, second->glide), second->shift);
    return (squall_motion){first->seconds + second->seconds, first->glide + first->keep * second->glide,
                           first->keep * second->keep, squall_vec3_add(first->shift, carried),
                           squall_vec3_add(squall_vec3_scale(first->push, second->keep), second->push)};
}

static inline squall_vec3 squall_motion_way(const squall_motion *motion, squall_vec3 velocity)
{
    return squall_vec3_add(squall_vec3_scale(velocity, motion->glide), motion->shift);
}

static inline void squall_motion_apply(const squall_motion *motion, squall_particle_state *particle)
{
    particle->position = squall_vec3_add(particle->position, squall_motion_way(motion, particle->velocity));
    particle->velocity = squall_vec3_add(squall_vec3_scale(particle->velocity, motion->keep), motion->push);
    particle->age += motion->seconds;
}

static inline void squall_motion_undo(const squall_motion *motion, squall_particle_state *particle)
{
    particle->velocity =
        squall_vec3_scale(squall_vec3_subtract(particle->velocity, motion->push), 1 / motion->keep);
    particle->position =
        squall_vec3_subtract(particle->position, squall_motion_way(motion, particle->velocity));
    particle->age -= motion->seconds;
}

static inline bool squall_vec3_same(squall_vec3 a, squall_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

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

static inline squall_vec3 squall_particle_arrays_position(const squall_particle_arrays *arrays, size_t index)
{
    return squall_vec3_add(
        squall_vec3_arrays_get(&arrays->position, index),
        squall_motion_way(&arrays->coasted, squall_vec3_arrays_get(&arrays->velocity, index)));
}

static inline float squall_particle_arrays_age(const squall_particle_arrays *arrays, size_t index)
{
    return arrays->age[index] + arrays->coasted.seconds;
}

static inline bool squall_particle_arrays_is_dead(const squall_particle_arrays *arrays, size_t index)
{
    return squall_particle_arrays_age(arrays, index) >= arrays->life[index];
}

static inline squall_particle_state squall_particle_arrays_get(const squall_particle_arrays *arrays,
                                                               size_t index)
{
    squall_particle_state particle = {squall_vec3_arrays_get(&arrays->position, index),
                                      squall_vec3_arrays_get(&arrays->velocity, index),
                                      arrays->eddy.x ? squall_vec3_arrays_get(&arrays->eddy, index)
                                                     : (squall_vec3){0},
                                      arrays->age[index],
                                      arrays->life[index],
                                      arrays->seed[index]};
    squall_motion_apply(&arrays->coasted, &particle);
    return particle;
}

static inline void squall_particle_arrays_put(squall_particle_arrays *arrays, size_t index,
                                              squall_particle_state particle)
{
    squall_motion_undo(&arrays->coasted, &particle);
    squall_vec3_arrays_put(&arrays->position, index, particle.position);
    squall_vec3_arrays_put(&arrays->velocity, index, particle.velocity);
    if (arrays->eddy.x)
        squall_vec3_arrays_put(&arrays->eddy, index, particle.eddy);
    arrays->age[index] = particle.age;
    arrays->life[index] = particle.life;
    arrays->seed[index] = particle.seed;
}

/* Where a particle will be found once it has been put in, which rounds it. */
static inline squall_vec3 squall_particle_arrays_rounded(const squall_particle_arrays *arrays,
                                                         squall_particle_state particle)
{
    squall_motion_undo(&arrays->coasted, &particle);
    squall_motion_apply(&arrays->coasted, &particle);
    return particle.position;
}
