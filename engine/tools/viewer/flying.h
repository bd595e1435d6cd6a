/* How fast the viewer flies. */
#pragma once

#include "base/maths.h"

#include <squall/scene.h>

/* A walker's `speed`. It grows with height above the terrain, so that the ground below seems to pass at one
 * rate, and a dive slows by itself. */
static inline float squall_flying_speed(const squall_scene *scene, squall_point eye)
{
    const float usual_up_to_metres = 20, fastest = 100;
    double ground = 0; /* Beyond the terrain too, or there would be no coming back. */
    if (!squall_scene_ground(scene, eye.x, eye.z, &ground))
        ground = squall_scene_contents(scene)->terrain_count ? 0 : eye.y;
    return squall_clamp((float)(eye.y - ground) / usual_up_to_metres, 1, fastest);
}
