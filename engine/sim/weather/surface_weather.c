#include "sim/weather/surface_weather.h"

#include <string.h>

enum { MIDDLE = SQUALL_GROUND_STRIPS / 2 };

static const float STRIP_METRES = SQUALL_FRONT_REACH / MIDDLE;
static const float ALIKE = 0.004F, ALIKE_METRES = 10; /* Strips that differ by less become one again. */
static const float TOP_RISE = 100, TOP_FALL = 5;      /* Metres a second. */

void squall_surface_weather_advance(squall_surface_weather *surface, double seconds)
{
    squall_accumulation_advance(&surface->accumulation, seconds);
    squall_fade_advance(&surface->residue, (float)seconds);
}

/* ---- Strips ---- */

static squall_ground_weather strips_of(const squall_surface_weather *surface)
{
    return (squall_ground_weather){.strips =
                                       surface->strip_count ? surface->strips : &surface->accumulation.ground,
                                   .strip_count = surface->strip_count ? surface->strip_count : 1,
                                   .direction = {surface->direction[0], surface->direction[1]},
                                   .spacing = STRIP_METRES};
}

/* A front from a new quarter finds the ground as it is along its own way through the origin. */
static void lay_strips(squall_surface_weather *surface, squall_vec3 direction)
{
    squall_ground_weather before = strips_of(surface);
    float alignment = direction.x * before.direction[0] + direction.z * before.direction[1];
    squall_ground strips[SQUALL_GROUND_STRIPS];
    for (int i = 0; i < SQUALL_GROUND_STRIPS; i++)
        strips[i] = squall_ground_of_strips(&before, (float)(i - MIDDLE) * STRIP_METRES * alignment);
    memcpy(surface->strips, strips, sizeof strips);
    surface->strip_count = SQUALL_GROUND_STRIPS;
    surface->direction[0] = direction.x;
    surface->direction[1] = direction.z;
}

static bool are_alike(const squall_ground *a, const squall_ground *b)
{
    return fabsf(a->wetness - b->wetness) < ALIKE && fabsf(a->snow_cover - b->snow_cover) < ALIKE &&
           fabsf(a->high_snow - b->high_snow) < ALIKE && fabsf(a->snow_line - b->snow_line) < ALIKE_METRES;
}

static void advance_strips(squall_surface_weather *surface, const squall_weather_view *view, double seconds)
{
    squall_exposure exposure = squall_accumulation_exposure(&surface->accumulation);
    for (int i = 0; i < SQUALL_GROUND_STRIPS; i++) {
        if (!i || view->fronts->count) {
            float along = (float)(i - MIDDLE) * STRIP_METRES;
            squall_weather_mix mix;
            squall_zone_mix_at(view, along * surface->direction[0], along * surface->direction[1], 0, &mix);
            squall_air air = squall_air_of(view, &mix, 0);
            exposure.rain = air.rain;
            exposure.snow = air.snow;
            exposure.temperature = air.temperature;
        }
        squall_ground_advance(&surface->strips[i], &exposure, seconds);
    }
    surface->accumulation.ground = surface->strips[MIDDLE];
    bool alike = !view->fronts->count;
    for (int i = 0; alike && i < SQUALL_GROUND_STRIPS; i++)
        alike = are_alike(&surface->strips[i], &surface->strips[MIDDLE]);
    surface->strip_count = alike ? 0 : SQUALL_GROUND_STRIPS;
}

/* ---- All of it ---- */

static float top_of(const squall_weather_traits *traits)
{
    return traits->fall > 0 ? squall_clamp(traits->heights.precipitation_top, 0, SQUALL_HIGHEST_CLOUD) : 0;
}

static void follow_top(squall_surface_weather *surface, const squall_weather_view *view, float seconds)
{
    float top = 0;
    for (size_t i = 0; i < view->blend_count + view->fronts->count; i++)
        top = squall_max(top, top_of(&view->weathers[i]));
    for (size_t i = 0; i < view->cell_count; i++)
        top = squall_max(top, top_of(&view->cells[i].traits));
    if (top > 0)
        surface->top = surface->top > 0
                           ? squall_approach(surface->top, top, seconds * TOP_RISE, seconds * TOP_FALL)
                           : top;
}

