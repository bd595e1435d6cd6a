/* What the hour means in a zone, before any weather: how light it is, and where each sun stands.
 * All of it is a pure function of game time. */
#pragma once

#include "content/zone.h"
#include "sim/time/astronomy.h"
#include "sim/time/clock.h"

typedef struct squall_sun_hours {
    float rise, set;
} squall_sun_hours;

typedef struct squall_day_times {
    squall_calendar_day day;
    squall_sun_hours hours; /* Of daylight. */
} squall_day_times;

/* Start one as `{.zone = zone}`; the rest only saves work. */
typedef struct squall_almanac {
    const squall_zone *zone;
    bool has_day;
    int64_t day_number;
    squall_day_times today, yesterday;
    squall_ephemeris ephemeris;
} squall_almanac;

typedef struct squall_daylight {
    float daylight, dusk;
    bool morning;
    float eclipsed; /* The share of the real sun that the moon hides. */
} squall_daylight;

typedef struct squall_sun_place {
    squall_bearing bearing;
    bool up;
    float phase;
    squall_vec3 lit_side, top_side; /* As in squall_sun, and so is the next. */
    squall_eclipse eclipse;
    float lost_in_sun; /* 1 for a real moon whose enlarged disc would touch the sun's, and 0 well clear of it.
                        */
} squall_sun_place;

const squall_calendar_day *squall_almanac_day(squall_almanac *almanac, int64_t ms);
squall_daylight squall_almanac_daylight(squall_almanac *almanac, int64_t ms);
/* Cheap, and with a location only right to within a minute or so. */
bool squall_almanac_is_night(squall_almanac *almanac, int64_t ms);
squall_sun_place squall_almanac_sun(squall_almanac *almanac, size_t index, int64_t ms);
void squall_almanac_star_turn(squall_almanac *almanac, int64_t ms, float turn[9]);

/* From the hour on a zone's clock to the place and moment on the real Earth whose sky it has. */
typedef struct squall_earth_time {
    squall_location location;
    int64_t ms; /* The location's standard time, in a Gregorian year that the ephemerides are good for. */
} squall_earth_time;

squall_earth_time squall_earth_time_of(const squall_zone *zone, int64_t ms);
