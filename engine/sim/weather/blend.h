/* The weather that shows is a weighted sum of weather files. A change sends one weight to 1 and the
 * rest to 0 over the same time, from wherever they are, so the weights always sum to 1 and any change
 * can interrupt any other. */
#ifndef SQUALL_SIM_WEATHER_BLEND_H
#define SQUALL_SIM_WEATHER_BLEND_H

#include "sim/save/archive.h"
#include "sim/weather/columns.h"

#define SQUALL_LOOP_FADE_SECONDS 0.6F

enum { SQUALL_MAX_WEATHERS = 256 };

typedef struct squall_blend_entry {
    const squall_weather *weather;
    squall_fade weight;
    squall_fade loudness; /* Follows the weight, but never faster than a loop may fade. */
    squall_fade ambience; /* Its weight as the zone's or a region's ambience. */
    squall_fade latch;    /* That of its layers which are `from_day`. */
    int track;            /* Picks among its continuous sounds. */
} squall_blend_entry;

/* Only the weathers that show, or are about to. */
typedef struct squall_blend {
    squall_blend_entry items[SQUALL_MAX_WEATHERS];
    size_t count;
    squall_fade strength, ambience_strength; /* 0..1. */
} squall_blend;

/* Finds a weather's entry, adding one of no weight if need be. A world has no more weathers
 * than a blend has room for. */
squall_blend_entry *squall_blend_entry_of(squall_blend *blend, const squall_weather *weather);
void squall_blend_change(squall_blend *blend, const squall_weather *weather, float seconds);
void squall_blend_advance(squall_blend *blend, float seconds);
void squall_blend_archive(squall_blend *blend, squall_archive *archive);

/* Fog in clear weather, at the camera. */
typedef struct squall_distance_fog {
    float near, far;
    squall_color color;
} squall_distance_fog;

/* What the blend comes to at one tick. It is all floats, so that a frame can lie between two. */
typedef struct squall_conditions {
    float clouds, storm;
    float hidden; /* How far the sky and the suns have faded out. */
    squall_distance_fog fog;
    float murk, mist;
    float brightness, sun, shimmer;
    squall_color tint;
    squall_vec3 wind; /* Without gusts. */
    float gusts;
    float rain, snow;
    float temperature;
    float reverb;
    float layers[SQUALL_LAYER_LIMIT];
} squall_conditions;

/* `night` runs 0..1. */
squall_conditions squall_blend_conditions(const squall_blend *blend, const squall_distance_fog *clear,
                                          float night);
squall_conditions squall_conditions_mix(const squall_conditions *from, const squall_conditions *to,
                                        float share);

/* How much of a layer, or of a sound, comes from the weather and how much from the ambience. Of two
 * alike, the stronger shows. */
typedef struct squall_shares {
    float weather, ambience;
} squall_shares;

void squall_blend_add_layer(const squall_blend *blend, const squall_blend_entry *entry,
                            const squall_layer *layer, float night, squall_shares *shares);

#endif
