/* A pool holds the particles of one emitter, or of one of its parts, in metres from an origin that
 * follows it.
 *
 * A layer's pool is a box around the camera whose opposite faces are joined: what leaves by one side
 * comes in by the other. So its particles stay put in the world, yet the box is evenly full however
 * the camera and the wind move. One that meets cover is hidden rather than killed, and flies on unseen
 * until it comes round again. */
#pragma once

#include "sim/particles/kernels.h"
#include "sim/particles/meshes.h"
#include "sim/particles/particles.h"

enum {
    SQUALL_SUB_EMITTER_LIGHTS = 8, /* That one pool can have lit at once. */
                                   /* Of those that are placed, a pool feels the nearest. */
    SQUALL_FELT_FORCES = SQUALL_MOST_FORCE_TERMS - SQUALL_MAX_EMITTER_FORCES,
};

/* What gives a pool its births: its own clock, or another pool's particles. */
typedef enum squall_pool_cause {
    SQUALL_BY_ITSELF,
    SQUALL_BY_LANDING,
    SQUALL_BY_WATER_LANDING,
    SQUALL_BY_DEATH,
    SQUALL_BY_TRAIL,
    SQUALL_POOL_CAUSES,
} squall_pool_cause;

/* The light of a burst or a sub-emitter, which dies away over the longest life of its particles. */
typedef struct squall_glow {
    double ends;        /* On the pool's clock. */
    squall_point place; /* Of a sub-emitter. */
    squall_color tint;  /* Likewise. */
} squall_glow;

/* A moment at which all of a pool's particles had their places kept, for their ribbons. */
typedef struct squall_past_moment {
    double clock;
    squall_vec3 across;
} squall_past_moment;

typedef struct squall_pool {
    const squall_emitter *emitter;
    const squall_host *host;
    const char *name;
    const char *file;   /* The path of the file that gave it that name, or NULL. */
    squall_vec3 offset; /* From the source, along its axes. */
    int flame; /* The pool, counted from 1, whose dousing stops this one: itself or a carrier. 0 for none. */
    bool weather; /* Its source is a layer. */
    bool wraps, acceleration_varies;
    double tick_drag; /* The share of a particle's speed that drag takes in a tick. */
    bool paced;       /* It has a speed curve. */
    bool elaborate;   /* It has what plain emitters need not ask about: see is_elaborate(). */
    squall_pool_cause cause;
    const squall_sub_emitter *link;                 /* That names it as a sub-emitter; or NULL. */
    struct squall_pool *next_part;                  /* Those that are started with it. */
    struct squall_pool *starts[SQUALL_POOL_CAUSES]; /* The first that its own particles start. */
    squall_lent_mesh *mesh, *shape_mesh;
    double span; /* The emitter's life in seconds, which its curves span. */
    float scale;
    squall_color tint;
    uint64_t births, landings, lost;

    size_t capacity;
    squall_point origin;
    squall_particle_arrays shown, hidden;
    squall_cover_grid grid; /* Has no cells if cover means nothing to the emitter. */

    squall_random random;
    double owed;        /* The share of a birth that is carried over to the next tick. */
    float rate;         /* The latest draw from a range of rates, */
    double rate_until;  /* and when the next is due, on the source's clock. */
    double *burst_time; /* When each burst is next due, on the source's clock. */

    squall_glow *glows; /* One for its bursts; for a sub-emitter, one for each light that it may have. */
    size_t glow_count;

    squall_past_moment *past; /* A ring, with a slot for each of the arrays' past places. */
    size_t latest_past;

    /* As of the latest tick. */
    double clock;
    bool doused;
    float light_level;         /* How far a steady light is on, 0..1. */
    squall_vec3 centre, reach; /* The box in which a layer wraps; otherwise `reach` is infinite. */
    squall_pose pose;          /* Of its source. The basis includes the scale. */
    squall_vec3 carry;         /* The velocity of what its particles ride on. */
    squall_vec3 acceleration;
    float most_acceleration; /* Up or down, with its forces'. */
    squall_force_term *forces;
    size_t force_count;
    squall_vec3 wind;    /* The share that it feels. */
    float quality_share; /* Of its births. */
    float enclosure;     /* Of its particles at large, eased toward that of the latest one to be probed. */
    float probed_enclosure, probe_wait;
    uint64_t probe_count;
    float shut_out; /* How far a layer of haze has faded, for the camera is in a room. */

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
    double head_start; /* By which prewarming has put those two ahead. */
    float amount;
    squall_vec3 wind; /* At the source. */
} squall_pool_tick;

