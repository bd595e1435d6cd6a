/* What the libraries above the core may ask of a world, beyond its public API. */
#ifndef SQUALL_SIM_ZONE_ACCESS_H
#define SQUALL_SIM_ZONE_ACCESS_H

#include "content/zone.h"
#include "sim/cover/cover.h"

#include <squall/squall.h>

const squall_zone *squall_world_zone(const squall_world *world);
const squall_host *squall_world_host(const squall_world *world);
const squall_cover *squall_world_cover(const squall_world *world);
double squall_world_clock_speed(const squall_world *world);
/* The name of the weather that squall_world_set_weather() holds; NULL while the schedule rules. */
const char *squall_world_held_weather(const squall_world *world);
/* The weathers that it has loaded so far; NULL past the last. */
const squall_weather *squall_world_loaded_weather(const squall_world *world, size_t index);
/* NULL once the emitter has gone. */
const struct squall_emitter *squall_world_emitter_description(const squall_world *world,
                                                              squall_emitter_id id);
/* Toward one of the zone's suns, at an hour of the present day. */
squall_vec3 squall_world_sun_direction(const squall_world *world, size_t sun, double hour);

/* As squall_world_state(), for a second reader: with the events after `*serial`, which it advances. */
const char *squall_world_state_since(squall_world *world, uint64_t *serial);

/* For a zone that has been edited: `world` goes on from where `old` stands, as from a save, but
 * without its actors and spawned emitters. An edit to the clock takes effect. */
squall_status squall_world_carry_over(squall_world *world, squall_world *old);

/* As squall_cover_take_roofs(). */
squall_status squall_world_take_roofs(squall_world *world, const squall_cover_roofs *roofs);

/* The terrain's height at a place, or 0 where there is none. */
typedef double (*squall_ground_function)(void *user, double x, double z);

/* Lifts the start point, and the emitters, lights and sounds that are `on_ground`, onto the terrain.
 * Until then the ground is at 0. The function is not kept. */
void squall_world_set_ground(squall_world *world, squall_ground_function ground, void *user);

#endif
