/* The full Moon, with its seas and its brightest craters about where the real ones are. The library
 * shades it for the phase. */
#include "noise.h"
#include "sky/makers.h"

enum { SIDE = 256, SMALL_CRATERS = 260 };

/* Degrees east and north, and the radius in degrees. */
typedef struct feature {
    float longitude, latitude, radius;
} feature;

static const feature seas[] = {
    {-16, 33, 19},  /* Imbrium */
    {17, 28, 12},   /* Serenitatis */
    {31, 8, 14},    /* Tranquillitatis */
    {59, 17, 9},    /* Crisium */
    {51, -8, 11},   /* Fecunditatis */
    {35, -15, 6},   /* Nectaris */
    {-17, -21, 12}, /* Nubium */
    {-39, -24, 7},  /* Humorum */
    {-57, 22, 20},  /* Procellarum, north */
    {-40, -2, 16},  /* Procellarum, south */
    {-22, 2, 9},    /* Insularum */
    {4, 13, 5},     /* Vaporum */
    {-14, 58, 5},   /* Frigoris, west */
    {14, 56, 5},    /* Frigoris, east */
};

/* The radius is that of their rays. */
static const feature rayed_craters[] = {
    {-11, -43, 38}, /* Tycho */
    {-20, 10, 15},  /* Copernicus */
    {-38, 8, 9},    /* Kepler */
    {-47, 24, 5},   /* Aristarchus */
    {54, -32, 14},  /* Stevinus */
};

static squall_vec3 place_of(feature at)
{
    return squall_direction(180 - at.longitude, at.latitude);
}

static float degrees_between(squall_vec3 a, squall_vec3 b)
{
    return squall_degrees(acosf(fminf(squall_vec3_dot(a, b), 1)));
}

static float sea_share(squall_vec3 normal)
{
    float sum = 0;
    for (size_t i = 0; i < SQUALL_COUNT(seas); i++)
        sum += forge_bell(degrees_between(normal, place_of(seas[i])) / seas[i].radius);
    return squall_smoothstep(0.25F, 0.55F, sum + 0.2F * forge_fractal(squall_vec3_scale(normal, 7), 5, 1));
}

static float ray_light(squall_vec3 normal)
{
    float sum = 0;
    for (uint32_t i = 0; i < SQUALL_COUNT(rayed_craters); i++) {
        squall_vec3 centre = place_of(rayed_craters[i]);
        float away = degrees_between(normal, centre) / rayed_craters[i].radius;
        squall_vec3 outward = squall_vec3_normalize(squall_vec3_subtract(normal, centre));
        float rays = fmaxf(forge_fractal(squall_vec3_scale(outward, 5), 2, 10 + i), 0);
        sum += 0.28F * rays * forge_bell(away) + 0.26F * forge_bell(away * 7);
    }
    return sum;
}

/* Dark floors inside bright rims. */
static float crater_light(squall_vec3 normal)
{
    squall_random random = squall_random_stream(1, "craters", 0);
    float sum = 0;
    for (int rank = 1; rank <= SMALL_CRATERS; rank++) {
        feature crater = {.radius = 14 / sqrtf((float)rank + 8)};
        crater.longitude = squall_random_between(&random, -85, 85);
        crater.latitude = squall_random_between(&random, -75, 65);
        float away = degrees_between(normal, place_of(crater)) / crater.radius;
        sum += 0.16F * forge_bell((away - 1) * 3) - 0.12F * forge_bell(away * 1.4F);
    }
    return sum;
}

static forge_pixel paint_moon(float u, float v)
{
    float x = 2 * u - 1;
    float y = 1 - 2 * v;
    squall_vec3 normal = squall_vec3_normalize((squall_vec3){x, y, sqrtf(fmaxf(1 - x * x - y * y, 0))});
    squall_color ground = squall_color_mix((squall_color){0.72F, 0.7F, 0.66F},
                                           (squall_color){0.28F, 0.29F, 0.32F}, sea_share(normal));
    ground = squall_color_scale(ground, 1 + 0.16F * forge_fractal(squall_vec3_scale(normal, 9), 5, 2) +
                                            crater_light(normal));
    float rays = ray_light(normal);
    return forge_sky_pixel(squall_color_add(ground, (squall_color){rays, rays, rays}),
                           squall_clamp((1 - hypotf(x, y)) * SIDE / 2, 0, 1));
}

void forge_sky_moon(void)
{
    forge_picture_save(forge_picture_paint(SIDE, SIDE, paint_moon), "textures/moon.png", 4);
}
