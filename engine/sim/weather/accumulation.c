#include "sim/weather/accumulation.h"

#include "sim/weather/air.h"

static const float LEAST_DRY_RATE = 0.01F;
static const double LONGEST_CHANGING_STEP = 0.1; /* Seconds, while the exposure fades or snow melts. */

float squall_dry_rate(const squall_exposure *exposure)
{
    return squall_clamp(exposure->dry_rate, LEAST_DRY_RATE, SQUALL_MOST_DRY_RATE);
}

float squall_melt_rate(const squall_exposure *exposure)
{
    return exposure->temperature > 0 && exposure->snow == 0 ? 1 + (exposure->rain > 0 ? exposure->rain : 0)
                                                            : 0;
}

static float snow_cover_under(float snow)
{
    return squall_min(snow * 4, 0.7F + 0.3F * squall_min(snow, 1));
}

squall_ground squall_ground_under(const squall_exposure *exposure)
{
    return (squall_ground){squall_min(exposure->rain * 4, 0.55F + 0.45F * exposure->rain),
                           snow_cover_under(exposure->snow),
                           snow_cover_under(exposure->rain + exposure->snow),
                           squall_snow_line(exposure->temperature, exposure->snow_below)};
}

/* Falling snow lies down to where it turns to rain. Afterwards it melts back up to where the air freezes. */
static void step_high_snow(squall_ground *ground, const squall_ground *target, float temperature,
                           float seconds)
{
    float travel = seconds * SQUALL_SNOW_LINE_SPEED;
    if (ground->high_snow == 0)
        ground->snow_line = target->snow_line;
    else if (target->high_snow > 0)
        ground->snow_line = squall_approach(ground->snow_line, target->snow_line, travel, travel);
    else
        ground->snow_line = squall_approach(ground->snow_line, squall_snow_line(temperature, 0), travel, 0);
    ground->high_snow =
        squall_approach(ground->high_snow, target->high_snow, seconds / SQUALL_SETTLING_SECONDS,
                        seconds / SQUALL_HIGH_SNOW_SECONDS);
    if (ground->high_snow == 0)
        ground->snow_line = target->snow_line;
}

/* Under steady weather each value runs straight to its target, so one step is as good as many. */
void squall_ground_advance(squall_ground *ground, const squall_exposure *exposure, double seconds)
{
    squall_ground target = squall_ground_under(exposure);
    float melt_rate = squall_melt_rate(exposure);
    step_high_snow(ground, &target, exposure->temperature, (float)seconds);
    while (seconds > 0) {
        bool thawing = melt_rate > 0 && ground->snow_cover > 0;
        double length = thawing && seconds > LONGEST_CHANGING_STEP ? LONGEST_CHANGING_STEP : seconds;
        float step = (float)length;
        ground->wetness = squall_approach(
            ground->wetness, squall_max(target.wetness, thawing ? SQUALL_THAW_WETNESS : 0),
            step / SQUALL_SOAKING_SECONDS, step * squall_dry_rate(exposure) / SQUALL_DRYING_SECONDS);
        ground->snow_cover =
            squall_approach(ground->snow_cover, target.snow_cover, step / SQUALL_SETTLING_SECONDS,
                            step * melt_rate / SQUALL_MELTING_SECONDS);
        seconds -= length;
    }
}

void squall_ground_archive(squall_ground *ground, squall_archive *archive)
{
    squall_archive_float(archive, "wetness", &ground->wetness, 0, 1);
    squall_archive_float(archive, "snow_cover", &ground->snow_cover, 0, 1);
    squall_archive_float(archive, "high_snow", &ground->high_snow, 0, 1);
    squall_archive_float(archive, "snow_line", &ground->snow_line, 0, SQUALL_HIGHEST_CLOUD);
}

squall_accumulation squall_accumulation_under(squall_exposure exposure)
{
    squall_accumulation accumulation = {.ground = squall_ground_under(&exposure)};
    squall_accumulation_expose(&accumulation, exposure, 0, true);
    return accumulation;
}

void squall_accumulation_expose(squall_accumulation *accumulation, squall_exposure exposure, float seconds,
                                bool restart)
{
    squall_fade *fades[] = {&accumulation->rain, &accumulation->snow, &accumulation->temperature};
    const float targets[] = {exposure.rain, exposure.snow, exposure.temperature};
    for (size_t i = 0; i < SQUALL_COUNT(fades); i++)
        (restart ? squall_fade_to : squall_fade_follow)(fades[i], targets[i],
                                                        accumulation->exposed ? seconds : 0);
    accumulation->dry_rate = exposure.dry_rate;
    accumulation->snow_below = exposure.snow_below;
    accumulation->exposed = true;
}

squall_exposure squall_accumulation_exposure(const squall_accumulation *accumulation)
{
    return (squall_exposure){accumulation->rain.value, accumulation->snow.value,
                             accumulation->temperature.value, accumulation->dry_rate,
                             accumulation->snow_below};
}

void squall_accumulation_advance(squall_accumulation *accumulation, double seconds)
{
    squall_fade *fades[] = {&accumulation->rain, &accumulation->snow, &accumulation->temperature};
    while (seconds > 0) {
        bool fading = fades[0]->seconds_left + fades[1]->seconds_left + fades[2]->seconds_left > 0;
        double length = fading && seconds > LONGEST_CHANGING_STEP ? LONGEST_CHANGING_STEP : seconds;
        for (size_t i = 0; i < SQUALL_COUNT(fades); i++)
            squall_fade_advance(fades[i], (float)length);
        squall_exposure exposure = squall_accumulation_exposure(accumulation);
        squall_ground_advance(&accumulation->ground, &exposure, length);
        seconds -= length;
    }
}
