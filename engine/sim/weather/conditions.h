/* The weather at the camera: what the weathers there come to, and how much of each shows. */
#pragma once

#include "sim/weather/air.h"

typedef struct squall_distance_fog {
    float near, far;
    squall_color color;
} squall_distance_fog;

/* Multiplies a colour as a paint program would. */
static inline squall_color squall_color_darken(squall_color color, float by)
{
    return by == 1 ? color : squall_color_from_srgb(squall_color_scale(squall_color_to_srgb(color), by));
}

/* What a weather does to the light. */
typedef struct squall_dimming {
    float hidden; /* How far the sky and the suns have faded out. */
    float brightness, sun, shimmer;
    squall_color tint;
} squall_dimming;

/* At one tick. It is all floats, so that a frame can lie between two. */
typedef struct squall_conditions {
    float clouds, storm;
    squall_dimming local;
    squall_dimming zone; /* Leaving out cells, which dim the scene by their clouds' shadows. */
    squall_distance_fog fog;
    float murk, mist, indoor_fog;
    squall_vec3 wind; /* Without gusts. */
    float gusts;
    float rain, snow;
    float temperature;
    float reverb;
    float layers[SQUALL_LAYER_LIMIT];
} squall_conditions;

typedef struct squall_place {
    squall_point position;
    const squall_distance_fog *clear_fog;
    float night; /* 0..1. */
} squall_place;

typedef struct squall_local_weather {
    squall_shown_weather prevailing;
    float frozen; /* The share of any rain that is snow here. */
} squall_local_weather;

/* Also gives each of the blend's entries its `here`, and adds those of fronts and of cells that show. */
squall_conditions squall_conditions_at(const squall_weather_view *view, const squall_place *place,
                                       squall_blend *blend, squall_local_weather *local);
squall_conditions squall_conditions_mix(const squall_conditions *from, const squall_conditions *to,
                                        float share);

/* How far one sees through a mix's fog at a height. */
float squall_mix_visibility(const squall_weather_mix *mix, float clear_far, float height);
