#include "sim/particles/particle_arrays.h"

#include <string.h>

enum { PLAIN_ROWS = 9, STIRRED_ROWS = 12 };

static squall_vec3_arrays arrays_in(float *first, size_t apart)
{
    return (squall_vec3_arrays){first, first + apart, first + 2 * apart};
}

squall_vec3_arrays squall_vec3_arrays_make(squall_arena *arena, size_t capacity)
{
    float *rows = squall_arena_alloc(arena, capacity + 1, 3 * sizeof *rows);
    return rows ? arrays_in(rows, capacity) : (squall_vec3_arrays){0};
}

static void point_at_rows(squall_particle_arrays *swarm)
{
    float *first = swarm->rows + swarm->crept;
    size_t row = swarm->row_length;
    swarm->position = arrays_in(first, row);
    swarm->velocity = arrays_in(first + 3 * row, row);
    swarm->age = first + 6 * row;
    swarm->life = first + 7 * row;
    swarm->seed = first + 8 * row;
    if (swarm->row_count == STIRRED_ROWS)
        swarm->stir = arrays_in(first + PLAIN_ROWS * row, row);
}

squall_particle_arrays squall_particle_arrays_make(squall_arena *arena, size_t capacity, bool stirred)
{
    squall_particle_arrays swarm = {.row_count = stirred ? STIRRED_ROWS : PLAIN_ROWS,
                                    .slack = capacity / 4 + 1};
    swarm.row_length = capacity + swarm.slack;
    swarm.rows = squall_arena_alloc(arena, swarm.row_length, swarm.row_count * sizeof *swarm.rows);
    swarm.flags = squall_arena_alloc(arena, capacity / SQUALL_FLAGS_PER_WORD + 1, sizeof *swarm.flags);
    if (swarm.rows)
        point_at_rows(&swarm);
    return swarm;
}

void squall_particle_arrays_drop_first(squall_particle_arrays *swarm, size_t count)
{
    swarm->count -= count;
    swarm->crept += count;
    if (swarm->crept > swarm->slack) {
        for (size_t i = 0; i < swarm->row_count; i++) {
            float *row = swarm->rows + i * swarm->row_length;
            memmove(row, row + swarm->crept, swarm->count * sizeof *row);
        }
        swarm->crept = 0;
    }
    point_at_rows(swarm);
}

void squall_particle_arrays_shift(squall_particle_arrays *swarm, squall_vec3 by)
{
    for (size_t i = 0; i < swarm->count; i++)
        squall_vec3_arrays_put(&swarm->position, i,
                               squall_vec3_add(squall_vec3_arrays_get(&swarm->position, i), by));
}
