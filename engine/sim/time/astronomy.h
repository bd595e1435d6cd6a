/* The real sun, moon and stars, from ERFA. Its ephemerides are slow and the bodies move little in an
 * hour, so they are taken at whole hours and interpolated; only the Earth's turning is exact. */
#pragma once

#include "content/sky.h"

#include <squall/frame.h>

/* Start one as zeros. */
typedef struct squall_ephemeris {
    bool filled;
    int64_t hour;
    struct squall_ephemeris_hour {
        double sun[3], moon[3]; /* Metres from the Earth's centre, on axes that do not turn with it. */
        double from_catalogue[3][3];
    } ends[2];
} squall_ephemeris;

typedef struct squall_bearing {
    float azimuth, elevation;
} squall_bearing;

typedef struct squall_real_sky {
    squall_bearing sun, moon; /* With parallax and refraction. */
    float moon_phase;
    squall_vec3 moon_to_sun, ecliptic_pole; /* Unit vectors. The moon's own pole is close to the second. */
    squall_eclipse solar_eclipse, lunar_eclipse;
    /* Column-major, from the star sphere (+Y the celestial pole, +Z toward right ascension 0 and +X
     * toward 6 h, at J2000) to the world. */
    float star_turn[9];
} squall_real_sky;

squall_real_sky squall_real_sky_at(squall_ephemeris *ephemeris, const squall_location *location, int64_t ms);

/* The sun's elevation to about a tenth of a degree, at a thousandth of the cost: enough to tell day
 * from night through a century of weather. */
float squall_rough_sun_elevation(const squall_location *location, int64_t ms);

/* Each position is in metres along the world's axes. Both are seen from the observer. */
squall_eclipse squall_solar_eclipse(squall_vec3 sun, squall_vec3 moon);

/* Both are seen from the Earth's centre. */
squall_eclipse squall_lunar_eclipse(squall_vec3 sun, squall_vec3 moon);
