/* Ground that is a grid of heights. A grid is its own index, so as cover it takes a thirtieth of the
 * memory that its triangles would, and no time to sort. */
#ifndef SQUALL_SIM_COVER_COVER_FIELDS_H
#define SQUALL_SIM_COVER_COVER_FIELDS_H

#include "base/maths.h"
#include "sim/cover/bounds_tree.h"

/* A cell is two triangles, which meet between (column + 1, row) and (column, row + 1). */
typedef struct squall_cover_field {
    squall_vec3 offset;   /* Added to every place. */
    size_t columns, rows; /* Of vertices; at least 2 each. */
    const float *x, *z;   /* Of each column and of each row, rising. */
    const float *heights; /* [row * columns + column] */
    const bool *holes;    /* The same, for the cell that starts at each vertex; or NULL. */
} squall_cover_field;

/* Their triangles are numbered from 0, through one field after another. Zeros are no fields. */
typedef struct squall_cover_fields {
    squall_arena arena;
    squall_cover_field *items;
    size_t count;
    float top; /* Of them all, if there are any. */
} squall_cover_fields;

/* Returns false when out of memory. Free `fields->arena` either way. */
bool squall_cover_fields_copy(squall_cover_fields *fields, const squall_host *host,
                              const squall_cover_field *items, size_t count);

/* Its corners turn from +x toward +z. */
void squall_cover_fields_triangle(const squall_cover_fields *fields, uint32_t number, squall_vec3 corners[3]);

/* As squall_bounds_tree_search(). A triangle's id is its number with `mark` set. */
void squall_cover_fields_search(const squall_cover_fields *fields, const squall_bounds *area, uint32_t mark,
                                void (*visit)(void *user, uint32_t id), void *user);

#endif
