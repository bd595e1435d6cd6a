/* The pictures of particles. Nearly all are white with the shape in their alpha, so that an emitter
 * gives the colour. Each frame fades to nothing at its edges, so that none bleeds into the next. */
#include "noise.h"
#include "picture.h"

/* A place within one frame of an atlas: x runs -1..1 to the right, and y -1..1 upward. */
typedef struct place {
    float x, y;
    uint32_t frame;
} place;

static place place_in(float u, float v, int columns, int rows)
{
    float across = u * (float)columns, down = v * (float)rows;
    return (place){2 * (across - floorf(across)) - 1, 1 - 2 * (down - floorf(down)),
                   (uint32_t)((int)down * columns + (int)across)};
}

static forge_pixel grey(float shade, float alpha)
{
    return (forge_pixel){shade, shade, shade, alpha};
}

static float bell(float distance, float width)
{
    return expf(-distance * distance / (width * width));
}

static float margin(place at)
{
    return squall_smoothstep(1, 0.86F, fabsf(at.x)) * squall_smoothstep(1, 0.86F, fabsf(at.y));
}

static float fractal(place at, float across, float up, int octaves, uint32_t seed)
{
    return forge_fractal((squall_vec3){at.x * across, at.y * up, 7.3F * (float)at.frame + 0.4F}, octaves,
                         seed);
}

/* ---- Light ---- */

static forge_pixel glow(float u, float v)
{
    place at = place_in(u, v, 1, 1);
    float radius = hypotf(at.x, at.y);
    return grey(1, (0.85F * bell(radius, 0.14F) + 0.15F * bell(radius, 0.45F)) *
                       squall_smoothstep(1, 0.6F, radius));
}

static forge_pixel spark(float u, float v)
{
    place at = place_in(u, v, 1, 1);
    float radius = hypotf(at.x, at.y);
    return grey(1, (0.8F * bell(radius, 0.38F) + 0.3F * bell(radius, 0.65F)) *
                       squall_smoothstep(1, 0.7F, radius));
}

static float ray(float along, float across, float length)
{
    float left = fmaxf(1 - fabsf(along) / length, 0);
    return left * left * bell(across, 0.015F + 0.05F * left);
}

static forge_pixel glint(float u, float v)
{
    place at = place_in(u, v, 1, 1);
    float rising = (at.x + at.y) * 0.707F, falling = (at.x - at.y) * 0.707F, radius = hypotf(at.x, at.y);
    return grey(1, ray(at.x, at.y, 1) + ray(at.y, at.x, 1) +
                       0.4F * (ray(rising, falling, 0.5F) + ray(falling, rising, 0.5F)) +
                       0.8F * bell(radius, 0.14F) + 0.1F * bell(radius, 0.36F));
}

/* Tongues that are round below, and torn into licks above. The thin rim is redder, being cooler. */
static forge_pixel flame(float u, float v)
{
    place at = place_in(u, v, 4, 2);
    float height = (at.y + 0.9F) / 1.8F;
    float x = at.x + (0.08F + 0.5F * height) * fractal(at, 0.9F, 1.3F, 2, 11);
    float width = 0.95F * sqrtf(fmaxf(height, 0)) * fmaxf(1 - height, 0) * 1.75F;
    float heat = width - fabsf(x) + 0.4F * height * fractal(at, 3.2F, 0.8F, 2, 12) - 0.06F;
    float core = squall_smoothstep(0, 0.55F, heat);
    float alpha =
        squall_smoothstep(0, 0.14F, heat) * (0.5F + 0.5F * core) * squall_smoothstep(0, 0.25F, height);
    return (forge_pixel){1, 0.72F + 0.28F * core, 0.5F + 0.5F * core, alpha * margin(at)};
}

/* Rounded lumps with sharp creases between them, which boil outward as `time` runs 0..1. */
static float boil(float x, float y, float time)
{
    float dome = sqrtf(fmaxf(1.1F - x * x - y * y, 0)), lumps = 0;
    squall_vec3 at = squall_vec3_scale((squall_vec3){x, y, dome + 0.9F * time}, 1.7F - 0.5F * time);
    for (int octave = 0; octave < 4; octave++)
        lumps +=
            fabsf(forge_fractal(squall_vec3_scale(at, powf(2.1F, (float)octave)), 1, 81 + (uint32_t)octave)) *
            powf(0.48F, (float)octave);
    return lumps;
}

