/* Ground that is a grid of heights. A grid is its own index, so as cover it takes a thirtieth of the
 * memory that its triangles would, and no time to sort. */
#pragma once

#include "base/bvh.h"

/* A cell is two triangles, which meet between (column + 1, row) and (column, row + 1). They are numbered from
 * twice the place of the cell's first vertex. */
typedef struct squall_heightfield {
    uint32_t columns, rows; /* Of vertices; at least 2 each. */
    const float *x, *z;     /* Of each column and of each row, rising. */
    const float *heights;   /* [row * columns + column] */
    const bool *holes;      /* The same, for the cell that starts at each vertex; or NULL. */
} squall_heightfield;

/* The arena says whether it failed. */
squall_heightfield squall_heightfield_copy(const squall_heightfield *field, squall_arena *arena);
squall_box squall_heightfield_bounds(const squall_heightfield *field);

/* Visits the triangles of the cells that lie in a box, or above it. The visitor may raise its floor. */
void squall_heightfield_visit(const squall_heightfield *field, const squall_box *box,
                              squall_bvh_visitor *visit, void *user);

static inline squall_vec3 squall_heightfield_vertex(const squall_heightfield *field, uint32_t column,
                                                    uint32_t row)
{
    return (squall_vec3){field->x[column], field->heights[row * field->columns + column], field->z[row]};
}

/* Its corners turn from +x toward +z. */
static inline squall_triangle squall_heightfield_triangle(const squall_heightfield *field, uint32_t number)
{
    uint32_t column = number / 2 % field->columns, row = number / 2 / field->columns, second = number % 2;
    return (squall_triangle){squall_heightfield_vertex(field, column + second, row + second),
                             squall_heightfield_vertex(field, column + 1 - second, row + second),
                             squall_heightfield_vertex(field, column + second, row + 1 - second)};
}
