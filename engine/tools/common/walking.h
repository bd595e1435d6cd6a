/* How the viewer and the web page steer a walker. */
#pragma once

#include "base/maths.h"
#include "base/text.h"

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

/* On foot, the weather may set it. */
static inline float squall_walking_speed(const squall_scene *scene, const squall_frame *frame, bool flying)
{
    if (flying)
        return squall_flying_speed(scene, frame->camera.position);
    for (size_t i = 0; i < frame->effect_count; i++)
        if (squall_same_name(frame->effects[i]->name, "move_speed"))
            return squall_clamp(frame->effects[i]->value, 0, 100);
    return 1;
}

/* Both are in degrees. */
static inline void squall_turn_head(squall_controls *controls, float across, float upward)
{
    const float steepest = 89;
    controls->heading = (float)squall_wrap(controls->heading + across, 360);
    if (upward != 0)
        controls->pitch = squall_clamp(controls->pitch + upward, -steepest, steepest);
}

/* With nothing to stand on or swim in, a walker would only fall out of sight of the zone. */
static inline bool squall_must_fly(const squall_scene *scene, const squall_camera *camera)
{
    squall_point eye = camera->position;
    return !camera->underwater && !squall_scene_ground(scene, eye.x, eye.z, &(double){0}) &&
           !squall_scene_cast(scene, eye, (squall_vec3){0, -1, 0}, SQUALL_WORLD_LIMIT, SQUALL_RAY_SOLID,
                              NULL);
}
