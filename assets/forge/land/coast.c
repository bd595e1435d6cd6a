/* An island whose sandy cove opens to the east, between a high headland in the north and a low spit of
 * rock in the south. The sea is at y = 0. */
#include "land.h"

static const forge_plot PLOT = {640, -26, 80};

static float coast_height(float x, float z)
{
    float north = forge_land_mound(0, z, 0, -125, 105), south = forge_land_mound(0, z, 0, 120, 70);
    float inland = 170 * north + 85 * south - x + 7 * forge_land_noise(x, z, 60, 3, 140);
    float beach = inland > 0 ? 7 * tanhf(inland / 75) : 26 * tanhf(inland / 390);
    float dunes = squall_smoothstep(20, 55, inland) * 4 * forge_land_ridges(x, z * 0.6F, 30, 2, 141);
    float downs = squall_smoothstep(45, 190, inland) * (17 + 9 * forge_land_noise(x, z, 110, 3, 142));
    /* Buttresses and gullies, cut into a step that is highest on the headland. */
    float edge =
        inland + 26 * forge_land_noise(x, z, 48, 2, 143) - 20 * (forge_land_ridges(x, z, 24, 3, 144) - 0.5F);
    float cliffs = (25 * squall_smoothstep(0.2F, 0.75F, north) + 7 * squall_smoothstep(0.3F, 0.8F, south)) *
                   (0.4F * squall_smoothstep(-2, 9, edge) + 0.4F * squall_smoothstep(14, 25, edge) +
                    0.2F * squall_smoothstep(10, 60, edge));
    return squall_mix(beach + dunes + downs + cliffs, PLOT.bottom, squall_smoothstep(215, 318, hypotf(x, z)));
}

void forge_land_coast(void)
{
    forge_land_save_heights("textures/coast_heights.png", PLOT, 449, coast_height);
}
