#include "sim/time/daytime.h"

static const squall_color dusk_tint = {1, 0.36F, 0.09F};
static const float FULL_LIGHT_ELEVATION = 4;
static const float NEW_MOON_LIGHT = 0.3F;
/* Eyes adapt to an eclipse, so the day follows this power of the sunlight that is left, down to a twilight.
 */
static const float ECLIPSE_ADAPTATION = 0.35F, TOTALITY_DAYLIGHT = 0.2F;
static const float SHORTEST_JUMP_SECONDS = 0.3F, LONGEST_JUMP_SECONDS = 3;

squall_shown_hour squall_daytime_hour(const squall_daytime *daytime, squall_daylight light)
{
    float left = daytime->residue.value;
    float mist = light.morning ? squall_smoothstep(0, 0.6F, light.dusk) : 0;
    float daylight =
        light.daylight * squall_mix(TOTALITY_DAYLIGHT, 1, powf(1 - light.eclipsed, ECLIPSE_ADAPTATION));
    return (squall_shown_hour){squall_clamp(daylight + daytime->daylight_residue * left, 0, 1),
                               squall_clamp(light.dusk + daytime->dusk_residue * left, 0, 1),
                               squall_clamp(mist + daytime->mist_residue * left, 0, 1)};
}

float squall_daytime_day_share(const squall_daytime *daytime, int64_t ms)
{
    double share = (double)(ms % SQUALL_DAY_MS) / (double)SQUALL_DAY_MS;
    return (float)squall_wrap(share + daytime->day_share_residue * daytime->residue.value, 1);
}

static squall_color light_of(const squall_zone_sun *sun, squall_sun_place place, squall_daylight light)
{
    float strength =
        sun->intensity * (place.up ? squall_smoothstep(0, FULL_LIGHT_ELEVATION, place.bearing.elevation) : 0);
    if (sun->moon) {
        float lit = (0.5F - 0.5F * cosf(2 * SQUALL_PI * place.phase)) * (1 - place.eclipse.share);
        return squall_color_scale(sun->color, strength * squall_mix(NEW_MOON_LIGHT, 1, lit) *
                                                  (1 - 0.8F * light.daylight));
    }
    squall_color tint = squall_color_mix((squall_color){1, 1, 1}, dusk_tint, light.dusk * (2 - light.dusk));
    return squall_color_scale(squall_color_multiply(sun->color, tint), strength * (1 - place.eclipse.share));
}

squall_sunshine squall_daytime_sunshine(const squall_daytime *daytime, const squall_zone *zone, size_t index,
                                        squall_sun_place place, squall_daylight light)
{
    float left = daytime->residue.value;
    const squall_sunshine *residue = &daytime->sun_residues[index];
    return (squall_sunshine){{place.bearing.azimuth + residue->bearing.azimuth * left,
                              place.bearing.elevation + residue->bearing.elevation * left},
                             squall_color_add(light_of(&zone->suns.items[index], place, light),
                                              squall_color_scale(residue->light, left))};
}

void squall_daytime_jump(squall_daytime *daytime, squall_almanac *almanac, int64_t from_ms, int64_t to_ms)
{
    static const squall_daytime settled = {0};
    const squall_zone *zone = almanac->zone;
    squall_daylight old_light = squall_almanac_daylight(almanac, from_ms);
    squall_daylight new_light = squall_almanac_daylight(almanac, to_ms);
    for (size_t i = 0; i < zone->suns.count; i++) {
        squall_sunshine was =
            squall_daytime_sunshine(daytime, zone, i, squall_almanac_sun(almanac, i, from_ms), old_light);
        squall_sunshine is =
            squall_daytime_sunshine(&settled, zone, i, squall_almanac_sun(almanac, i, to_ms), new_light);
        daytime->sun_residues[i] =
            (squall_sunshine){{(float)squall_wrap(was.bearing.azimuth - is.bearing.azimuth + 180, 360) - 180,
                               was.bearing.elevation - is.bearing.elevation},
                              squall_color_add(was.light, squall_color_scale(is.light, -1))};
    }
    squall_shown_hour was = squall_daytime_hour(daytime, old_light);
    squall_shown_hour is = squall_daytime_hour(&settled, new_light);
    daytime->daylight_residue = was.daylight - is.daylight;
    daytime->dusk_residue = was.dusk - is.dusk;
    daytime->mist_residue = was.mist - is.mist;
    float behind = squall_daytime_day_share(daytime, from_ms) - squall_daytime_day_share(&settled, to_ms);
    daytime->day_share_residue = behind - roundf(behind);

    /* A slider's small steps should be followed closely, and a leap should take its time. */
    float hours = fabsf((float)(to_ms - from_ms)) / (float)SQUALL_HOUR_MS;
    float seconds = squall_clamp(3 * hours, SHORTEST_JUMP_SECONDS, LONGEST_JUMP_SECONDS);
    daytime->residue = (squall_fade){1, 0, fmaxf(seconds, daytime->residue.seconds_left)};
}

void squall_daytime_archive(squall_daytime *daytime, const squall_zone *zone, squall_archive *archive)
{
    squall_archive_begin(archive, "daytime");
    squall_archive_fade(archive, "residue", &daytime->residue, 0, 1);
    squall_archive_float(archive, "daylight", &daytime->daylight_residue, -1, 1);
    squall_archive_float(archive, "dusk", &daytime->dusk_residue, -1, 1);
    squall_archive_float(archive, "mist", &daytime->mist_residue, -1, 1);
    squall_archive_float(archive, "day_share", &daytime->day_share_residue, -1, 1);
    squall_archive_begin_list(archive, "suns", zone->suns.count, SQUALL_MAX_SUNS);
    for (squall_sunshine *residue = daytime->sun_residues; squall_archive_next_record(archive); residue++) {
        squall_archive_float(archive, "azimuth", &residue->bearing.azimuth, -180, 180);
        squall_archive_float(archive, "elevation", &residue->bearing.elevation, -1e4F, 1e4F);
        squall_archive_color(archive, "light", &residue->light);
    }
    squall_archive_end(archive);
}
