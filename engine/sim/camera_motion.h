/* The camera's velocity, from nothing but the places that a host puts it in. */
#pragma once

#include "base/fade.h"

/* All zeros is a camera at rest. Times are the frame's. */
typedef struct squall_camera_motion {
    squall_point start; /* Of the span that is being measured. */
    double start_seconds;
    double span_seconds;  /* How long the last one was, */
    squall_vec3 measured; /* and the mean velocity in it. */
    squall_fade velocity[3];
} squall_camera_motion;

void squall_camera_motion_note(squall_camera_motion *motion, squall_point position, double seconds);
/* One tick. */
void squall_camera_motion_advance(squall_camera_motion *motion, double seconds);
squall_vec3 squall_camera_motion_velocity(const squall_camera_motion *motion);