/* Sixteen moments of a ball of fire. Soot spreads from its rim and its creases, and then it frays. */
static forge_pixel fireball(float u, float v)
{
    place at = place_in(u, v, 4, 4);
    float time = (float)at.frame / 15, radius = hypotf(at.x, at.y), lumps = boil(at.x, at.y, time);
    float body = 0.58F + 0.42F * lumps - radius;
    float heat = squall_clamp(0.25F + 1.05F * lumps + 0.75F * body - 0.55F * time, 0.06F, 1);
    float alpha = squall_smoothstep(-0.04F, 0.14F + 0.5F * time, body - 0.5F * time * time * (0.5F - lumps));
    return (forge_pixel){powf(heat, 0.55F), powf(heat, 0.95F), powf(heat, 1.5F),
                         alpha * squall_smoothstep(1, 0.85F, radius)};
}

/* A ring that is sharp outside, and streaks away inward. */
static forge_pixel shock(float u, float v)
{
    place at = place_in(u, v, 1, 1);
    float radius = hypotf(at.x, at.y) + 1e-4F;
    float streaks = 0.75F + 0.6F * fractal((place){at.x / radius, at.y / radius, 0}, 4, 4, 3, 91);
    return grey(1, squall_smoothstep(0.97F, 0.9F, radius) *
                       (0.7F * bell(radius - 0.9F, 0.05F) + 0.5F * streaks * powf(radius, 5)));
}

/* Threads that wind in toward a dark eye. */
static forge_pixel swirl(float u, float v)
{
    place at = place_in(u, v, 1, 1);
    float radius = hypotf(at.x, at.y) + 1e-4F, angle = atan2f(at.y, at.x) + 2.6F * logf(radius + 0.05F);
    float threads =
        forge_fractal((squall_vec3){1.9F * cosf(angle), 1.9F * sinf(angle), 1.5F * radius}, 4, 92);
    return grey(1, squall_smoothstep(-0.15F, 0.6F, threads) * squall_smoothstep(0.02F, 0.75F, radius) *
                       squall_smoothstep(1, 0.85F, radius));
}

/* ---- Air ---- */

static float billow(place at)
{
    float lumps = 0.33F * fractal(at, 1.5F, 1.5F, 2, 21) + 0.2F * fabsf(fractal(at, 2.6F, 2.6F, 4, 22));
    return 0.78F - hypotf(at.x, at.y) + lumps;
}

/* Darker where there is more of it just above, as if lit by the sky. */
static forge_pixel smoke(float u, float v)
{
    place at = place_in(u, v, 2, 2);
    float here = billow(at), above = billow((place){at.x, at.y + 0.1F, at.frame});
    float thick = squall_smoothstep(-0.1F, 0.75F, here) * squall_smoothstep(1, 0.7F, hypotf(at.x, at.y));
    return grey(squall_clamp(0.9F + 0.55F * (here - above), 0.7F, 1), thick);
}

static forge_pixel mist(float u, float v)
{
    place at = place_in(u, v, 2, 2);
    place bent = {at.x, at.y + 0.15F * fractal(at, 1.6F, 0.8F, 2, 31), at.frame};
    float body = squall_smoothstep(1, 0, hypotf(at.x, at.y));
    return grey(1, body * squall_clamp(0.8F + 0.5F * fractal(bent, 1.9F, 1.6F, 4, 32), 0, 1.2F));
}

/* A few fine threads, which an emitter draws out along the wind. */
static forge_pixel gust(float u, float v)
{
    place at = place_in(u, v, 4, 1);
    float alpha = 0;
    for (int thread = 0; thread < 3; thread++) {
        float chance = forge_cell_random(thread, (int)at.frame, 0, 41);
        float along = (at.y - 0.4F * (chance - 0.5F) * (float)thread) / (0.95F - 0.22F * (float)thread);
        float body = fmaxf(1 - along * along, 0);
        float x =
            0.3F * (float)(thread == 2 ? -1 : thread) + 0.35F * sinf(at.y * 2.6F + (float)at.frame * 1.9F);
        alpha += body * body * bell(at.x - x, 0.03F + 0.07F * body) * (thread ? 0.55F : 1);
    }
    return grey(1, alpha * margin(at));
}

