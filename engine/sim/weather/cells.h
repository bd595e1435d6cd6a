/* Cells: round patches of other weather. Where each is, and how grown, follows from the weather's time. The
 * zone's own cells and its showers have no state; only those that a host adds are saved. */
#pragma once

#include "sim/save/archive.h"
#include "sim/weather/columns.h"

typedef struct squall_cell {
    int64_t id; /* Above 0 for one that a host has added. */
    const squall_weather *weather;
    squall_point position; /* At its birth. */
    double birth, seconds; /* With 0 seconds it is full-grown for ever. */
    squall_vec3 velocity;
    float radius, intensity;
    squall_fade presence;
} squall_cell;

typedef struct squall_cells {
    squall_cell added[SQUALL_MAX_WEATHER_CELLS];
    size_t count;
    int64_t latest_id;
    squall_fade showers; /* How far the zone's are on. */
} squall_cells;

/* `now` is the weather's time, here and below. */
squall_point squall_cell_position(const squall_cell *cell, double now);
/* How far it takes the place of the weather around it, 0..1. */
float squall_cell_growth(const squall_cell *cell, double now);

/* Showers, then the zone's cells, then the host's. Showers have only the room that the others leave. Returns
 * their count. */
size_t squall_cells_list(const squall_cells *cells, const squall_zone *zone, uint64_t seed, double now,
                         squall_cell list[SQUALL_MAX_WEATHER_CELLS]);

/* Gives it its id. Returns false if there is no room. */
bool squall_cells_add(squall_cells *cells, const squall_zone *zone, squall_cell *cell);
/* NULL once it has died or been removed. */
const squall_cell *squall_cells_find(const squall_cells *cells, int64_t id);
/* Returns whether there was such a cell. */
bool squall_cells_remove(squall_cells *cells, int64_t id, float seconds);
/* Runs their fades by `seconds`, and forgets those that are dead by `now`. */
void squall_cells_advance(squall_cells *cells, double now, float seconds);
void squall_cells_archive(squall_cells *cells, squall_archive *archive);
