#include "sim/weather/surface_weather.h"

#include "base/random.h"
#include "sim/time/clock.h"

static const float SOAKING_SECONDS = 25, DRYING_SECONDS = 240, SETTLING_SECONDS = 45, MELTING_SECONDS = 120;
static const float FARTHEST_FIRST_DRIFT = 50000; /* metres */

static const double LONGEST_CHANGING_STEP = 0.1; /* Seconds, while the exposure fades or snow melts. */

static squall_ground_state state_under(float rain, float snow)
{
    return (squall_ground_state){fminf(rain * 4, 0.55F + 0.45F * rain), fminf(snow * 4, 0.7F + 0.3F * snow)};
}

squall_soil squall_soil_under(squall_exposure exposure)
{
    squall_soil soil = {.state = state_under(exposure.rain, exposure.snow)};
    squall_soil_expose(&soil, exposure, 0, true);
    return soil;
}

void squall_soil_expose(squall_soil *soil, squall_exposure exposure, float seconds, bool restart)
{
    squall_fade *fades[] = {&soil->rain, &soil->snow, &soil->temperature};
    const float targets[] = {exposure.rain, exposure.snow, exposure.temperature};
    for (size_t i = 0; i < SQUALL_COUNT(fades); i++)
        (restart ? squall_fade_to : squall_fade_follow)(fades[i], targets[i], soil->exposed ? seconds : 0);
    soil->dry_rate = exposure.dry_rate;
    soil->exposed = true;
}

static float approach(float value, float target, float most_rise, float most_fall)
{
    return squall_clamp(target, value - most_fall, value + most_rise);
}

static bool is_thawing(const squall_soil *soil)
{
    return soil->temperature.value > 0 && soil->snow.value == 0 && soil->state.snow_cover > 0;
}

static void step(squall_soil *soil, float seconds)
{
    squall_fade_advance(&soil->rain, seconds);
    squall_fade_advance(&soil->snow, seconds);
    squall_fade_advance(&soil->temperature, seconds);
    squall_ground_state *state = &soil->state, target = state_under(soil->rain.value, soil->snow.value);
    bool thawing = is_thawing(soil);
    state->wetness =
        approach(state->wetness, fmaxf(target.wetness, thawing ? 0.5F : 0), seconds / SOAKING_SECONDS,
                 seconds * fmaxf(soil->dry_rate, 0.01F) / DRYING_SECONDS);
    state->snow_cover = approach(state->snow_cover, target.snow_cover, seconds / SETTLING_SECONDS,
                                 thawing ? seconds * (1 + soil->rain.value) / MELTING_SECONDS : 0);
}

/* Under steady weather each value runs straight to its target, so one step is as good as many. */
void squall_soil_advance(squall_soil *soil, double seconds)
{
    while (seconds > 0) {
        bool fading = soil->rain.seconds_left + soil->snow.seconds_left + soil->temperature.seconds_left > 0;
        double length = fading || is_thawing(soil) ? fmin(seconds, LONGEST_CHANGING_STEP) : seconds;
        step(soil, (float)length);
        seconds -= length;
    }
}

void squall_surface_weather_advance(squall_surface_weather *marks, squall_vec3 wind)
{
    step(&marks->soil, SQUALL_TICK_SECONDS);
    squall_fade_advance(&marks->residue, SQUALL_TICK_SECONDS);
    marks->cloud_drift[0] += (double)wind.x * SQUALL_CLOUD_WIND / SQUALL_TICKS_PER_SECOND;
    marks->cloud_drift[1] += (double)wind.z * SQUALL_CLOUD_WIND / SQUALL_TICKS_PER_SECOND;
}

squall_ground_state squall_surface_weather_shown(const squall_surface_weather *marks)
{
    float left = marks->residue.value;
    return (squall_ground_state){
        squall_clamp(marks->soil.state.wetness + marks->ground_residue.wetness * left, 0, 1),
        squall_clamp(marks->soil.state.snow_cover + marks->ground_residue.snow_cover * left, 0, 1)};
}

void squall_surface_weather_jump(squall_surface_weather *marks, const squall_soil *soil, float seconds)
{
    squall_ground_state was = squall_surface_weather_shown(marks);
    marks->soil = *soil;
    marks->ground_residue =
        (squall_ground_state){was.wetness - soil->state.wetness, was.snow_cover - soil->state.snow_cover};
    marks->residue.value = 1;
    squall_fade_to(&marks->residue, 0, seconds);
}

void squall_surface_weather_open(squall_surface_weather *marks, squall_exposure exposure, uint64_t seed)
{
    *marks = (squall_surface_weather){.soil = squall_soil_under(exposure)};
    squall_random random = squall_random_stream(seed, "clouds", 0);
    for (size_t i = 0; i < 2; i++)
        marks->cloud_drift[i] = squall_random_between(&random, 0, FARTHEST_FIRST_DRIFT);
}

void squall_surface_weather_archive(squall_surface_weather *marks, squall_archive *archive)
{
    squall_archive_float(archive, "wetness", &marks->soil.state.wetness, 0, 1);
    squall_archive_float(archive, "snow_cover", &marks->soil.state.snow_cover, 0, 1);
    squall_archive_fade(archive, "ground_residue", &marks->residue, 0, 1);
    squall_archive_float(archive, "wetness_residue", &marks->ground_residue.wetness, -1, 1);
    squall_archive_float(archive, "snow_residue", &marks->ground_residue.snow_cover, -1, 1);
    squall_archive_bool(archive, "ground_exposed", &marks->soil.exposed);
    squall_archive_fade(archive, "ground_rain", &marks->soil.rain, 0, 1);
    squall_archive_fade(archive, "ground_snow", &marks->soil.snow, 0, 1);
    squall_archive_fade(archive, "ground_temperature", &marks->soil.temperature, -1e30F, 1e30F);
    squall_archive_double(archive, "drift_x", &marks->cloud_drift[0], -1e15, 1e15);
    squall_archive_double(archive, "drift_z", &marks->cloud_drift[1], -1e15, 1e15);
}
