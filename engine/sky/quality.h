/* What each level of quality means to the sky. `low` is for a software renderer, which pays for each pixel.
 */
#ifndef SQUALL_SKY_QUALITY_H
#define SQUALL_SKY_QUALITY_H

#include <squall/squall.h>

enum { SQUALL_MOST_STARS = 20000 };

static const struct squall_sky_quality {
    int lut_width, lut_height; /* Of the panoramas. */
    float cloud_pixels;        /* The most that the view's map of clouds may have. */
    float march_coarseness;    /* Of the steps through cumulus; 0 draws slices in place of a march. */
    size_t stars;
    float rain_degrees[2];   /* Above the horizon: the bottom and top of distant rain. */
    float rain_streak_alpha; /* Bolder streaks make up for fewer drops. */
} squall_sky_qualities[] = {
    [SQUALL_QUALITY_LOW] = {128, 40, 400 * 225, 0, 4000, {-11, 24}, 0.62F},
    [SQUALL_QUALITY_MEDIUM] = {256, 64, 800 * 450, 2, 12000, {-28, 50}, 0.45F},
    [SQUALL_QUALITY_HIGH] = {512, 96, 1280 * 720, 1, SQUALL_MOST_STARS, {-28, 50}, 0.38F},
};

#endif