void squall_surface_weather_follow(squall_surface_weather *surface, const squall_weather_view *view,
                                   const squall_cells *cells, uint64_t seed, double seconds)
{
    squall_vec3 way = view->fronts->direction;
    if (view->fronts->count &&
        (!surface->strip_count || way.x != surface->direction[0] || way.z != surface->direction[1]))
        lay_strips(surface, way);
    if (surface->strip_count)
        advance_strips(surface, view, seconds);
    follow_top(surface, view, (float)seconds);

    squall_cell list[SQUALL_MAX_WEATHER_CELLS];
    size_t count = squall_cells_list(cells, view->zone, seed, view->seconds, list);
    /* Where the weather is going, so that a change is one spell of drying and not hundreds. */
    const squall_accumulation *around = &surface->accumulation;
    squall_exposure exposure = {around->rain.target, around->snow.target, around->temperature.target,
                                around->dry_rate, around->snow_below};
    squall_ground_tracks_follow(&surface->tracks, view, list, count, &exposure);
}

static squall_ground with_residue(const squall_surface_weather *surface, const squall_ground *ground)
{
    const squall_ground *more = &surface->state_residue;
    float left = surface->residue.value;
    return (squall_ground){squall_clamp(ground->wetness + more->wetness * left, 0, 1),
                           squall_clamp(ground->snow_cover + more->snow_cover * left, 0, 1),
                           squall_clamp(ground->high_snow + more->high_snow * left, 0, 1),
                           squall_clamp(ground->snow_line + more->snow_line * left,
                                        squall_min(ground->snow_line, SQUALL_SLEET_DEPTH),
                                        SQUALL_HIGHEST_CLOUD)};
}

static const squall_ground *at_origin(const squall_surface_weather *surface)
{
    return surface->strip_count ? &surface->strips[MIDDLE] : &surface->accumulation.ground;
}

void squall_surface_weather_jump(squall_surface_weather *surface, const squall_surface_weather *other,
                                 float seconds)
{
    squall_ground was = with_residue(surface, at_origin(surface));
    *surface = *other;
    const squall_ground *is = at_origin(surface);
    surface->state_residue = (squall_ground){was.wetness - is->wetness, was.snow_cover - is->snow_cover,
                                             was.high_snow - is->high_snow, was.snow_line - is->snow_line};
    surface->residue.value = 1;
    squall_fade_to(&surface->residue, 0, seconds);
}

const squall_ground_weather *squall_surface_weather_show(const squall_surface_weather *surface, double now,
                                                         squall_ground_store *store)
{
    squall_ground_weather *weather = &store->weather;
    *weather = strips_of(surface);
    for (size_t i = 0; i < weather->strip_count; i++)
        store->strips[i] = with_residue(surface, &weather->strips[i]);
    weather->strips = store->strips;
    weather->seconds = now;
    weather->top = surface->top;
    squall_ground_tracks_show(&surface->tracks, weather);
    return weather;
}

void squall_surface_weather_archive(squall_surface_weather *surface, squall_archive *archive)
{
    squall_ground_archive(&surface->accumulation.ground, archive);
    squall_archive_fade(archive, "ground_residue", &surface->residue, 0, 1);
    squall_archive_float(archive, "wetness_residue", &surface->state_residue.wetness, -1, 1);
    squall_archive_float(archive, "snow_residue", &surface->state_residue.snow_cover, -1, 1);
    squall_archive_float(archive, "high_snow_residue", &surface->state_residue.high_snow, -1, 1);
    squall_archive_float(archive, "snow_line_residue", &surface->state_residue.snow_line,
                         -SQUALL_HIGHEST_CLOUD, SQUALL_HIGHEST_CLOUD);
    squall_archive_bool(archive, "ground_exposed", &surface->accumulation.exposed);
    squall_archive_fade(archive, "ground_rain", &surface->accumulation.rain, 0, 1);
    squall_archive_fade(archive, "ground_snow", &surface->accumulation.snow, 0, 1);
    squall_archive_fade(archive, "ground_temperature", &surface->accumulation.temperature, -1e30F, 1e30F);
    squall_archive_float(archive, "wet_top", &surface->top, 0, SQUALL_HIGHEST_CLOUD);
    squall_archive_float(archive, "strips_x", &surface->direction[0], -1, 1);
    squall_archive_float(archive, "strips_z", &surface->direction[1], -1, 1);
    size_t count = squall_archive_begin_list(archive, "strips", surface->strip_count, SQUALL_GROUND_STRIPS);
    for (size_t i = 0; squall_archive_next_record(archive); i++)
        squall_ground_archive(&surface->strips[i], archive);
    surface->strip_count = count == SQUALL_GROUND_STRIPS ? count : 0;
    squall_ground_tracks_archive(&surface->tracks, archive);
}
