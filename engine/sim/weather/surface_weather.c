#include "sim/weather/surface_weather.h"

#include "base/random.h"
#include "sim/time/clock.h"

static const float SOAKING_SECONDS = 25, DRYING_SECONDS = 240, SETTLING_SECONDS = 45, MELTING_SECONDS = 120;
static const float FARTHEST_FIRST_DRIFT = 50000; /* metres */

squall_ground_state squall_ground_state_under(squall_exposure exposure)
{
    return (squall_ground_state){fminf(exposure.rain * 4, 0.55F + 0.45F * exposure.rain),
                                 fminf(exposure.snow * 4, 0.7F + 0.3F * exposure.snow)};
}

static float approach(float value, float target, float most_rise, float most_fall)
{
    return squall_clamp(target, value - most_fall, value + most_rise);
}

void squall_ground_state_advance(squall_ground_state *ground, squall_exposure exposure, float seconds)
{
    squall_ground_state target = squall_ground_state_under(exposure);
    bool thawing = exposure.temperature > 0 && exposure.snow == 0 && ground->snow_cover > 0;
    ground->wetness =
        approach(ground->wetness, fmaxf(target.wetness, thawing ? 0.5F : 0), seconds / SOAKING_SECONDS,
                 seconds * fmaxf(exposure.dry_rate, 0.01F) / DRYING_SECONDS);
    ground->snow_cover = approach(ground->snow_cover, target.snow_cover, seconds / SETTLING_SECONDS,
                                  thawing ? seconds * (1 + exposure.rain) / MELTING_SECONDS : 0);
}

void squall_surface_weather_advance(squall_surface_weather *marks, squall_exposure exposure, squall_vec3 wind)
{
    squall_ground_state_advance(&marks->ground, exposure, SQUALL_TICK_SECONDS);
    squall_fade_advance(&marks->residue, SQUALL_TICK_SECONDS);
    marks->cloud_drift[0] += (double)wind.x * SQUALL_CLOUD_WIND / SQUALL_TICKS_PER_SECOND;
    marks->cloud_drift[1] += (double)wind.z * SQUALL_CLOUD_WIND / SQUALL_TICKS_PER_SECOND;
}

squall_ground_state squall_surface_weather_shown(const squall_surface_weather *marks)
{
    float left = marks->residue.value;
    return (squall_ground_state){
        squall_clamp(marks->ground.wetness + marks->ground_residue.wetness * left, 0, 1),
        squall_clamp(marks->ground.snow_cover + marks->ground_residue.snow_cover * left, 0, 1)};
}

void squall_surface_weather_jump(squall_surface_weather *marks, squall_ground_state ground, float seconds)
{
    squall_ground_state was = squall_surface_weather_shown(marks);
    marks->ground = ground;
    marks->ground_residue =
        (squall_ground_state){was.wetness - ground.wetness, was.snow_cover - ground.snow_cover};
    marks->residue.value = 1;
    squall_fade_to(&marks->residue, 0, seconds);
}

void squall_surface_weather_open(squall_surface_weather *marks, squall_exposure exposure, uint64_t seed)
{
    *marks = (squall_surface_weather){.ground = squall_ground_state_under(exposure)};
    squall_random random = squall_random_stream(seed, "clouds", 0);
    for (size_t i = 0; i < 2; i++)
        marks->cloud_drift[i] = squall_random_between(&random, 0, FARTHEST_FIRST_DRIFT);
}

void squall_surface_weather_archive(squall_surface_weather *marks, squall_archive *archive)
{
    squall_archive_float(archive, "wetness", &marks->ground.wetness, 0, 1);
    squall_archive_float(archive, "snow_cover", &marks->ground.snow_cover, 0, 1);
    if (squall_archive_has(archive, "ground_residue")) {
        squall_archive_fade(archive, "ground_residue", &marks->residue, 0, 1);
        squall_archive_float(archive, "wetness_residue", &marks->ground_residue.wetness, -1, 1);
        squall_archive_float(archive, "snow_residue", &marks->ground_residue.snow_cover, -1, 1);
    }
    squall_archive_double(archive, "drift_x", &marks->cloud_drift[0], -1e15, 1e15);
    squall_archive_double(archive, "drift_z", &marks->cloud_drift[1], -1e15, 1e15);
}
