/* The country around the valley: wooded foothills, then peaks. It is only ever seen from afar, so it
 * wears one painted picture, which is far cheaper to draw than blended materials. */
#include "land.h"
#include "materials/swatch.h"

static const forge_plot PLOT = {5120, -20, 900};

/* A horn with a sharp summit and hollow sides, from which spurs run down. */
static float peak(float x, float z, float radius, uint32_t seed)
{
    float distance = hypotf(x, z);
    float spurs = fabsf(forge_land_noise(x / (distance + 1), z / (distance + 1), 0.8F, 2, seed));
    return powf(fmaxf(1 - distance / radius * (0.85F + 0.55F * spurs), 0), 1.5F);
}

static float mountain_height(float x, float z)
{
    float distance = hypotf(x, z);
    float bent_x = x + 70 * forge_land_noise(x, z, 600, 2, 80);
    float bent_z = z + 70 * forge_land_noise(x, z, 600, 2, 81);
    float western_pass = forge_land_mound(x * 0.3F, z, -540, 100, 1300);
    float range = 330 * squall_smoothstep(650, 1700, distance) * (1 - 0.8F * western_pass);
    float peaks = 470 * peak(bent_x - 230, bent_z + 1750, 850, 88) +
                  300 * peak(bent_x - 680, bent_z + 1650, 600, 89) +
                  300 * peak(bent_x + 780, bent_z + 1850, 700, 90);
    float ridges = forge_land_ridges(bent_x, bent_z, 1100, 6, 86);
    float foothills = squall_smoothstep(220, 700, distance) * (28 + 34 * forge_land_noise(x, z, 340, 3, 82));
    float height = forge_land_wild_valley(x, z) + foothills + range * (0.25F + 0.75F * ridges) +
                   peaks * (0.8F + 0.3F * ridges);
    /* It keeps under the valley's own terrain. */
    float edge = forge_valley_plot.width / 2;
    return height - 8 * squall_smoothstep(edge - 5, edge - 35, fmaxf(fabsf(x), fabsf(z)));
}

static forge_pixel mountain_color(float x, float z)
{
    float height = mountain_height(x, z);
    float level = forge_land_normal(mountain_height, x, z, 6).y;
    float patches = forge_land_noise(x, z, 170, 4, 84);
    float strata = forge_land_noise(height + 40 * patches, 0.15F * x, 45, 2, 87);
    float grain = forge_land_noise(x, z, 14, 2, 85);
    squall_color color =
        forge_shades(0x507034, 0x648038, 0x849048, 0.5F + 0.6F * forge_land_noise(x, z, 90, 2, 86));
    float forest = squall_smoothstep(-0.2F, -0.1F, patches + 0.1F * grain) *
                   squall_smoothstep(290, 220, height + 80 * patches);
    color = squall_color_mix(color, forge_shades(0x1e3628, 0x2e4c30, 0x466436, 0.5F + 0.7F * grain), forest);
    float rock = squall_smoothstep(0.86F, 0.76F, level - (height - 290) / 600 + 0.03F * grain);
    color = squall_color_mix(
        color, forge_shades(0x5c5e68, 0x7c7a7c, 0x9c948a, 0.5F + 0.12F * grain + 0.3F * strata), rock);
    /* Snow lies in gullies and on ledges, and leaves the ribs between them bare. */
    float hollow = (mountain_height(x - 22, z) + mountain_height(x + 22, z)) / 2 - height;
    float snow =
        squall_smoothstep(400, 430, height + 50 * patches + 260 * (level - 0.75F) + 20 * fminf(hollow, 3));
    color = squall_color_mix(color, forge_rgb(0xf0f2f8), snow);
    return (forge_pixel){color.r, color.g, color.b, 1};
}

void forge_land_mountains(void)
{
    forge_land_save_heights("textures/mountains_heights.png", PLOT, 385, mountain_height);
    forge_land_save_map("textures/mountains_colors.jpg", PLOT, 1024, mountain_color);
}
