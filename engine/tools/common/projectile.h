/* An actor that flies the same path over and over, for an emitter to ride. */
#pragma once

#include <squall/squall.h>

enum squall_flight_path { SQUALL_NO_FLIGHT, SQUALL_FLY_LINE, SQUALL_FLY_ARC, SQUALL_FLY_CIRCLE };

typedef struct squall_projectile {
    int path;     /* A squall_flight_path. */
    double speed; /* Metres a second, over the ground. */
    squall_actor_id actor;
} squall_projectile;

/* `share` runs from 0 to 1 along it. */
squall_point squall_flight_path_at(int path, double share);
double squall_projectile_lap_seconds(const squall_projectile *projectile);

/* Adds its actor, unless it has no path. */
squall_status squall_projectile_launch(squall_projectile *projectile, squall_world *world);
/* Call it before the world runs on from `now`, by `seconds`. */
void squall_projectile_steer(const squall_projectile *projectile, squall_world *world, double now,
                             double seconds);
