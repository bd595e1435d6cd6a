/* The sun is what stands out of the sky around its brightest pixel. The rest lights level ground as it truly
 * would, and opposite walls as differently as it truly would. */
#include "image/sky_light.h"

#include "image/panorama.h"

static const float SUN_REACH = 0.99F;    /* The cosine of the angle within which a sun's light is gathered. */
static const float SKY_CONTRAST = 12;    /* How many times its mean the sky itself may be. */
static const float FAINTEST_SUN = 0.15F; /* A share of the sky's light. */
static const float LOW_SKY = 0.85F;      /* The share of the way down from the zenith at which it begins. */
static const float GLOW_ELEVATION = 30;  /* Degrees. */

static squall_color color_at(const squall_raster *panorama, int x, int y)
{
    const float *pixel = panorama->floats + 4 * ((size_t)y * (size_t)panorama->width + (size_t)x);
    return (squall_color){pixel[0] * pixel[3], pixel[1] * pixel[3], pixel[2] * pixel[3]};
}

static float share_under(squall_color color, float ceiling)
{
    float luminance = squall_color_luminance(color);
    return luminance > ceiling ? ceiling / luminance : 1;
}

/* Sums over directions, each over pi. Floats would lose the pixels of a large picture. */
typedef struct tally {
    double total[3], along[3][3]; /* For each of red, green and blue: plain, and times x, y and z. */
} tally;

static void add(tally *sum, squall_color color, float share, const squall_panorama_walk *walk)
{
    const float channels[] = {color.r, color.g, color.b};
    for (size_t i = 0; i < 3; i++) {
        double light = channels[i] * share * walk->solid_angle / SQUALL_PI;
        sum->total[i] += light;
        sum->along[i][0] += light * walk->direction.x;
        sum->along[i][1] += light * walk->direction.y;
        sum->along[i][2] += light * walk->direction.z;
    }
}

/* The light on a surface that faces this way, less that on its back. */
static squall_color light_along(const tally *sum, squall_vec3 axis)
{
    float channels[3];
    for (size_t i = 0; i < 3; i++)
        channels[i] =
            (float)(sum->along[i][0] * axis.x + sum->along[i][1] * axis.y + sum->along[i][2] * axis.z);
    return (squall_color){channels[0], channels[1], channels[2]};
}

static squall_vec3 mean_direction(const tally *sum)
{
    return squall_vec3_normalize(
        (squall_vec3){squall_color_luminance(light_along(sum, (squall_vec3){1, 0, 0})),
                      squall_color_luminance(light_along(sum, (squall_vec3){0, 1, 0})),
                      squall_color_luminance(light_along(sum, (squall_vec3){0, 0, 1}))});
}

/* What is over `ceiling` and near `toward` goes to the sun. Returns where the brightest pixel is. */
static squall_vec3 divide(const squall_raster *panorama, squall_vec3 toward, float ceiling, tally *sky,
                          tally *sun)
{
    *sky = *sun = (tally){0};
    squall_vec3 brightest = {0, 1, 0};
    float most = 0;
    for (int y = 0; y < (panorama->height + 1) / 2; y++) {
        for (squall_panorama_walk walk = squall_panorama_row(panorama->width, panorama->height, y);
             walk.x < panorama->width; squall_panorama_step(&walk)) {
            squall_color color = color_at(panorama, walk.x, y);
            float share =
                squall_vec3_dot(walk.direction, toward) > SUN_REACH ? share_under(color, ceiling) : 1;
            add(sky, color, share, &walk);
            if (share < 1)
                add(sun, color, 1 - share, &walk);
            if (squall_color_luminance(color) > most) {
                most = squall_color_luminance(color);
                brightest = walk.direction;
            }
        }
    }
    return brightest;
}

/* Of a rectangle, with each pixel held under `ceiling`. */
static void average(const squall_raster *panorama, float ceiling, int left, int right, int top, int bottom,
                    float mean[4])
{
    double sums[4] = {0};
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            squall_color color = color_at(panorama, x, y);
            float share = share_under(color, ceiling);
            sums[0] += color.r * share;
            sums[1] += color.g * share;
            sums[2] += color.b * share;
            sums[3] += panorama->floats[4 * ((size_t)y * (size_t)panorama->width + (size_t)x) + 3];
        }
    }
    for (size_t i = 0; i < 3; i++)
        mean[i] = (float)(sums[i] / fmax(sums[3], 1e-6));
    mean[3] = (float)(sums[3] / ((bottom - top) * (right - left)));
}

static squall_color not_negative(squall_color color)
{
    return (squall_color){fmaxf(color.r, 0), fmaxf(color.g, 0), fmaxf(color.b, 0)};
}

squall_sky_light squall_sky_light_of(const squall_raster *panorama)
{
    const squall_vec3 up = {0, 1, 0};
    tally whole, sky, sun;
    squall_vec3 brightest = divide(panorama, up, INFINITY, &whole, &sun);
    divide(panorama, brightest, 0, &sky, &sun);
    float mean = squall_color_luminance(
                     (squall_color){(float)sky.total[0], (float)sky.total[1], (float)sky.total[2]}) /
                 2;
    squall_sky_light light = {.toward_sun = up, .ceiling = SKY_CONTRAST * mean};
    divide(panorama, brightest, light.ceiling, &sky, &sun);
    if (squall_color_luminance(light_along(&sun, brightest)) > FAINTEST_SUN * mean) {
        light.toward_sun = mean_direction(&sun);
        light.sun = light_along(&sun, light.toward_sun);
    } else {
        sky = whole;
    }

    float low[4], all[4];
    int horizon = (panorama->height + 1) / 2;
    average(panorama, light.ceiling, 0, panorama->width, (int)(LOW_SKY * (float)horizon), horizon, low);
    average(panorama, light.ceiling, 0, panorama->width, 0, horizon, all);
    light.horizon = (squall_color){low[0], low[1], low[2]};
    light.cover = all[3];

    float azimuth = squall_azimuth(mean_direction(&sky));
    light.toward_glow = squall_direction(azimuth, GLOW_ELEVATION);
    light.glow = not_negative(squall_color_scale(light_along(&sky, squall_direction(azimuth, 0)),
                                                 1 / cosf(squall_radians(GLOW_ELEVATION))));
    light.ambient = not_negative(
        squall_color_add(light_along(&sky, up), squall_color_scale(light.glow, -light.toward_glow.y)));
    return light;
}

void squall_sky_blur(const squall_raster *panorama, float ceiling, squall_raster *blurred)
{
    int width = panorama->width, height = panorama->height, columns = blurred->width, rows = blurred->height;
    float *to = blurred->floats;
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++, to += 4)
            average(panorama, ceiling, x * width / columns, (x + 1) * width / columns, y * height / rows,
                    (y + 1) * height / rows, to);
}
