#include "sim/time/almanac.h"

#include <string.h>

static const float USUAL_SUNRISE = 6, USUAL_SUNSET = 19.5F;
static const float TWILIGHT_HOURS = 1, DUSK_HOURS = 1.5F;
/* With a real sky the sun's height stands in for the time: this is how far it climbs in an hour at
 * middle latitudes, and where its centre is when its upper edge is on the horizon. */
static const float DEGREES_AN_HOUR = 10, SETTING_ELEVATION = -0.27F;

/* The most by which a body goes faster or slower while it makes up a change of its hours. */
static const float CATCH_UP_DEGREES_AN_HOUR = 10;

/* The moon cannot be seen within this many degrees of the sun (Danjon's limit). */
static const float GLARE_DEGREES = 7;
/* From the sun, at which a moon counts as opposite it, and as well to one side of that. */
static const float OPPOSITE_DEGREES = 160, ASIDE_DEGREES = 130;

static float hours_in(int seconds)
{
    return (float)seconds / 3600;
}

static squall_real_sky real_sky(squall_almanac *almanac, int64_t ms)
{
    squall_earth_time seen = squall_earth_time_of(almanac->zone, ms);
    return squall_real_sky_at(&almanac->ephemeris, &seen.location, seen.ms);
}

/* The first sun that is not a moon, or the first moon. With a location, these are the real ones. */
static const squall_zone_sun *first_sun(const squall_zone *zone, bool moon)
{
    for (size_t i = 0; i < zone->suns.count; i++)
        if (zone->suns.items[i].moon == moon)
            return &zone->suns.items[i];
    return NULL;
}

static squall_sun_hours own_hours(const squall_zone_sun *sun, const squall_season *season,
                                  squall_sun_hours otherwise)
{
    for (size_t i = 0; season && i < sun->seasons.count; i++)
        if (squall_same_name(sun->seasons.items[i].season, season->name))
            return (squall_sun_hours){hours_in(sun->seasons.items[i].rise),
                                      hours_in(sun->seasons.items[i].set)};
    return (squall_sun_hours){sun->has_rise ? hours_in(sun->rise) : otherwise.rise,
                              sun->has_set ? hours_in(sun->set) : otherwise.set};
}

static squall_sun_hours month_hours(const squall_zone *zone, const squall_calendar_day *day,
                                    squall_sun_hours otherwise)
{
    if (!zone->calendar.months.count)
        return otherwise;
    const squall_month *month = &zone->calendar.months.items[day->date.month - 1];
    return (squall_sun_hours){month->has_dawn ? hours_in(month->dawn) : otherwise.rise,
                              month->has_dusk ? hours_in(month->dusk) : otherwise.set};
}

static squall_day_times times_of(const squall_zone *zone, int64_t day_number)
{
    squall_calendar_day day = squall_calendar_day_of(&zone->calendar, day_number);
    const squall_zone_sun *sun = first_sun(zone, false);
    squall_sun_hours hours = {USUAL_SUNRISE, USUAL_SUNSET};
    if (sun)
        hours = own_hours(sun, day.season, hours);
    if (day.season && day.season->has_dawn)
        hours.rise = hours_in(day.season->dawn);
    if (day.season && day.season->has_dusk)
        hours.set = hours_in(day.season->dusk);
    return (squall_day_times){day, month_hours(zone, &day, hours)};
}

const squall_calendar_day *squall_almanac_day(squall_almanac *almanac, int64_t ms)
{
    int64_t number = squall_day_number(ms);
    if (!almanac->has_day || almanac->day_number != number) {
        bool follows = almanac->has_day && almanac->day_number + 1 == number;
        almanac->yesterday = follows ? almanac->today : times_of(almanac->zone, number - 1);
        almanac->today = times_of(almanac->zone, number);
        almanac->has_day = true;
        almanac->day_number = number;
    }
    return &almanac->today.day;
}

/* A day with new hours starts where the last one left off, `gap` degrees from its own course. This is the
 * share of that gap which is left: none by the day's first rising or setting, unless that would take a rush.
 */
