/* The island under two suns: a bay that opens to the west between two headlands, with dunes behind it.
 * The sea is at y = 0. */
#include "land.h"

static const forge_plot PLOT = {512, -14, 80};

static float shore_height(float x, float z)
{
    float headlands = 150 * forge_land_mound(0, z, 0, -120, 110) + 110 * forge_land_mound(0, z, 0, 115, 90);
    float inland = x + 8 + headlands + 9 * forge_land_noise(x, z, 46, 3, 90);
    float beach = 12 * tanhf(inland / 150) - 6 * squall_smoothstep(-30, -110, inland);
    float dunes = squall_smoothstep(6, 50, inland) * 5 * forge_land_ridges(x, z * 0.5F, 36, 2, 91);
    /* Mesas: a steep step, then a level top. */
    float rise = inland + 34 * forge_land_noise(x, z, 60, 4, 92);
    float mesas = 15 * squall_smoothstep(52, 66, rise) + 20 * squall_smoothstep(105, 122, rise);
    float pools = 0.3F * forge_land_noise(x, z, 9, 2, 93);
    return squall_mix(beach + dunes + mesas + pools, PLOT.bottom, squall_smoothstep(190, 250, hypotf(x, z)));
}

void forge_land_shore(void)
{
    forge_land_save_heights("textures/shore_heights.png", PLOT, 385, shore_height);
}
