/* Reading how wet and snowy the ground is by place, for the simulation and the sky alike. */
#pragma once

#include "base/maths.h"

#include <squall/field.h>

/* Seconds from none to all, or back. */
#define SQUALL_SOAKING_SECONDS 25.0F
#define SQUALL_DRYING_SECONDS 240.0F
#define SQUALL_SETTLING_SECONDS 45.0F
#define SQUALL_MELTING_SECONDS 120.0F
#define SQUALL_HIGH_SNOW_SECONDS 1800.0F /* Sun and wind take it in the end, however cold it is. */

#define SQUALL_THAW_WETNESS 0.5F
#define SQUALL_LAPSE_RATE 0.0065F    /* Degrees Celsius a metre. */
#define SQUALL_SNOW_LINE_SPEED 15.0F /* Metres a second at which the edge of lying snow climbs or sinks. */
#define SQUALL_SLEET_DEPTH 100.0F    /* Metres over which rain turns to snow. */

static inline float squall_approach(float value, float target, float most_rise, float most_fall)
{
    return squall_clamp(target, value - most_fall, value + most_rise);
}

/* Apart from tracks, at `along` metres in the strips' direction. */
squall_ground squall_ground_of_strips(const squall_ground_weather *weather, double along);
squall_ground squall_ground_at(const squall_ground_weather *weather, double x, double z);

/* The wetness and snow cover at a height above ground level. squall_ground_at() in snippet.glsl mirrors it.
 */
squall_ground squall_ground_raised(squall_ground ground, float top, float height);

/* Whether nothing is left of a track, anywhere. */
bool squall_ground_track_is_gone(const squall_ground_weather *weather, const squall_ground_track *track);

/* What there may be within `reach` metres of a place, up to a height above ground level. */
typedef struct squall_ground_survey {
    bool varies, wet, snowy;
} squall_ground_survey;

squall_ground_survey squall_ground_survey_of(const squall_ground_weather *weather, squall_point centre,
                                             float reach, float height);
