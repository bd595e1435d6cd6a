#include "sim/time/astronomy.h"

#include "sim/time/clock.h"

#include <erfa.h>
#include <erfam.h>

/* The Julian date at which year 1 of the Gregorian calendar begins. */
static const double FIRST_JULIAN_DAY = 1721425.5;
/* How far terrestrial time is ahead of UTC in our day. A minute's error moves the sun 0.0007 degrees. */
static const double TERRESTRIAL_LEAD_DAYS = 69.2 / ERFA_DAYSEC;
static const squall_vec3 ECLIPTIC_POLE = {0, -0.3978F, 0.9175F}; /* On the catalogue's axes. */

static double utc_days(const squall_location *location, int64_t ms)
{
    return (double)ms / (double)SQUALL_DAY_MS - location->utc_offset / 24.0;
}

static struct squall_ephemeris_hour look_up(const squall_location *location, int64_t hour)
{
    struct squall_ephemeris_hour found;
    double days = utc_days(location, hour * SQUALL_HOUR_MS) + TERRESTRIAL_LEAD_DAYS;
    eraC2i00b(FIRST_JULIAN_DAY, days, found.from_catalogue);

    double from_sun[2][3];
    double from_barycentre[2][3];
    eraEpv00(FIRST_JULIAN_DAY, days, from_sun, from_barycentre);
    double distance = 0;
    double away[3];
    double toward[3];
    double velocity[3];
    double seen[3];
    eraPn(from_sun[0], &distance, away);
    eraSxp(-1, away, toward);
    eraSxp(1 / ERFA_DC, from_barycentre[1], velocity);
    eraAb(toward, velocity, distance, sqrt(1 - eraPdp(velocity, velocity)), seen);
    eraSxp(distance * ERFA_DAU, seen, seen);
    eraRxp(found.from_catalogue, seen, found.sun);

    double moon[2][3];
    eraMoon98(FIRST_JULIAN_DAY, days, moon);
    eraSxp(ERFA_DAU, moon[0], moon[0]);
    eraRxp(found.from_catalogue, moon[0], found.moon);
    return found;
}

static void bring_to_hour(squall_ephemeris *ephemeris, const squall_location *location, int64_t hour)
{
    if (ephemeris->filled && ephemeris->hour == hour)
        return;
    bool next = ephemeris->filled && ephemeris->hour + 1 == hour;
    ephemeris->ends[0] = next ? ephemeris->ends[1] : look_up(location, hour);
    ephemeris->ends[1] = look_up(location, hour + 1);
    ephemeris->hour = hour;
    ephemeris->filled = true;
}

/* Saemundsson's formula for standard air, tapered to nothing below the horizon. */
static double refracted(double elevation)
{
    double held = fmax(elevation, -1);
    double lift = 1.02 / 60 / tan((held + 10.3 / (held + 5.11)) * ERFA_DD2R);
    return elevation + fmax(lift, 0) * squall_smoothstep(-6, -1, (float)elevation);
}

/* `to_local` gives south, east and up; `observer` is on those axes too. */
static squall_bearing bearing_of(double body[3], double to_local[3][3], double observer[3])
{
    double local[3];
    eraRxp(to_local, body, local);
    eraPmp(local, observer, local);
    return (squall_bearing){(float)squall_wrap(atan2(local[1], -local[0]) * ERFA_DR2D, 360),
                            (float)refracted(atan2(local[2], hypot(local[0], local[1])) * ERFA_DR2D)};
}

static squall_vec3 on_world_axes(squall_vec3 vector, double to_local[3][3])
{
    double local[3];
    eraRxp(to_local, (double[]){vector.x, vector.y, vector.z}, local);
    return (squall_vec3){(float)local[1], (float)local[2], (float)local[0]};
}