/* Where particles are born, and what they inherit there. */
typedef struct squall_birthplace {
    squall_pose pose; /* Of the emitter. */
    squall_vec3 velocity;
    squall_color tint;
    bool unturned; /* Its basis is known to change nothing. */
} squall_birthplace;

/* ---- pool.c ---- */

/* Makes room in a pool that has its emitter and capacity. The arena says whether it failed. */
void squall_pool_init(squall_pool *pool, squall_arena *arena);
/* Raises its capacity. If the arena fails, it stays as it was. */
void squall_pool_grow(squall_pool *pool, squall_arena *arena, size_t capacity);
/* Brings origin, box and wind up to date, and moves the particles that it has. */
void squall_pool_move(squall_pool *pool, const squall_pool_tick *tick);
/* Half the size of the box that a layer fills. */
squall_vec3 squall_layer_reach(const squall_emitter *emitter);

static inline squall_watch squall_pool_watch(const squall_pool *pool)
{
    return (squall_watch){pool->centre, pool->reach, pool->grid.tops ? &pool->grid : NULL};
}

static inline size_t squall_pool_room(const squall_pool *pool)
{
    return pool->capacity - pool->shown.count - pool->hidden.count;
}

static inline bool squall_pool_follows_ground(const squall_pool *pool)
{
    return pool->wraps && pool->emitter->layer.anchor != SQUALL_ANCHOR_CAMERA;
}

/* ---- fates.c ---- */

/* Takes in a particle that was born `age` seconds before the end of the tick. It must have room. */
void squall_pool_admit(squall_pool *pool, const squall_particle_env *env, const squall_birthplace *place,
                       squall_particle_state *particle, float age);

/* A pass over the shown or the hidden particles, from old to young. */
typedef struct squall_review {
    squall_particle_arrays *arrays;
    const squall_particle_env *env;
    float seconds;        /* For which they have just moved, if they are that old. */
    size_t dead, stopped; /* How many are leaving. They keep their room until the pass ends. */
} squall_review;

/* Sees to those that are flagged, from `first` up to `end`. */
void squall_pool_review(squall_pool *pool, squall_review *pass, size_t first, size_t end);
void squall_pool_end_review(squall_pool *pool, const squall_review *pass);

/* ---- motion.c ---- */

squall_motion squall_pool_dragged_motion(const squall_pool *pool, float seconds);

static inline squall_motion squall_pool_motion(const squall_pool *pool, float seconds)
{
    if (pool->emitter->drag != 0)
        return squall_pool_dragged_motion(pool, seconds);
    return (squall_motion){seconds, seconds, 1, squall_vec3_scale(pool->acceleration, seconds * seconds / 2),
                           squall_vec3_scale(pool->acceleration, seconds)};
}

/* What its speed curve makes of a particle's velocity. */
static inline float squall_pool_pace(const squall_pool *pool, const squall_particle_state *particle)
{
    return pool->paced ? squall_curve_at(&pool->emitter->speed_curve, particle->age / particle->life) : 1;
}

/* A particle's own, with that and its eddies. */
static inline squall_vec3 squall_pool_velocity(const squall_pool *pool, const squall_particle_state *particle)
{
    return squall_vec3_add(squall_vec3_scale(particle->velocity, squall_pool_pace(pool, particle)),
                           particle->eddy);
}

/* An acceleration as the emitter states it, along the world's axes. */
squall_vec3 squall_pool_acceleration(const squall_pool *pool, squall_vec3 stated);
/* Takes up its source's pose. In local space, the particles come along. */
void squall_pool_ride(squall_pool *pool, const squall_pose *pose);
/* Whether the acceleration depends on a particle's age. */
bool squall_emitter_acceleration_varies(const squall_emitter *emitter);
/* Adds what that does during `motion`, which is to be applied next. */
void squall_pool_vary_acceleration(const squall_pool *pool, const squall_motion *motion,
                                   squall_particle_state *particle);
squall_turbulence_step squall_pool_turbulence(const squall_pool *pool, const squall_pool_tick *tick);
/* Metres a second at which a drop of that many millimetres falls through still air. */
float squall_raindrop_speed(float diameter);
/* As the next, for one whose acceleration is not steady. */
void squall_pool_steer_newborn(const squall_pool *pool, const squall_birthplace *place,
                               squall_particle_state *particle, float seconds);

