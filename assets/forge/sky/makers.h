/* The sky's pictures. */
#pragma once

#include "picture.h"

void forge_sky_day(void);
void forge_sky_stars(void);
void forge_sky_clouds(void);
void forge_sky_storm_clouds(void);
void forge_sky_moon(void);
void forge_sky_flares(void);

/* From linear light. */
static inline forge_pixel forge_sky_pixel(squall_color light, float alpha)
{
    squall_color encoded = squall_color_to_srgb(light);
    return (forge_pixel){encoded.r, encoded.g, encoded.b, alpha};
}

static inline float forge_bell(float away)
{
    return expf(-away * away);
}
