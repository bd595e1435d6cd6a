/* What the weather leaves behind it: wet ground and settled snow. */
#ifndef SQUALL_SIM_WEATHER_SURFACE_WEATHER_H
#define SQUALL_SIM_WEATHER_SURFACE_WEATHER_H

#include "sim/weather/blend.h"

typedef struct squall_surface_state {
    float wetness, snow_cover;
} squall_surface_state;

/* All of the weather that matters to the ground. */
typedef struct squall_exposure {
    float rain, snow, temperature, dry_rate;
} squall_exposure;

/* The ground meets a change of weather through fades of its own, which a skip runs just as ticks do. */
typedef struct squall_accumulation {
    squall_surface_state state;
    bool exposed; /* The fades have been set. */
    squall_fade rain, snow, temperature;
    float dry_rate;
} squall_accumulation;

/* As it would be had this weather long been showing. */
squall_accumulation squall_accumulation_under(squall_exposure exposure);
/* With `restart`, a fade that is already on its way there takes `seconds` too. */
void squall_accumulation_expose(squall_accumulation *accumulation, squall_exposure exposure, float seconds,
                                bool restart);
/* By any length of time. */
void squall_accumulation_advance(squall_accumulation *accumulation, double seconds);

typedef struct squall_surface_weather {
    squall_accumulation accumulation;
    squall_surface_state state_residue; /* What showed before the clock jumped, less what the jump brought. */
    squall_fade residue;                /* The share of that which is left. */
} squall_surface_weather;

void squall_surface_weather_open(squall_surface_weather *surface, squall_exposure exposure);
/* One tick. */
void squall_surface_weather_advance(squall_surface_weather *surface);
/* Takes up another ground at once, while what shows glides there over `seconds`. */
void squall_surface_weather_jump(squall_surface_weather *surface, const squall_accumulation *accumulation,
                                 float seconds);
squall_surface_state squall_surface_weather_shown(const squall_surface_weather *surface);
void squall_surface_weather_archive(squall_surface_weather *surface, squall_archive *archive);

#endif
