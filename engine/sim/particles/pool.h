/* A pool holds the particles of one emitter, or of one of its parts, in metres from an origin that
 * follows it.
 *
 * A layer's pool is a box around the camera whose opposite faces are joined: what leaves by one side
 * comes in by the other. So its particles stay put in the world, yet the box is evenly full however
 * the camera and the wind move. One that meets cover is hidden rather than killed, and flies on unseen
 * until it comes round again. */
#pragma once

#include "sim/particles/kernels.h"
#include "sim/particles/particles.h"

/* For what runs thousands of times in a tick: a vector that is passed to a call goes through memory. */
#define SQUALL_FLATTENED __attribute__((flatten))

enum { SQUALL_LANDING_LIGHTS = 8 }; /* That one pool can have lit at once. */

/* The light of a burst or a landing, which dies away over the longest life of its particles. */
typedef struct squall_glow {
    double ends;        /* On the pool's clock. */
    squall_point place; /* Of a landing. */
} squall_glow;

typedef struct squall_pool {
    const squall_emitter *emitter;
    const char *name;
    const char *file;   /* The path of the file that gave it that name, or NULL. */
    squall_vec3 offset; /* From the source, along its axes. */
    int flame; /* The pool, counted from 1, whose dousing stops this one: itself or a carrier. 0 for none. */
    bool weather; /* Its source is a layer. */
    bool wraps, acceleration_varies;
    double tick_drag;              /* The share of a particle's speed that drag takes in a tick. */
    bool landed;                   /* Only another pool's landings give it births. */
    struct squall_pool *next_part; /* Those that the same landing starts. */
    struct squall_pool *landing, *water_landing; /* The first that its own landings start. */

    size_t capacity;
    squall_point origin;
    squall_particle_arrays shown, hidden;
    squall_cover_grid grid; /* Has no cells if cover means nothing to the emitter. */

    squall_random random;
    double owed;        /* The share of a birth that is carried over to the next tick. */
    float rate;         /* The latest draw from a range of rates, */
    double rate_until;  /* and when the next is due, on the source's clock. */
    double *burst_time; /* When each burst is next due, on the source's clock. */

    squall_glow *glows; /* One for its bursts; if it is `landed`, one for each light that it may have. */
    size_t glow_count;

    /* As of the latest tick. */
    double clock;
    bool doused;
    float light_level;         /* How far a steady light is on, 0..1. */
    squall_vec3 centre, reach; /* The box in which a layer wraps; otherwise `reach` is infinite. */
    squall_basis basis;
    squall_vec3 acceleration;
    squall_vec3 wind;    /* The share that it feels. */
    float quality_share; /* Of its births. */
    float enclosure;     /* Of its particles at large, eased toward that of the latest one to be probed. */
    float probed_enclosure, probe_wait;
    uint64_t probe_count;

    float lag;
    squall_vec3_arrays drawn_position, drawn_velocity;
} squall_pool;

/* What a source tells its pools about one step. */
typedef struct squall_pool_tick {
    const squall_particle_env *env;
    float seconds;
    squall_point from;
    squall_pose to;    /* For a layer, the camera's place. */
    double start;      /* On the source's clock, which is 0 when births begin. */
    double births_end; /* Likewise. */
    float amount;
    squall_vec3 wind; /* At the source. */
} squall_pool_tick;

/* ---- pool.c ---- */

/* Makes room in a pool that has its emitter and capacity. The arena says whether it failed. */
void squall_pool_init(squall_pool *pool, squall_arena *arena);
/* Brings origin, box and wind up to date, and moves the particles that it has. */
void squall_pool_move(squall_pool *pool, const squall_pool_tick *tick);
/* Takes in a particle that was born `age` seconds before the end of the tick, if there is room. */
void squall_pool_admit(squall_pool *pool, const squall_particle_env *env, squall_particle_state *particle,
                       float age);
/* Half the size of the box that a layer fills. */
squall_vec3 squall_layer_reach(const squall_emitter *emitter);

static inline size_t squall_pool_room(const squall_pool *pool)
{
    return pool->capacity - pool->shown.count - pool->hidden.count;
}

/* ---- motion.c ---- */

squall_motion squall_pool_dragged_motion(const squall_pool *pool, float seconds);

static inline squall_motion squall_pool_motion(const squall_pool *pool, float seconds)
{
    if (pool->emitter->drag != 0)
        return squall_pool_dragged_motion(pool, seconds);
    return (squall_motion){seconds, seconds, 1, squall_vec3_scale(pool->acceleration, seconds * seconds / 2),
                           squall_vec3_scale(pool->acceleration, seconds)};
}

/* Whether the acceleration depends on a particle's age. */
bool squall_emitter_acceleration_varies(const squall_emitter *emitter);
/* Adds what that does during `motion`, which is to be applied next. */
void squall_pool_vary_acceleration(const squall_pool *pool, const squall_motion *motion,
                                   squall_particle_state *particle);
squall_turbulence_step squall_pool_turbulence(const squall_pool *pool, const squall_pool_tick *tick);
/* Metres a second at which a drop of that many millimetres falls through still air. */
float squall_raindrop_speed(float diameter);

/* ---- rooms.c ---- */

void squall_pool_follow_enclosure(squall_pool *pool, const squall_pool_tick *tick);
/* From where a particle was `seconds` ago to where it is. */
squall_vec3 squall_pool_way_come(const squall_pool *pool, const squall_particle_state *particle,
                                 float seconds);
/* If that way crosses a wall or a ceiling, puts the particle back before it, and gives the side that it met.
 */
bool squall_pool_meet_wall(const squall_pool *pool, const squall_cover *cover,
                           squall_particle_state *particle, squall_vec3 way, squall_vec3 *normal);

/* ---- births.c ---- */

/* The most that one landing brings. */
double squall_emitter_landing_count(const squall_emitter *emitter);
/* Sets the bursts' times as if births had begun at `start`. */
void squall_pool_schedule(squall_pool *pool, double start);
void squall_pool_give_births(squall_pool *pool, const squall_pool_tick *tick);
/* Plays `pool` and the parts that follow it, at a place where a particle has landed. */
void squall_pool_start_at(squall_pool *pool, const squall_particle_env *env, squall_point place);

/* ---- appearance.c ---- */

squall_particle squall_pool_particle(const squall_pool *pool, size_t index);
/* The pool as it was `lag` seconds before the latest tick. */
squall_particle_batch squall_pool_batch(squall_pool *pool, float lag);
