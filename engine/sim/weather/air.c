#include "sim/weather/air.h"

#include "base/assert.h"

#include "base/ground_weather.h"

static const float USUAL_SNOW_BELOW = 3;
/* Metres. The snow line stays clear of ground level, where a weather falls as its file says. */
static const float LOWEST_SNOW_LINE = 150;
static const float EYE_LEVEL = 30; /* Metres, up to which the air is as at ground level. */
static const float CLOUD_WIND_HEIGHT = 3000;
/* The shares of its own cloud at which a weather's rain begins, and is all there. */
static const float FIRST_DROPS = 0.5F, FULL_RAIN = 0.9F;

squall_weather_traits squall_weather_traits_of(squall_shown_weather shown)
{
    const squall_weather *weather = shown.weather;
    return (squall_weather_traits){
        .shown = shown,
        .heights = squall_weather_heights_of(&shown),
        .fall =
            weather->precipitation ? squall_weather_fall(weather, weather->precipitation, shown.strength) : 0,
        .cloudiness = weather->hides_sky ? 1 : squall_ramp_value(&weather->clouds.cover, shown.strength),
        .temperature = weather->temperature,
        .wind = squall_vec3_scale(squall_direction(weather->wind.heading, 0),
                                  squall_ramp_value(&weather->wind.speed, shown.strength))};
}

static float cloudiness_of(const squall_weather_mix *mix)
{
    float sum = 0;
    for (const squall_weather_part *part = mix->parts; part < mix->parts + mix->count; part++)
        sum += part->weights[SQUALL_STAGE_DECK] * part->traits->cloudiness;
    return sum;
}

static float readiness_under(float cloudiness, const squall_weather_traits *traits)
{
    return traits->cloudiness > 0 ? squall_smoothstep(FIRST_DROPS, FULL_RAIN, cloudiness / traits->cloudiness)
                                  : 1;
}

void squall_weather_view_add_cell(squall_weather_view *view, const squall_cell *cell,
                                  const squall_weather_traits *traits)
{
    squall_point centre = squall_cell_position(cell, view->seconds);
    float growth = squall_cell_growth(cell, view->seconds), readiness = 1;
    if (growth <= 0)
        return;
    if (growth < 1) {
        squall_weather_mix around;
        squall_zone_mix_at(view, centre.x, centre.z, 0, &around);
        readiness = readiness_under(squall_mix(cloudiness_of(&around), traits->cloudiness, growth), traits);
    }
    view->cells[view->cell_count++] = (squall_live_cell){
        cell->id, *traits, {centre.x, centre.z, cell->radius, .strength = growth}, cell->velocity, readiness};
}

static void cover_parts(squall_weather_mix *mix, size_t count, const float shares[SQUALL_STAGES])
{
    for (squall_weather_part *part = mix->parts; part < mix->parts + count; part++)
        for (int stage = 0; stage < SQUALL_STAGES; stage++)
            part->weights[stage] *= 1 - shares[stage];
    mix->cirrus *= 1 - shares[SQUALL_STAGE_HIGH_CLOUD];
    mix->gust *= 1 - shares[SQUALL_STAGE_DECK];
}

void squall_zone_mix_at(const squall_weather_view *view, double x, double z, float ago,
                        squall_weather_mix *mix)
{
    const squall_fronts *fronts = view->fronts;
    mix->cirrus = mix->gust = 0;
    for (mix->count = 0; mix->count < view->blend_count; mix->count++) {
        float weight = view->weights[mix->count];
        mix->parts[mix->count] =
            (squall_weather_part){&view->weathers[mix->count], {weight, weight, weight}, 1};
    }
    float along = (float)(x * fronts->direction.x + z * fronts->direction.z);
    for (size_t i = 0; i < fronts->count; i++, mix->count++) {
        squall_passage passage = squall_front_passage(&fronts->items[i], along, ago);
        const float *shares = passage.shares;
        cover_parts(mix, mix->count, shares);
        mix->parts[mix->count] =
            (squall_weather_part){&view->weathers[mix->count], {shares[0], shares[1], shares[2]}, 1};
        mix->cirrus = squall_max(mix->cirrus, passage.cirrus);
        mix->gust = squall_max(mix->gust, passage.gust);
    }
    float cloudiness = cloudiness_of(mix);
    for (squall_weather_part *part = mix->parts; part < mix->parts + mix->count; part++)
        part->readiness = readiness_under(cloudiness, part->traits);
}

