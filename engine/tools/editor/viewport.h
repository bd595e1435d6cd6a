/* Between the world and the window, for one frame's camera; and the moment that it shows. */
#pragma once

#include "base/maths.h"
#include "tools/ui/input.h"

#include <squall/frame.h>

typedef struct squall_viewport {
    squall_camera camera;
    squall_screen_point centre;
    /* Right, up and ahead; the first two are as long as a logical unit is wide, a metre away. */
    squall_basis axes;
    double hour;     /* Of the day that is seen. */
    float intensity; /* Of its weather, 0..10. */
} squall_viewport;

/* The field of view is upright, in degrees. The hour and the intensity are left at 0. */
squall_viewport squall_viewport_make(squall_camera camera, float field_of_view, int width, int height);
/* Where a point is seen; false when it is behind the camera. */
bool squall_viewport_project(const squall_viewport *viewport, squall_point point, squall_screen_point *seen);
/* The unit direction in which a place in the window looks. */
squall_vec3 squall_viewport_ray(const squall_viewport *viewport, squall_screen_point at);
