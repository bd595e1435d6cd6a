#include "sim/weather/surface_weather.h"

#include "sim/time/clock.h"

static const float SOAKING_SECONDS = 25, DRYING_SECONDS = 240, SETTLING_SECONDS = 45, MELTING_SECONDS = 120;
static const float THAW_WETNESS = 0.5F, LEAST_DRY_RATE = 0.01F;

static const double LONGEST_CHANGING_STEP = 0.1; /* Seconds, while the exposure fades or snow melts. */

static squall_surface_state state_under(float rain, float snow)
{
    return (squall_surface_state){fminf(rain * 4, 0.55F + 0.45F * rain), fminf(snow * 4, 0.7F + 0.3F * snow)};
}

squall_accumulation squall_accumulation_under(squall_exposure exposure)
{
    squall_accumulation accumulation = {.state = state_under(exposure.rain, exposure.snow)};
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
    accumulation->exposed = true;
}

static float approach(float value, float target, float most_rise, float most_fall)
{
    return squall_clamp(target, value - most_fall, value + most_rise);
}

static bool is_thawing(const squall_accumulation *accumulation)
{
    return accumulation->temperature.value > 0 && accumulation->snow.value == 0 &&
           accumulation->state.snow_cover > 0;
}

static void step(squall_accumulation *accumulation, float seconds)
{
    squall_fade_advance(&accumulation->rain, seconds);
    squall_fade_advance(&accumulation->snow, seconds);
    squall_fade_advance(&accumulation->temperature, seconds);
    squall_surface_state *state = &accumulation->state,
                         target = state_under(accumulation->rain.value, accumulation->snow.value);
    bool thawing = is_thawing(accumulation);
    state->wetness =
        approach(state->wetness, fmaxf(target.wetness, thawing ? THAW_WETNESS : 0), seconds / SOAKING_SECONDS,
                 seconds * fmaxf(accumulation->dry_rate, LEAST_DRY_RATE) / DRYING_SECONDS);
    state->snow_cover = approach(state->snow_cover, target.snow_cover, seconds / SETTLING_SECONDS,
                                 thawing ? seconds * (1 + accumulation->rain.value) / MELTING_SECONDS : 0);
}

/* Under steady weather each value runs straight to its target, so one step is as good as many. */
void squall_accumulation_advance(squall_accumulation *accumulation, double seconds)
{
    while (seconds > 0) {
        bool fading = accumulation->rain.seconds_left + accumulation->snow.seconds_left +
                          accumulation->temperature.seconds_left >
                      0;
        double length = fading || is_thawing(accumulation) ? fmin(seconds, LONGEST_CHANGING_STEP) : seconds;
        step(accumulation, (float)length);
        seconds -= length;
    }
}

void squall_surface_weather_advance(squall_surface_weather *surface)
{
    step(&surface->accumulation, SQUALL_TICK_SECONDS);
    squall_fade_advance(&surface->residue, SQUALL_TICK_SECONDS);
}

squall_surface_state squall_surface_weather_shown(const squall_surface_weather *surface)
{
    float left = surface->residue.value;
    return (squall_surface_state){
        squall_clamp(surface->accumulation.state.wetness + surface->state_residue.wetness * left, 0, 1),
        squall_clamp(surface->accumulation.state.snow_cover + surface->state_residue.snow_cover * left, 0,
                     1)};
}

void squall_surface_weather_jump(squall_surface_weather *surface, const squall_accumulation *accumulation,
                                 float seconds)
{
    squall_surface_state was = squall_surface_weather_shown(surface);
    surface->accumulation = *accumulation;
    surface->state_residue = (squall_surface_state){was.wetness - accumulation->state.wetness,
                                                    was.snow_cover - accumulation->state.snow_cover};
    surface->residue.value = 1;
    squall_fade_to(&surface->residue, 0, seconds);
}

void squall_surface_weather_open(squall_surface_weather *surface, squall_exposure exposure)
{
    *surface = (squall_surface_weather){.accumulation = squall_accumulation_under(exposure)};
}

void squall_surface_weather_archive(squall_surface_weather *surface, squall_archive *archive)
{
    squall_archive_float(archive, "wetness", &surface->accumulation.state.wetness, 0, 1);
    squall_archive_float(archive, "snow_cover", &surface->accumulation.state.snow_cover, 0, 1);
    squall_archive_fade(archive, "ground_residue", &surface->residue, 0, 1);
    squall_archive_float(archive, "wetness_residue", &surface->state_residue.wetness, -1, 1);
    squall_archive_float(archive, "snow_residue", &surface->state_residue.snow_cover, -1, 1);
    squall_archive_bool(archive, "ground_exposed", &surface->accumulation.exposed);
    squall_archive_fade(archive, "ground_rain", &surface->accumulation.rain, 0, 1);
    squall_archive_fade(archive, "ground_snow", &surface->accumulation.snow, 0, 1);
    squall_archive_fade(archive, "ground_temperature", &surface->accumulation.temperature, -1e30F, 1e30F);
}
