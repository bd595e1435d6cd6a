/* Ten kilometres of mountains around a glacial lake, whose surface is at y = 0, and the lowlands around them.
 * In the paint of both, red is scree, green is snow and blue is forest. */
#include "erosion.h"
#include "land.h"
#include "materials/swatch.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 1025 };

static const forge_plot PLOT = {10240, -60, 1600}, LOWLANDS = {122880, -60, 1400};
static const float SUMMIT = 1500, TREE_LINE = 600, SNOW_LINE = 980;
static const float BLUNTED = 7; /* Metres of the summit are worn nearly flat, to stand on. */
static const float PLAIN = 12;  /* The height at which the two meet. */

static forge_eroded land;
static forge_grid smoothed; /* Its heights, over some 40 m. */

/* ---- Heights ---- */

/* Metres across the lake's valley from its middle. It winds from the north-east to the south-west. */
static float across_valley(float x, float z)
{
    return z - 900 + 0.35F * x + 330 * sinf(x / 900);
}

/* About the metres from the shore, and less than 0 in the lake. */
static float from_shore(float x, float z)
{
    float distance = 420 * (hypotf((x + 100) / 2000, across_valley(x, z) / 420) - 1);
    return distance < 600 ? distance + 150 * forge_land_noise(x, z, 650, 4, 100) : distance;
}

static float steepness(float x, float z)
{
    float shore = from_shore(x, z);
    if (shore <= 0)
        return 0;
    float massifs =
        1.15F * forge_land_mound(x, z, -900, -1500, 3000) + 1.0F * forge_land_mound(x, z, 1900, -2500, 2600) +
        1.25F * forge_land_mound(x, z, 2500, 2200, 2800) + 0.7F * forge_land_mound(x, z, -700, 3100, 2300) +
        0.55F * forge_land_mound(x, z, -3200, -600, 2200);
    float hardness = 1 + 0.45F * forge_land_noise(x, z, 800, 3, 101);
    float inland = squall_smoothstep(PLOT.width / 2, PLOT.width / 2 - 1500, fmaxf(fabsf(x), fabsf(z)));
    return 0.03F + (0.4F + 1.6F * massifs) * hardness * inland * squall_smoothstep(-60, 330, shore);
}

/* Scales the land to its summit, digs the lake, and breaks the bare rock into ledges and crags. */
static void finish_heights(void)
{
    float *heights = land.heights.values, highest = 0;
    forge_grid soft = forge_grid_blurred(&land.heights, 3);
    for (int i = 0; i < SIDE * SIDE; i++) {
        /* Soil rounds off the lower slopes, and silt fills the hollows. */
        float rounding = soft.values[i] > heights[i] ? 0.6F : squall_smoothstep(1000, 300, heights[i]);
        heights[i] = squall_mix(heights[i], soft.values[i], 0.15F + 0.85F * rounding);
        highest = fmaxf(highest, heights[i]);
    }
    free(soft.values);
    for (int i = 0; i < SIDE * SIDE; i++) {
        float x = forge_grid_place(&land.heights, i % SIDE), z = forge_grid_place(&land.heights, i / SIDE);
        if (heights[i] == highest)
            printf("The summit is at x = %g, z = %g.\n", x, z);
        float height = heights[i] / highest * (SUMMIT - PLAIN + 0.8F * BLUNTED), shore = from_shore(x, z);
        height -= 0.8F * fmaxf(height - (SUMMIT - PLAIN - 0.2F * BLUNTED), 0);
        float bare =
            squall_smoothstep(450, 900, height) * (1 - 0.6F * squall_smoothstep(0, 8, land.debris.values[i]));
        float ledges = bare > 0 ? forge_land_noise(height + 0.3F * x, 0.3F * z, 90, 2, 102) : 0;
        float crags = bare > 0 ? forge_land_ridges(x, z, 300, 4, 103) - 0.55F : 0;
        height += bare * squall_smoothstep(SUMMIT - 20, SUMMIT - 260, height) * (20 * ledges + 95 * crags);
        heights[i] = shore > 0 ? height * squall_smoothstep(0, 40, shore) + PLAIN * (1 - expf(-shore / 110))
                               : 50 * expm1f(shore / 260);
    }
}

static float highland_height(float x, float z)
{
    return forge_grid_at(&land.heights, x, z);
}

static float lowland_height(float x, float z)
{
    float beyond = fmaxf(fabsf(x), fabsf(z)) - PLOT.width / 2;
    float ranges = squall_smoothstep(-0.3F, 0.6F, forge_land_noise(x, z, 17000, 2, 104)) *
                   squall_smoothstep(1000, 12000, beyond);
    float hills = (330 + 950 * ranges) * forge_land_ridges(x, z, 5600, 4, 105);
    /* Its rim slips under the highlands. */
    return PLAIN + hills * squall_smoothstep(0, 2600, beyond) - 40 * squall_smoothstep(0, -320, beyond);
}

