/* The desert and the swamp. In both, the water is at y = -0.3. */
#include "land.h"

static const forge_plot DESERT = {512, -6, 48}, SWAMP = {256, -4, 32};

/* A dune rises gently from the wind and drops steeply behind a sharp crest. */
static float dune(float x, float z, float spacing, uint32_t seed)
{
    const float crest = 0.7F;
    float phase = (float)squall_wrap(
        (0.9F * x + 0.45F * z) / spacing + 0.75F * forge_land_noise(x, z, spacing * 1.3F, 1, seed), 1);
    float rise = phase < crest ? phase / crest : (1 - phase) / (1 - crest);
    return powf(rise, 1.45F) * (0.75F + 0.5F * forge_land_noise(x, z, spacing * 1.5F, 1, seed + 1));
}

static float desert_height(float x, float z)
{
    float from_oasis = hypotf(x / 1.3F, z) + 2 * forge_land_noise(x, z, 12, 2, 120);
    float dunes = 13 * dune(x, z, 75, 121) + 2 * dune(z, x, 27, 123) + from_oasis / 22;
    float basin = -2.6F * squall_smoothstep(12, 3, from_oasis) + 0.2F;
    return basin + dunes * squall_smoothstep(19, 75, from_oasis) + 3 * forge_land_mound(x, z, -7, 31, 16);
}

/* Hummocks in shallow water, a dry floor for the cave to the north, and low hills all round. */
static float swamp_height(float x, float z)
{
    float hummocks = 1.0F * forge_land_noise(x, z, 13, 3, 125) - 0.4F;
    float dry = squall_smoothstep(24, 15, hypotf(x, (z + 16) * 0.8F));
    float floor = 0.1F + 0.1F * forge_land_noise(x, z, 3, 2, 126) - 1.3F * forge_land_mound(x, z, 3, -14, 5);
    float hills =
        squall_smoothstep(55, 125, hypotf(x, z - 10)) * (12 + 6 * forge_land_noise(x, z, 50, 2, 127));
    return squall_mix(hummocks, floor, dry) + hills;
}

void forge_land_wilds(void)
{
    forge_land_save_heights("textures/desert_heights.png", DESERT, 513, desert_height);
    forge_land_save_heights("textures/swamp_heights.png", SWAMP, 257, swamp_height);
}
