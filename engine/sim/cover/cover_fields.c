#include "sim/cover/cover_fields.h"

#include <string.h>

static const float *copy_moved(squall_arena *arena, const float *values, size_t count, float by)
{
    float *copies = squall_arena_alloc(arena, count, sizeof *copies);
    for (size_t i = 0; copies && i < count; i++)
        copies[i] = values[i] + by;
    return copies;
}

bool squall_cover_fields_copy(squall_cover_fields *fields, const squall_host *host,
                              const squall_cover_field *items, size_t count)
{
    *fields = (squall_cover_fields){.arena.host = host, .count = count, .top = -INFINITY};
    squall_arena *arena = &fields->arena;
    fields->items = count ? squall_arena_alloc(arena, count, sizeof *items) : NULL;
    for (size_t i = 0; i < count && !arena->failed; i++) {
        const squall_cover_field *given = &items[i];
        size_t vertices = given->columns * given->rows;
        bool *holes = given->holes ? squall_arena_alloc(arena, vertices, sizeof *holes) : NULL;
        fields->items[i] = (squall_cover_field){
            .columns = given->columns,
            .rows = given->rows,
            .x = copy_moved(arena, given->x, given->columns, given->offset.x),
            .z = copy_moved(arena, given->z, given->rows, given->offset.z),
            .heights = copy_moved(arena, given->heights, vertices, given->offset.y),
            .holes = holes ? memcpy(holes, given->holes, vertices * sizeof *holes) : NULL};
        for (size_t vertex = 0; vertex < vertices; vertex++)
            fields->top = squall_most(fields->top, given->heights[vertex] + given->offset.y);
    }
    return !arena->failed;
}

/* Every vertex has two, though those of the last column and row are never used. */
static uint32_t numbers_in(const squall_cover_field *field)
{
    return (uint32_t)(2 * field->columns * field->rows);
}

static squall_vec3 vertex_at(const squall_cover_field *field, size_t column, size_t row)
{
    return (squall_vec3){field->x[column], field->heights[row * field->columns + column], field->z[row]};
}

void squall_cover_fields_triangle(const squall_cover_fields *fields, uint32_t number, squall_vec3 corners[3])
{
    const squall_cover_field *field = fields->items;
    while (number >= numbers_in(field))
        number -= numbers_in(field++);
    uint32_t column = number / 2 % (uint32_t)field->columns, row = number / 2 / (uint32_t)field->columns;
    uint32_t second = number % 2;
    corners[0] = vertex_at(field, column + second, row + second);
    corners[1] = vertex_at(field, column + 1 - second, row + second);
    corners[2] = vertex_at(field, column + second, row + 1 - second);
}

/* The first cell along one axis that does not end before `place`, or else the count of cells. */
static size_t first_cell(const float *lines, size_t count, float place)
{
    size_t low = 0;
    for (size_t high = count - 1; low < high;) {
        size_t middle = (low + high) / 2;
        if (lines[middle + 1] < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Far from the origin, two lines may round to one, and the cell between them covers nothing. */
static bool rises_to(const squall_cover_field *field, size_t column, size_t row, float height)
{
    size_t cell = row * field->columns + column;
    const float *north = field->heights + cell, *south = north + field->columns;
    return squall_most(squall_most(north[0], north[1]), squall_most(south[0], south[1])) >= height &&
           !(field->holes && field->holes[cell]) && field->x[column] < field->x[column + 1] &&
           field->z[row] < field->z[row + 1];
}

void squall_cover_fields_search(const squall_cover_fields *fields, const squall_bounds *area, uint32_t mark,
                                void (*visit)(void *user, uint32_t id), void *user)
{
    uint32_t first_number = 0;
    for (size_t i = 0; i < fields->count && fields->top >= area->top; i++) {
        const squall_cover_field *field = &fields->items[i];
        size_t first_column = first_cell(field->x, field->columns, area->min[0]);
        size_t row = first_cell(field->z, field->rows, area->min[1]);
        for (; row + 1 < field->rows && field->z[row] <= area->max[1]; row++) {
            for (size_t column = first_column;
                 column + 1 < field->columns && field->x[column] <= area->max[0]; column++) {
                if (!rises_to(field, column, row, area->top))
                    continue;
                uint32_t number = first_number + 2 * (uint32_t)(row * field->columns + column);
                visit(user, mark | number);
                visit(user, mark | (number + 1));
            }
        }
        first_number += numbers_in(field);
    }
}
