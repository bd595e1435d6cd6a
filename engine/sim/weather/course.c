/* The course of the weather: how a choice sets fades and fronts going, and how time runs them on. These work
 * on a saved state, so that a skip can run a copy through the hours just as ticks run the world. */
#include "sim/world.h"

static const float CALM = 0.1F;                  /* Metres a second, under which a wind has no direction. */
static const float FARTHEST_FIRST_DRIFT = 50000; /* Metres. */

double squall_weather_seconds(const squall_saved_state *now)
{
    return squall_seconds_in(now->tick) + now->field.skipped_seconds;
}

/* A climate gives every place its temperature, which only snow brings down. */
static squall_weather_traits traits_of(const squall_saved_state *now, squall_shown_weather shown)
{
    squall_weather_traits traits = squall_weather_traits_of(shown);
    if (!now->choice.has_temperature)
        return traits;
    float zone_wide = squall_weather_choice_temperature(&now->choice);
    bool chills = shown.in_cell && shown.weather->precipitation == SQUALL_SNOW;
    traits.temperature = chills ? fminf(zone_wide, traits.temperature) : zone_wide;
    return traits;
}

void squall_weather_view_of(squall_weather_view *view, const squall_zone *zone, const squall_saved_state *now)
{
    const squall_blend *blend = &now->blend;
    const squall_fronts *fronts = &now->field.fronts;
    const squall_fade *wind = now->overrides.wind;
    view->zone = zone;
    view->fronts = fronts;
    view->seconds = squall_weather_seconds(now);
    view->held_wind = (squall_vec3){wind[0].value, wind[1].value, wind[2].value};
    view->held_share = now->overrides.wind_share.value;
    view->blend_count = view->cell_count = 0;
    for (const squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++) {
        if (item->weight.value <= 0)
            continue;
        view->weights[view->blend_count] = item->weight.value;
        view->weathers[view->blend_count++] =
            traits_of(now, (squall_shown_weather){item->weather, blend->strength.value, false});
    }
    if (!view->blend_count) { /* Only a save that has been edited leaves no weight. */
        view->weights[view->blend_count++] = 1;
        view->weathers[0] = traits_of(now, (squall_shown_weather){now->choice.weather, 0, false});
    }
    for (size_t i = 0; i < fronts->count; i++)
        view->weathers[view->blend_count + i] = traits_of(
            now, (squall_shown_weather){fronts->items[i].weather, fronts->items[i].strength.value, false});
    squall_cell cells[SQUALL_MAX_WEATHER_CELLS];
    size_t count = squall_cells_list(&now->field.cells, zone, now->seed, view->seconds, cells);
    for (size_t i = 0; i < count; i++) {
        squall_weather_traits traits = traits_of(
            now, (squall_shown_weather){cells[i].weather, cells[i].intensity / SQUALL_FULL_INTENSITY, true});
        squall_weather_view_add_cell(view, &cells[i], &traits);
    }
}

squall_vec3 squall_cloud_wind(const squall_weather_view *view)
{
    squall_weather_mix mix;
    squall_zone_mix_at(view, 0, 0, 0, &mix);
    return squall_vec3_scale(squall_air_of(view, &mix, 0).wind, SQUALL_CLOUD_WIND);
}

/* ---- Changes ---- */

/* What will be left once every fade and front is over. */
static squall_shown_weather destination_of(squall_saved_state *now)
{
    const squall_front *front = squall_fronts_latest(&now->field.fronts);
    const squall_blend_entry *entry = squall_blend_destination(&now->blend);
    return front ? (squall_shown_weather){front->weather, front->strength.target, false}
                 : (squall_shown_weather){entry ? entry->weather : NULL, now->blend.strength.target, false};
}

/* Rain always comes last, so a front that brings any is never one that clears. */
static float vigour_between(squall_shown_weather from, squall_shown_weather to)
{
    squall_weather_traits before = squall_weather_traits_of(from), after = squall_weather_traits_of(to);
    float worsening = after.cloudiness + after.fall - before.cloudiness - before.fall;
    return squall_clamp(worsening, after.fall > 0 ? 0 : -1, before.fall > 0 && after.fall == 0 ? -0.01F : 1);
}

