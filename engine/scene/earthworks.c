/* What paths do to the terrain: roads level it, rivers dig it, and both may paint it. Each job first notes
 * the nearest place on the course for every vertex within reach, and then changes each of those once. */
#include "base/water_shape.h"
#include "scene/noise.h"
#include "scene/scene.h"

enum { MOST_FLAT_CELLS = 1024, MOST_PAINT_CELLS = 2047, GRADING_PASSES = 60 };

#define MOST_VISITS 5e8    /* To vertices, by all of a zone's paths. */
#define FLAT_CELL 1.0F     /* Metres across a cell of flat ground that is dug. */
#define PAINT_CELL 0.5F    /* metres */
#define EMBANKMENT 0.7F    /* The rise to a metre that cuttings and banks keep to, while they can. */
#define BANK_HEIGHT 0.35F  /* Metres above the water. */
#define BANK_WANDER 0.2F   /* The share by which a bed narrows here and there. */
#define VERGE 0.7F         /* Metres to either side of an edge, over which paint fades. */
#define VERGE_WANDER 0.35F /* Metres by which that edge strays... */
#define WANDER_METRES 3.0F /* ...in about this length. */

/* The nearest place on a course. */
typedef struct foot {
    bool found;
    float distance, level;
} foot;

/* Work on one terrain, in its own space. */
typedef struct site {
    squall_scene *scene;
    squall_terrain *terrain;
    const squall_path *path;
    const squall_point *line; /* The path's stations. */
    const float *x, *z;       /* The grid that is worked on. */
    size_t columns, rows;
    float cell;
    foot *feet; /* One to each vertex; zeros between jobs. */
    double visits;
} site;

typedef void vertex_job(const site *on, size_t column, size_t row, foot at);

static bool digs(const squall_path *path)
{
    return path->flatten || path->river;
}

squall_terrain_desc squall_terrain_with_room_for_paths(const squall_zone *zone,
                                                       const squall_terrain_desc *item)
{
    squall_terrain_desc roomy = *item;
    bool endless = !item->heightmap.name && !item->has_size && !item->has_horizon, dug = false;
    for (size_t i = 0; i < zone->paths.count; i++) {
        const squall_path *path = &zone->paths.items[i];
        dug |= digs(path);
        for (size_t j = 0; endless && (digs(path) || path->material) && j < path->course.count; j++) {
            squall_vec3 from = squall_point_from(path->course.items[j].position, item->position);
            float across = 2 * ceilf(fmaxf(fabsf(from.x), fabsf(from.z)) + path->width + path->shoulder);
            roomy.size.x = roomy.size.z = fmaxf(roomy.size.x, across);
        }
    }
    if (dug)
        roomy.flat_cells =
            (size_t)squall_clamp(fmaxf(roomy.size.x, roomy.size.z) / FLAT_CELL, 1, MOST_FLAT_CELLS);
    return roomy;
}

/* ---- Going along a course ---- */

static size_t lines_before(const float *lines, size_t count, double place)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (lines[middle] < place)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* Without a job, it notes the feet. */
static void sweep_step(site *on, squall_point a, squall_point b, float reach, vertex_job *job)
{
    size_t west = lines_before(on->x, on->columns, fmin(a.x, b.x) - reach);
    size_t east = lines_before(on->x, on->columns, fmax(a.x, b.x) + reach);
    size_t north = lines_before(on->z, on->rows, fmin(a.z, b.z) - reach);
    size_t south = lines_before(on->z, on->rows, fmax(a.z, b.z) + reach);
    size_t lakes = job && on->path->river ? on->scene->zone->water.count : 0; /* Each may be asked. */
    on->visits += (double)(east - west) * (double)(south - north) * (double)(1 + lakes);
    for (size_t row = north; row < south && on->visits < MOST_VISITS; row++)
        for (size_t column = west; column < east; column++) {
            foot *at = &on->feet[row * on->columns + column];
            if (job) {
                if (at->found)
                    job(on, column, row, *at);
                at->found = false;
                continue;
            }
            squall_point place = {on->x[column], 0, on->z[row]};
            squall_point nearest = squall_point_mix(a, b, squall_nearest_share(a, b, place));
            float distance = squall_map_distance(nearest, place);
            if (distance < (at->found ? at->distance : reach))
                *at = (foot){true, distance, (float)nearest.y};
        }
}

static void sweep(site *on, float reach, vertex_job *job)
{
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 1; i < on->path->course.count; i++)
            sweep_step(on, on->line[i - 1], on->line[i], reach, pass ? job : NULL);
}

