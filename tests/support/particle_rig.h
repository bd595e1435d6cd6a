/* The particle system by itself: emitters written as text, some cover, and air that a test controls. */
#pragma once

#include "content/library.h"
#include "sim/particles/particles.h"
#include "support/check.h"

#define RIG_TICK (1.0F / SQUALL_TICKS_PER_SECOND)

typedef struct particle_rig {
    test_host host;
    squall_library library;
    squall_particles *particles;
    squall_areas areas;
    squall_particle_env air; /* Still and bare, with a camera at eye height over the origin, facing north. */
    squall_particle *list;
    size_t count; /* Of the latest list. */
} particle_rig;

/* A cmocka fixture. Closing fails if anything has leaked. */
int particle_rig_open(void **state);
int particle_rig_close(void **state);
#define particle_test(test) cmocka_unit_test_setup_teardown(test, particle_rig_open, particle_rig_close)

/* An endless source at the origin. `text` is an emitter's keys, such as "extends: rain". */
squall_source_desc particle_rig_describe(particle_rig *rig, const char *text);
squall_emitter_id particle_rig_add(particle_rig *rig, const squall_source_desc *desc);
squall_emitter_id particle_rig_spawn(particle_rig *rig, const char *text);
/* Adds a layer and settles it. */
squall_emitter_id particle_rig_layer(particle_rig *rig, const char *text, float amount);

/* Makes the only rectangle a wide level one at height 0. */
void particle_rig_floor(particle_rig *rig, bool water);
void particle_rig_run(particle_rig *rig, double seconds);

/* `name` may be NULL, for all. The second also fills `list` and `count`. */
size_t particle_rig_count(const particle_rig *rig, const char *name);
size_t particle_rig_list(particle_rig *rig, const char *name);