static float gap_left(squall_sun_hours today, float gap, double hour)
{
    float span = fmaxf(fminf(today.rise, today.set), fabsf(gap) / CATCH_UP_DEGREES_AN_HOUR);
    return hour < span ? 1 - (float)hour / fminf(span, 24) : 0;
}

static bool same_hours(squall_sun_hours a, squall_sun_hours b)
{
    return a.rise == b.rise && a.set == b.set;
}

/* Hours since sunrise or until sunset, whichever is nearer; negative at night. */
static float hours_from_edge(squall_sun_hours hours, double hour, bool *morning)
{
    float length = (float)squall_wrap(hours.set - hours.rise, 24);
    float since = (float)squall_wrap(hour - hours.rise, 24);
    *morning = since < length / 2 || since > 12 + length / 2;
    if (length == 0)
        return -12;
    return since <= length ? fminf(since, length - since) : -fminf(since - length, 24 - since);
}

static float hours_into_day(squall_almanac *almanac, int64_t ms, bool *morning)
{
    squall_almanac_day(almanac, ms);
    squall_sun_hours today = almanac->today.hours, yesterday = almanac->yesterday.hours;
    float gap = same_hours(yesterday, today)
                    ? 0
                    : hours_from_edge(yesterday, 0, morning) - hours_from_edge(today, 0, morning);
    double hour = squall_hour_of_day(ms);
    return hours_from_edge(today, hour, morning) + gap * gap_left(today, 15 * gap, hour);
}

squall_daylight squall_almanac_daylight(squall_almanac *almanac, int64_t ms)
{
    squall_daylight light = {0};
    float hours = 0;
    if (almanac->zone->has_location) {
        squall_real_sky sky = real_sky(almanac, ms);
        hours = (sky.sun.elevation - SETTING_ELEVATION) / DEGREES_AN_HOUR;
        light.morning = sky.sun.azimuth < 180;
        light.eclipsed = sky.solar_eclipse.share;
    } else {
        hours = hours_into_day(almanac, ms, &light.morning);
    }
    light.daylight = squall_smoothstep(-TWILIGHT_HOURS, TWILIGHT_HOURS, hours);
    light.dusk = fmaxf(0, 1 - fabsf(hours) / DUSK_HOURS);
    return light;
}

bool squall_almanac_is_night(squall_almanac *almanac, int64_t ms)
{
    static const float refraction = 0.57F;
    bool morning = false;
    if (!almanac->zone->has_location)
        return hours_into_day(almanac, ms, &morning) < 0;
    squall_earth_time seen = squall_earth_time_of(almanac->zone, ms);
    return squall_rough_sun_elevation(&seen.location, seen.ms) + refraction < SETTING_ELEVATION;
}

static squall_sun_hours hours_on(const squall_zone *zone, const squall_zone_sun *sun,
                                 const squall_day_times *times)
{
    squall_sun_hours usual =
        sun->moon ? (squall_sun_hours){times->hours.set, times->hours.rise} : times->hours;
    squall_sun_hours hours = own_hours(sun, times->day.season, usual);
    return sun == first_sun(zone, false) ? month_hours(zone, &times->day, hours) : hours;
}

/* Half turns from its rising: the first takes the hours for which it is up, and the second the rest. */
static float way_round(squall_sun_hours hours, double hour)
{
    float length = (float)squall_wrap(hours.set - hours.rise, 24);
    float since = (float)squall_wrap(hour - hours.rise, 24);
    return since < length ? since / length : 1 + (since - length) / (24 - length);
}

/* A great circle through east and west that leans to the south. */
static squall_sun_place place_on_path(const squall_almanac *almanac, const squall_zone_sun *sun, double hour)
{
    squall_sun_hours today = hours_on(almanac->zone, sun, &almanac->today);
    squall_sun_hours yesterday = hours_on(almanac->zone, sun, &almanac->yesterday);
    float way = way_round(today, hour);
    if (!same_hours(yesterday, today)) {
        float gap = (float)squall_wrap(way_round(yesterday, 0) - way_round(today, 0) + 1, 2) - 1;
        way = (float)squall_wrap(way + gap * gap_left(today, 180 * gap, hour), 2);
    }
    float angle = SQUALL_PI * way;
    float height = squall_radians(sun->height);
    float azimuth = squall_degrees(atan2f(cosf(angle), -sinf(angle) * cosf(height))) + sun->path_angle;
    return (squall_sun_place){
        .bearing = {(float)squall_wrap(azimuth, 360), squall_degrees(asinf(sinf(angle) * sinf(height)))},
        .up = way < 1};
}

