/* Where upright, rounded bodies touch a scene's collision objects and terrain. */
#pragma once

#include "scene/collision.h"

/* Everything within `radius` of an upright line, which runs between two heights above a place. */
typedef struct squall_capsule {
    float low, high, radius;
} squall_capsule;

typedef struct squall_contact {
    float depth;        /* Metres; 0 when nothing is touched. */
    squall_vec3 normal; /* The way out. */
} squall_contact;

squall_contact squall_deepest_contact(const squall_collision_world *collision, squall_point place,
                                      squall_capsule capsule);

typedef struct squall_footing {
    bool found;
    float height;       /* Of the ball's underside, above the place. */
    squall_vec3 normal; /* Of the triangle that it rests on, pointing up. */
} squall_footing;

/* Where a ball comes to rest when its underside is lowered from `high` to `low` above a place. What it
 * would rest on above `high` is passed through. */
squall_footing squall_find_footing(const squall_collision_world *collision, squall_point place, float radius,
                                   float high, float low);
