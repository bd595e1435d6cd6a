/* Boxes, triangles and rays, in floats. Callers work from a nearby origin, which keeps them exact. */
#ifndef SQUALL_SCENE_GEOMETRY_H
#define SQUALL_SCENE_GEOMETRY_H

#include "base/maths.h"

typedef struct squall_box {
    squall_vec3 min, max;
} squall_box;

typedef struct squall_triangle {
    squall_vec3 a, b, c;
} squall_triangle;

/* Unlike fminf() and fmaxf(), these are one instruction. */
static inline float squall_least(float a, float b)
{
    return a < b ? a : b;
}

static inline float squall_most(float a, float b)
{
    return a > b ? a : b;
}

static inline squall_box squall_box_empty(void)
{
    return (squall_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline squall_box squall_box_join(squall_box a, squall_box b)
{
    return (squall_box){
        {squall_least(a.min.x, b.min.x), squall_least(a.min.y, b.min.y), squall_least(a.min.z, b.min.z)},
        {squall_most(a.max.x, b.max.x), squall_most(a.max.y, b.max.y), squall_most(a.max.z, b.max.z)}};
}

static inline squall_box squall_box_with(squall_box box, squall_vec3 point)
{
    return squall_box_join(box, (squall_box){point, point});
}

#endif