/* The ground along it with the bumps taken out. Its ends stay, to meet whatever is there. */
static void follow_ground(const squall_scene *scene, squall_point *line, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        squall_point ground = {line[i].x, 0, line[i].z};
        squall_scene_terrain_under(scene, &ground, true, &(squall_terrain_point){0});
        line[i].y += ground.y;
    }
    for (int pass = 0; pass < GRADING_PASSES; pass++) {
        double before = line[0].y;
        for (size_t i = 1; i + 1 < count; i++) {
            double here = line[i].y;
            line[i].y = (before + 2 * here + line[i + 1].y) / 4;
            before = here;
        }
    }
}

/* Returns false when out of memory, and for a path that has no course. */
static bool take_path(site *on, const squall_path *path, squall_arena *scratch)
{
    size_t count = path->course.count;
    squall_point *line = count ? squall_arena_alloc(scratch, count, sizeof *line) : NULL;
    if (!on->feet && line)
        on->feet = squall_arena_alloc(scratch, on->columns * on->rows, sizeof *on->feet);
    if (!line || !on->feet)
        return false;
    for (size_t i = 0; i < count; i++)
        line[i] = path->course.items[i].position;
    if (path->on_ground)
        follow_ground(on->scene, line, count);
    const squall_pose *pose = &on->terrain->pose;
    for (size_t i = 0; i < count; i++)
        line[i] = squall_point_add(
            (squall_point){0},
            squall_basis_apply_transposed(&pose->basis, squall_point_from(line[i], pose->position)));
    on->path = path;
    on->line = line;
    return true;
}

/* ---- Heights ---- */

static float *height_at(const site *on, size_t column, size_t row)
{
    return (float *)&on->terrain->heights[row * on->columns + column];
}

static void set_height(const site *on, size_t column, size_t row, float height)
{
    *height_at(on, column, row) = height;
    on->terrain->lowest = squall_min(on->terrain->lowest, height);
    on->terrain->highest = squall_max(on->terrain->highest, height);
}

/* Every cell that the path touches must be level, so that reaches a diagonal further. */
static float level_reach(const site *on)
{
    return on->path->width / 2 + (on->path->river ? SQUALL_RIVER_BANK : 0) + sqrtf(2) * on->cell;
}

static bool is_lake_bed(const site *on, size_t column, size_t row)
{
    const squall_pose *pose = &on->terrain->pose;
    squall_vec3 own = {on->x[column], *height_at(on, column, row), on->z[row]};
    squall_point place = squall_point_add(pose->position, squall_basis_apply(&pose->basis, own));
    for (size_t i = 0; i < on->scene->zone->water.count; i++)
        if (place.y < squall_zone_water_level(&on->scene->zone->water.items[i], place))
            return true;
    return false;
}

/* A river's banks stop where it meets still water. */
static void level(const site *on, size_t column, size_t row, foot at)
{
    float wanted = at.level + (on->path->river ? BANK_HEIGHT : 0);
    float beyond = at.distance - level_reach(on), over = *height_at(on, column, row) - wanted;
    if (on->path->river && over < 0 && is_lake_bed(on, column, row))
        return;
    if (beyond > 0)
        wanted += squall_mix(EMBANKMENT * beyond * tanhf(over / (EMBANKMENT * beyond)), over,
                             squall_smoothstep(0, on->path->shoulder, beyond));
    set_height(on, column, row, wanted);
}

static float wander(const site *on, size_t column, size_t row, float metres)
{
    return squall_map_noise(0, on->x[column] / metres, on->z[row] / metres);
}

static void dig_bed(const site *on, size_t column, size_t row, foot at)
{
    float half = on->path->width / 2 * (1 - BANK_WANDER * wander(on, column, row, on->path->width));
    float bed = at.distance < half ? on->path->depth * (squall_smoothstep(0.25F, 1.25F, at.distance / half) /
                                                            squall_smoothstep(0.25F, 1.25F, 1) -
                                                        1)
                                   : BANK_HEIGHT * (at.distance - half) / SQUALL_RIVER_BANK;
    set_height(on, column, row, squall_min(*height_at(on, column, row), at.level + bed));
}

static void mend_normal(const site *on, size_t column, size_t row, foot at)
{
    (void)at;
    squall_terrain_make_normals(on->terrain, (squall_terrain_block){column, column, row, row}, 1);
}

