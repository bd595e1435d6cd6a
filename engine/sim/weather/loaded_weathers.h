/* The weathers that a world is ready to show. Adopting one makes pools for its layers, so that a
 * change of weather in the middle of a frame allocates nothing. Weathers that name the same emitter
 * share its pool, so rain does not start afresh when it turns into a storm. */
#ifndef SQUALL_SIM_WEATHER_LOADED_WEATHERS_H
#define SQUALL_SIM_WEATHER_LOADED_WEATHERS_H

#include "sim/particles/particles.h"
#include "sim/weather/blend.h"

typedef struct squall_layer_pool {
    const squall_layer *layer; /* The first that asked for it. */
    squall_emitter_id source;
    size_t group; /* The first pool whose layer has the same name. */
    squall_shares shares, group_shares;
} squall_layer_pool;

typedef struct squall_loaded_weathers {
    const squall_host *host;
    squall_particles *particles;
    uint64_t seed;
    const squall_weather *items[SQUALL_MAX_WEATHERS];
    size_t count;
    squall_layer_pool *pools;
    size_t pool_count, pool_capacity;
} squall_loaded_weathers;

squall_status squall_loaded_weathers_add(squall_loaded_weathers *weathers, const squall_weather *weather,
                                         squall_error *error);
/* Every weather that the zone's schedule, ambience or regions can bring. */
squall_status squall_loaded_weathers_add_zone(squall_loaded_weathers *weathers, const squall_zone *zone,
                                              squall_error *error);
/* Tells each pool how much of it the blend calls for. */
void squall_loaded_weathers_follow(squall_loaded_weathers *weathers, const squall_blend *blend, float night);
void squall_loaded_weathers_free(squall_loaded_weathers *weathers);

#endif
