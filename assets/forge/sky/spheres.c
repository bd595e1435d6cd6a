/* Latitude and longitude maps of the sky. Each is painted as a function of direction, so it has no
 * seam and does not pinch at the zenith. */
#include "noise.h"
#include "sky/makers.h"

enum { WIDTH = 2048, HEIGHT = 1024, STARS = 9000 };

static const squall_vec3 GALACTIC_POLE = {0.64F, 0.48F, 0.6F};
static const float PAINTED_SUN[2] = {0.07F, 0.05F}; /* The way to it, across the layer of cloud. */

static squall_vec3 direction_at(float u, float v)
{
    return squall_direction((u - 0.5F) * 360, (0.5F - v) * 180);
}

/* Where a direction meets a layer that curves down to the horizon. */
static squall_vec3 on_layer(squall_vec3 direction, float scale)
{
    float reach = scale / (fabsf(direction.y) + 0.16F);
    return (squall_vec3){direction.x * reach, direction.z * reach, 0};
}

static forge_pixel paint_day(float u, float v)
{
    squall_vec3 direction = direction_at(u, v);
    squall_color sky =
        squall_color_mix((squall_color){0.06F, 0.17F, 0.5F}, (squall_color){0.46F, 0.62F, 0.8F},
                         expf(-3.8F * fmaxf(direction.y, 0)));
    if (direction.y <= 0)
        return forge_sky_pixel(sky, 1);
    squall_vec3 place = on_layer(direction, 0.8F);
    float patches = forge_fractal(place, 3, 1);
    float fibres = forge_fractal((squall_vec3){place.x, 7 * place.y + 2 * patches, 0}, 6, 2);
    float cirrus =
        squall_smoothstep(0.1F, 1.5F, patches + 0.6F * fibres) * squall_smoothstep(0, 0.2F, direction.y);
    return forge_sky_pixel(squall_color_mix(sky, (squall_color){0.85F, 0.88F, 0.92F}, 0.6F * cirrus), 1);
}

void forge_sky_day(void)
{
    forge_picture_save(forge_picture_paint(WIDTH, HEIGHT, paint_day), "textures/sky_day.jpg", 3);
}

static squall_color night_glow(squall_vec3 direction)
{
    float off = squall_vec3_dot(direction, GALACTIC_POLE);
    squall_color night = {0.006F, 0.011F, 0.032F};
    if (fabsf(off) > 0.6F)
        return night;
    float clumps = forge_fractal(squall_vec3_scale(direction, 5), 6, 3);
    float dust = forge_fractal(squall_vec3_scale(direction, 8), 5, 4);
    float band =
        forge_bell(off / 0.17F) * expf(0.9F * clumps) *
        expf(-1.6F * forge_bell((off + 0.04F * clumps) / 0.06F) * squall_smoothstep(-0.5F, 0.5F, dust));
    return squall_color_add(night, squall_color_scale((squall_color){0.04F, 0.04F, 0.055F}, band));
}

/* The picture holds linear light until every star is in it. */
static void add_star(forge_picture *picture, squall_random *random, float brightness)
{
    float across = squall_random_unit(random) * WIDTH;
    float latitude = asinf(squall_random_between(random, -1, 1));
    float down = (0.5F - latitude / SQUALL_PI) * HEIGHT;
    float warmth = squall_random_between(random, -0.3F, 0.3F);
    float stretch = 1 / fmaxf(cosf(latitude), 0.02F);
    for (int y = (int)fmaxf(down - 2, 0); y < (int)fminf(down + 3, HEIGHT); y++) {
        for (int x = (int)floorf(across - 2 * stretch); x <= (int)(across + 2 * stretch); x++) {
            float away = hypotf(((float)x + 0.5F - across) / stretch, (float)y + 0.5F - down);
            float light = brightness * forge_bell(away / 0.55F);
            forge_pixel *pixel = forge_picture_at(picture, x, y);
            *pixel = (forge_pixel){pixel->r + light * (1 + warmth), pixel->g + light,
                                   pixel->b + light * (1 - warmth), 1};
        }
    }
}

static forge_pixel paint_night(float u, float v)
{
    squall_color glow = night_glow(direction_at(u, v));
    return (forge_pixel){glow.r, glow.g, glow.b, 1};
}

void forge_sky_stars(void)
{
    forge_picture picture = forge_picture_paint(WIDTH, HEIGHT, paint_night);
    squall_random random = squall_random_stream(1, "stars", 0);
    for (int rank = 1; rank <= STARS; rank++)
        add_star(&picture, &random, fminf(45 * powf((float)rank, -0.72F), 3));
    for (forge_pixel *pixel = picture.pixels; pixel < picture.pixels + WIDTH * HEIGHT; pixel++)
        *pixel = forge_sky_pixel((squall_color){pixel->r, pixel->g, pixel->b}, 1);
    forge_picture_save(picture, "textures/sky_stars.jpg", 3);
}

/* Broad masses, with billows whose creases point inward. */
static float thickness(squall_vec3 place, uint32_t seed)
{
    float sum = 0.8F * forge_fractal(place, 2, seed);
    for (int octave = 0; octave < 5; octave++) {
        float scale = 2.3F * (float)(1 << octave);
        sum += (fabsf(forge_noise(squall_vec3_scale(place, scale), seed + 7 + (uint32_t)octave)) - 0.27F) *
               1.9F / scale;
    }
    return sum;
}

/* How much the cloud thins toward the light, which is what makes one side of a billow bright. */
static float relief(squall_vec3 place, float here, uint32_t seed)
{
    squall_vec3 toward = {PAINTED_SUN[0] - 0.02F * place.x, PAINTED_SUN[1] - 0.02F * place.y, 0};
    return here - thickness(squall_vec3_add(place, toward), seed);
}

static forge_pixel paint_clouds(float u, float v)
{
    squall_vec3 direction = direction_at(u, v);
    if (direction.y <= 0)
        return forge_sky_pixel((squall_color){0.7F, 0.74F, 0.8F}, 0);
    squall_vec3 place = on_layer(direction, 1.7F);
    float here = thickness(place, 20);
    float light = squall_clamp(0.92F - 0.75F * (here + 0.1F) + 1.2F * relief(place, here, 20), 0, 1.1F);
    squall_color color =
        squall_color_mix((squall_color){0.26F, 0.31F, 0.41F}, (squall_color){0.92F, 0.91F, 0.89F}, light);
    return forge_sky_pixel(color,
                           squall_smoothstep(-0.22F, 0.08F, here) * squall_smoothstep(0, 0.07F, direction.y));
}

void forge_sky_clouds(void)
{
    forge_picture_save(forge_picture_paint(WIDTH, HEIGHT, paint_clouds), "textures/clouds.png", 4);
}

static forge_pixel paint_storm(float u, float v)
{
    squall_vec3 direction = direction_at(u, v);
    float light = 0.13F;
    if (direction.y > 0) {
        squall_vec3 place = on_layer(direction, 1.3F);
        place.x += 0.3F * forge_noise(place, 40);
        float here = thickness(place, 30);
        float shade = 0.075F * expf(-0.9F * here + 1.2F * relief(place, here, 30));
        light = squall_mix(light, shade, squall_smoothstep(0, 0.16F, direction.y));
    }
    return forge_sky_pixel((squall_color){0.9F * light, light, 1.15F * light + 0.008F}, 1);
}

void forge_sky_storm_clouds(void)
{
    forge_picture_save(forge_picture_paint(WIDTH, HEIGHT, paint_storm), "textures/storm_clouds.jpg", 3);
}
