#include "world/marks.h"

#include "base/random.h"
#include "world/clock.h"

static const float SOAKING_SECONDS = 25, DRYING_SECONDS = 240, SETTLING_SECONDS = 45, MELTING_SECONDS = 120;
static const float FARTHEST_FIRST_DRIFT = 50000; /* metres */

static float wetness_under(const squall_look *look)
{
    return fminf(look->rain * 4, 0.55F + 0.45F * look->rain);
}

static float snow_cover_under(const squall_look *look)
{
    return fminf(look->snow * 4, 0.7F + 0.3F * look->snow);
}

static float approach(float value, float target, float rise_seconds, float fall_seconds)
{
    return squall_clamp(target, value - SQUALL_TICK_SECONDS / fall_seconds,
                        value + SQUALL_TICK_SECONDS / rise_seconds);
}

void squall_marks_advance(squall_marks *marks, const squall_look *look, float dry_rate)
{
    bool thawing = look->temperature > 0 && look->snow == 0 && marks->snow_cover > 0;
    float wet = fmaxf(wetness_under(look), thawing ? 0.5F : 0);
    marks->wetness = approach(marks->wetness, wet, SOAKING_SECONDS, DRYING_SECONDS / fmaxf(dry_rate, 0.01F));
    marks->snow_cover = approach(marks->snow_cover, snow_cover_under(look), SETTLING_SECONDS,
                                 thawing ? MELTING_SECONDS / (1 + look->rain) : INFINITY);
    marks->cloud_drift[0] += (double)look->wind.x * SQUALL_CLOUD_WIND / SQUALL_TICKS_PER_SECOND;
    marks->cloud_drift[1] += (double)look->wind.z * SQUALL_CLOUD_WIND / SQUALL_TICKS_PER_SECOND;
}

void squall_marks_open(squall_marks *marks, const squall_look *look, uint64_t seed)
{
    marks->wetness = wetness_under(look);
    marks->snow_cover = snow_cover_under(look);
    squall_random random = squall_random_stream(seed, "clouds", 0);
    for (size_t i = 0; i < 2; i++)
        marks->cloud_drift[i] = squall_random_between(&random, 0, FARTHEST_FIRST_DRIFT);
}

void squall_marks_archive(squall_marks *marks, squall_archive *archive)
{
    squall_archive_float(archive, "wetness", &marks->wetness, 0, 1);
    squall_archive_float(archive, "snow_cover", &marks->snow_cover, 0, 1);
    squall_archive_double(archive, "drift_x", &marks->cloud_drift[0], -1e15, 1e15);
    squall_archive_double(archive, "drift_z", &marks->cloud_drift[1], -1e15, 1e15);
}
