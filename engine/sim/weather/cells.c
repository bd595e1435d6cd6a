#include "sim/weather/cells.h"

#include <stdlib.h>

static const double GROWING_SHARE = 0.25; /* Of its life, and as much again for dying. */
static const float WIDEST_MISS = 2.5F;    /* Radii by which a shower may pass the origin. */
enum { SHOWER_INTERVALS = 4 };            /* That a shower lives for. */

squall_point squall_cell_position(const squall_cell *cell, double now)
{
    double age = now - cell->birth;
    return (squall_point){cell->position.x + cell->velocity.x * age, cell->position.y,
                          cell->position.z + cell->velocity.z * age};
}

float squall_cell_growth(const squall_cell *cell, double now)
{
    if (cell->seconds == 0)
        return cell->presence.value;
    double lived = fmin(fmax((now - cell->birth) / cell->seconds, 0), 1);
    return cell->presence.value * squall_smoothstep(0, 1, (float)(fmin(lived, 1 - lived) / GROWING_SHARE));
}

static bool is_dead(const squall_cell *cell, double now)
{
    return cell->presence.value == 0 || (cell->seconds > 0 && now >= cell->birth + cell->seconds);
}

/* One is born in each interval, and is nearest to the origin halfway through its life. */
static squall_cell shower_of(const squall_zone_showers *showers, uint64_t seed, int64_t number)
{
    squall_random random = squall_random_stream(seed, "showers", number);
    squall_vec3 downwind = squall_direction(showers->weather.weather->wind.heading, 0);
    squall_cell cell = {.id = -SQUALL_MAX_WEATHER_CELLS - llabs(number),
                        .weather = showers->weather.weather,
                        .velocity = squall_vec3_scale(downwind, showers->speed),
                        .seconds = SHOWER_INTERVALS * showers->interval};
    cell.birth = ((double)number + squall_random_unit(&random)) * showers->interval;
    cell.radius = squall_range_draw(showers->radius, &random);
    cell.intensity = squall_range_draw(showers->intensity, &random);
    float miss = cell.radius * squall_random_between(&random, -WIDEST_MISS, WIDEST_MISS);
    cell.position = (squall_point){-downwind.z * miss, 0, downwind.x * miss};
    cell.position = squall_cell_position(&cell, cell.birth - cell.seconds / 2);
    return cell;
}

static size_t list_zone_cells(const squall_zone *zone, double now, squall_cell *list, size_t room)
{
    size_t count = 0;
    for (size_t i = 0; i < zone->weather.cells.count && count < room; i++) {
        const squall_zone_cell *cell = &zone->weather.cells.items[i];
        list[count] = (squall_cell){.id = -(int64_t)i,
                                    .weather = cell->weather.weather,
                                    .position = cell->position,
                                    .seconds = cell->seconds,
                                    .velocity = cell->velocity,
                                    .radius = cell->radius,
                                    .intensity = cell->intensity,
                                    .presence = {1, 1, 0}};
        count += !is_dead(&list[count], now);
    }
    return count;
}

size_t squall_cells_list(const squall_cells *cells, const squall_zone *zone, uint64_t seed, double now,
                         squall_cell list[SQUALL_MAX_WEATHER_CELLS])
{
    const squall_zone_showers *showers = &zone->weather.showers;
    size_t count = 0, room = SQUALL_MAX_WEATHER_CELLS - cells->count;
    for (int ago = SHOWER_INTERVALS; ago >= 0 && showers->weather.weather && cells->showers.value > 0 &&
                                     count + zone->weather.cells.count < room;
         ago--) {
        list[count] = shower_of(showers, seed, (int64_t)floor(now / showers->interval) - ago);
        list[count].presence = cells->showers;
        count += squall_cell_growth(&list[count], now) > 0;
    }
    count += list_zone_cells(zone, now, list + count, room - count);
    for (size_t i = 0; i < cells->count; i++)
        list[count++] = cells->added[i];
    return count;
}

bool squall_cells_add(squall_cells *cells, const squall_zone *zone, squall_cell *cell)
{
    squall_cell own[SQUALL_MAX_WEATHER_CELLS];
    if (cells->count + list_zone_cells(zone, cell->birth, own, SQUALL_COUNT(own)) >= SQUALL_MAX_WEATHER_CELLS)
        return false;
    cell->id = ++cells->latest_id;
    cells->added[cells->count++] = *cell;
    return true;
}

const squall_cell *squall_cells_find(const squall_cells *cells, int64_t id)
{
    for (size_t i = 0; i < cells->count; i++)
        if (cells->added[i].id == id)
            return &cells->added[i];
    return NULL;
}

bool squall_cells_remove(squall_cells *cells, int64_t id, float seconds)
{
    const squall_cell *found = squall_cells_find(cells, id);
    if (!found)
        return false;
    size_t index = (size_t)(found - cells->added);
    if (seconds > 0)
        squall_fade_to(&cells->added[index].presence, 0, seconds);
    else
        memmove(&cells->added[index], found + 1, (--cells->count - index) * sizeof *found);
    return true;
}

void squall_cells_advance(squall_cells *cells, double now, float seconds)
{
    squall_fade_advance(&cells->showers, seconds);
    size_t kept = 0;
    for (squall_cell *cell = cells->added; cell < cells->added + cells->count; cell++) {
        squall_fade_advance(&cell->presence, seconds);
        if (!is_dead(cell, now))
            cells->added[kept++] = *cell;
    }
    cells->count = kept;
}

void squall_cells_archive(squall_cells *cells, squall_archive *archive)
{
    squall_archive_fade(archive, "showers", &cells->showers, 0, 1);
    squall_archive_count(archive, "latest_cell", &cells->latest_id);
    cells->count = squall_archive_begin_list(archive, "cells", cells->count, SQUALL_MAX_WEATHER_CELLS);
    for (squall_cell *cell = cells->added; squall_archive_next_record(archive); cell++) {
        squall_archive_count(archive, "id", &cell->id);
        squall_archive_weather(archive, "weather", &cell->weather, true);
        squall_archive_point(archive, "position", &cell->position);
        squall_archive_vec3(archive, "velocity", &cell->velocity);
        squall_archive_float(archive, "radius", &cell->radius, 0, SQUALL_WIDEST_CELL);
        cell->radius = squall_max(cell->radius, 1);
        squall_archive_float(archive, "intensity", &cell->intensity, 0, 10);
        squall_archive_double(archive, "birth", &cell->birth, -1e15, 1e15);
        squall_archive_double(archive, "seconds", &cell->seconds, 0, 1e15);
        squall_archive_fade(archive, "presence", &cell->presence, 0, 1);
    }
}
