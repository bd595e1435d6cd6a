/* The ways that cells have come, kept for as long as anything is left of them on the ground. */
#pragma once

#include "sim/weather/accumulation.h"
#include "sim/weather/air.h"

enum { SQUALL_MAX_GROUND_TRACKS = 2 * SQUALL_MAX_WEATHER_CELLS, SQUALL_MAX_DRYING_SPELLS = 12 };

typedef struct squall_ground_tracks {
    squall_ground_track items[SQUALL_MAX_GROUND_TRACKS];
    size_t count;
    squall_ground_drying drying[SQUALL_MAX_DRYING_SPELLS];
    size_t drying_count;
} squall_ground_tracks;

/* Begins and ends tracks to match the cells that there are, and forgets those that are gone. It need only be
 * called once in the first sixth of a cell's life, and after any change. */
void squall_ground_tracks_follow(squall_ground_tracks *tracks, const squall_weather_view *view,
                                 const squall_cell *cells, size_t cell_count, const squall_exposure *around);
/* Fills in the tracks and the drying. */
void squall_ground_tracks_show(const squall_ground_tracks *tracks, squall_ground_weather *weather);
void squall_ground_tracks_archive(squall_ground_tracks *tracks, squall_archive *archive);
