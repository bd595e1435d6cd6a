#include "sim/weather/conditions.h"

static const float CLOSED_NEAR = 0.5F;  /* Metres. */
static const float DRIFTING_TOP = 3000; /* Metres, above which there are no birds, leaves or dust. */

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

static float fog_share(const squall_weather_part *part, float height)
{
    return squall_share_below(part->traits->heights.fog_top, height);
}

/* For a running mean, which is exact where the values agree: the share that goes to the next. */
static float share_of_next(float *total, float weight)
{
    *total += weight;
    return weight > 0 ? weight / *total : 0;
}

float squall_mix_visibility(const squall_weather_mix *mix, float clear_far, float height)
{
    float far = 0, total = 0;
    for (const squall_weather_part *part = mix->parts; part < mix->parts + mix->count; part++) {
        float own = squall_weather_fog_far(part->traits->shown.weather, clear_far);
        far = squall_mix(far, squall_mix(own, clear_far, 1 - fog_share(part, height)),
                         share_of_next(&total, part->weights[SQUALL_STAGE_FALL]));
    }
    return far;
}

static void add_fog(squall_conditions *conditions, const squall_weather_mix *mix,
                    const squall_distance_fog *clear, float height)
{
    squall_distance_fog *sum = &conditions->fog;
    float total = 0;
    for (const squall_weather_part *part = mix->parts; part < mix->parts + mix->count; part++) {
        const squall_weather *weather = part->traits->shown.weather;
        const squall_weather_fog *fog = &weather->fog;
        float within = fog_share(part, height),
              share = share_of_next(&total, part->weights[SQUALL_STAGE_FALL]);
        bool closes_in = squall_weather_fog_far(weather, clear->far) < clear->far || fog->far_scale < 1;
        float near = closes_in ? fminf(clear->near, CLOSED_NEAR) : clear->near;
        float murk = weather->hides_sky ? 1 : fmaxf(fog->tint, 1 - fog->far_scale);
        sum->near = squall_mix(sum->near, squall_mix(near, clear->near, 1 - within), share);
        sum->color = squall_color_mix(sum->color,
                                      squall_color_mix(clear->color, fog->color, within * fog->tint), share);
        conditions->murk = squall_mix(conditions->murk, within * murk, share);
        conditions->mist = squall_mix(conditions->mist, fog->mist, share);
        conditions->indoor_fog = squall_mix(conditions->indoor_fog, weather->reverb > 0, share);
    }
    sum->far = squall_mix_visibility(mix, clear->far, height);
}

/* A weather hides the sky with its fog, so above that the sun is back. */
static squall_dimming dimming_of(const squall_weather_mix *mix, float height)
{
    squall_dimming sum = {0};
    float total = 0;
    for (const squall_weather_part *part = mix->parts; part < mix->parts + mix->count; part++) {
        const squall_weather *weather = part->traits->shown.weather;
        const squall_weather_light *light = &weather->light;
        float strength = part->traits->shown.strength;
        float share = share_of_next(&total, part->weights[SQUALL_STAGE_DECK]);
        float hidden = weather->hides_sky ? fog_share(part, height) : 0;
        sum = (squall_dimming){
            squall_mix(sum.hidden, hidden, share),
            squall_mix(sum.brightness, squall_ramp_value(&light->brightness, strength), share),
            squall_mix(sum.sun, (1 - hidden) * squall_ramp_value(&light->sun, strength), share),
            squall_mix(sum.shimmer, squall_ramp_value(&light->shimmer, strength), share),
            squall_color_mix(sum.tint, light->tint, share)};
    }
    return sum;
}

static void add_clouds_and_reverb(squall_conditions *conditions, const squall_weather_mix *mix)
{
    float total = 0;
    for (const squall_weather_part *part = mix->parts; part < mix->parts + mix->count; part++) {
        const squall_shown_weather *shown = &part->traits->shown;
        float share = share_of_next(&total, part->weights[SQUALL_STAGE_DECK]);
        float clouds = squall_ramp_value(&shown->weather->clouds.cover, shown->strength);
        float storm = clouds * squall_ramp_value(&shown->weather->clouds.storm, shown->strength);
        conditions->clouds = squall_mix(conditions->clouds, clouds, share);
        conditions->storm = squall_mix(conditions->storm, storm, share);
        conditions->reverb = squall_mix(conditions->reverb, shown->weather->reverb, share);
    }
}

