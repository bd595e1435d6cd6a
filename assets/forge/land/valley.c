/* The village's valley. It is laid out for the view from the start, which looks north from a rise:
 * the lane leads the eye down to the well, the pond opens to the left, and the windmill stands on
 * the skyline. The hills part in the west, to let the evening sun come in over the water.
 *
 * The plots here answer to the buildings in zones/village.yaml, whose lanes are paths. */
#include "land.h"
#include "materials/swatch.h"

const forge_plot forge_valley_plot = {400, -10, 64};

static const float WATER_LEVEL = -0.7F;

/* Ground that is levelled for a building, and how much of it is trodden bare. */
static const struct plot {
    float x, z, radius, height, bare;
} plots[] = {
    {2, -5, 9, 0, 0},                                       /* The square. */
    {12, 8, 6.5F, 0.2F, 0},                                 /* The cottage. */
    {4, -20, 8, 0.3F, 0},                                   /* The inn. */
    {-11, -13, 5.5F, 0.2F, 0},                              /* The thatched cottage. */
    {17, -7, 5.5F, 0.3F, 0},                                /* The gabled house. */
    {-28, -15, 7, 0.8F, 0},                                 /* The stone cottage. */
    {21, 25, 7.5F, 1.3F, 5.6F},                             /* The barn. */
    {21, -33, 6.5F, 3.6F, 0},                               /* The houses up the hill. */
    {-27, -37, 5.5F, 4.2F, 0},  {-20, -70, 5, 12.5F, 4.4F}, /* The windmill. */
    {-9, 19, 3, 0.25F, 1.5F},                               /* The campfire. */
};

float forge_land_wild_valley(float x, float z)
{
    float distance = hypotf(x, z);
    float western_gap = forge_land_mound(x * 0.35F, z, -60, 15, 120);
    float hills = squall_smoothstep(35, 170, distance) * (17 + 11 * forge_land_noise(x, z, 110, 2, 70)) *
                  (1 - 0.85F * western_gap);
    float swell = (0.25F + squall_smoothstep(20, 70, distance)) * (0.5F + forge_land_noise(x, z, 26, 3, 71));
    return hills + swell + 9.5F * forge_land_mound(x, z, -20, -72, 58) +
           3.6F * forge_land_mound(x, z, 4, 48, 42) + 11 * forge_land_mound(x, z, 62, -62, 70);
}

/* Metres outside the pond's edge, roughly. */
static float from_pond(float x, float z)
{
    float wobble = 1.8F * forge_land_noise(x, z, 11, 2, 72);
    return (hypotf((x + 24) / 1.35F, z - 8) - 11.5F) + wobble * squall_smoothstep(0, 9, hypotf(x + 9, z - 6));
}

static float valley_height(float x, float z)
{
    float height = forge_land_wild_valley(x, z);
    float shore = from_pond(x, z);
    height = squall_mix(0, height, squall_smoothstep(1, 16, shore));
    for (const struct plot *plot = plots; plot < plots + SQUALL_COUNT(plots); plot++)
        height = squall_mix(plot->height, height,
                            squall_smoothstep(0, 7, hypotf(x - plot->x, z - plot->z) - plot->radius));
    float bed = WATER_LEVEL + 0.25F * fmaxf(shore, -2) -
                (3.8F + 0.5F * forge_land_noise(x, z, 4, 2, 73)) * squall_smoothstep(-1, -7.5F, shore);
    height = squall_mix(bed, height, squall_smoothstep(0, 3.5F, shore));
    /* The rim dips under the mountains' terrain, which takes over there. */
    return height - 5 * squall_smoothstep(180, 200, fmaxf(fabsf(x), fabsf(z)));
}

/* Woods stand back from the village, and leave the windmill's hill and the sunset bare. */
static float woodland(float x, float z)
{
    float wish = 0.72F * squall_smoothstep(30, 75, hypotf(x, z)) + 0.8F * forge_land_noise(x, z, 48, 2, 74) -
                 1.6F * forge_land_mound(x, z, -20, -66, 52) -
                 2 * forge_land_mound(x * 0.25F, z, -24, 12, 52);
    return squall_smoothstep(0.45F, 0.7F, wish) * squall_smoothstep(36, 44, hypotf(x, z));
}

/* Metres outside the cobbles. */
static float from_square(float x, float z)
{
    return fminf(hypotf(x - 2.5F, z + 5) - 5.5F, hypotf(x - 3, z + 12) - 4.5F) +
           1.2F * forge_land_noise(x, z, 4, 2, 76);
}

/* Red is bare earth, green is cobbles, and blue is where the woods grow. */
static forge_pixel valley_paint(float x, float z)
{
    float ragged = 0.3F * forge_land_noise(x, z, 1.6F, 2, 75);
    float bare = INFINITY;
    for (const struct plot *plot = plots; plot < plots + SQUALL_COUNT(plots); plot++)
        if (plot->bare > 0)
            bare = fminf(bare, hypotf(x - plot->x, z - plot->z) - plot->bare);
    float square = from_square(x, z);
    return (forge_pixel){squall_smoothstep(0.4F, -0.4F, fminf(bare, square - 0.8F) + ragged),
                         squall_smoothstep(0.5F, -0.5F, square + ragged), woodland(x, z), 1};
}

/* Broad washes of colour over the grass, which hide its repeats: dry gold, and deep green under trees. */
static forge_pixel valley_tint(float x, float z)
{
    squall_color color =
        forge_shades(0xb4d4cc, 0xe4ece0, 0xfff4cc, 0.55F + 0.75F * forge_land_noise(x, z, 17, 4, 77));
    color = squall_color_mix(color, forge_rgb(0x98b0a8), 0.8F * woodland(x, z));
    color = squall_color_mix(forge_rgb(0xf0f0ec), color, squall_smoothstep(0, 2, from_square(x, z)));
    return (forge_pixel){color.r, color.g, color.b, 1};
}

void forge_land_valley(void)
{
    forge_land_save_heights("textures/valley_heights.png", forge_valley_plot, 513, valley_height);
    forge_land_save_map("textures/valley_paint.png", forge_valley_plot, 1024, valley_paint);
    forge_land_save_map("textures/valley_tint.jpg", forge_valley_plot, 512, valley_tint);
}
