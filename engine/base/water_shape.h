/* Where a water's still surface is, for one that is not a plain rectangle too. */
#pragma once

#include "base/maths.h"

#include <squall/frame.h>

/* Metres by which the surface lies above its water's position, at `x` and `z` from there; -INFINITY beyond
 * its edge. */
float squall_water_shape_rise(const squall_water_shape *shape, float x, float z);

/* The y of the surface over or under a place, without waves; -INFINITY beyond its edge. */
static inline double squall_surface_level(squall_point centre, const float size[2],
                                          const squall_water_shape *shape, double x, double z)
{
    if (!(fabs(x - centre.x) <= size[0] / 2 && fabs(z - centre.z) <= size[1] / 2))
        return -INFINITY;
    return centre.y +
           (shape ? squall_water_shape_rise(shape, (float)(x - centre.x), (float)(z - centre.z)) : 0);
}

static inline double squall_water_level(const squall_water *water, squall_point place)
{
    return squall_surface_level(water->position, water->size, water->shape, place.x, place.z);
}

static inline bool squall_is_river(const squall_water_shape *shape)
{
    return shape && shape->river;
}
