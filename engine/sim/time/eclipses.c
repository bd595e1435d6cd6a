/* Eclipses, from where the sun and moon truly are and how large they truly look. */
#include "sim/time/astronomy.h"

#include "base/maths.h"

static const float SUN_RADIUS = 696e6F, MOON_RADIUS = 1737.4e3F; /* Metres. */
/* The air makes the Earth's shadow a hundredth wider (Danjon). */
static const float SHADING_EARTH_RADIUS = 1.01F * 6378.1e3F;

/* The share of a disc of radius 1 that another covers. */
static float covered(float radius, float apart)
{
    if (apart >= radius + 1)
        return 0;
    if (apart <= fabsf(radius - 1))
        return fminf(radius * radius, 1);
    float to_chord = (apart * apart + 1 - radius * radius) / (2 * apart);
    float own = acosf(squall_clamp(to_chord, -1, 1));
    float other = acosf(squall_clamp((apart - to_chord) / radius, -1, 1));
    return squall_clamp((own + radius * radius * other - apart * sinf(own)) / SQUALL_PI, 0, 1);
}

/* Of a shadow that lies toward `centre`, on a body. The radii are in radians. */
static squall_eclipse shadow_on(squall_vec3 body, float radius, squall_vec3 centre, float umbra,
                                float penumbra)
{
    squall_vec3 offset = squall_vec3_subtract(squall_vec3_normalize(centre), squall_vec3_normalize(body));
    float apart = squall_vec3_length(offset) / radius;
    if (apart >= 1 + penumbra / radius)
        return (squall_eclipse){0};
    /* Light comes back evenly across a penumbra, so this is the mean of hard shadows of every size in it. */
    enum { SIZES = 8 };
    squall_eclipse eclipse = {0, squall_vec3_scale(offset, 1 / radius), umbra / radius, penumbra / radius};
    for (int i = 0; i < SIZES; i++)
        eclipse.share +=
            covered(squall_mix(eclipse.umbra, eclipse.penumbra, ((float)i + 0.5F) / SIZES), apart) / SIZES;
    return eclipse;
}

squall_eclipse squall_solar_eclipse(squall_vec3 sun, squall_vec3 moon)
{
    float moon_radius = MOON_RADIUS / squall_vec3_length(moon);
    return shadow_on(sun, SUN_RADIUS / squall_vec3_length(sun), moon, moon_radius, moon_radius);
}

squall_eclipse squall_lunar_eclipse(squall_vec3 sun, squall_vec3 moon)
{
    float to_sun = squall_vec3_length(sun), to_moon = squall_vec3_length(moon);
    float earth = SHADING_EARTH_RADIUS * (1 / to_moon + 1 / to_sun), blur = SUN_RADIUS / to_sun;
    return shadow_on(moon, MOON_RADIUS / to_moon, squall_vec3_scale(sun, -1), earth - blur, earth + blur);
}