static void start_change(squall_saved_state *now, squall_vec3 wind, squall_shown_weather to,
                         squall_weather_change change)
{
    squall_fronts *fronts = &now->field.fronts;
    if (change.seconds < SQUALL_TICK_SECONDS)
        fronts->count = 0;
    if (change.seconds < SQUALL_TICK_SECONDS || (!change.sweeps && !fronts->count)) {
        squall_blend_change(&now->blend, to.weather, change.seconds);
        return;
    }
    if (!fronts->count) {
        wind.y = 0;
        fronts->direction = squall_vec3_length(wind) > CALM * SQUALL_CLOUD_WIND
                                ? squall_vec3_normalize(wind)
                                : squall_direction(to.weather->wind.heading, 0);
        fronts->direction.y = 0;
    }
    squall_shown_weather from = destination_of(now);
    squall_fronts_add(fronts, &now->blend,
                      &(squall_front){.weather = to.weather,
                                      .strength = {to.strength, to.strength, 0},
                                      .seconds = change.seconds,
                                      .sweeps = change.sweeps,
                                      .vigour = from.weather ? vigour_between(from, to) : 0,
                                      .presence = {1, 1, 0}});
}

static bool calls_for_showers(const squall_zone *zone, const squall_weather_choice *choice)
{
    const squall_zone_showers *showers = &zone->weather.showers;
    if (!showers->weather.weather || choice->source >= SQUALL_FROM_SPELL)
        return false;
    bool too_cold = showers->weather.weather->precipitation == SQUALL_RAIN && choice->has_temperature &&
                    choice->temperature < squall_snow_below(zone);
    return !too_cold && (!showers->during.weather || showers->during.weather == choice->weather);
}

void squall_weather_follow_choice(squall_saved_state *now, const squall_zone *zone, squall_vec3 wind,
                                  squall_weather_change change)
{
    const squall_weather_choice *choice = &now->choice;
    squall_shown_weather to = {choice->weather, choice->intensity / SQUALL_FULL_INTENSITY, false};
    if (change.restart || choice->weather != destination_of(now).weather) {
        if (!change.restart && change.seconds > 0 && zone->weather.fronts &&
            choice->source < SQUALL_FROM_EVENT)
            change = (squall_weather_change){zone->weather.front_seconds, .sweeps = true};
        squall_blend_entry *chosen = squall_blend_entry_of(&now->blend, choice->weather);
        if (chosen->loudness.value == 0)
            chosen->track =
                (int)(squall_random_stream(now->seed, "tracks", choice->occasion).state % INT32_MAX);
        start_change(now, wind, to, change);
    }
    squall_front *front = squall_fronts_latest(&now->field.fronts);
    (change.restart ? squall_fade_to : squall_fade_follow)(front ? &front->strength : &now->blend.strength,
                                                           to.strength, change.seconds);
    squall_fade_follow(&now->field.cells.showers, calls_for_showers(zone, choice), change.seconds);
}

/* ---- Time ---- */

void squall_weather_advance(squall_saved_state *now, float seconds)
{
    squall_fade_advance(&now->overrides.wind_share, seconds);
    for (size_t i = 0; i < 3; i++)
        squall_fade_advance(&now->overrides.wind[i], seconds);
    squall_blend_advance(&now->blend, seconds);
    squall_fronts_advance(&now->field.fronts, &now->blend, seconds);
    squall_cells_advance(&now->field.cells, squall_weather_seconds(now), seconds);
}

void squall_field_state_drift(squall_field_state *field, squall_vec3 wind, double seconds)
{
    field->drift[0] += wind.x * seconds;
    field->drift[1] += wind.z * seconds;
}

void squall_field_state_open(squall_field_state *field, uint64_t seed)
{
    squall_random random = squall_random_stream(seed, "clouds", 0);
    for (size_t i = 0; i < 2; i++)
        field->drift[i] = squall_random_between(&random, 0, FARTHEST_FIRST_DRIFT);
}

void squall_field_state_archive(squall_field_state *field, squall_archive *archive)
{
    squall_archive_double(archive, "drift_x", &field->drift[0], -1e15, 1e15);
    squall_archive_double(archive, "drift_z", &field->drift[1], -1e15, 1e15);
    squall_archive_double(archive, "skipped_seconds", &field->skipped_seconds, -SQUALL_MOST_SKIPPED_SECONDS,
                          SQUALL_MOST_SKIPPED_SECONDS);
    squall_archive_double(archive, "skipped_x", &field->skipped_drift[0], -1e15, 1e15);
    squall_archive_double(archive, "skipped_z", &field->skipped_drift[1], -1e15, 1e15);
    squall_archive_double(archive, "wind_run", &field->wind_run, 0, 1e15);
    squall_fronts_archive(&field->fronts, archive);
    squall_cells_archive(&field->cells, archive);
}
