/* What the libraries above the core may ask of a world, beyond its public API. */
#ifndef SQUALL_WORLD_ZONE_ACCESS_H
#define SQUALL_WORLD_ZONE_ACCESS_H

#include "content/zone.h"

#include <squall/squall.h>

const squall_zone *squall_world_zone(const squall_world *world);
const squall_host *squall_world_host(const squall_world *world);

/* The terrain's height at a place, or 0 where there is none. */
typedef double (*squall_ground_function)(void *user, double x, double z);

/* Lifts the start point, and the emitters, lights and sounds that are `on_ground`, onto the terrain.
 * Until then the ground is at 0. The function is not kept. */
void squall_world_set_ground(squall_world *world, squall_ground_function ground, void *user);

#endif
