/* What each level of quality means to the sky. `low` is for a software renderer, which pays for each pixel.
 */
#pragma once

#include <squall/squall.h>

enum { SQUALL_MOST_STARS = 20000 };

static const struct squall_sky_quality {
    int lut_width, lut_height; /* Of the panoramas. */
    float sky_steps;           /* Through the clear air. */
    float cloud_pixels;        /* The most that the view's map of clouds may have. */
    float march_coarseness;    /* Of the steps through cumulus; 0 draws slices in place of a march. */
    float air_steps;           /* Through rain shafts and banks of fog. */
    int weather_map_side, shadow_side;
    size_t stars;
    float rain_degrees[2];   /* Above the horizon: the bottom and top of distant rain. */
    float rain_streak_alpha; /* Bolder streaks make up for fewer drops. */
    struct squall_froxel_quality {
        float columns[2]; /* The most over the view: as a rule, and with a lamp's narrow beam in it. */
        float pixels;     /* The fewest across one. */
        int slices;       /* A multiple of 8. */
        float samples;    /* Along each. */
        bool sparing;     /* They are left out unless what they show is plain to see. */
    } froxels;
    int cloud_panorama[2]; /* For reflections and flares. */
    bool fine_noise;       /* Clouds are cut from half floats. Bytes are faster, but leave faint terraces on a
                              tower. */
} squall_sky_qualities[] = {
    // clang-format off
    [SQUALL_QUALITY_LOW] = {128, 40, 12, 288 * 162, 0, 10, 96, 80, 4000, {-10, 21}, 0.62F,
                            .froxels = {{48 * 27, 112 * 63}, 4, 32, 1, true}, {88, 28}},
    [SQUALL_QUALITY_MEDIUM] = {256, 64, 24, 960 * 540, 2, 40, 256, 384, 12000, {-28, 50}, 0.45F,
                               .froxels = {{192 * 108, 240 * 135}, 4, 64, 2, false}, {256, 64}},
    [SQUALL_QUALITY_HIGH] = {512, 96, 24, 1920 * 1080, 1.3F, 80, 384, 512, SQUALL_MOST_STARS, {-28, 50}, 0.38F,
                             .froxels = {{288 * 162, 320 * 180}, 6, 64, 4, false}, {512, 96}, true},
    // clang-format on
};
