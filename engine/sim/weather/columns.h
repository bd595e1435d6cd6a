/* What one weather puts over a place: its layers of cloud, and how high its rain and fog reach. */
#pragma once

#include "base/weather_field.h"
#include "content/zone.h"

/* A weather as it shows somewhere. */
typedef struct squall_shown_weather {
    const squall_weather *weather;
    float strength;
    bool in_cell; /* Its rain or storm is then one tower of cloud, and not a deck. */
} squall_shown_weather;

/* Metres above ground level. */
typedef struct squall_weather_heights {
    float cloud_base, fog_top, precipitation_top;
} squall_weather_heights;

squall_weather_heights squall_weather_heights_of(const squall_shown_weather *shown);

/* How much is left of rain or fog at a height, 0..1. They thin out over the last of the way to their top. */
static inline float squall_share_below(float top, float height)
{
    return squall_smoothstep(top, top - squall_max(0.25F * fabsf(top), 1), height);
}

/* How hard a weather's rain or snow falls, 0..1. */
float squall_weather_fall(const squall_weather *weather, squall_precipitation kind, float strength);

/* How far one sees in a weather's fog, where one would see `clear_far` without it. */
float squall_weather_fog_far(const squall_weather *weather, float clear_far);

/* `night` runs 0..1. */
squall_weather_column squall_column_of(const squall_shown_weather *shown, const squall_zone *zone,
                                       float night);

/* The clouds of an ambience's sky layers. */
squall_weather_column squall_ambience_column(const squall_weather *ambience, float strength,
                                             const squall_zone *zone, float night);

/* Brings a layer up to the cover of another, scaled by `share`, if it has less. */
void squall_cloud_layer_add(squall_cloud_layer *layer, squall_cloud_layer added, float share);
