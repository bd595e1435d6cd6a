/* A force on particles: an emitter's own, or one that a zone or a host places. */
#pragma once

#include "content/fields.h"

#include <squall/particles.h>

#define SQUALL_STRONGEST_FORCE 1e5 /* Metres a second, each second. */
#define SQUALL_WIDEST_FORCE 1e6    /* Metres. */

typedef struct squall_force {
    const squall_node *node;
    squall_force_type type;
    squall_point position;
    bool on_ground;
    squall_vec3 footing; /* As a scenery's. */
    squall_vec3 axis;
    float strength, pull, lift;
    float radius; /* 0 for no falloff. */
} squall_force;

/* In the order of squall_force_type, and ending with NULL. */
extern const char *const squall_force_type_names[];

extern const squall_table squall_force_table, squall_placed_force_table;