/* ---- Water ---- */

/* Eight moments, each to be shown twice as wide as high: a crown rises and collapses, while its
 * droplets fly on in arcs. */
static forge_pixel splash(float u, float v)
{
    place at = place_in(u, v, 4, 2);
    float time = ((float)at.frame + 1) / 8.5F, height = at.y + 0.92F, alpha = 0;
    for (int drop = 0; drop < 9; drop++) {
        float outward = ((float)drop - 4) / 4 * 0.8F + 0.12F * (forge_cell_random(drop, 0, 0, 51) - 0.5F);
        float upward = 2.6F + 2.4F * forge_cell_random(drop, 1, 0, 51);
        for (int trail = 0; trail < 8; trail++) {
            float then = fmaxf(time - 0.02F * (float)trail, 0);
            float away = hypotf(2 * (at.x - outward * sqrtf(then)), height - (upward - 3.6F * then) * then);
            alpha += bell(away, 0.065F) * 0.45F / (1 + (float)trail);
        }
    }
    float rim = 0.15F + 0.42F * time + 0.3F * height,
          tall = 0.55F * sinf(SQUALL_PI * fminf(time * 1.3F, 1)) + 0.08F;
    float wall = squall_smoothstep(rim + 0.06F, rim - 0.04F, fabsf(at.x)) *
                 (0.3F + 0.45F * bell(fabsf(at.x) - rim, 0.08F));
    alpha += wall * squall_smoothstep(tall, 0, height) * squall_smoothstep(-0.06F, 0.02F, height);
    return grey(1, alpha * squall_smoothstep(1, 0.94F, fmaxf(fabsf(at.x), fabsf(at.y))));
}

static forge_pixel ripple(float u, float v)
{
    place at = place_in(u, v, 1, 1);
    float radius = hypotf(at.x, at.y);
    return grey(1, bell(radius - 0.85F, 0.06F) + 0.55F * bell(radius - 0.58F, 0.05F) +
                       0.25F * bell(radius - 0.33F, 0.04F));
}

/* White water: a clot of foam that frays into drops. */
static forge_pixel spray(float u, float v)
{
    place at = place_in(u, v, 2, 2);
    float body = squall_smoothstep(1, 0.1F, hypotf(at.x, at.y));
    float strands = fractal(at, 5, 2, 4, 61);
    forge_cells drops = forge_tiling_cells(u, v, 34, 62);
    float foam = squall_smoothstep(0.3F, 1.1F, body + 0.9F * strands) * squall_smoothstep(0, 0.3F, body);
    float specks =
        squall_smoothstep(0.2F + 0.2F * drops.tag, 0.08F, drops.nearest) * squall_smoothstep(0, 0.4F, body);
    return grey(squall_clamp(0.95F + 0.2F * strands, 0, 1), fmaxf(0.85F * foam, specks));
}

/* ---- Living things ---- */

/* Half the width of each kind at `along`, which runs 0..1 from stalk to tip: beech, willow, oak, birch. */
static float leaf_width(uint32_t kind, float along)
{
    float oval = sinf(SQUALL_PI * powf(along, 0.8F));
    switch (kind) {
    case 0:
        return 0.5F * oval;
    case 1:
        return 0.28F * oval;
    case 2:
        return 0.52F * powf(sinf(SQUALL_PI * powf(along, 1.25F)), 0.7F) *
               (0.55F + 0.45F * fabsf(sinf(along * 13)));
    default:
        return 0.62F * sinf(SQUALL_PI * powf(along, 0.55F)) * (1 - 0.12F * fmodf(along * 11, 1));
    }
}

static forge_pixel leaves(float u, float v)
{
    place at = place_in(u, v, 2, 2);
    float x = fabsf(at.x - 0.1F * (at.y * at.y - 0.4F)), along = (at.y + 0.62F) / 1.54F;
    float width = along > 0 && along < 1 ? leaf_width(at.frame, along) : -1;
    float blade = squall_smoothstep(0.015F, -0.015F, x - width);
    float stalk = squall_smoothstep(0.035F, 0.015F, x) * (float)(at.y > -0.92F && along < 0.9F);
    float veins = bell(sinf((along - x * 0.55F) * 19), 0.25F);
    float shade =
        0.92F + 0.18F * fractal(at, 3, 3, 3, 71) - 0.13F * veins - 0.25F * stalk - (at.x > 0 ? 0.06F : 0);
    return grey(shade, fmaxf(blade, stalk));
}

