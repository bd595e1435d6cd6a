/* Each channel is a sum of waves that fit the picture a whole number of times, so it tiles, and has
 * none of the grid that lattice noise shows. */
#include "renderer/gpu_scene.h"

#include "base/maths.h"
#include "base/random.h"

enum { SIDE = 256, WAVES = 48 };

typedef struct channel {
    const char *pattern;   /* Channels of one pattern share their waves. */
    float longest, finest; /* Cycles across the picture. */
    float falloff;         /* A wave's height is its cycles to this power. */
    enum { HEIGHT, SLOPE_ACROSS, SLOPE_DOWN } shows;
} channel;

static const channel channels[] = {
    {"ripples", 4, 44, -1.25F, SLOPE_ACROSS},
    {"ripples", 4, 44, -1.25F, SLOPE_DOWN},
    {"broad", 2, 22, -0.7F, HEIGHT},
    {"fine", 7, 70, -0.55F, HEIGHT},
};

/* How far a channel strays from one half: its standard deviation. */
static const float SPREAD = 0.17F;

static void fill_channel(uint8_t *pixels, const channel *recipe, const float sines[2 * SIDE])
{
    squall_random random = squall_random_stream(1, recipe->pattern, 0);
    struct {
        unsigned across, down, phase;
        float height;
    } waves[WAVES];
    float variance = 0;
    for (int i = 0; i < WAVES; i++) {
        float cycles = recipe->longest * powf(recipe->finest / recipe->longest, (float)i / (WAVES - 1));
        float angle = (float)i * 2.39996F + squall_random_unit(&random);
        float across = roundf(cycles * cosf(angle));
        float down = roundf(cycles * sinf(angle));
        const float factors[] = {[HEIGHT] = 1, [SLOPE_ACROSS] = across, [SLOPE_DOWN] = down};
        waves[i].across = (unsigned)(across + SIDE);
        waves[i].down = (unsigned)(down + SIDE);
        waves[i].phase = (unsigned)squall_random_int(&random, 0, SIDE - 1);
        waves[i].height = powf(cycles, recipe->falloff) * factors[recipe->shows];
        variance += waves[i].height * waves[i].height / 2;
    }
    for (unsigned y = 0; y < SIDE; y++) {
        float row[SIDE] = {0};
        for (int i = 0; i < WAVES; i++) {
            const float *shifted = sines + (waves[i].down * y + waves[i].phase) % SIDE;
            for (unsigned x = 0; x < SIDE; x++)
                row[x] += waves[i].height * shifted[waves[i].across * x % SIDE];
        }
        for (unsigned x = 0; x < SIDE; x++)
            pixels[4 * (y * SIDE + x)] =
                (uint8_t)(255.99F * squall_clamp(0.5F + row[x] * SPREAD / sqrtf(variance), 0, 1));
    }
}

bool squall_noise_picture(const squall_host *host, squall_picture *picture)
{
    *picture = (squall_picture){SIDE, SIDE, true, squall_alloc(host, SIDE * SIDE, 4)};
    if (!picture->pixels)
        return false;
    float sines[2 * SIDE];
    for (int i = 0; i < 2 * SIDE; i++)
        sines[i] = sinf(2 * SQUALL_PI * (float)i / SIDE);
    for (size_t i = 0; i < SQUALL_COUNT(channels); i++)
        fill_channel(picture->pixels + i, &channels[i], sines);
    return true;
}
