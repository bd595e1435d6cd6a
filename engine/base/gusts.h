/* Gusts: a pattern in the wind's speed and heading, which the wind itself carries along, as in Taylor's
 * frozen turbulence. It is four plane waves that each fit a whole number of times into 1024 m, so its
 * phases are exact in 32 bits however far from the origin. shaders/renderer/gusts.glsl mirrors it. */
#pragma once

#include "base/maths.h"

#include <squall/frame.h>

/* The wind at a place, over the steady wind: along that, and to its right. */
typedef struct squall_gust {
    float along, across;
} squall_gust;

/* The pattern after the wind has carried it so many metres east and south, over so many seconds. */
squall_gusts squall_gusts_after(float strength, double east, double south, double seconds);
squall_gust squall_gust_at(const squall_gusts *gusts, squall_point position);

static inline squall_vec3 squall_gust_apply(squall_gust gust, squall_vec3 steady)
{
    return (squall_vec3){steady.x * gust.along - steady.z * gust.across, steady.y,
                         steady.z * gust.along + steady.x * gust.across};
}

/* The steady wind that a gust has made into `wind`. */
static inline squall_vec3 squall_gust_remove(squall_gust gust, squall_vec3 wind)
{
    float squared = squall_max(gust.along * gust.along + gust.across * gust.across, 1e-12F);
    return squall_gust_apply((squall_gust){gust.along / squared, -gust.across / squared}, wind);
}