static squall_vec3 direction_of(squall_bearing bearing)
{
    return squall_direction(bearing.azimuth, bearing.elevation);
}

static float degrees_apart(squall_vec3 a, squall_vec3 b)
{
    return squall_degrees(acosf(squall_clamp(squall_vec3_dot(a, b), -1, 1)));
}

static squall_sun_place real_place(squall_almanac *almanac, const squall_zone_sun *body, int64_t ms)
{
    squall_real_sky sky = real_sky(almanac, ms);
    if (!body->moon)
        return (squall_sun_place){sky.sun, sky.sun.elevation > SETTING_ELEVATION, 0.5F,
                                  .eclipse = sky.solar_eclipse};
    const squall_zone_sun *sun = first_sun(almanac->zone, false);
    float touching = (body->size + (sun ? sun->size : 0)) / 2;
    float apart = degrees_apart(direction_of(sky.sun), direction_of(sky.moon));
    return (squall_sun_place){sky.moon,
                              sky.moon.elevation > SETTING_ELEVATION,
                              sky.moon_phase,
                              sky.moon_to_sun,
                              sky.ecliptic_pole,
                              sky.lunar_eclipse,
                              squall_smoothstep(touching + GLARE_DEGREES, touching, apart)};
}

/* A moon that keeps its own hours may stand opposite the sun in any phase, and there every side of it faces
 * the sun. Its lit side then lies along its path: to the west while it waxes. */
static void light_moon(squall_almanac *almanac, const squall_zone_sun *moon, squall_sun_place *place,
                       int64_t ms)
{
    squall_vec3 toward = direction_of(place->bearing);
    place->top_side = squall_direction(moon->path_angle, 90 - moon->height);
    place->lit_side =
        squall_vec3_scale(squall_vec3_cross(toward, place->top_side), place->phase < 0.5F ? 1.0F : -1.0F);
    const squall_zone_sun *sun = first_sun(almanac->zone, false);
    if (!sun)
        return;
    squall_vec3 to_sun = direction_of(almanac->zone->has_location
                                          ? real_sky(almanac, ms).sun
                                          : place_on_path(almanac, sun, squall_hour_of_day(ms)).bearing);
    float share = squall_smoothstep(OPPOSITE_DEGREES, ASIDE_DEGREES, degrees_apart(toward, to_sun));
    place->lit_side = squall_vec3_normalize(squall_vec3_mix(place->lit_side, to_sun, share));
}

squall_sun_place squall_almanac_sun(squall_almanac *almanac, size_t index, int64_t ms)
{
    const squall_zone *zone = almanac->zone;
    const squall_zone_sun *sun = &zone->suns.items[index];
    if (zone->has_location && sun == first_sun(zone, sun->moon))
        return real_place(almanac, sun, ms);
    squall_almanac_day(almanac, ms);
    squall_sun_place place = place_on_path(almanac, sun, squall_hour_of_day(ms));
    place.phase = sun->phase;
    if (sun->phase_days > 0) {
        /* Counted from the midnight that ends the first day, so that the first night has the phase asked for.
         */
        double days = (double)ms / (double)SQUALL_DAY_MS -
                      (double)(squall_calendar_day_number(&zone->calendar, zone->clock.date) + 1);
        place.phase = (float)squall_wrap(sun->phase + days / sun->phase_days, 1);
    }
    if (sun->moon)
        light_moon(almanac, sun, &place, ms);
    return place;
}

void squall_almanac_star_turn(squall_almanac *almanac, int64_t ms, float turn[9])
{
    squall_real_sky sky = {.star_turn = {1, 0, 0, 0, 1, 0, 0, 0, 1}};
    if (almanac->zone->has_location)
        sky = real_sky(almanac, ms);
    memcpy(turn, sky.star_turn, sizeof sky.star_turn);
}
