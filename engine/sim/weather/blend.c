#include "sim/weather/blend.h"

#include "base/assert.h"

static const float CLOSED_NEAR = 0.5F; /* Metres. */

squall_blend_entry *squall_blend_entry_of(squall_blend *blend, const squall_weather *weather)
{
    for (size_t i = 0; i < blend->count; i++)
        if (blend->items[i].weather == weather)
            return &blend->items[i];
    SQUALL_ASSERT(blend->count < SQUALL_MAX_WEATHERS);
    blend->items[blend->count] = (squall_blend_entry){.weather = weather};
    return &blend->items[blend->count++];
}

void squall_blend_change(squall_blend *blend, const squall_weather *weather, float seconds)
{
    const squall_blend_entry *chosen = squall_blend_entry_of(blend, weather);
    for (squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++)
        squall_fade_to(&item->weight, item == chosen, seconds);
}

static bool is_gone(const squall_fade *fade)
{
    return fade->value == 0 && fade->target == 0;
}

void squall_blend_advance(squall_blend *blend, float seconds)
{
    squall_fade_advance(&blend->strength, seconds);
    squall_fade_advance(&blend->ambience_strength, seconds);
    size_t kept = 0;
    for (squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++) {
        squall_fade_advance(&item->weight, seconds);
        squall_fade_follow(&item->loudness, item->weight.value, SQUALL_LOOP_FADE_SECONDS);
        squall_fade_advance(&item->loudness, seconds);
        squall_fade_advance(&item->ambience, seconds);
        squall_fade_advance(&item->latch, seconds);
        if (!is_gone(&item->weight) || !is_gone(&item->loudness) || !is_gone(&item->ambience) ||
            !is_gone(&item->latch))
            blend->items[kept++] = *item;
    }
    blend->count = kept;
}

void squall_blend_archive(squall_blend *blend, squall_archive *archive)
{
    squall_archive_begin(archive, "blend");
    squall_archive_fade(archive, "strength", &blend->strength, 0, 1);
    squall_archive_fade(archive, "ambience_strength", &blend->ambience_strength, 0, 1);
    size_t count = squall_archive_begin_list(archive, "weathers", blend->count, SQUALL_MAX_WEATHERS);
    blend->count = archive->json ? count : 0;
    for (size_t i = 0; i < count; i++) {
        squall_blend_entry item = blend->items[i];
        squall_archive_begin(archive, NULL);
        squall_archive_weather(archive, "weather", &item.weather, true);
        squall_archive_fade(archive, "weight", &item.weight, 0, 1);
        squall_archive_fade(archive, "loudness", &item.loudness, 0, 1);
        squall_archive_fade(archive, "ambience", &item.ambience, 0, 1);
        squall_archive_fade(archive, "latch", &item.latch, 0, 1);
        squall_archive_int(archive, "track", &item.track, 0, INT32_MAX);
        squall_archive_end(archive);
        *squall_blend_entry_of(blend, item.weather) = item;
    }
    squall_archive_end(archive);
    squall_archive_end(archive);
}

static squall_conditions conditions_of(const squall_weather *weather, const squall_distance_fog *clear,
                                       float strength)
{
    const squall_weather_fog *fog = &weather->fog;
    float far = squall_weather_fog_far(weather, clear->far);
    bool closes_in = far < clear->far || fog->far_scale < 1;
    float clouds = squall_ramp_value(&weather->clouds.cover, strength);
    return (squall_conditions){
        .clouds = clouds,
        .storm = clouds * squall_ramp_value(&weather->clouds.storm, strength),
        .hidden = weather->hides_sky,
        .fog = {closes_in ? fminf(clear->near, CLOSED_NEAR) : clear->near, far,
                squall_color_mix(clear->color, fog->color, fog->tint)},
        .murk = weather->hides_sky ? 1 : fmaxf(fog->tint, 1 - fog->far_scale),
        .mist = fog->mist,
        .brightness = squall_ramp_value(&weather->light.brightness, strength),
        .sun = weather->hides_sky ? 0 : squall_ramp_value(&weather->light.sun, strength),
        .shimmer = squall_ramp_value(&weather->light.shimmer, strength),
        .tint = weather->light.tint,
        .wind = squall_vec3_scale(squall_direction(weather->wind.heading, 0),
                                  squall_ramp_value(&weather->wind.speed, strength)),
        .gusts = weather->wind.gusts,
        .rain = squall_weather_fall(weather, SQUALL_RAIN, strength),
        .snow = squall_weather_fall(weather, SQUALL_SNOW, strength),
        .temperature = weather->temperature,
        .reverb = weather->reverb,
    };
}

squall_conditions squall_conditions_mix(const squall_conditions *from, const squall_conditions *to,
                                        float share)
{
    union {
        squall_conditions conditions;
        float values[sizeof(squall_conditions) / sizeof(float)];
    } mixed = {*from}, end = {*to};
    for (size_t i = 0; i < SQUALL_COUNT(mixed.values); i++)
        mixed.values[i] = share < 1 ? squall_mix(mixed.values[i], end.values[i], share) : end.values[i];
    return mixed.conditions;
}

/* The weight of the weathers in which nothing falls. */
static float fairness(const squall_blend *blend)
{
    float fair = 0;
    for (const squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++)
        fair += item->weather->precipitation == SQUALL_DRY ? item->weight.value : 0;
    return fair;
}

void squall_blend_add_layer(const squall_blend *blend, const squall_blend_entry *entry,
                            const squall_layer *layer, float night, squall_shares *shares)
{
    float share = squall_when_share(layer->when, night) * (layer->fair_only ? fairness(blend) : 1);
    float weight = layer->when == SQUALL_FROM_DAY ? entry->latch.value : entry->weight.value;
    shares->weather += share * weight * squall_ramp_value(&layer->amount, blend->strength.value);
    shares->ambience +=
        share * entry->ambience.value * squall_ramp_value(&layer->amount, blend->ambience_strength.value);
}

squall_conditions squall_blend_conditions(const squall_blend *blend, const squall_distance_fog *clear,
                                          float night)
{
    squall_conditions conditions = {0};
    squall_shares layers[SQUALL_LAYER_LIMIT + 1] = {{0}};
    float total = 0;
    float ambience_reverb = 0;
    for (const squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++) {
        const squall_weather *weather = item->weather;
        if (item->weight.value > 0) {
            squall_conditions own = conditions_of(weather, clear, blend->strength.value);
            total += item->weight.value;
            conditions = squall_conditions_mix(&conditions, &own, item->weight.value / total);
        }
        for (const squall_layer *layer = weather->layers.items;
             layer < weather->layers.items + weather->layers.count; layer++)
            squall_blend_add_layer(blend, item, layer, night, &layers[layer->effect]);
        ambience_reverb += item->ambience.value * weather->reverb;
    }
    for (size_t i = 0; i < SQUALL_LAYER_LIMIT; i++)
        conditions.layers[i] = fminf(1, fmaxf(layers[i].weather, layers[i].ambience));
    conditions.reverb = fminf(1, fmaxf(conditions.reverb, ambience_reverb));
    return conditions;
}
