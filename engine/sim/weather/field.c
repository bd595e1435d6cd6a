/* The weather field, as a frame carries it. */
#include "sim/world.h"

const squall_weather_field *squall_world_show_field(squall_world *world, const squall_instant *at,
                                                    const squall_sky *sky)
{
    const squall_blend *blend = &world->now.blend;
    squall_weather_column *column = &world->store.column;
    float total = 0, night = world->now.night.value;
    *column = (squall_weather_column){0};
    for (const squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++) {
        squall_weather_column own = squall_column_of(
            &(squall_shown_weather){item->weather, blend->strength.value, false}, world->zone, night);
        total += item->weight.value;
        if (item->weight.value > 0)
            squall_column_mix(column, &own, item->weight.value / total);
    }
    for (const squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++) {
        squall_weather_column own =
            squall_ambience_column(item->weather, blend->ambience_strength.value, world->zone, night);
        float share = item->ambience.value * (1 - at->conditions.hidden);
        for (int family = 0; family < SQUALL_CLOUD_FAMILIES; family++)
            squall_cloud_layer_add(&column->clouds[family], own.clouds[family], share);
        column->gloom = squall_most(column->gloom, own.gloom * share);
    }
    float open = 1;
    for (int family = 0; family < SQUALL_CLOUDS_HIGH; family++)
        open *= 1 - column->clouds[family].cover;
    world->store.field = (squall_weather_field){.ground_level = world->zone->sky.ground_level,
                                                .drift = {sky->cloud_drift[0], sky->cloud_drift[1]},
                                                .age = at->seconds,
                                                .columns = column,
                                                .column_count = 1,
                                                .zone_sunlight = at->conditions.sun,
                                                .zone_cover = 1 - open};
    return &world->store.field;
}
