#include "tools/editor/viewport.h"

#define NEAREST_SEEN_METRES 0.1F

squall_viewport squall_viewport_make(squall_camera camera, float field_of_view, int width, int height)
{
    float unit = 2 * tanf(squall_radians(field_of_view / 2)) / (float)height;
    squall_vec3 ahead = squall_direction(camera.heading, camera.pitch);
    squall_vec3 right = squall_vec3_scale(squall_direction(camera.heading + 90, 0), unit);
    return (squall_viewport){.camera = camera,
                             .centre = {(float)width / 2, (float)height / 2},
                             .axes = {right, squall_vec3_cross(right, ahead), ahead}};
}

bool squall_viewport_project(const squall_viewport *viewport, squall_point point, squall_screen_point *seen)
{
    const squall_basis *axes = &viewport->axes;
    squall_vec3 offset = squall_point_from(point, viewport->camera.position);
    float depth = squall_vec3_dot(offset, axes->z);
    if (depth < NEAREST_SEEN_METRES)
        return false;
    float divisor = depth * squall_vec3_dot(axes->x, axes->x);
    *seen = (squall_screen_point){viewport->centre.x + squall_vec3_dot(offset, axes->x) / divisor,
                                  viewport->centre.y - squall_vec3_dot(offset, axes->y) / divisor};
    return true;
}

squall_vec3 squall_viewport_ray(const squall_viewport *viewport, squall_screen_point at)
{
    return squall_vec3_normalize(squall_basis_apply(
        &viewport->axes, (squall_vec3){at.x - viewport->centre.x, viewport->centre.y - at.y, 1}));
}
