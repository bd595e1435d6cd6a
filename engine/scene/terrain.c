/* Makes a terrain's grid: first its lines, then the heights where they cross, then normals and holes. */
#include "scene/terrain.h"

#include "image/heightmap.h"
#include "scene/finish.h"
#include "scene/noise.h"

#include <stdlib.h>

enum {
    FLAT_CELLS = 32,       /* Along each side of flat ground. */
    HORIZON_LINES = 64,    /* Beyond each edge. */
    ROUND_HOLE_CELLS = 12, /* Across a round hole in flat ground. */
    HILL_OCTAVES = 5,
};

#define ENDLESS_METRES 1e5F
#define CREST_ROUNDING 0.03F
#define HORIZON_SPREAD 2.0F /* The power by which lines move apart toward the horizon. */

static const squall_color grass_green = {0.12F, 0.22F, 0.06F};

/* What a grid is made from. */
typedef struct plan {
    squall_arena *arena;
    const squall_terrain_desc *item;
    squall_grey_picture heightmap; /* With no levels for flat ground. */
    squall_horizon horizon;        /* With a distance of 0 for none. */
    size_t outer_lines;
    uint64_t seed;
} plan;

bool squall_patch_holds(const squall_patch *patch, double x, double z, float margin)
{
    double east = fabs(x - patch->position.x);
    double south = fabs(z - patch->position.z);
    if (patch->radius > 0)
        return east * east + south * south <= (patch->radius + margin) * (patch->radius + margin);
    return east <= patch->size[0] / 2 + margin && south <= patch->size[1] / 2 + margin;
}

/* ---- Lines ---- */

/* The first lines are a cell apart, like those within the edge, and the last is at the horizon. */
static float beyond_edge(size_t line, float cell, float distance)
{
    float share = (float)line / HORIZON_LINES;
    float even = squall_min(cell * HORIZON_LINES, distance);
    return even * share + (distance - even) * powf(share, HORIZON_SPREAD);
}

