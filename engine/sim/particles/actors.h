/* Actors, the emitters that a zone places or a host spawns, and the forces that a host adds. Their ids go
 * into a save, so those that a script holds still work after a restore. */
#pragma once

#include "content/places.h"
#include "sim/particles/particles.h"
#include "sim/time/clock.h"

enum { SQUALL_MAX_ACTORS = 65536, SQUALL_MAX_EMITTERS = 65536, SQUALL_MAX_ADDED_FORCES = 256 };

/* The ends of a tuning's ranges. */
#define SQUALL_MOST_TUNING 1000.0F
#define SQUALL_LEAST_TUNED_SCALE 0.001F

typedef struct squall_actor {
    bool alive;
    int generation;
    squall_point from, to;
    int64_t from_tick, to_tick;
    float heading;
} squall_actor;

typedef struct squall_running_emitter {
    bool alive;
    int generation;
    const squall_emitter *emitter;
    struct squall_inline_library *library; /* That holds `emitter`, if it was given as text. */
    const squall_placed_emitter *placed;   /* NULL for one that was spawned. */
    squall_point position;
    squall_vec3 rotation;
    squall_actor_id actor;
    int64_t first_tick;
    double delay, seconds;
    double span; /* As a source's. */
    squall_tuning tuning;
    uint64_t seed;
    squall_emitter_id source;
} squall_running_emitter;

typedef struct squall_added_force {
    int64_t id;
    squall_force force;
    squall_actor_id actor;
} squall_added_force;

/* Start one as `{.host = host, .particles = particles}`. */
typedef struct squall_actors {
    const squall_host *host;
    squall_particles *particles;
    squall_actor *items;
    size_t count, capacity;
    squall_running_emitter *emitters;
    size_t emitter_count, emitter_capacity;
    squall_added_force *forces;
    size_t force_count, force_capacity;
    int64_t latest_force;
    int id_shift;   /* From an emitter's index to its id's slot, so that ids outlast an edit to the zone's own
                       emitters. */
    bool replacing; /* It is being filled from a save, to take the place of another. */
} squall_actors;

void squall_actors_free(squall_actors *actors);

/* Both return NULL for a stale id. */
squall_actor *squall_actors_find(const squall_actors *actors, squall_actor_id id);
squall_running_emitter *squall_actors_find_emitter(const squall_actors *actors, squall_emitter_id id);

squall_status squall_actors_add(squall_actors *actors, squall_point position, squall_actor_id *id,
                                squall_error *error);
void squall_actors_move(squall_actors *actors, squall_actor_id id, squall_point to, float heading,
                        int64_t tick, int64_t arrival_tick);
void squall_actors_remove(squall_actors *actors, squall_actor_id id, int64_t tick);

/* Takes a copy of `emitter`, whose `first_tick` may be in the past. */
squall_status squall_actors_start_emitter(squall_actors *actors, const squall_running_emitter *emitter,
                                          int64_t tick, squall_emitter_id *id, squall_error *error);
/* Gives particles to an emitter that is already listed, as after a restore. */
squall_status squall_actors_resume_emitter(squall_actors *actors, squall_running_emitter *emitter,
                                           int64_t tick, squall_error *error);
void squall_actors_stop_emitter(squall_actors *actors, squall_running_emitter *emitter, int64_t tick);
squall_pose squall_actors_emitter_pose(const squall_actors *actors, const squall_running_emitter *emitter,
                                       int64_t tick);
/* As squall_emitter_get_stats(). */
bool squall_actors_emitter_stats(const squall_actors *actors, squall_emitter_id id,
                                 squall_emitter_stats *stats);
squall_status squall_actors_tune_emitter(squall_actors *actors, squall_running_emitter *emitter,
                                         squall_tuning tuning, int64_t tick, squall_error *error);

/* Gives it its id. */
squall_status squall_actors_add_force(squall_actors *actors, squall_added_force *force, squall_error *error);
/* NULL for a stale id. */
squall_added_force *squall_actors_find_force(const squall_actors *actors, int64_t id);
void squall_actors_remove_force(squall_actors *actors, squall_added_force *force);
/* Writes all `force_count` of them, as they stand in the world. */
void squall_actors_place_forces(const squall_actors *actors, int64_t tick, squall_force *placed);

/* Before the particles' tick: carries attached emitters along, and switches those that keep hours. */
void squall_actors_advance(squall_actors *actors, int64_t tick, float night);