/* ---- Paint ---- */

static float slope_at(float x, float z)
{
    return squall_degrees(acosf(forge_land_normal(highland_height, x - 5, z - 5, 10).y));
}

/* Metres by which a place lies under the land around it; less than 0 on a crest. */
static float hollow_at(float x, float z)
{
    return forge_grid_at(&smoothed, x, z) - highland_height(x, z);
}

/* 1 in the bed of a torrent, which avalanches keep clear too. */
static float channel_at(float x, float z)
{
    return squall_smoothstep(9.5F, 12.5F, logf(forge_grid_at(&land.drainage, x, z)));
}

/* Forest has more glades on the plain than on the slopes. */
static float woods(float x, float z, float height)
{
    float patches = forge_land_noise(x, z, 800, 5, 106) + 0.08F + 0.32F * squall_smoothstep(20, 170, height);
    return squall_smoothstep(-0.08F, 0.08F, patches);
}

static forge_pixel highland_paint(float x, float z)
{
    float height = highland_height(x, z), slope = slope_at(x, z), hollow = hollow_at(x, z);
    float ragged = forge_land_noise(x, z, 260, 4, 107), channel = channel_at(x, z);
    float high = squall_smoothstep(450, 900, height + 200 * ragged);
    float scree = fmaxf(squall_smoothstep(0.6F, 3, forge_grid_at(&land.debris, x, z)) * high,
                        channel * squall_smoothstep(300, 700, height));
    float shade = -forge_land_normal(highland_height, x, z, 30).z;
    float snow = (height - SNOW_LINE) / 260 + 0.22F * squall_clamp(hollow, -6, 4) + 0.7F * shade +
                 0.6F * ragged - (slope - 42) / 18;
    float forest = woods(x, z, height) * squall_smoothstep(49, 42, slope) * (1 - scree) *
                   (1 - channel * squall_smoothstep(90, 260, height)) *
                   squall_smoothstep(TREE_LINE + 160, TREE_LINE - 140, height + 220 * ragged + 14 * hollow) *
                   squall_smoothstep(1.5F, 5, height);
    float top = squall_smoothstep(SUMMIT - 30, SUMMIT - 10, height);
    return (forge_pixel){fmaxf(scree, top),
                         squall_smoothstep(0, 0.4F, snow) * squall_smoothstep(850, 1000, height) * (1 - top),
                         forest, 1};
}

/* Multiplies the materials. It is white at the edge, where the lowlands have none. */
static forge_pixel highland_tint(float x, float z)
{
    float height = highland_height(x, z);
    float steep = squall_smoothstep(34, 48, slope_at(x, z));
    float beds = forge_land_noise(height + 0.3F * x, 0.25F * z, 48, 3, 108);
    float stain = forge_land_noise(x, z, 420, 4, 109);
    squall_color color = forge_shades(0xc4d0dc, 0xe8ecf0, 0xfcf8f0, 0.55F + 0.9F * stain);
    color = squall_color_scale(color, 1 - steep * (0.14F - 0.13F * beds) -
                                          0.02F * squall_clamp(hollow_at(x, z), -2, 7));
    color = squall_color_mix(color, forge_rgb(0xffffff),
                             fmaxf(squall_smoothstep(90, PLAIN + 5, height), highland_paint(x, z).g));
    return (forge_pixel){color.r, color.g, color.b, 1};
}

static forge_pixel lowland_paint(float x, float z)
{
    return (forge_pixel){0, 0, woods(x, z, lowland_height(x, z)), 1};
}

void forge_land_highlands(void)
{
    land = forge_erode(SIDE, PLOT.width, steepness);
    finish_heights();
    smoothed = forge_grid_blurred(&land.heights, 20);
    forge_land_save_heights("textures/highlands_heights.png", PLOT, SIDE, highland_height);
    forge_land_save_map("textures/highlands_paint.jpg", PLOT, SIDE - 1, highland_paint);
    forge_land_save_map("textures/highlands_tint.jpg", PLOT, SIDE - 1, highland_tint);
    free(land.heights.values);
    free(land.drainage.values);
    free(land.debris.values);
    free(smoothed.values);
}

void forge_land_lowlands(void)
{
    forge_land_save_heights("textures/lowlands_heights.png", LOWLANDS, 385, lowland_height);
    forge_land_save_map("textures/lowlands_paint.jpg", LOWLANDS, 768, lowland_paint);
}
