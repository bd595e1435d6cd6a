/* A weather file. The classic weathers, the weather events and the ambience presets are all one. */
#pragma once

#include "content/clouds.h"
#include "content/look.h"

#include <squall/frame.h>

enum { SQUALL_MAX_EFFECTS = 32, SQUALL_MAX_PULSES = 8 };

typedef enum squall_when {
    SQUALL_ALWAYS,
    SQUALL_BY_DAY,
    SQUALL_BY_NIGHT,
    SQUALL_FROM_DAY, /* Starts only by day, and ends only by day, even if its weather has gone. */
} squall_when;

#define WHEN_CHOICES CHOICES("always", "day", "night")

/* How far something that is on at certain hours is on. `night` runs 0..1. */
static inline float squall_when_share(squall_when when, float night)
{
    return when == SQUALL_BY_DAY ? 1 - night : when == SQUALL_BY_NIGHT ? night : 1;
}

typedef struct squall_weather_fog {
    float far_scale, far_limit;
    squall_color color;
    float tint; /* How much of the zone's colour `color` replaces. */
    float mist;
    float top;
    bool has_top;
} squall_weather_fog;

typedef struct squall_weather_light {
    squall_ramp brightness;
    squall_ramp sun; /* The share of direct light that gets through. */
    squall_ramp shimmer;
    squall_color tint;
} squall_weather_light;

typedef struct squall_weather_wind {
    squall_ramp speed;
    float heading, gusts;
} squall_weather_wind;

/* Particles around the camera, a sky effect, or both. */
typedef struct squall_layer {
    const char *name; /* Of two layers with one name, the stronger shows. */
    squall_link emitter;
    squall_sky_layer effect; /* From its name; SQUALL_LAYER_LIMIT for none. */
    squall_ramp amount;
    squall_when when;
    bool fair_only;
    bool falls; /* It is the weather's rain or snow. */
} squall_layer;

typedef struct squall_sound_name {
    squall_asset sound;
} squall_sound_name;

typedef struct squall_lightning {
    float min_intensity;
    squall_ramp interval;
    squall_range distance;
    float flash;
    squall_ramp flash_seconds;
    SQUALL_LIST_OF(squall_sound_name) thunder;
} squall_lightning;

typedef enum squall_rain_surface {
    SQUALL_ANY_SURFACE,
    SQUALL_ON_ROOF,
    SQUALL_ON_LEAVES,
    SQUALL_ON_WATER,
    SQUALL_RAIN_SURFACE_COUNT
} squall_rain_surface;

typedef struct squall_weather_sound {
    squall_asset sound;
    squall_ramp volume;
    float gusts;
    float chance; /* Percent; of a random sound. */
    squall_when when;
    squall_rain_surface surface;
} squall_weather_sound;

typedef struct squall_weather_effect {
    const char *name;
    squall_ramp value;
    squall_when when;
} squall_weather_effect;

typedef struct squall_pulse_light {
    float seconds;
    squall_gradient gradient;
} squall_pulse_light;

/* Something that recurs while the weather lasts. One named `lightning` adds its effects to each strike. */
typedef struct squall_pulse {
    const char *name;
    squall_ramp interval;
    squall_asset sound;
    float volume;
    squall_pulse_light light;
    bool has_light;
    SQUALL_LIST_OF(squall_weather_effect) effects;
} squall_pulse;

/* An emitter that stands at a weather's centre. */
typedef struct squall_weather_center {
    squall_link emitter;
    float height;
    squall_point position;
} squall_weather_center;

typedef enum squall_precipitation { SQUALL_DRY, SQUALL_RAIN, SQUALL_SNOW } squall_precipitation;

typedef struct squall_weather {
    squall_header header;
    squall_weather_clouds clouds;
    bool hides_sky;
    squall_weather_fog fog;
    squall_weather_light light;
    squall_look_desc look;
    squall_weather_wind wind;
    squall_precipitation precipitation;
    float temperature;
    SQUALL_LIST_OF(squall_layer) layers;
    squall_weather_center center;
    squall_lightning lightning;
    bool has_lightning;
    SQUALL_LIST_OF(squall_weather_sound) sounds;            /* All of them loop. */
    SQUALL_LIST_OF(squall_weather_sound) continuous_sounds; /* One of them loops, for a whole spell. */
    SQUALL_LIST_OF(squall_weather_sound) random_sounds;     /* Every 5 s one may play, by its chance. */
    float reverb;
    SQUALL_LIST_OF(squall_weather_effect) effects;
    SQUALL_LIST_OF(squall_pulse) pulses;
} squall_weather;

/* In the order of squall_sky_layer, and ending with NULL. */
extern const char *const squall_sky_layer_names[];

extern const squall_table squall_weather_table;
