#include "base/geometry.h"

#include <float.h>

static squall_vec3 absolute(squall_vec3 v)
{
    return (squall_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

squall_box squall_box_transform(squall_box box, const squall_basis *basis, squall_vec3 offset)
{
    squall_basis spread = {absolute(basis->x), absolute(basis->y), absolute(basis->z)};
    squall_vec3 half = squall_basis_apply(&spread, squall_vec3_scale(squall_box_size(box), 0.5F));
    squall_vec3 centre = squall_vec3_add(squall_basis_apply(basis, squall_box_centre(box)), offset);
    return squall_box_pad((squall_box){centre, centre}, half);
}

squall_box squall_box_in_world(squall_box box, squall_point origin)
{
    squall_vec3 place = squall_point_from(origin, (squall_point){0});
    squall_vec3 largest =
        squall_vec3_add(absolute(place), squall_vec3_add(absolute(box.min), absolute(box.max)));
    return squall_box_pad(squall_box_move(box, place), squall_vec3_scale(largest, 8 * FLT_EPSILON));
}

squall_basis squall_basis_scale(const squall_basis *basis, squall_vec3 by)
{
    return (squall_basis){squall_vec3_scale(basis->x, by.x), squall_vec3_scale(basis->y, by.y),
                          squall_vec3_scale(basis->z, by.z)};
}

static float determinant(const squall_basis *basis)
{
    return squall_vec3_dot(basis->x, squall_vec3_cross(basis->y, basis->z));
}

squall_basis squall_basis_invert(const squall_basis *basis)
{
    float shrink = 1 / determinant(basis);
    squall_vec3 x = squall_vec3_scale(squall_vec3_cross(basis->y, basis->z), shrink);
    squall_vec3 y = squall_vec3_scale(squall_vec3_cross(basis->z, basis->x), shrink);
    squall_vec3 z = squall_vec3_scale(squall_vec3_cross(basis->x, basis->y), shrink);
    return (squall_basis){{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
}

bool squall_basis_mirrors(const squall_basis *basis)
{
    return determinant(basis) < 0;
}

/* Narrows `span` to the part of a ray that lies between two planes. */
static bool clip(float from, float direction, float low, float high, float span[2])
{
    if (direction == 0)
        return from >= low && from <= high;
    float first = (low - from) / direction;
    float second = (high - from) / direction;
    span[0] = squall_max(span[0], squall_min(first, second));
    span[1] = squall_min(span[1], squall_max(first, second) * 1.00001F); /* A flat box is not missed. */
    return span[0] <= span[1];
}

bool squall_ray_meets_box(const squall_ray *ray, const squall_box *box)
{
    float span[2] = {0, ray->reach};
    return clip(ray->from.x, ray->direction.x, box->min.x, box->max.x, span) &&
           clip(ray->from.y, ray->direction.y, box->min.y, box->max.y, span) &&
           clip(ray->from.z, ray->direction.z, box->min.z, box->max.z, span);
}

/* The method of Möller and Trumbore. The margin keeps a ray from slipping between neighbours. */
bool squall_ray_stop_at(squall_ray *ray, const squall_triangle *triangle)
{
    const float margin = 1e-4F;
    squall_vec3 to_b = squall_vec3_subtract(triangle->b, triangle->a);
    squall_vec3 to_c = squall_vec3_subtract(triangle->c, triangle->a);
    squall_vec3 across = squall_vec3_cross(ray->direction, to_c);
    float volume = squall_vec3_dot(to_b, across);
    if (volume == 0)
        return false;
    squall_vec3 start = squall_vec3_subtract(ray->from, triangle->a);
    squall_vec3 beside = squall_vec3_cross(start, to_b);
    float u = squall_vec3_dot(start, across) / volume;
    float v = squall_vec3_dot(ray->direction, beside) / volume;
    float distance = squall_vec3_dot(to_c, beside) / volume;
    bool met = u >= -margin && v >= -margin && u + v <= 1 + margin && distance >= 0 && distance <= ray->reach;
    if (met)
        ray->reach = distance;
    return met;
}
