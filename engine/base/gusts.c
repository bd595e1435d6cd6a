#include "base/gusts.h"

static const double REPEAT_METRES = 1024;

/* They are 203, 93, 43 and 21 m long, and point all ways, so that a wind from any side brings them past. */
static const int32_t WAVES_EAST[SQUALL_GUST_WAVES] = {4, -6, 22, 9};
static const int32_t WAVES_SOUTH[SQUALL_GUST_WAVES] = {3, 9, -9, 47};
static const float SPEED_WEIGHTS[SQUALL_GUST_WAVES] = {0.38F, 0.3F, 0.2F, 0.12F};
static const float VEER_WEIGHTS[SQUALL_GUST_WAVES] = {0.12F, -0.14F, 0.06F, -0.03F};
/* Each also creeps by itself, so that gusts form and die on their way. */
static const double HERTZ[SQUALL_GUST_WAVES] = {0.0041, -0.0067, 0.0113, -0.019};

squall_gusts squall_gusts_after(float strength, double east, double south, double seconds)
{
    squall_gusts gusts = {.strength = strength};
    for (int i = 0; i < SQUALL_GUST_WAVES; i++)
        gusts.phases[i] = (float)squall_wrap(
            (WAVES_EAST[i] * east + WAVES_SOUTH[i] * south) / REPEAT_METRES + HERTZ[i] * seconds, 1);
    return gusts;
}

/* Nearly a cosine, of a phase in which 2^32 is a turn. */
static float wave(uint32_t phase)
{
    float saw = fabsf((float)(int32_t)(phase ^ 0x80000000U)) * 0x1p-31F;
    return saw * saw * (6 - 4 * saw) - 1;
}

squall_gust squall_gust_at(const squall_gusts *gusts, squall_point position)
{
    uint32_t east = (uint32_t)(int64_t)(position.x * (0x1p32 / REPEAT_METRES));
    uint32_t south = (uint32_t)(int64_t)(position.z * (0x1p32 / REPEAT_METRES));
    float speed[SQUALL_GUST_WAVES], veer[SQUALL_GUST_WAVES];
    for (int i = 0; i < SQUALL_GUST_WAVES; i++) {
        uint32_t phase = (uint32_t)WAVES_EAST[i] * east + (uint32_t)WAVES_SOUTH[i] * south -
                         ((uint32_t)(int32_t)(gusts->phases[i] * 0x1p30F) << 2);
        speed[i] = SPEED_WEIGHTS[i] * wave(phase);
        veer[i] = VEER_WEIGHTS[i] * wave(phase + 0x40000000U);
    }
    return (squall_gust){1 + gusts->strength * (speed[0] + speed[1] + speed[2] + speed[3]),
                         gusts->strength * (veer[0] + veer[1] + veer[2] + veer[3])};
}