static void weigh_entries(squall_blend *blend, const squall_weather_mix *mix, float height, float frozen)
{
    float low = squall_share_below(DRIFTING_TOP, height);
    for (squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++)
        item->here = (squall_presence){.ambience_drifting = low, .strength = blend->strength.value};
    for (const squall_weather_part *part = mix->parts; part < mix->parts + mix->count; part++) {
        const squall_shown_weather *shown = &part->traits->shown;
        const squall_weather_fog *fog = &shown->weather->fog;
        squall_presence *here = &squall_blend_entry_of(blend, shown->weather)->here;
        float weight = part->weights[SQUALL_STAGE_FALL], falling = squall_part_falling(part, height);
        float earlier = here->sky + here->air;
        here->strength =
            squall_mix(shown->strength, here->strength,
                       1 - share_of_next(&earlier, part->weights[SQUALL_STAGE_DECK] + weight + 1e-9F));
        here->needed = true;
        here->sky += part->weights[SQUALL_STAGE_DECK];
        here->air += weight;
        here->drifting += weight * low * (fog->far_scale < 1 ? fog_share(part, height) : 1);
        here->falling += falling;
        here->heard += shown->weather->precipitation == SQUALL_RAIN ? falling * (1 - frozen)
                       : shown->weather->precipitation              ? falling
                                                                    : weight;
    }
    for (squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++)
        if (item->ambience.value > 0)
            item->here.ambience_falling = squall_share_below(
                squall_weather_heights_of(&(squall_shown_weather){.weather = item->weather})
                    .precipitation_top,
                height);
}

static void add_layers(squall_conditions *conditions, const squall_blend *blend, float night)
{
    squall_shares layers[SQUALL_LAYER_LIMIT + 1] = {{0}};
    float ambience_reverb = 0;
    for (const squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++) {
        const squall_weather *weather = item->weather;
        for (const squall_layer *layer = weather->layers.items;
             layer < weather->layers.items + weather->layers.count; layer++)
            squall_shares_add(&layers[layer->effect], squall_blend_layer(blend, item, layer, night), 1);
        ambience_reverb += item->ambience.value * weather->reverb;
    }
    for (size_t i = 0; i < SQUALL_LAYER_LIMIT; i++)
        conditions->layers[i] = fminf(1, fmaxf(layers[i].weather, layers[i].ambience));
    conditions->reverb = fminf(1, fmaxf(conditions->reverb, ambience_reverb));
}

squall_conditions squall_conditions_at(const squall_weather_view *view, const squall_place *place,
                                       squall_blend *blend, squall_local_weather *local)
{
    float height = squall_height_of(view->zone, place->position.y);
    squall_weather_mix mix;
    squall_zone_mix_at(view, place->position.x, place->position.z, 0, &mix);
    size_t zone_count = mix.count;
    squall_dimming zone = dimming_of(&mix, height);
    squall_mix_add_cells(view, place->position.x, place->position.z, &mix);
    squall_air air = squall_air_of(view, &mix, height);
    *local = (squall_local_weather){*air.prevailing, air.frozen};
    squall_conditions conditions = {.local = mix.count > zone_count ? dimming_of(&mix, height) : zone,
                                    .zone = zone,
                                    .wind = air.wind,
                                    .gusts = air.gusts,
                                    .rain = air.rain,
                                    .snow = air.snow,
                                    .temperature = air.temperature};
    add_fog(&conditions, &mix, place->clear_fog, height);
    add_clouds_and_reverb(&conditions, &mix);
    weigh_entries(blend, &mix, height, air.frozen);
    squall_blend_entry_of(blend, air.prevailing->weather)->here.prevails = true;
    add_layers(&conditions, blend, place->night);
    return conditions;
}
