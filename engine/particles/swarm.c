#include "particles/swarm.h"

enum { CACHE_LINE_BYTES = 64 };

/* Starts on a cache line, so that no vector of a step straddles two. */
static float *make_floats(squall_arena *arena, size_t count)
{
    char *memory = squall_arena_alloc(arena, count * sizeof(float) + CACHE_LINE_BYTES, 1);
    return memory ? (void *)(memory + CACHE_LINE_BYTES - (uintptr_t)memory % CACHE_LINE_BYTES) : NULL;
}

squall_vec3_arrays squall_vec3_arrays_make(squall_arena *arena, size_t capacity)
{
    return (squall_vec3_arrays){make_floats(arena, capacity), make_floats(arena, capacity),
                                make_floats(arena, capacity)};
}

squall_swarm squall_swarm_make(squall_arena *arena, size_t capacity, bool stirred)
{
    return (squall_swarm){
        .position = squall_vec3_arrays_make(arena, capacity),
        .velocity = squall_vec3_arrays_make(arena, capacity),
        .stir = stirred ? squall_vec3_arrays_make(arena, capacity) : (squall_vec3_arrays){0},
        .age = make_floats(arena, capacity),
        .life = make_floats(arena, capacity),
        .seed = make_floats(arena, capacity),
        .flags = squall_arena_alloc(arena, capacity / SQUALL_FLAGS_PER_WORD + 1, sizeof(uint64_t)),
    };
}

void squall_swarm_shift(squall_swarm *swarm, squall_vec3 by)
{
    for (size_t i = 0; i < swarm->count; i++)
        squall_vec3_arrays_put(&swarm->position, i,
                               squall_vec3_add(squall_vec3_arrays_get(&swarm->position, i), by));
}
