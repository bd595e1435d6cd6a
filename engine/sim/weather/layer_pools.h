/* The particles of the weathers' layers, around one camera. A weather gets its pools when it is loaded, so
 * that a change of weather in the middle of a frame allocates nothing. Weathers that name the same emitter
 * share its pool, so rain does not start afresh when it turns into a storm. */
#pragma once

#include "sim/particles/particles.h"
#include "sim/weather/blend.h"

typedef struct squall_layer_pool {
    const squall_layer *layer; /* The first that asked for it. */
    squall_emitter_id source;
    size_t group; /* The first pool whose layer has the same name. */
    squall_shares shares, group_shares;
} squall_layer_pool;

typedef struct squall_layer_pools {
    const squall_host *host;
    squall_particles *particles;
    size_t camera; /* Its slot. */
    uint64_t seed;
    squall_layer_pool *items;
    size_t count, capacity;
    const squall_layer *snow; /* What rain turns to in cold air. */
} squall_layer_pools;

/* A weather that rains needs `snow`. */
squall_status squall_layer_pools_add(squall_layer_pools *pools, const squall_weather *weather,
                                     const squall_layer *snow, squall_error *error);
/* Their particles go too. */
void squall_layer_pools_free(squall_layer_pools *pools);
/* Tells each pool how much of it the blend calls for. `frozen` is the share of rain that falls as snow. */
void squall_layer_pools_follow(squall_layer_pools *pools, const squall_blend *blend, float night,
                               float frozen);
