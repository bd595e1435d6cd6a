/* Lens flare elements. They are light, so they are painted on black with no alpha: sRGB then gives
 * their faint edges the precision that keeps them free of bands. All reach black before the border. */
#include "noise.h"
#include "sky/makers.h"

enum { BLADES = 6 }; /* Of the lens's iris. */

/* How much farther out a lens throws red light than green, and blue less far. */
static const float DISPERSION = 0.035F;

/* Each takes a place from -1 to 1 each way, and gives the light there. */
typedef float element_shape(float x, float y);

static float inside_border(float radius)
{
    float left = fmaxf(1 - radius, 0);
    return left * left;
}

static float glow(float x, float y)
{
    float radius = hypotf(x, y);
    return inside_border(radius * 1.04F) / (1 + 30 * radius * radius);
}

/* Two spikes for each blade, over a fine brush of shorter ones. */
static float star(float x, float y)
{
    float radius = hypotf(x, y);
    float angle = atan2f(y, x) + 0.26F;
    float spikes = forge_bell(radius * sinf(angle * BLADES / 2) / 0.026F) +
                   0.4F * forge_bell(radius * cosf(angle * BLADES / 2) / 0.018F) * inside_border(radius);
    float brush = forge_fractal((squall_vec3){9 * cosf(angle), 9 * sinf(angle), 0}, 3, 1);
    return inside_border(radius * 1.04F) *
           (spikes / (1 + 9 * radius) + fmaxf(0.3F + brush, 0) * 0.7F / (1 + 130 * radius * radius));
}

static float ring(float x, float y)
{
    float radius = hypotf(x, y);
    float threads = forge_noise(squall_vec3_scale(squall_vec3_normalize((squall_vec3){x, y, 0}), 30), 2);
    return forge_bell((radius - 0.82F) / 0.05F) * (0.8F + 0.2F * threads);
}

/* A ghost is an image of the iris: out of focus, with a slightly brighter rim. */
static float ghost(float radius)
{
    return squall_smoothstep(0.94F, 0.55F, radius) * (0.42F + 0.4F * radius * radius);
}

static float disc(float x, float y)
{
    return ghost(hypotf(x, y));
}

static float hexagon(float x, float y)
{
    const float sector = 2 * SQUALL_PI / BLADES;
    float from_side = (float)squall_wrap(atan2f(y, x) + 0.26F, sector) - sector / 2;
    return ghost(hypotf(x, y) * squall_mix(cosf(from_side) / cosf(sector / 2), 1, 0.2F));
}

static float streak(float x, float y)
{
    return inside_border(fabsf(x) * 1.04F) * (0.8F * forge_bell(y / 0.007F) + 0.2F * forge_bell(y / 0.03F));
}

static void save_element(const char *path, int side, element_shape *shape, float dispersion)
{
    forge_picture picture = forge_picture_new(side, side);
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            float x = (float)(2 * column + 1) / (float)side - 1;
            float y = (float)(2 * row + 1) / (float)side - 1;
            squall_color light = {shape(x / (1 + dispersion), y / (1 + dispersion)), shape(x, y),
                                  shape(x / (1 - dispersion), y / (1 - dispersion))};
            *forge_picture_at(&picture, column, row) = forge_sky_pixel(light, 1);
        }
    }
    forge_picture_save(picture, path, 3);
}

void forge_sky_flares(void)
{
    save_element("textures/flare_glow.png", 256, glow, 0);
    save_element("textures/flare_star.png", 512, star, DISPERSION);
    save_element("textures/flare_ring.png", 256, ring, 1.6F * DISPERSION);
    save_element("textures/flare_disc.png", 128, disc, DISPERSION);
    save_element("textures/flare_hexagon.png", 128, hexagon, DISPERSION);
    save_element("textures/flare_streak.png", 512, streak, 0);
}
