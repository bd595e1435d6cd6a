/* A source is a running emitter: a clock, a place, and a pool for itself, for each of its parts, and
 * for whatever their particles start. */
#pragma once

#include "sim/particles/pool.h"

enum { SQUALL_MAX_PARTICLE_MEGABYTES = 512 }; /* Of all a world's sources together. */

typedef struct squall_particle_source {
    squall_arena arena;
    squall_pool *pools; /* Each comes before those that it starts. NULL once the source is freed. */
    size_t pool_count, light_count;
    bool feels_wind, counts_metres;
    bool layer, lasts, hidden;
    size_t camera;                 /* The slot of a layer's. */
    float longest_life;            /* Of a particle and all that it starts, in seconds. */
    squall_source_demand provided; /* What its pools have room for. */
    uint64_t tag, peak;

    squall_point previous; /* Where it was a tick before `pose`. */
    squall_pose pose, next;
    double clock;      /* Seconds since births began; negative during a delay. */
    double births_end; /* On that clock. */
    float amount, rate;
    bool needs_prewarm; /* It has not yet had the particles that prewarming or its age give it. */
    bool filled;        /* A layer whose place and the next three have held since it was settled. */
    float flow;         /* The product of those at the latest tick. */
    float density;
    squall_quality quality;
    double settled_at;      /* On its clock. */
    uint64_t cover_version; /* As it was then. */
    double flicker_phase;   /* Where in their flicker its lights start, in seconds. */
} squall_particle_source;

/* `arena` is an empty one, which says where the memory comes from and how much there may be. */
squall_status squall_particle_source_init(squall_particle_source *source, squall_arena arena,
                                          const squall_source_desc *desc, squall_error *error);
void squall_particle_source_free(squall_particle_source *source);
/* As squall_particles_inherit(). */
void squall_particle_source_inherit(squall_particle_source *source, const squall_particle_source *old,
                                    uint64_t cover_version);
/* The part of making one that gives it its pools. */
squall_status squall_particle_source_lay_out(squall_particle_source *source, const squall_source_desc *desc,
                                             squall_error *error);
/* Makes the pools large enough for a demand. On failure they serve as they did. */
squall_status squall_particle_source_provide(squall_particle_source *source, squall_source_demand demand,
                                             squall_error *error);
/* The pools must have room for the rate. */
void squall_particle_source_tune(squall_particle_source *source, const squall_tuning *tuning);

void squall_particle_source_advance(squall_particle_source *source, const squall_particle_env *env,
                                    float seconds);
void squall_particle_source_settle(squall_particle_source *source, const squall_particle_env *env);
void squall_particle_source_restart(squall_particle_source *source);
bool squall_particle_source_spent(const squall_particle_source *source);
squall_emitter_stats squall_particle_source_stats(const squall_particle_source *source);

/* Seconds by which prewarming puts its pools' clocks ahead of its own. */
static inline double squall_particle_source_head_start(const squall_particle_source *source)
{
    return source->pools[0].emitter->prewarm && !source->layer ? source->longest_life : 0;
}

/* ---- lights.c ---- */

bool squall_particle_source_burns_steadily(const squall_particle_source *source, const squall_pool *lit);
/* Writes those that are lit now, and returns how many: at most its `light_count`. */
size_t squall_particle_source_lights(const squall_particle_source *source, float lag, squall_light *lights);
