#include "sim/weather/layer_pools.h"

static squall_layer_pool *find_pool(const squall_layer_pools *pools, const squall_layer *layer)
{
    for (size_t i = 0; i < pools->count; i++) {
        const squall_layer *other = pools->items[i].layer;
        if (other->emitter.emitter == layer->emitter.emitter && squall_same_name(other->name, layer->name))
            return &pools->items[i];
    }
    return NULL;
}

static squall_status add_pool(squall_layer_pools *pools, const squall_layer *layer, squall_error *error)
{
    if (!squall_reserve(pools->host, &pools->items, &pools->capacity, pools->count + 1, sizeof *pools->items))
        return squall_fail_memory(error);
    squall_layer_pool pool = {.layer = layer};
    while (pool.group < pools->count && !squall_same_name(pools->items[pool.group].layer->name, layer->name))
        pool.group++;
    squall_source_desc desc = {.emitter = layer->emitter.emitter,
                               .pose.basis = SQUALL_IDENTITY_BASIS,
                               .layer = true,
                               .camera = pools->camera,
                               .seconds = INFINITY,
                               .seed = squall_random_stream(pools->seed, layer->name, 0).state};
    squall_status status = squall_particles_add(pools->particles, &desc, &pool.source, error);
    if (!status)
        pools->items[pools->count++] = pool;
    return status;
}

squall_status squall_layer_pools_add(squall_layer_pools *pools, const squall_weather *weather,
                                     const squall_layer *snow, squall_error *error)
{
    squall_status status = SQUALL_OK;
    pools->snow = snow;
    for (size_t i = 0; !status && i < weather->layers.count; i++) {
        const squall_layer *layer = &weather->layers.items[i];
        if (layer->emitter.emitter && !find_pool(pools, layer))
            status = add_pool(pools, layer, error);
    }
    if (!status && weather->precipitation == SQUALL_RAIN && !find_pool(pools, pools->snow))
        status = add_pool(pools, pools->snow, error);
    return status;
}

void squall_layer_pools_free(squall_layer_pools *pools)
{
    for (size_t i = 0; i < pools->count; i++)
        squall_particles_remove(pools->particles, pools->items[i].source);
    squall_free(pools->host, pools->items);
}

static void call_for(squall_layer_pools *pools, const squall_layer *layer, squall_shares shares, float scale)
{
    squall_layer_pool *pool = scale > 0 ? find_pool(pools, layer) : NULL;
    if (!pool)
        return;
    squall_shares_add(&pool->shares, shares, scale);
    squall_shares_add(&pools->items[pool->group].group_shares, shares, scale);
}

void squall_layer_pools_follow(squall_layer_pools *pools, const squall_blend *blend, float night,
                               float frozen)
{
    for (size_t i = 0; i < pools->count; i++)
        pools->items[i].shares = pools->items[i].group_shares = (squall_shares){0};
    for (const squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++) {
        for (size_t i = 0; i < item->weather->layers.count; i++) {
            const squall_layer *layer = &item->weather->layers.items[i];
            squall_shares shares = squall_blend_layer(blend, item, layer, night);
            float turned = layer->falls && item->weather->precipitation == SQUALL_RAIN ? frozen : 0;
            call_for(pools, layer, shares, 1 - turned);
            call_for(pools, pools->snow, shares, turned);
        }
    }
    for (size_t i = 0; i < pools->count; i++) {
        squall_shares group = pools->items[pools->items[i].group].group_shares;
        float amount = group.weather >= group.ambience ? pools->items[i].shares.weather
                                                       : pools->items[i].shares.ambience;
        squall_particles_set_amount(pools->particles, pools->items[i].source, fminf(amount, 1));
    }
}