void squall_mix_add_cells(const squall_weather_view *view, double x, double z, squall_weather_mix *mix)
{
    const float NEGLIGIBLE = 1e-5F;
    size_t zone_count = mix->count;
    float left = 1;
    for (size_t i = view->cell_count; i-- > 0 && left > NEGLIGIBLE;) {
        const squall_live_cell *cell = &view->cells[i];
        if (fabs(x - cell->patch.x) >= cell->patch.radius || fabs(z - cell->patch.z) >= cell->patch.radius)
            continue;
        float weight = left * squall_cell_share(&cell->patch, x, z);
        left -= weight;
        if (weight > 0)
            mix->parts[mix->count++] =
                (squall_weather_part){&cell->traits, {weight, weight, weight}, cell->readiness};
    }
    cover_parts(mix, zone_count, (const float[]){1 - left, 1 - left, 1 - left});
}

float squall_snow_below(const squall_zone *zone)
{
    return zone->climate.climate ? zone->climate.climate->snow_below : USUAL_SNOW_BELOW;
}

float squall_snow_line(float temperature, float snow_below)
{
    return rintf(
        squall_clamp((temperature - snow_below) / SQUALL_LAPSE_RATE, LOWEST_SNOW_LINE, SQUALL_HIGHEST_CLOUD));
}

/* From the air at ground level. */
static void raise_air(squall_air *air, const squall_zone *zone, float height)
{
    float snow_line = squall_snow_line(air->temperature, squall_snow_below(zone));
    air->frozen = squall_smoothstep(-0.5F, 0.5F, (height - snow_line) / SQUALL_SLEET_DEPTH);
    air->snow += air->rain * air->frozen;
    air->rain *= 1 - air->frozen;
    air->temperature -= SQUALL_LAPSE_RATE * squall_min(height, SQUALL_HIGHEST_CLOUD) *
                        squall_smoothstep(EYE_LEVEL, SQUALL_SURFACE_LAYER, height);
    air->wind = squall_vec3_scale(
        air->wind,
        squall_mix(1, SQUALL_CLOUD_WIND, squall_smoothstep(SQUALL_SURFACE_LAYER, CLOUD_WIND_HEIGHT, height)));
}

squall_air squall_air_of(const squall_weather_view *view, const squall_weather_mix *mix, float height)
{
    SQUALL_ASSERT(mix->count > 0);
    /* Summed as differences, so that a climate's temperature stays exact while weathers change. */
    float first_temperature = mix->parts[0].traits->temperature, most = -1;
    squall_air air = {.wind = squall_vec3_scale(view->fronts->direction, mix->gust),
                      .temperature = first_temperature};
    for (const squall_weather_part *part = mix->parts; part < mix->parts + mix->count; part++) {
        const squall_weather_traits *traits = part->traits;
        const squall_weather *weather = traits->shown.weather;
        float weight = part->weights[SQUALL_STAGE_DECK];
        air.wind = squall_vec3_add(air.wind, squall_vec3_scale(traits->wind, weight));
        air.gusts += weight * weather->wind.gusts;
        air.temperature += weight * (traits->temperature - first_temperature);
        if (weather->precipitation)
            *(weather->precipitation == SQUALL_RAIN ? &air.rain : &air.snow) +=
                traits->fall * squall_part_falling(part, height);
        if (part->weights[SQUALL_STAGE_FALL] > most) {
            most = part->weights[SQUALL_STAGE_FALL];
            air.prevailing = &traits->shown;
        }
    }
    raise_air(&air, view->zone, height);
    air.rain = squall_min(air.rain, 1);
    air.snow = squall_min(air.snow, 1);
    air.wind =
        view->held_share < 1 ? squall_vec3_mix(air.wind, view->held_wind, view->held_share) : view->held_wind;
    air.gusts *= 1 - view->held_share;
    return air;
}

squall_air squall_air_at(const squall_weather_view *view, squall_point position)
{
    squall_weather_mix mix;
    squall_zone_mix_at(view, position.x, position.z, 0, &mix);
    squall_mix_add_cells(view, position.x, position.z, &mix);
    return squall_air_of(view, &mix, squall_height_of(view->zone, position.y));
}