/* Seen from above with its wings spread, in a frame twice as wide as it is long. */
static forge_pixel bird(float u, float v)
{
    place at = place_in(u, v, 1, 1);
    float x = fabsf(at.x), y = at.y / 2, out = fmaxf(x - 0.4F, 0) / 0.58F;
    float leading = 0.15F + 0.09F * squall_smoothstep(0, 0.4F, x) - 0.36F * out * out;
    float trailing = -0.12F + 0.05F * sinf(fminf(x * 3.4F, SQUALL_PI)) - 0.012F * fabsf(sinf(x * 42));
    float wing = fminf(leading - y, y - trailing);
    float body = 0.085F * (1 - hypotf(x / 0.085F, (y - 0.02F) / 0.3F));
    float head = 0.055F - hypotf(x, y - 0.31F), beak = fminf((0.45F - y) * 0.25F - x, y - 0.3F);
    float tail = fminf(fminf(0.04F + (-0.2F - y) * 0.3F - x, -0.1F - y), y + 0.46F - x * 0.3F);
    return grey(1,
                squall_smoothstep(-0.008F, 0.008F, fmaxf(fmaxf(wing, body), fmaxf(fmaxf(head, beak), tail))));
}

/* Its head is at the top. */
static forge_pixel fish(float u, float v)
{
    float aside = fabsf(2 * u - 1);
    float girth = 0.66F * sinf(SQUALL_PI * powf(fminf(v / 0.84F, 1), 0.72F));
    float tail = fminf(3 * (v - 0.72F) - aside, 3 * (0.9F - v) + 0.4F * aside);
    float fins = fminf(2.6F * (v - 0.17F) - aside, 6 * (0.5F - v));
    float body = squall_smoothstep(0, 0.05F, girth - aside);
    float across = fminf(aside / fmaxf(girth, 0.01F), 1);
    float scales = 0.07F * sinf(95 * v + 9 * across * across) * sinf(14 * across);
    float eye = squall_smoothstep(0.035F, 0.015F, hypotf(0.25F * (aside - 0.2F), v - 0.095F));
    float gill = squall_smoothstep(0.014F, 0, fabsf(v - 0.19F + 0.04F * across * across));
    float skin =
        (0.95F + scales) * sqrtf(1 - 0.85F * across * across) * (1 - 0.9F * eye) * (1 - 0.35F * gill);
    float rays = 0.7F + 0.2F * sinf(22 * atan2f(aside, 3 * (v - (v > 0.6F ? 0.68F : 0.12F))));
    return grey(squall_mix(rays, skin, body),
                fmaxf(body, 0.55F * squall_smoothstep(0, 0.05F, fmaxf(tail, fins))));
}

#define PICTURE(name, width, height)                                                               \
    static void make_##name(void)                                                                  \
    {                                                                                              \
        forge_picture_save(forge_picture_paint(width, height, name), "textures/" #name ".png", 4); \
    }

PICTURE(glow, 64, 64)
PICTURE(spark, 64, 64)
PICTURE(glint, 128, 128)
PICTURE(flame, 512, 384)
PICTURE(fireball, 512, 512)
PICTURE(shock, 256, 256)
PICTURE(swirl, 256, 256)
PICTURE(smoke, 256, 256)
PICTURE(mist, 256, 256)
PICTURE(gust, 256, 128)
PICTURE(splash, 512, 128)
PICTURE(ripple, 128, 128)
PICTURE(spray, 256, 256)
PICTURE(leaves, 256, 256)
PICTURE(bird, 256, 128)
PICTURE(fish, 64, 128)

const forge_maker forge_particles_makers[] = {
    {"glow", make_glow},
    {"spark", make_spark},
    {"glint", make_glint},
    {"flame", make_flame},
    {"smoke", make_smoke},
    {"mist", make_mist},
    {"gust", make_gust},
    {"splash", make_splash},
    {"ripple", make_ripple},
    {"spray", make_spray},
    {"leaves", make_leaves},
    {"bird", make_bird},
    {"fish", make_fish},
    {"fireball", make_fireball},
    {"shock", make_shock},
    {"swirl", make_swirl},
    {0},
};
