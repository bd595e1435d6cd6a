/* The country around the valley: wooded foothills, then peaks. It is only ever seen from afar, so it
 * wears one painted picture, which is far cheaper to draw than blended materials. */
#include "land.h"
#include "materials/swatch.h"

static const forge_plot PLOT = {5120, -20, 900};

/* Metres out to which zones/village.yaml plants trees. */
static const float WOODED_RADIUS = 700;

/* A horn with a sharp summit and hollow sides, from which spurs run down. */
static float peak(float x, float z, float radius, uint32_t seed)
{
    float distance = hypotf(x, z);
    float spurs = fabsf(forge_land_noise(x / (distance + 1), z / (distance + 1), 0.8F, 2, seed));
    return powf(fmaxf(1 - distance / radius * (0.8F + 0.8F * spurs), 0), 1.7F);
}

static float mountain_height(float x, float z)
{
    float distance = hypotf(x, z);
    float bent_x = x + 70 * forge_land_noise(x, z, 600, 2, 80);
    float bent_z = z + 70 * forge_land_noise(x, z, 600, 2, 81);
    float western_pass = forge_land_mound(x * 0.3F, z, -540, 100, 1300);
    float range = 330 * squall_smoothstep(650, 1700, distance) * (1 - 0.8F * western_pass);
    float peaks = 600 * peak(bent_x - 260, bent_z + 1750, 900, 88) +
                  360 * peak(bent_x - 800, bent_z + 1650, 600, 89) +
                  380 * peak(bent_x + 780, bent_z + 1850, 700, 90);
    float ridges = forge_land_ridges(bent_x, bent_z, 1100, 6, 86);
    float foothills = squall_smoothstep(220, 700, distance) * (28 + 34 * forge_land_noise(x, z, 340, 3, 82));
    float height = forge_land_wild_valley(x, z) + foothills + range * (0.25F + 0.75F * ridges) +
                   peaks * (0.88F + 0.16F * ridges);
    /* It keeps under the valley's own terrain. */
    float edge = forge_valley_plot.width / 2;
    return height - 8 * squall_smoothstep(edge - 5, edge - 35, fmaxf(fabsf(x), fabsf(z)));
}

/* Woods lie in patches, up to the tree line. */
static float forest(float x, float z)
{
    float patches = forge_land_noise(x, z, 170, 4, 84);
    return squall_smoothstep(-0.24F, -0.1F, patches + 0.1F * forge_land_noise(x, z, 14, 2, 85)) *
           squall_smoothstep(290, 220, mountain_height(x, z) + 80 * patches);
}

/* Blue is where the woods grow, as in the valley. */
static forge_pixel mountain_paint(float x, float z)
{
    return (forge_pixel){0, 0, hypotf(x, z) < WOODED_RADIUS && forest(x, z) > 0.5F ? 1 : 0, 1};
}

/* Snow lies in gullies and on ledges, and leaves the crags between them bare. */
static float snow(float x, float z, float height, float level)
{
    float hollow = (mountain_height(x - 12, z) + mountain_height(x + 12, z)) / 2 - height;
    float ledges = forge_land_noise(0.12F * x, height + 0.45F * x, 30, 3, 91);
    float depth = fminf((height - 400) / 110, 1.7F) + 4.5F * (level - 0.78F) +
                  0.3F * squall_clamp(hollow, -4, 2) + 0.55F * ledges +
                  0.22F * forge_land_noise(x, z, 9, 1, 92);
    return squall_smoothstep(-0.1F, 0.35F, depth);
}

static forge_pixel mountain_color(float x, float z)
{
    float height = mountain_height(x, z);
    float level = forge_land_normal(mountain_height, x, z, 6).y;
    float strata = forge_land_noise(height + 0.45F * x, 0.15F * x, 45, 3, 87);
    float grain = forge_land_noise(x, z, 14, 2, 85);
    squall_color color =
        forge_shades(0x547438, 0x648038, 0x7c8c44, 0.5F + 0.6F * forge_land_noise(x, z, 90, 2, 86));
    /* Where real trees stand, the paint is only the shade under them. */
    float painted_trees =
        squall_mix(0.35F, 1, squall_smoothstep(0.6F * WOODED_RADIUS, WOODED_RADIUS, hypotf(x, z)));
    color = squall_color_mix(color, forge_shades(0x1e3628, 0x2e4c30, 0x466436, 0.5F + 0.7F * grain),
                             painted_trees * forest(x, z));
    float rock = squall_smoothstep(0.86F, 0.76F, level - (height - 290) / 600 + 0.03F * grain);
    color = squall_color_mix(
        color, forge_shades(0x484c58, 0x6c6a70, 0x948c84, 0.5F + 0.2F * grain + 0.4F * strata), rock);
    color = squall_color_mix(color, forge_rgb(0xf0f2f8), snow(x, z, height, level));
    return (forge_pixel){color.r, color.g, color.b, 1};
}

void forge_land_mountains(void)
{
    forge_land_save_heights("textures/mountains_heights.png", PLOT, 385, mountain_height);
    forge_land_save_map("textures/mountains_colors.jpg", PLOT, 1024, mountain_color);
    forge_land_save_map("textures/mountains_paint.png", PLOT, 512, mountain_paint);
}
