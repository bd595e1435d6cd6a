/* Which of a terrain's materials show at a place. The limits of slope and height are soft, and wander
 * a little, so that a snow line is not a contour line. */
#include "scene/noise.h"
#include "scene/terrain.h"

#define SLOPE_SOFTNESS 4.0F        /* degrees to either side of a limit */
#define HEIGHT_SOFTNESS 0.04F      /* the same, as a share of the limit's height above the lowest ground */
#define LEAST_HEIGHT_SOFTNESS 0.1F /* metres */
#define WANDER_PER_SOFTNESS 12.0F  /* metres along a height limit to each bend in it */

int squall_terrain_find_material(const squall_terrain *terrain, const char *name)
{
    for (size_t i = 0; name && i < terrain->material_count; i++)
        if (terrain->materials[i]->name && squall_same_name(terrain->materials[i]->name, name))
            return (int)i;
    return -1;
}

float squall_terrain_paint(const squall_terrain *terrain, squall_paint_channel channel, float x, float z)
{
    const squall_picture *paint = &terrain->paint;
    float u = x / terrain->size.x + 0.5F;
    float v = z / terrain->size.z + 0.5F;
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

/* How far above a height the point is, from 0 for well below to 1 for well above. */
static float above_height(const squall_terrain *terrain, const squall_terrain_point *point, float limit)
{
    squall_vec3 own = {point->x, point->height, point->z};
    squall_point place =
        squall_point_add(terrain->pose.position, squall_basis_apply(&terrain->pose.basis, own));
    float over = (float)(place.y - limit);
    float rise = (float)(limit - terrain->pose.position.y) - terrain->lowest;
    float softness = squall_max(rise * HEIGHT_SOFTNESS, LEAST_HEIGHT_SOFTNESS);
    if (fabsf(over) >= 2 * softness)
        return over > 0;
    float bend = softness * WANDER_PER_SOFTNESS;
    float wander = (2 * squall_map_noise(0, place.x / bend, place.z / bend) - 1) * softness;
    return squall_smoothstep(-softness, softness, over + wander);
}

static float within_slope(const squall_terrain *terrain, const squall_terrain_point *point,
                          const squall_terrain_material *material)
{
    if (material->min_slope <= 0 && material->max_slope >= 90)
        return 1;
    float slope =
        squall_degrees(acosf(squall_clamp(squall_basis_apply(&terrain->pose.basis, point->normal).y, -1, 1)));
    float steep_enough = material->min_slope > 0
                             ? squall_smoothstep(-SLOPE_SOFTNESS, SLOPE_SOFTNESS, slope - material->min_slope)
                             : 1;
    float level_enough = material->max_slope < 90
                             ? squall_smoothstep(-SLOPE_SOFTNESS, SLOPE_SOFTNESS, material->max_slope - slope)
                             : 1;
    return steep_enough * level_enough;
}

static float coverage(const squall_terrain *terrain, const squall_terrain_point *point,
                      const squall_terrain_material *material)
{
    float share = material->paint ? squall_terrain_paint(terrain, material->paint, point->x, point->z) : 1;
    if (share > 0)
        share *= above_height(terrain, point, material->min_height) *
                 (1 - above_height(terrain, point, material->max_height));
    return share > 0 ? share * within_slope(terrain, point, material) : 0;
}

static void add_path_paint(const squall_terrain *terrain, const squall_terrain_point *point, float *weights)
{
    size_t columns = terrain->path_columns;
    float x = (point->x / terrain->size.x + 0.5F) * (float)(columns - 1);
    float z = (point->z / terrain->size.z + 0.5F) * (float)(terrain->path_rows - 1);
    if (!(x >= 0 && x < (float)(columns - 1) && z >= 0 && z < (float)(terrain->path_rows - 1)))
        return;
    size_t column = (size_t)x, row = (size_t)z;
    float laid[SQUALL_MAX_TERRAIN_MATERIALS] = {0}, sum = 0;
    for (size_t i = 0; i < terrain->material_count; i++) {
        const uint8_t *at = terrain->path_paint[i] ? terrain->path_paint[i] + row * columns + column : NULL;
        if (at && (at[0] | at[1] | at[columns] | at[columns + 1]))
            sum += laid[i] =
                squall_mix(squall_mix(at[0], at[1], x - (float)column),
                           squall_mix(at[columns], at[columns + 1], x - (float)column), z - (float)row) /
                UINT8_MAX;
    }
    for (size_t i = 0; sum > 0 && i < terrain->material_count; i++)
        weights[i] = weights[i] * squall_max(1 - sum, 0) + laid[i] / squall_max(sum, 1);
}

void squall_terrain_weights(const squall_terrain *terrain, const squall_terrain_point *point,
                            float weights[SQUALL_MAX_TERRAIN_MATERIALS])
{
    float uncovered = 1;
    memset(weights, 0, SQUALL_MAX_TERRAIN_MATERIALS * sizeof *weights);
    for (size_t i = terrain->material_count; i-- > 1 && uncovered > 0;) {
        weights[i] = uncovered * coverage(terrain, point, terrain->materials[i]);
        uncovered -= weights[i];
    }
    weights[0] = uncovered;
    if (terrain->path_columns)
        add_path_paint(terrain, point, weights);
}
