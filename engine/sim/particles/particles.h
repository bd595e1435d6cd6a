/* The one particle system: rain, snow, ambience and scripted emitters. A source is a running
 * emitter with its own pool and its own random stream. No tick allocates. */
#pragma once

#include "content/emitter.h"
#include "sim/cover/areas.h"
#include "sim/particles/meshes.h"

#include <squall/squall.h>

typedef struct squall_particles squall_particles;

/* What particles need to know of the world at one tick. */
typedef struct squall_particle_env {
    squall_cover *cover;
    const squall_areas *areas;
    size_t camera_slot;
    squall_point camera;
    squall_vec3 facing;
    bool has_camera;    /* Without one, layers have no particles. */
    bool own_air;       /* The layers there belong to the camera's room or cave. */
    bool flames_doused; /* Flames that stand in the open go out. */
    squall_vec3 wind;   /* At the camera, without gusts. */
    squall_gusts gusts;
    const struct squall_weather_view *weather; /* With NULL, that wind blows everywhere. */
    float density; /* Budget and reduced motion: multiplies every source's births, 0..1. */
    squall_quality quality;
    double seconds;             /* The world's time. */
    const squall_force *forces; /* Those that are placed. */
    size_t force_count;
} squall_particle_env;

/* Multipliers for one running effect. A source's pose must have the same scale. */
typedef struct squall_tuning {
    float rate, scale;
    squall_color tint;
} squall_tuning;

#define SQUALL_UNTUNED ((squall_tuning){1, 1, {1, 1, 1}})

static inline squall_basis squall_even_basis(float scale)
{
    return (squall_basis){{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}};
}

/* What a source's pools must have room for. */
typedef struct squall_source_demand {
    float rate;  /* A multiplier. */
    float speed; /* Of the emitter, in metres a second over its scale. */
} squall_source_demand;

typedef struct squall_source_desc {
    const squall_emitter *emitter; /* Must outlive the source. */
    squall_pose pose;
    bool layer;                  /* A weather's layer: it fills the air around the camera, and never ends. */
    size_t camera;               /* The slot of that camera. */
    float amount;                /* See squall_particles_set_amount(). */
    double delay;                /* Seconds until births start. */
    double seconds;              /* How long they last; may be infinite. */
    double age;                  /* Seconds that it has already run, when restored from a save. */
    double span;                 /* The seconds for which it was spawned, before any stop; 0 for no limit. */
    const squall_tuning *tuning; /* May be NULL. */
    uint64_t tag;                /* Any number but 0 finds its stats once it has ended. */
    bool lasts;                  /* It is kept when it has no more to give. */
    uint64_t seed;
    bool replacing; /* The sources that are there now are about to go, so the limit on memory is doubled. */
} squall_source_desc;

/* `host` must outlive it. */
squall_particles *squall_particles_create(const squall_host *host);
void squall_particles_destroy(squall_particles *particles);
squall_lent_meshes *squall_particles_meshes(squall_particles *particles);
/* Makes room for the lists of a camera other than the first. Returns false when out of memory. */
bool squall_particles_serve_camera(squall_particles *particles, size_t camera);

/* Also makes pools for its sub-emitters. */
squall_status squall_particles_add(squall_particles *particles, const squall_source_desc *desc,
                                   squall_emitter_id *id, squall_error *error);

/* All of these do nothing with a stale id. */

/* Where it will be at the next tick. Births spread along the way, unless it `jumps`. */
void squall_particles_move(squall_particles *particles, squall_emitter_id id, const squall_pose *pose,
                           bool jumps);
/* Scales its births, 0..1. At 0 a source with no particles left costs next to nothing. */
void squall_particles_set_amount(squall_particles *particles, squall_emitter_id id, float amount);
/* One that is hidden goes on, but gives no batches or lights. */
void squall_particles_hide(squall_particles *particles, squall_emitter_id id, bool hidden);
/* Grows its pools, if they need it. */
squall_status squall_particles_provide(squall_particles *particles, squall_emitter_id id,
                                       squall_source_demand demand, squall_error *error);
/* Likewise, and changes nothing if that fails. */
squall_status squall_particles_tune(squall_particles *particles, squall_emitter_id id,
                                    const squall_tuning *tuning, squall_error *error);
/* Drops its particles. If it asks for prewarming, it gets that again. */
void squall_particles_restart(squall_particles *particles, squall_emitter_id id);
/* Gives a source that has not yet run a copy of the particles of another world's, if their pools are alike. A
 * layer then counts as filled for that version of the cover. */
void squall_particles_inherit(squall_particles *particles, squall_emitter_id id, const squall_particles *old,
                              squall_emitter_id old_id, uint64_t cover_version);
/* Ends its births. It is freed after its last particle. */
void squall_particles_stop(squall_particles *particles, squall_emitter_id id);
/* Frees it at once, particles and all. */
void squall_particles_remove(squall_particles *particles, squall_emitter_id id);
bool squall_particles_alive(const squall_particles *particles, squall_emitter_id id);
/* As squall_emitter_bounds(). */
bool squall_particles_bounds(const squall_particles *particles, squall_emitter_id id, squall_point *min,
                             squall_point *max);
/* Of the source with that id or else, among those that have lately ended, that tag. */
bool squall_particles_stats(const squall_particles *particles, squall_emitter_id id, uint64_t tag,
                            squall_emitter_stats *stats);

/* One tick. `envs` go by cameras' slots, and the first also serves all that is not a layer. */
void squall_particles_advance(squall_particles *particles, const squall_particle_env *envs, float seconds);

/* Makes one camera's layers as they would be had they long been running as things stand: for a world that
 * opens, a camera that jumps, cover that changes, and weather set with no fade. With the first camera,
 * sources that ask for prewarming, or were added with an age, get their particles if they have not had them
 * yet. */
void squall_particles_settle(squall_particles *particles, const squall_particle_env *env);

/* The batches that a camera draws, `lag` seconds before the latest tick. They last until its next call. */
const squall_particle_batch *const *squall_particles_batches(squall_particles *particles, size_t camera,
                                                             float lag, size_t *count);

/* The lights that follow emitters, likewise. */
const squall_light *squall_particles_lights(squall_particles *particles, size_t camera, float lag,
                                            size_t *count);

/* As squall_world_particles(), but `filter` is needed. */
size_t squall_particles_list(const squall_particles *particles, const squall_particle_filter *filter,
                             squall_particle *list, size_t capacity);