/* Takes a newborn through the first seconds of its life. */
static inline void squall_pool_set_off(const squall_pool *pool, const squall_birthplace *place,
                                       squall_particle_state *particle, float seconds)
{
    /* A layer's particles are taken to have long been in the air. */
    if (pool->emitter->drag == 0 || pool->wraps)
        particle->velocity = squall_vec3_add(particle->velocity, pool->wind);
    if (pool->force_count || pool->paced || pool->acceleration_varies) {
        squall_particle_state steered = *particle; /* So that a caller's can stay in registers. */
        squall_pool_steer_newborn(pool, place, &steered, seconds);
        *particle = steered;
        return;
    }
    squall_motion motion = squall_pool_motion(pool, seconds);
    squall_motion_apply(&motion, particle);
}

/* ---- rooms.c ---- */

void squall_pool_follow_enclosure(squall_pool *pool, const squall_pool_tick *tick);
/* From where a particle was `seconds` ago to where it is. */
squall_vec3 squall_pool_way_come(const squall_pool *pool, const squall_particle_state *particle,
                                 float seconds);
/* If that way crosses a wall or a ceiling, puts the particle back before it, and gives the side that it met.
 */
bool squall_pool_meet_wall(const squall_pool *pool, const squall_cover *cover,
                           squall_particle_state *particle, squall_vec3 way, squall_vec3 *normal);

/* ---- forces.c ---- */

/* Lists the forces that it feels in this tick. */
void squall_pool_gather_forces(squall_pool *pool, const squall_pool_tick *tick);
squall_steering squall_pool_steering(const squall_pool *pool, const squall_motion *motion);
/* Around the particles that are shown, of which it must have some. */
squall_box squall_pool_bounds(const squall_pool *pool);

/* ---- shapes.c ---- */

/* Half the size of the box around it. */
squall_vec3 squall_shape_reach(const squall_emitter_shape *shape);

/* A newborn's, from the shape's centre and along the emitter's axes. */
typedef struct squall_launch {
    squall_vec3 position, velocity;
} squall_launch;

squall_launch squall_pool_draw_launch(const squall_pool *pool, squall_random *random);

/* ---- births.c ---- */

/* Sets the bursts' times as if births had begun at `start`. */
void squall_pool_schedule(squall_pool *pool, double start);
void squall_pool_give_births(squall_pool *pool, const squall_pool_tick *tick);
/* `age` is the seconds from then until the end of the tick. */
void squall_pool_give_births_at(squall_pool *pool, const squall_particle_env *env,
                                const squall_birthplace *place, float age, size_t count);
/* How far through its life the emitter is, some seconds after its births began. Curves hold beyond 0..1. */
float squall_pool_progress(const squall_pool *pool, double seconds);

/* When its own duration ends its births; may be infinite. */
static inline double squall_pool_births_end(const squall_pool *pool)
{
    return pool->emitter->duration > 0 && !pool->emitter->loop ? pool->emitter->duration : INFINITY;
}

/* ---- sub_emitters.c ---- */

/* The most that one landing or death brings. */
double squall_emitter_start_count(const squall_emitter *emitter);
/* Plays what a particle starts, if anything, where it is. That was `ago` seconds before the end of the tick.
 * `tint` is what it has itself inherited. */
void squall_pool_start(squall_pool *pool, const squall_particle_env *env, squall_pool_cause cause,
                       const squall_particle_state *particle, squall_color tint, float ago);
/* Gives the births of its trail over the last `seconds`. Returns the metres that it has now travelled. */
float squall_pool_leave_trail(squall_pool *pool, const squall_particle_env *env,
                              const squall_particle_state *particle, squall_color tint, float travelled,
                              float seconds);

/* ---- ribbons.c ---- */

/* How many past places each particle keeps. */
size_t squall_emitter_past_count(const squall_emitter *emitter);
/* Keeps the particles' places, if that is due. */
void squall_pool_remember(squall_pool *pool);
/* For a particle that has come straight from `start` in its life so far. */
void squall_pool_begin_ribbon(squall_pool *pool, size_t index, squall_vec3 start);
size_t squall_pool_ribbon_count(const squall_pool *pool);

/* ---- appearance.c ---- */

#define SQUALL_UNTINTED ((squall_color){1, 1, 1})

/* What a particle has inherited. */
static inline squall_color squall_particle_arrays_tint(const squall_particle_arrays *arrays, size_t index)
{
    const squall_vec3_arrays *tint = &arrays->tint;
    return tint->x ? (squall_color){tint->x[index], tint->y[index], tint->z[index]} : SQUALL_UNTINTED;
}

/* Before any tint. `lived` runs 0..1. */
squall_color squall_emitter_color(const squall_emitter *emitter, float lived, float seed);
squall_particle squall_pool_particle(const squall_pool *pool, size_t index);
/* The pool as it was `lag` seconds before the latest tick. */
squall_particle_batch squall_pool_batch(squall_pool *pool, float lag);
