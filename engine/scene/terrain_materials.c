/* Which of a terrain's materials show at a place. The limits of slope and height are soft, and wander
 * a little, so that a snow line is not a contour line. */
#include "scene/noise.h"
#include "scene/terrain.h"

#define SLOPE_SOFTNESS 4.0F        /* degrees to either side of a limit */
#define HEIGHT_SOFTNESS 0.04F      /* the same, as a share of the limit's height above the lowest ground */
#define LEAST_HEIGHT_SOFTNESS 0.1F /* metres */
#define WANDER_PER_SOFTNESS 12.0F  /* metres along a height limit to each bend in it */

float squall_terrain_paint(const squall_terrain *land, squall_paint_channel channel, float x, float z)
{
    const squall_picture *paint = &land->paint;
    float u = x / land->item->size.x + 0.5F;
    float v = z / land->item->size.z + 0.5F;
    if (!paint->pixels || channel == SQUALL_PAINT_NONE ||
        (channel == SQUALL_PAINT_ALPHA && !paint->has_alpha) || !(u >= 0 && u <= 1 && v >= 0 && v <= 1))
        return 0;
    float across = u * (float)paint->width + 0.5F;
    float down = v * (float)paint->height + 0.5F;
    int right = (int)across;
    int below = (int)down;
    /* At an edge, both neighbours are the same pixel. */
    ptrdiff_t east = right > 0 && right < paint->width ? 4 : 0;
    ptrdiff_t south = below > 0 && below < paint->height ? 4 * (ptrdiff_t)paint->width : 0;
    const uint8_t *at = paint->pixels + (channel - SQUALL_PAINT_RED) +
                        4 * ((ptrdiff_t)(below - (below > 0)) * paint->width + right - (right > 0));
    if (!(at[0] | at[east] | at[south] | at[south + east]))
        return 0;
    float upper = squall_mix(at[0], at[east], across - (float)right);
    float lower = squall_mix(at[south], at[south + east], across - (float)right);
    return squall_mix(upper, lower, down - (float)below) / UINT8_MAX;
}

/* How far above a height the spot is, from 0 for well below to 1 for well above. */
static float above_height(const squall_terrain *land, const squall_terrain_spot *spot, float limit)
{
    squall_vec3 local = {spot->x, spot->height, spot->z};
    float over = (float)(land->pose.position.y - limit) + squall_basis_apply(&land->pose.basis, local).y;
    float rise = (float)(limit - land->pose.position.y) - land->lowest;
    float softness = squall_most(rise * HEIGHT_SOFTNESS, LEAST_HEIGHT_SOFTNESS);
    if (fabsf(over) >= 2 * softness)
        return over > 0;
    float bend = softness * WANDER_PER_SOFTNESS;
    float wander = (2 * squall_map_noise(0, spot->x / bend, spot->z / bend) - 1) * softness;
    return squall_smoothstep(-softness, softness, over + wander);
}

static float within_slope(const squall_terrain *land, const squall_terrain_spot *spot, squall_range range)
{
    if (range.min <= 0 && range.max >= 90)
        return 1;
    float slope =
        squall_degrees(acosf(squall_clamp(squall_basis_apply(&land->pose.basis, spot->normal).y, -1, 1)));
    float steep_enough =
        range.min > 0 ? squall_smoothstep(-SLOPE_SOFTNESS, SLOPE_SOFTNESS, slope - range.min) : 1;
    float level_enough =
        range.max < 90 ? squall_smoothstep(-SLOPE_SOFTNESS, SLOPE_SOFTNESS, range.max - slope) : 1;
    return steep_enough * level_enough;
}

static float coverage(const squall_terrain *land, const squall_terrain_spot *spot,
                      const squall_terrain_material *material)
{
    float cover = material->paint ? squall_terrain_paint(land, material->paint, spot->x, spot->z) : 1;
    if (cover > 0)
        cover *= above_height(land, spot, material->height.min) *
                 (1 - above_height(land, spot, material->height.max));
    return cover > 0 ? cover * within_slope(land, spot, material->slope) : 0;
}

void squall_terrain_weights(const squall_terrain *land, const squall_terrain_spot *spot,
                            float weights[SQUALL_MAX_TERRAIN_MATERIALS])
{
    float uncovered = 1;
    for (size_t i = SQUALL_MAX_TERRAIN_MATERIALS - 1; i > 0; i--) {
        bool may_show = i < land->item->materials.count && uncovered > 0;
        weights[i] = may_show ? uncovered * coverage(land, spot, &land->item->materials.items[i]) : 0;
        uncovered -= weights[i];
    }
    weights[0] = uncovered;
}
