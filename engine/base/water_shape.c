#include "base/water_shape.h"

/* Shares of a triangle by which it counts as wider, so that nothing slips between two reaches. */
#define SEAM 1e-3F

/* By the even-odd rule. outline.glsl is its twin. */
static bool outline_holds(const squall_vec3 *corners, size_t count, float x, float z)
{
    bool inside = false;
    for (const squall_vec3 *a = corners + count - 1, *b = corners; b < corners + count; a = b++)
        if ((a->z > z) != (b->z > z))
            inside ^= x < squall_mix(a->x, b->x, (z - a->z) / (b->z - a->z));
    return inside;
}

static float triangle_height(const squall_vec3 corners[3], float x, float z)
{
    squall_vec3 u = squall_vec3_subtract(corners[1], corners[0]),
                v = squall_vec3_subtract(corners[2], corners[0]);
    float east = x - corners[0].x, south = z - corners[0].z, area = u.x * v.z - u.z * v.x;
    if (area == 0)
        return -INFINITY;
    float s = (east * v.z - south * v.x) / area, t = (u.x * south - u.z * east) / area;
    return s >= -SEAM && t >= -SEAM && s + t <= 1 + SEAM ? corners[0].y + s * u.y + t * v.y : -INFINITY;
}

float squall_water_shape_rise(const squall_water_shape *shape, float x, float z)
{
    if (!shape->river)
        return outline_holds(shape->corners, shape->corner_count, x, z) ? 0 : -INFINITY;
    float rise = -INFINITY;
    for (size_t i = 0; i + 2 < shape->corner_count; i++)
        rise = squall_max(rise, triangle_height(shape->corners + i, x, z));
    return squall_min(rise, shape->half_fall);
}