/* Beds come after all the banks, so that no road or tributary dams a river. */
static void shape(site *on, squall_arena *scratch)
{
    const squall_zone *zone = on->scene->zone;
    const squall_terrain *terrain = on->terrain;
    *on = (site){on->scene,        on->terrain,   .x = terrain->x,     terrain->z,
                 terrain->columns, terrain->rows, .visits = on->visits};
    on->cell = fmaxf(on->x[on->columns / 2] - on->x[on->columns / 2 - 1],
                     on->z[on->rows / 2] - on->z[on->rows / 2 - 1]);
    for (int beds = 0; beds < 2; beds++)
        for (size_t i = 0; i < zone->paths.count; i++) {
            const squall_path *path = &zone->paths.items[i];
            if (!(beds ? path->river : digs(path)) || !take_path(on, path, scratch))
                continue;
            float reach = level_reach(on) + (beds ? 0 : path->shoulder);
            sweep(on, reach, beds ? dig_bed : level);
            sweep(on, reach + 2 * on->cell, mend_normal);
        }
}

/* ---- Paint ---- */

static float paint_reach(const site *on)
{
    return on->path->width / 2 + (on->path->river ? SQUALL_RIVER_BANK / 2 : 0);
}

static void lay_paint(const site *on, size_t column, size_t row, foot at)
{
    float verge = squall_max(squall_min(VERGE, on->path->width / 3), on->cell / 2);
    float stray = VERGE_WANDER * verge / VERGE * (2 * wander(on, column, row, WANDER_METRES) - 1);
    float share = squall_smoothstep(-verge, verge, paint_reach(on) + stray - at.distance);
    int own = squall_terrain_find_material(on->terrain, on->path->material);
    for (int i = 0; i < SQUALL_MAX_TERRAIN_MATERIALS; i++) {
        uint8_t *plane = (uint8_t *)on->terrain->path_paint[i];
        if (plane)
            plane[row * on->columns + column] = (uint8_t)lroundf(
                squall_mix(plane[row * on->columns + column], i == own ? UINT8_MAX : 0, share));
    }
}

static float *even_lines(squall_arena *scratch, float size, size_t *count)
{
    *count = 1 + (size_t)squall_clamp(size / PAINT_CELL, 1, MOST_PAINT_CELLS);
    float *lines = squall_arena_alloc(scratch, *count, sizeof *lines);
    for (size_t i = 0; lines && i < *count; i++)
        lines[i] = size * ((float)i / (float)(*count - 1) - 0.5F);
    return lines;
}

/* Left to itself, such a material would hide all those before it. */
static void keep_to_paths(site *on, const squall_terrain_desc *item, int index)
{
    const squall_terrain_material_desc *material = &item->materials.items[index];
    if (!material->paint && !squall_node_find(material->node, "slope") &&
        !squall_node_find(material->node, "height"))
        ((squall_terrain_material *)on->terrain->materials[index])->max_height = -INFINITY;
}

static void paint(site *on, const squall_terrain_desc *item, squall_arena *scratch)
{
    squall_terrain *terrain = on->terrain;
    on->x = even_lines(scratch, terrain->size.x, &on->columns);
    on->z = even_lines(scratch, terrain->size.z, &on->rows);
    on->cell = fmaxf(terrain->size.x / (float)(on->columns - 1), terrain->size.z / (float)(on->rows - 1));
    on->feet = NULL;
    for (size_t i = 0; !scratch->failed && i < on->scene->zone->paths.count; i++) {
        const squall_path *path = &on->scene->zone->paths.items[i];
        int material = squall_terrain_find_material(terrain, path->material);
        if (material < 0)
            continue;
        keep_to_paths(on, item, material);
        if (!take_path(on, path, scratch))
            continue;
        if (!terrain->path_paint[material])
            terrain->path_paint[material] = squall_arena_alloc(&on->scene->arena, on->columns * on->rows, 1);
        terrain->path_columns = on->columns;
        terrain->path_rows = on->rows;
        sweep(on, paint_reach(on) + 2 * squall_max(VERGE, on->cell), lay_paint);
    }
}

squall_status squall_scene_do_earthworks(squall_scene *scene, squall_error *error)
{
    site on = {.scene = scene};
    for (size_t i = 0; scene->zone->paths.count && i < scene->contents.terrain_count; i++) {
        squall_arena scratch = {.host = &scene->host};
        on.terrain = (squall_terrain *)scene->contents.terrains[i];
        shape(&on, &scratch);
        paint(&on, &scene->zone->terrain.items[i], &scratch);
        bool starved = scratch.failed || scene->arena.failed;
        squall_arena_free(&scratch);
        if (starved)
            return squall_fail_memory(error);
        if (on.visits >= MOST_VISITS)
            return squall_blame(
                scene, on.path->node,
                squall_fail(error, SQUALL_TOO_BIG,
                            "the paths are over the limit of ground that they may work; make them "
                            "fewer or narrower, or the terrain coarser"));
    }
    return SQUALL_OK;
}
