#include "tools/common/projectile.h"

#include "base/maths.h"

static const double SPAN = 12, HEIGHT = 1.5, ARC_RISE = 3, CIRCLE_RADIUS = 4; /* Metres. */

squall_point squall_flight_path_at(int path, double share)
{
    double angle = 2 * SQUALL_PI * share;
    if (path == SQUALL_FLY_CIRCLE)
        return (squall_point){CIRCLE_RADIUS * sin(angle), HEIGHT, CIRCLE_RADIUS * cos(angle)};
    return (squall_point){SPAN * (share - 0.5),
                          HEIGHT + (path == SQUALL_FLY_ARC ? 4 * ARC_RISE * share * (1 - share) : 0), 0};
}

double squall_projectile_lap_seconds(const squall_projectile *projectile)
{
    return (projectile->path == SQUALL_FLY_CIRCLE ? 2 * SQUALL_PI * CIRCLE_RADIUS : SPAN) / projectile->speed;
}

squall_status squall_projectile_launch(squall_projectile *projectile, squall_world *world)
{
    if (!projectile->path)
        return SQUALL_OK;
    return squall_world_add_actor(world, squall_flight_path_at(projectile->path, 0), &projectile->actor);
}

void squall_projectile_steer(const squall_projectile *projectile, squall_world *world, double now,
                             double seconds)
{
    if (!projectile->path || seconds <= 0)
        return;
    double lap = squall_projectile_lap_seconds(projectile);
    double to = fmod(now + seconds, lap) / lap;
    squall_point before = squall_flight_path_at(projectile->path, to - seconds / lap);
    squall_point after = squall_flight_path_at(projectile->path, to);
    bool jumps_back = to < seconds / lap && projectile->path != SQUALL_FLY_CIRCLE;
    squall_actor_move(world, projectile->actor, after, jumps_back ? 0 : (float)seconds);
    squall_actor_turn(world, projectile->actor,
                      squall_degrees((float)atan2(after.x - before.x, before.z - after.z)));
}