static int compare_lines(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* Adds the lines that let holes in flat ground have their true outline. Returns the new count. */
static size_t add_hole_lines(const plan *from, const squall_terrain *terrain, int axis, float *lines,
                             size_t count)
{
    float low = lines[0];
    float high = lines[count - 1];
    for (size_t i = 0; i < from->item->holes.count; i++) {
        const squall_patch *hole = &from->item->holes.items[i];
        float centre = squall_vec3_dot(squall_point_from(hole->position, terrain->pose.position),
                                       axis ? terrain->pose.basis.z : terrain->pose.basis.x);
        float width = hole->radius > 0 ? 2 * hole->radius : hole->size[axis];
        int cells = hole->radius > 0 ? ROUND_HOLE_CELLS : 1;
        for (int line = 0; line <= cells; line++)
            lines[count++] = squall_clamp(centre + width * ((float)line / (float)cells - 0.5F), low, high);
    }
    qsort(lines, count, sizeof *lines, compare_lines);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (lines[i] > lines[kept - 1] + 1e-4F)
            lines[kept++] = lines[i];
    return kept;
}

static float *make_lines(const plan *from, const squall_terrain *terrain, int axis, size_t *count)
{
    float size = axis ? from->item->size.z : from->item->size.x;
    bool flat = !from->heightmap.levels;
    size_t flat_cells = from->item->flat_cells > FLAT_CELLS ? from->item->flat_cells : FLAT_CELLS;
    size_t cells = flat ? flat_cells : (size_t)(axis ? from->heightmap.height : from->heightmap.width) - 1;
    size_t outer = from->outer_lines;
    *count = cells + 1 + 2 * outer;
    float *lines = squall_arena_alloc(from->arena, *count + from->item->holes.count * (ROUND_HOLE_CELLS + 1),
                                      sizeof *lines);
    if (!lines)
        return NULL;
    for (size_t i = 0; i <= cells; i++)
        lines[outer + i] = (float)(size * ((double)i / (double)cells - 0.5));
    for (size_t i = 1; i <= outer; i++) {
        lines[outer + cells + i] = size / 2 + beyond_edge(i, size / (float)cells, from->horizon.distance);
        lines[outer - i] = -lines[outer + cells + i];
    }
    if (flat)
        *count = add_hole_lines(from, terrain, axis, lines, *count);
    return lines;
}

/* ---- Heights ---- */

/* Beyond the picture, its nearest edge holds. */
static float mapped_height(const plan *from, size_t column, size_t row)
{
    const squall_grey_picture *map = &from->heightmap;
    if (!map->levels)
        return 0;
    size_t x = (size_t)squall_clamp((float)column - (float)from->outer_lines, 0, (float)map->width - 1);
    size_t y = (size_t)squall_clamp((float)row - (float)from->outer_lines, 0, (float)map->height - 1);
    return map->levels[y * (size_t)map->width + x] * from->item->size.y;
}

static float mean_edge_height(const plan *from, const squall_terrain *terrain)
{
    float sum = 0;
    for (size_t column = 0; column < terrain->columns; column++)
        sum += mapped_height(from, column, 0) + mapped_height(from, column, terrain->rows - 1);
    for (size_t row = 0; row < terrain->rows; row++)
        sum += mapped_height(from, 0, row) + mapped_height(from, terrain->columns - 1, row);
    return sum / (float)(2 * (terrain->columns + terrain->rows));
}

/* About 0..1. Noise that is folded at its middle has crests, and each finer octave counts for more on high
 * ground, which leaves the valleys smooth. Octaves that are too fine for the grid's `gap` would come out as
 * streaks, and fade to their mean. All three lengths are in widths of a hill. */
static float ridges(uint64_t seed, float x, float z, float gap)
{
    float mass = squall_map_noise(seed, x, z);
    float sum = 0.6F * mass * mass;
    float weight = 0.08F + 0.27F * mass;
    for (uint64_t octave = 1; octave < HILL_OCTAVES; octave++) {
        float frequency = (float)(1 << octave);
        float folded = 2 * squall_map_noise(seed + octave, x * frequency, z * frequency) - 1;
        float crest = 1 - sqrtf(folded * folded + CREST_ROUNDING);
        crest = squall_mix(crest * crest, 0.35F, squall_smoothstep(0.2F, 0.5F, gap * frequency));
        sum += weight * crest;
        weight *= 0.3F + 0.3F * crest;
    }
    return sum;
}

/* The edge's own bumps die away toward a common level, and hills rise from that. */
static float horizon_height(const plan *from, float x, float z, float edge_height, float level)
{
    const squall_vec3 *size = &from->item->size;
    const squall_horizon *horizon = &from->horizon;
    float away = hypotf(squall_max(fabsf(x) - size->x / 2, 0), squall_max(fabsf(z) - size->z / 2, 0));
    if (away < 1e-3F)
        return edge_height;
    float settled_by = squall_min(squall_max(size->x, size->z) / 4, horizon->distance);
    float settled = squall_smoothstep(0, settled_by, away);
    float height = squall_mix(edge_height, level, settled);
    if (horizon->hills == 0)
        return height;
    float share = squall_min(away / horizon->distance, 1);
    float gap = horizon->distance * HORIZON_SPREAD / HORIZON_LINES * powf(share, 1 - 1 / HORIZON_SPREAD);
    float width = squall_max(horizon->hills * 2, horizon->distance / 7);
    float rise = settled * sinf(squall_min(share * 3, 1) * SQUALL_PI / 2);
    return height + horizon->hills * rise * ridges(from->seed, x / width, z / width, gap / width);
}

static void make_heights(const plan *from, squall_terrain *terrain, float *heights)
{
    float level = mean_edge_height(from, terrain);
    terrain->lowest = INFINITY;
    terrain->highest = -INFINITY;
    for (size_t row = 0; row < terrain->rows; row++)
        for (size_t column = 0; column < terrain->columns; column++) {
            float height = mapped_height(from, column, row);
            if (from->outer_lines)
                height = horizon_height(from, terrain->x[column], terrain->z[row], height, level);
            heights[row * terrain->columns + column] = height;
            terrain->lowest = squall_min(terrain->lowest, height);
            terrain->highest = squall_max(terrain->highest, height);
        }
}

/* ---- Normals and holes ---- */

/* The slope along one line of the grid, taken across `span` vertices to each side. */
static float slope_along(const float *heights, size_t stride, const float *places, size_t count, size_t at,
                         size_t span)
{
    size_t before = at > span ? at - span : 0;
    size_t after = at + span < count ? at + span : count - 1;
    float run = places[after] - places[before];
    return run > 0 ? (heights[after * stride] - heights[before * stride]) / run : 0;
}

void squall_terrain_make_normals(squall_terrain *terrain, squall_terrain_block block, size_t span)
{
    squall_vec3 *normals = (squall_vec3 *)terrain->normals;
    for (size_t row = block.first_row; row <= block.last_row; row++)
        for (size_t column = block.first_column; column <= block.last_column; column++) {
            float east = slope_along(terrain->heights + row * terrain->columns, 1, terrain->x,
                                     terrain->columns, column, span);
            float south = slope_along(terrain->heights + column, terrain->columns, terrain->z, terrain->rows,
                                      row, span);
            normals[row * terrain->columns + column] = squall_vec3_normalize((squall_vec3){-east, 1, -south});
        }
}

static void cut_holes(const plan *from, const squall_terrain *terrain, bool *holes)
{
    for (size_t row = 0; row + 1 < terrain->rows; row++)
        for (size_t column = 0; column + 1 < terrain->columns; column++) {
            size_t cell = row * terrain->columns + column;
            squall_vec3 middle = {(terrain->x[column] + terrain->x[column + 1]) / 2, terrain->heights[cell],
                                  (terrain->z[row] + terrain->z[row + 1]) / 2};
            squall_point place =
                squall_point_add(terrain->pose.position, squall_basis_apply(&terrain->pose.basis, middle));
            for (size_t i = 0; i < from->item->holes.count; i++)
                holes[cell] |= squall_patch_holds(&from->item->holes.items[i], place.x, place.z, 0);
        }
}

/* ---- Loading ---- */

static bool make_grid(const plan *from, squall_terrain *terrain)
{
    terrain->x = make_lines(from, terrain, 0, &terrain->columns);
    terrain->z = make_lines(from, terrain, 1, &terrain->rows);
    size_t count = terrain->columns * terrain->rows;
    float *heights = squall_arena_alloc(from->arena, count, sizeof *heights);
    squall_vec3 *normals = squall_arena_alloc(from->arena, count, sizeof *normals);
    bool *holes = from->item->holes.count ? squall_arena_alloc(from->arena, count, sizeof *holes) : NULL;
    if (from->arena->failed)
        return false;
    terrain->heights = heights;
    terrain->normals = normals;
    terrain->holes = holes;
    make_heights(from, terrain, heights);
    /* The wider span hides the terraces that 256 levels leave. */
    squall_terrain_make_normals(terrain, squall_terrain_whole(terrain), from->heightmap.eight_bit ? 2 : 1);
    if (holes)
        cut_holes(from, terrain, holes);
    return true;
}

static bool list_materials(const plan *from, squall_terrain *terrain)
{
    size_t count = terrain->material_count = from->item->materials.count;
    squall_terrain_material *materials =
        squall_arena_list(from->arena, &terrain->materials, count, sizeof *materials);
    for (size_t i = 0; materials && i < count; i++) {
        const squall_terrain_material_desc *item = &from->item->materials.items[i];
        squall_finish finish = squall_finish_of(&item->finish);
        materials[i] = (squall_terrain_material){
            .name = item->name,
            .texture.path = item->texture.path,
            .tile = item->tile,
            .color = item->color,
            .roughness = finish.has_roughness ? finish.roughness : item->finish.roughness,
            .metalness = finish.metalness,
            .glow = finish.glow,
            .min_slope = item->slope.min,
            .max_slope = item->slope.max,
            .min_height = item->height.min,
            .max_height = item->only_paths ? -INFINITY : item->height.max,
            .paint = item->paint};
        for (int map = 0; map < SQUALL_MAP_COUNT; map++)
            materials[i].maps[map].path = finish.maps[map];
    }
    return materials != NULL;
}

squall_status squall_terrain_load(squall_arena *arena, const squall_terrain_desc *item, uint64_t seed,
                                  squall_terrain *terrain, squall_error *error)
{
    bool bare = !item->has_color && !item->texture.name && item->materials.count == 0;
    *terrain = (squall_terrain){
        .pose = {item->position, squall_basis_from_rotation(item->rotation)},
        .size = item->size,
        .color = bare ? grass_green : item->color,
        .texture = {item->texture.path, .wrap_u = SQUALL_WRAP_CLAMP, .wrap_v = SQUALL_WRAP_CLAMP},
        .detail.path = item->detail.path,
        .detail_tile = {item->detail_tile[0], item->detail_tile[1]},
        .catch_rain = item->catch_rain};
    plan from = {arena, item, .seed = squall_random_stream(seed, "horizon", 0).state};
    if (item->has_horizon)
        from.horizon = item->horizon;
    else if (!item->heightmap.path && !item->has_size)
        from.horizon.distance = ENDLESS_METRES;
    from.outer_lines = from.horizon.distance > 0 ? HORIZON_LINES : 0;

    const squall_host *host = arena->host;
    squall_status status = SQUALL_OK;
    if (squall_asset_path(host, &item->heightmap, "heightmap", ", so the ground is flat"))
        status = squall_heightmap_load(host, item->heightmap.path, item->size.x / item->size.z,
                                       &from.heightmap, error);
    if (status == SQUALL_OK && squall_asset_path(host, &item->paint, "picture", ", so nothing is painted"))
        status = squall_picture_load(host, item->paint.path, &terrain->paint, error);
    if (status == SQUALL_OK && !(make_grid(&from, terrain) && list_materials(&from, terrain)))
        status = squall_fail_memory(error);
    squall_free(host, from.heightmap.levels);
    return status;
}
