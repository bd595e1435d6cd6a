#include "sim/weather/loaded_weathers.h"

static squall_layer_pool *find_pool(const squall_loaded_weathers *weathers, const squall_layer *layer)
{
    for (size_t i = 0; i < weathers->pool_count; i++) {
        const squall_layer *other = weathers->pools[i].layer;
        if (other->emitter.emitter == layer->emitter.emitter && squall_same_name(other->name, layer->name))
            return &weathers->pools[i];
    }
    return NULL;
}

static squall_status add_pool(squall_loaded_weathers *weathers, const squall_layer *layer,
                              squall_error *error)
{
    if (!squall_reserve(weathers->host, &weathers->pools, &weathers->pool_capacity, weathers->pool_count + 1,
                        sizeof *weathers->pools))
        return squall_fail_memory(error);
    squall_layer_pool pool = {.layer = layer};
    while (pool.group < weathers->pool_count &&
           !squall_same_name(weathers->pools[pool.group].layer->name, layer->name))
        pool.group++;
    squall_source_desc desc = {.emitter = layer->emitter.emitter,
                               .pose.basis = SQUALL_UNTURNED,
                               .layer = true,
                               .seconds = INFINITY,
                               .seed = squall_random_stream(weathers->seed, layer->name, 0).state};
    squall_status status = squall_particles_add(weathers->particles, &desc, &pool.source, error);
    if (!status)
        weathers->pools[weathers->pool_count++] = pool;
    return status;
}

squall_status squall_loaded_weathers_add(squall_loaded_weathers *weathers, const squall_weather *weather,
                                         squall_error *error)
{
    for (size_t i = 0; i < weathers->count; i++)
        if (weathers->items[i] == weather)
            return SQUALL_OK;
    if (weathers->count == SQUALL_MAX_WEATHERS)
        return squall_fail(error, SQUALL_TOO_BIG, "a world can use at most %d weathers", SQUALL_MAX_WEATHERS);
    for (size_t i = 0; i < weather->layers.count; i++) {
        const squall_layer *layer = &weather->layers.items[i];
        squall_status status = layer->emitter.emitter && !find_pool(weathers, layer)
                                   ? add_pool(weathers, layer, error)
                                   : SQUALL_OK;
        if (status)
            return status;
    }
    weathers->items[weathers->count++] = weather;
    return SQUALL_OK;
}

typedef struct adoption {
    squall_loaded_weathers *weathers;
    squall_status status;
    squall_error *error;
} adoption;

static void add_link(adoption *work, squall_link link)
{
    if (link.weather && !work->status)
        work->status = squall_loaded_weathers_add(work->weathers, link.weather, work->error);
}

static void add_climate(adoption *work, const squall_climate *climate)
{
    add_link(work, climate->before);
    for (size_t i = 0; i < 2 * climate->profiles.count; i++) {
        const squall_profile *profile = &climate->profiles.items[i / 2];
        const squall_spell_weathers *shown = i % 2 ? &profile->snow : &profile->rain;
        add_link(work, shown->small);
        add_link(work, shown->medium);
        add_link(work, shown->high);
    }
}

squall_status squall_loaded_weathers_add_zone(squall_loaded_weathers *weathers, const squall_zone *zone,
                                              squall_error *error)
{
    adoption work = {weathers, SQUALL_OK, error};
    add_link(&work, zone->weather.start);
    add_link(&work, zone->ambience);
    for (size_t i = 0; i < zone->weather.chances.count; i++)
        add_link(&work, zone->weather.chances.items[i].weather);
    for (size_t i = 0; i < zone->regions.count; i++)
        add_link(&work, zone->regions.items[i].ambience);
    for (size_t i = 0; zone->events.random && i < zone->events.kinds.count; i++)
        add_link(&work, zone->events.kinds.items[i].weather);
    if (zone->climate.climate)
        add_climate(&work, zone->climate.climate);
    return work.status;
}

void squall_loaded_weathers_follow(squall_loaded_weathers *weathers, const squall_blend *blend, float night)
{
    squall_layer_pool *pools = weathers->pools;
    for (size_t i = 0; i < weathers->pool_count; i++)
        pools[i].shares = pools[i].group_shares = (squall_shares){0};
    for (const squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++) {
        for (size_t i = 0; i < item->weather->layers.count; i++) {
            const squall_layer *layer = &item->weather->layers.items[i];
            squall_layer_pool *pool = find_pool(weathers, layer);
            if (!pool)
                continue;
            squall_blend_add_layer(blend, item, layer, night, &pool->shares);
            squall_blend_add_layer(blend, item, layer, night, &pools[pool->group].group_shares);
        }
    }
    for (size_t i = 0; i < weathers->pool_count; i++) {
        squall_shares group = pools[pools[i].group].group_shares;
        float amount = group.weather >= group.ambience ? pools[i].shares.weather : pools[i].shares.ambience;
        squall_particles_set_amount(weathers->particles, pools[i].source, fminf(amount, 1));
    }
}

void squall_loaded_weathers_free(squall_loaded_weathers *weathers)
{
    squall_free(weathers->host, weathers->pools);
}