/* What follows from how the sun, the moon, the Earth's centre and the observer lie to each other. */
static void find_lighting(squall_real_sky *sky, const double sun[3], const double moon[3],
                          double to_local[3][3], const double observer[3])
{
    squall_vec3 to_sun = on_world_axes((squall_vec3){(float)sun[0], (float)sun[1], (float)sun[2]}, to_local);
    squall_vec3 to_moon =
        on_world_axes((squall_vec3){(float)moon[0], (float)moon[1], (float)moon[2]}, to_local);
    squall_vec3 eye = {(float)observer[1], (float)observer[2], (float)observer[0]};
    sky->moon_to_sun = squall_vec3_normalize(squall_vec3_subtract(to_sun, to_moon));
    sky->ecliptic_pole = on_world_axes(ECLIPTIC_POLE, to_local);
    sky->solar_eclipse =
        squall_solar_eclipse(squall_vec3_subtract(to_sun, eye), squall_vec3_subtract(to_moon, eye));
    sky->lunar_eclipse = squall_lunar_eclipse(to_sun, to_moon);
}

static float phase_of(double sun[3], double moon[3])
{
    double turn[3];
    eraPxp(sun, moon, turn);
    /* The moon waxes while it is east of the sun, about the pole of the ecliptic. */
    bool waxing = turn[1] * ECLIPTIC_POLE.y + turn[2] * ECLIPTIC_POLE.z >= 0;
    double apart = eraSepp(sun, moon) / ERFA_D2PI;
    return (float)(waxing ? apart : 1 - apart);
}

squall_real_sky squall_real_sky_at(squall_ephemeris *ephemeris, const squall_location *location, int64_t ms)
{
    bring_to_hour(ephemeris, location, squall_floor_divide(ms, SQUALL_HOUR_MS));
    double share = (double)(ms - ephemeris->hour * SQUALL_HOUR_MS) / (double)SQUALL_HOUR_MS;
    struct squall_ephemeris_hour *ends = ephemeris->ends;
    double sun[3];
    double moon[3];
    for (int i = 0; i < 3; i++) {
        sun[i] = ends[0].sun[i] + (ends[1].sun[i] - ends[0].sun[i]) * share;
        moon[i] = ends[0].moon[i] + (ends[1].moon[i] - ends[0].moon[i]) * share;
    }

    double latitude = location->latitude * ERFA_DD2R;
    double angle = eraEra00(FIRST_JULIAN_DAY, utc_days(location, ms)) + location->longitude * ERFA_DD2R;
    double to_local[3][3];
    double observer[3];
    eraIr(to_local);
    eraRz(angle, to_local);
    eraRy(ERFA_DPI / 2 - latitude, to_local);
    eraGd2gc(ERFA_WGS84, angle, latitude, 0, observer);
    eraRxp(to_local, observer, observer);

    squall_real_sky sky = {.sun = bearing_of(sun, to_local, observer),
                           .moon = bearing_of(moon, to_local, observer),
                           .moon_phase = phase_of(sun, moon)};
    find_lighting(&sky, sun, moon, to_local, observer);
    /* The star sphere's x, y, z are the catalogue's y, z, x, and the world's are east, up, south. */
    double stars[3][3];
    eraRxr(to_local, ends[0].from_catalogue, stars);
    for (int column = 0; column < 3; column++)
        for (int row = 0; row < 3; row++)
            sky.star_turn[3 * column + row] = (float)stars[(row + 1) % 3][(column + 1) % 3];
    return sky;
}

float squall_rough_sun_elevation(const squall_location *location, int64_t ms)
{
    double days = FIRST_JULIAN_DAY + utc_days(location, ms) - ERFA_DJ00;
    double anomaly = (357.529 + 0.98560028 * days) * ERFA_DD2R;
    double longitude = (280.459 + 0.98564736 * days + 1.915 * sin(anomaly)) * ERFA_DD2R;
    double sidereal = (280.461 + 360.98564737 * days + location->longitude) * ERFA_DD2R;
    double latitude = location->latitude * ERFA_DD2R;
    double level = cos(longitude) * cos(sidereal) + 0.9175 * sin(longitude) * sin(sidereal);
    return (float)(asin(fmax(-1, fmin(1, 0.3978 * sin(longitude) * sin(latitude) + level * cos(latitude)))) *
                   ERFA_DR2D);
}
