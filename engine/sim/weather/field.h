/* The weather field of field.h, built from a view. */
#pragma once

#include "sim/weather/air.h"

typedef struct squall_field_store {
    squall_weather_field field;
    squall_weather_column columns[SQUALL_MAX_FIELD_COLUMNS];
    squall_weather_cell cells[SQUALL_MAX_WEATHER_CELLS];
    const squall_weather_cell *cell_list[SQUALL_MAX_WEATHER_CELLS];
} squall_field_store;

typedef struct squall_field_context {
    float ago; /* Seconds before the view's moment. */
    double drift[2];
    float night;
    squall_weather_column ambience; /* Clouds that show beside any weather's. */
} squall_field_context;

/* Leaves `zone_sunlight` and `zone_cover` to whoever knows what is lit. */
squall_weather_field *squall_field_build(squall_field_store *store, const squall_weather_view *view,
                                         const squall_field_context *context);

/* Adds an ambience's clouds to a context. */
void squall_field_add_ambience(squall_field_context *context, const squall_zone *zone,
                               const squall_shown_weather *ambience, float weight);

/* The share of the ground that a place's zone-wide clouds lie over, but for the highest. */
float squall_field_zone_cover(const squall_weather_field *field, double x, double z);
