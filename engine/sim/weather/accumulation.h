/* How the ground at one place gets wet and dries, and how snow settles on it and melts. */
#pragma once

#include "base/ground_weather.h"
#include "sim/save/archive.h"

#define SQUALL_MOST_DRY_RATE 1e4F

/* All of the weather that matters to the ground, at ground level. */
typedef struct squall_exposure {
    float rain, snow, temperature, dry_rate;
    float snow_below; /* The temperature under which rain is snow. */
} squall_exposure;

/* Both are 1 at the usual pace. */
float squall_dry_rate(const squall_exposure *exposure);
float squall_melt_rate(const squall_exposure *exposure);

/* As it would be had this weather long been showing. */
squall_ground squall_ground_under(const squall_exposure *exposure);
/* By any length of time. */
void squall_ground_advance(squall_ground *ground, const squall_exposure *exposure, double seconds);
void squall_ground_archive(squall_ground *ground, squall_archive *archive);

/* The ground meets a change of weather through fades of its own, which a skip runs just as ticks do. */
typedef struct squall_accumulation {
    squall_ground ground;
    bool exposed; /* The fades have been set. */
    squall_fade rain, snow, temperature;
    float dry_rate, snow_below;
} squall_accumulation;

squall_accumulation squall_accumulation_under(squall_exposure exposure);
/* With `restart`, a fade that is already on its way there takes `seconds` too. */
void squall_accumulation_expose(squall_accumulation *accumulation, squall_exposure exposure, float seconds,
                                bool restart);
squall_exposure squall_accumulation_exposure(const squall_accumulation *accumulation);
/* By any length of time. */
void squall_accumulation_advance(squall_accumulation *accumulation, double seconds);
