/* A walker's body, and the ways in which it can move without entering anything.
 *
 * It is a capsule that floats a step's height above a small ball, the foot. The capsule meets walls and
 * ceilings; the foot finds the ground, and whatever is low enough to pass under the capsule is stepped on.
 * Each move is cut into substeps far shorter than the capsule is wide, and a substep that cannot be made to
 * end in the clear is not made at all. So nothing is passed through, however thin, at any speed. */
#pragma once

#include "scene/contact.h"

#define SQUALL_STEP_HEIGHT 0.45F /* metres */

typedef struct squall_body {
    const squall_collision_world *collision;
    squall_point feet;
    squall_vec3 velocity;
    bool grounded;
    squall_vec3 ground_normal; /* While grounded. */
    double firm_height; /* Of the last ground that was level enough to stand on; minus infinity once left. */
} squall_body;

/* Puts the body at rest, raising its feet by up to `lift` if they are sunk in a floor. */
void squall_body_place(squall_body *body, squall_point feet, float lift);

/* Moves by the velocity, which loses whatever part of it runs into something. A grounded body follows
 * the ground up and down until there is none; any other becomes grounded when it comes down on some. */
void squall_body_move(squall_body *body, float seconds);

/* Whether it is on ground that is too steep, and more than a step from any that is not. */
bool squall_body_slides(const squall_body *body);
