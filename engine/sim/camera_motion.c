/* Velocity is measured over spans of several frames, so it depends neither on the frame rate nor on
 * whether a host moves the camera before or after its update. The slower of the last two spans counts:
 * travel fills both, while a teleport, however short, falls in one. */
#include "sim/camera_motion.h"

#include "sim/time/clock.h"

static const double SHORTEST_SPAN_SECONDS = 0.095, LONGEST_SPAN_SECONDS = 0.4;
static const double OVERDUE_SPANS = 2; /* A camera that has not been placed for so long has stopped. */
static const float EASING_SECONDS = 0.1F;
static const float FASTEST_TRAVEL = 2000; /* Metres a second. */

static void aim(squall_camera_motion *motion, squall_vec3 velocity)
{
    squall_fade_follow(&motion->velocity[0], velocity.x, EASING_SECONDS);
    squall_fade_follow(&motion->velocity[1], velocity.y, EASING_SECONDS);
    squall_fade_follow(&motion->velocity[2], velocity.z, EASING_SECONDS);
}

void squall_camera_motion_note(squall_camera_motion *motion, squall_point position, double seconds)
{
    double span = seconds - motion->start_seconds;
    if (span < SHORTEST_SPAN_SECONDS)
        return;
    squall_vec3 mean = squall_vec3_scale(squall_point_from(position, motion->start), (float)(1 / span));
    if (span > LONGEST_SPAN_SECONDS)
        mean = (squall_vec3){0};
    squall_vec3 slower =
        squall_vec3_length(mean) < squall_vec3_length(motion->measured) ? mean : motion->measured;
    aim(motion, squall_vec3_length(slower) < FASTEST_TRAVEL ? slower : (squall_vec3){0});
    motion->start = position;
    motion->start_seconds = seconds;
    motion->span_seconds = span;
    motion->measured = motion->span_seconds < seconds ? mean : (squall_vec3){0}; /* The first has no start. */
}

void squall_camera_motion_advance(squall_camera_motion *motion, double seconds)
{
    if (seconds - motion->start_seconds > OVERDUE_SPANS * motion->span_seconds)
        aim(motion, (squall_vec3){0});
    for (int axis = 0; axis < 3; axis++)
        squall_fade_advance(&motion->velocity[axis], SQUALL_TICK_SECONDS);
}

squall_vec3 squall_camera_motion_velocity(const squall_camera_motion *motion)
{
    return (squall_vec3){motion->velocity[0].value, motion->velocity[1].value, motion->velocity[2].value};
}
