/* What the weather leaves behind it: wet ground and settled snow, by place. One accumulation serves while the
 * zone-wide weather is the same everywhere. A front splits it into strips, each under its own part of the
 * front, until they agree again. Cells lay their tracks over both. */
#pragma once

#include "sim/weather/ground_tracks.h"

enum { SQUALL_GROUND_STRIPS = 61 }; /* An odd number, so that one lies over the origin. */

typedef struct squall_surface_weather {
    squall_accumulation accumulation;
    squall_ground strips[SQUALL_GROUND_STRIPS];
    size_t strip_count; /* All, or none. */
    float direction[2];
    squall_ground_tracks tracks;
    float top;
    squall_ground state_residue; /* What showed before the clock jumped, less what the jump brought. */
    squall_fade residue;         /* The share of that which is left. */
} squall_surface_weather;

typedef struct squall_ground_store {
    squall_ground_weather weather;
    squall_ground strips[SQUALL_GROUND_STRIPS];
} squall_ground_store;

/* Runs what does not depend on the place, by any length of time. */
void squall_surface_weather_advance(squall_surface_weather *surface, double seconds);
/* Runs the rest, by the seconds that have led up to a view. They must be few while a front passes. */
void squall_surface_weather_follow(squall_surface_weather *surface, const squall_weather_view *view,
                                   const squall_cells *cells, uint64_t seed, double seconds);
/* Takes up another surface at once, while what shows at the origin glides there over `seconds`. */
void squall_surface_weather_jump(squall_surface_weather *surface, const squall_surface_weather *other,
                                 float seconds);
/* As it shows at the weather's time `now`. The result points into both the store and the surface. */
const squall_ground_weather *squall_surface_weather_show(const squall_surface_weather *surface, double now,
                                                         squall_ground_store *store);
void squall_surface_weather_archive(squall_surface_weather *surface, squall_archive *archive);
