#include "sim/particles/particle_arrays.h"

#include <string.h>

enum { PLAIN_ROWS = 9, TURBULENT_ROWS = 12 };

static squall_vec3_arrays arrays_in(float *first, size_t apart)
{
    return (squall_vec3_arrays){first, first + apart, first + 2 * apart};
}

squall_vec3_arrays squall_vec3_arrays_make(squall_arena *arena, size_t capacity)
{
    float *rows = squall_arena_alloc(arena, capacity + 1, 3 * sizeof *rows);
    return rows ? arrays_in(rows, capacity) : (squall_vec3_arrays){0};
}

static void point_at_rows(squall_particle_arrays *arrays)
{
    float *first = arrays->rows + arrays->head;
    size_t row = arrays->row_length;
    arrays->position = arrays_in(first, row);
    arrays->velocity = arrays_in(first + 3 * row, row);
    arrays->age = first + 6 * row;
    arrays->life = first + 7 * row;
    arrays->seed = first + 8 * row;
    if (arrays->row_count == TURBULENT_ROWS)
        arrays->eddy = arrays_in(first + PLAIN_ROWS * row, row);
}

squall_particle_arrays squall_particle_arrays_make(squall_arena *arena, size_t capacity, bool turbulent)
{
    squall_particle_arrays arrays = {.row_count = turbulent ? TURBULENT_ROWS : PLAIN_ROWS,
                                     .slack = capacity / 4 + 1};
    arrays.row_length = capacity + arrays.slack;
    arrays.rows = squall_arena_alloc(arena, arrays.row_length, arrays.row_count * sizeof *arrays.rows);
    arrays.flags = squall_arena_alloc(arena, capacity / SQUALL_FLAGS_PER_WORD + 1, sizeof *arrays.flags);
    if (arrays.rows)
        point_at_rows(&arrays);
    return arrays;
}

void squall_particle_arrays_drop_first(squall_particle_arrays *arrays, size_t count)
{
    arrays->count -= count;
    arrays->head += count;
    if (arrays->head > arrays->slack) {
        for (size_t i = 0; i < arrays->row_count; i++) {
            float *row = arrays->rows + i * arrays->row_length;
            memmove(row, row + arrays->head, arrays->count * sizeof *row);
        }
        arrays->head = 0;
    }
    point_at_rows(arrays);
}

void squall_particle_arrays_shift(squall_particle_arrays *arrays, squall_vec3 by)
{
    for (size_t i = 0; i < arrays->count; i++)
        squall_vec3_arrays_put(&arrays->position, i,
                               squall_vec3_add(squall_vec3_arrays_get(&arrays->position, i), by));
}
