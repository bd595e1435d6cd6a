#include "sim/cover/heightfield.h"

#include <string.h>

static const void *copy_of(squall_arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = items ? squall_arena_alloc(arena, count, size) : NULL;
    return copy ? memcpy(copy, items, count * size) : NULL;
}

squall_heightfield squall_heightfield_copy(const squall_heightfield *field, squall_arena *arena)
{
    squall_heightfield copy = *field;
    size_t vertices = (size_t)field->columns * field->rows;
    copy.x = copy_of(arena, field->x, field->columns, sizeof *field->x);
    copy.z = copy_of(arena, field->z, field->rows, sizeof *field->z);
    copy.heights = copy_of(arena, field->heights, vertices, sizeof *field->heights);
    copy.holes = copy_of(arena, field->holes, vertices, sizeof *field->holes);
    return copy;
}

squall_box squall_heightfield_bounds(const squall_heightfield *field)
{
    squall_box bounds = {{field->x[0], INFINITY, field->z[0]},
                         {field->x[field->columns - 1], -INFINITY, field->z[field->rows - 1]}};
    for (size_t i = 0; i < (size_t)field->columns * field->rows; i++) {
        bounds.min.y = squall_min(bounds.min.y, field->heights[i]);
        bounds.max.y = squall_max(bounds.max.y, field->heights[i]);
    }
    return bounds;
}

/* The first cell along one axis that does not end before `place`, or else the count of cells. */
static uint32_t first_cell(const float *lines, uint32_t count, float place)
{
    uint32_t low = 0;
    for (uint32_t high = count - 1; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (lines[middle + 1] < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Far from the origin, two lines may round to one, and the cell between them covers nothing. */
static bool rises_to(const squall_heightfield *field, uint32_t column, uint32_t row, float height)
{
    uint32_t cell = row * field->columns + column;
    const float *north = field->heights + cell, *south = north + field->columns;
    return squall_max(squall_max(north[0], north[1]), squall_max(south[0], south[1])) >= height &&
           !(field->holes && field->holes[cell]) && field->x[column] < field->x[column + 1] &&
           field->z[row] < field->z[row + 1];
}

void squall_heightfield_visit(const squall_heightfield *field, const squall_box *box,
                              squall_bvh_visitor *visit, void *user)
{
    uint32_t first_column = first_cell(field->x, field->columns, box->min.x);
    for (uint32_t row = first_cell(field->z, field->rows, box->min.z);
         row + 1 < field->rows && field->z[row] <= box->max.z; row++)
        for (uint32_t column = first_column; column + 1 < field->columns && field->x[column] <= box->max.x;
             column++)
            if (rises_to(field, column, row, box->min.y)) {
                visit(user, 2 * (row * field->columns + column));
                visit(user, 2 * (row * field->columns + column) + 1);
            }
}
