/* Gathers the triangles that keep rain off what is below them. Upright faces cover nothing and are left
 * out, and so is the underside of a closed shape. A heightmap that lies along the world's axes is handed over
 * as it is. Other terrain goes in blocks that are as large as they can be and stay true to it, so flat ground
 * is two triangles however far it runs. */
#include "scene/scene.h"
#include "sim/zone_access.h"

enum {
    MAX_ROOF_TRIANGLES = 4000000,
    EXACT_TERRAIN_VERTICES = 700 * 700, /* Larger terrain is followed more loosely, to bound the count. */
};

#define UPRIGHT 1e-4F       /* The share of a normal that may point up, in a face that covers nothing. */
#define EXACT_ERROR 1e-3F   /* metres */
#define LOOSE_ERROR 0.1F    /* metres, for each 1024 vertices along the terrain's side */
#define HORIZON_ERROR 0.02F /* metres, for each metre beyond the terrain's edge */

typedef struct roofs {
    const squall_host *host;
    squall_point origin;
    squall_vec3 *corners;
    size_t count, capacity;     /* Of triangles. */
    squall_cover_field *fields; /* With room for every terrain. */
    size_t field_count;
    squall_status status;
} roofs;

/* Unlike squall_reserve() it leaves the spare room untouched, which here may be tens of megabytes. */
static bool grow(roofs *all)
{
    size_t capacity = 2 * all->capacity + 64;
    squall_vec3 *corners = all->host->resize(all->host->user, all->corners, 3 * capacity * sizeof *corners);
    if (corners) {
        all->corners = corners;
        all->capacity = capacity;
    }
    return corners != NULL;
}

static void add_triangle(roofs *all, const squall_triangle *triangle)
{
    if (all->count == MAX_ROOF_TRIANGLES)
        all->status = SQUALL_TOO_BIG;
    else if (all->count == all->capacity && !grow(all))
        all->status = SQUALL_NO_MEMORY;
    if (all->status != SQUALL_OK)
        return;
    squall_vec3 *corners = all->corners + 3 * all->count++;
    corners[0] = triangle->a;
    corners[1] = triangle->b;
    corners[2] = triangle->c;
}

/* ---- Models ---- */

static void add_model(roofs *all, const squall_model *model, const squall_pose *pose, bool closed)
{
    squall_vec3 offset = squall_point_from(pose->position, all->origin);
    float outward = squall_basis_mirrors(&pose->basis) ? -1 : 1;
    for (size_t s = 0; s < model->surface_count; s++) {
        const squall_surface *surface = model->surfaces[s];
        if (!squall_surface_is_seen(surface) || squall_surface_is_airy(surface) ||
            surface->material->blend == SQUALL_BLEND_OVERLAY)
            continue;
        for (size_t i = 0; i < surface->index_count && all->status == SQUALL_OK; i += 3) {
            squall_triangle own =
                squall_indexed_triangle(model->vertices, model->indices + surface->first_index + i);
            squall_triangle placed = squall_triangle_transform(&own, &pose->basis, offset);
            squall_vec3 normal = squall_triangle_normal(&placed);
            if ((closed ? normal.y * outward : fabsf(normal.y)) > UPRIGHT * squall_vec3_length(normal))
                add_triangle(all, &placed);
        }
    }
}

static void add_scattering(roofs *all, const squall_scatter *scatter, const squall_model *model)
{
    for (size_t i = 0; i < scatter->cell_count; i++)
        for (size_t copy = 0; copy < scatter->cells[i].copy_count; copy++) {
            squall_pose pose = squall_scatter_copy_pose(scatter, &scatter->cells[i], copy);
            add_model(all, model, &pose, false);
        }
}

/* ---- Terrain ---- */

static float allowed_error(const squall_terrain *terrain, squall_terrain_block block)
{
    float vertices = (float)(terrain->columns * terrain->rows);
    float east_west =
        squall_most(terrain->x[block.first_column], -terrain->x[block.last_column]) - terrain->size.x / 2;
    float north_south =
        squall_most(terrain->z[block.first_row], -terrain->z[block.last_row]) - terrain->size.z / 2;
    float within = vertices <= EXACT_TERRAIN_VERTICES ? EXACT_ERROR : LOOSE_ERROR * sqrtf(vertices) / 1024;
    return squall_most(within, HORIZON_ERROR * squall_most(east_west, north_south));
}

/* Whether one plane, through three of the block's corners, may stand for all its cells. If so the pair is
 * laid in it, and lowered until no vertex is under it: a drop that is wrongly underground is not seen,
 * but a walker who is wrongly sheltered would notice. */
static bool fit_block(const squall_terrain *terrain, squall_terrain_block block, squall_triangle pair[2])
{
    squall_vec3 corner = pair[0].a;
    float east_slope = (pair[0].c.y - corner.y) / (pair[0].c.x - corner.x);
    float south_slope = (pair[0].b.y - corner.y) / (pair[0].b.z - corner.z);
    float allowed = allowed_error(terrain, block);
    float over = 0;
    float under = 0;
    for (size_t row = block.first_row; row <= block.last_row; row++)
        for (size_t column = block.first_column; column <= block.last_column; column++) {
            float fitted = corner.y + east_slope * (terrain->x[column] - corner.x) +
                           south_slope * (terrain->z[row] - corner.z);
            float error = fitted - terrain->heights[row * terrain->columns + column];
            over = squall_most(over, error);
            under = squall_most(under, -error);
            bool within = row < block.last_row && column < block.last_column;
            if (over + under > allowed || (within && squall_terrain_is_hole(terrain, column, row)))
                return false;
        }
    pair[1].a.y = pair[0].b.y + pair[0].c.y - corner.y;
    for (int i = 0; i < 2; i++) {
        pair[i].a.y -= over;
        pair[i].b.y -= over;
        pair[i].c.y -= over;
    }
    return true;
}

static void add_block(roofs *all, const squall_terrain *terrain, squall_terrain_block block)
{
    squall_triangle pair[2];
    squall_terrain_block_triangles(terrain, block, pair);
    squall_terrain_block halves[2];
    bool one_cell = !squall_terrain_block_halve(block, halves);
    if (all->status != SQUALL_OK ||
        (one_cell && squall_terrain_is_hole(terrain, block.first_column, block.first_row)))
        return;
    bool fits = one_cell || fit_block(terrain, block, pair);
    for (int i = 0; i < 2; i++)
        if (fits) {
            squall_triangle placed = squall_triangle_transform(
                &pair[i], &terrain->pose.basis, squall_point_from(terrain->pose.position, all->origin));
            add_triangle(all, &placed);
        } else {
            add_block(all, terrain, halves[i]);
        }
}

static void add_terrain(roofs *all, const squall_terrain *terrain, const squall_terrain_desc *item)
{
    squall_vec3 turn = item->rotation;
    if (!item->heightmap.path || turn.x != 0 || turn.y != 0 || turn.z != 0)
        add_block(all, terrain, squall_terrain_whole(terrain));
    else
        all->fields[all->field_count++] =
            (squall_cover_field){.offset = squall_point_from(terrain->pose.position, all->origin),
                                 .columns = terrain->columns,
                                 .rows = terrain->rows,
                                 .x = terrain->x,
                                 .z = terrain->z,
                                 .heights = terrain->heights,
                                 .holes = terrain->holes};
}

/* ---- The whole scene ---- */

static void gather(roofs *all, const squall_contents *contents, const squall_zone *zone)
{
    for (size_t i = 0; i < contents->terrain_count; i++)
        if (contents->terrains[i]->catch_rain)
            add_terrain(all, contents->terrains[i], &zone->terrain.items[i]);
    for (size_t i = 0; i < contents->instance_count; i++) {
        const squall_instance *instance = contents->instances[i];
        const squall_scenery *item = &zone->scenery.items[i];
        if (item->catch_rain)
            add_model(all, contents->models[instance->model], &instance->pose,
                      !item->mesh.name && item->shape != SQUALL_SHAPE_PLANE);
    }
    for (size_t i = 0; i < contents->scatter_count; i++)
        if (contents->scatters[i]->catch_rain)
            add_scattering(all, contents->scatters[i], contents->models[contents->scatters[i]->model]);
}

/* The corners are the world's afterward, or freed. */
static squall_status hand_over(const roofs *all, squall_world *world, squall_error *error)
{
    if (all->status == SQUALL_OK) {
        squall_cover_roofs given = {all->origin, all->corners, all->count, all->fields, all->field_count};
        if (squall_world_take_roofs(world, &given) == SQUALL_OK)
            return SQUALL_OK;
        return squall_fail(error, squall_world_error(world)->status, "%s",
                           squall_world_error(world)->message);
    }
    squall_free(all->host, all->corners);
    if (all->status == SQUALL_NO_MEMORY)
        return squall_fail_memory(error);
    return squall_fail(error, SQUALL_TOO_BIG,
                       "the zone is over the limit of %d triangles that catch rain; give small or detailed "
                       "things `catch_rain: false`",
                       MAX_ROOF_TRIANGLES);
}

squall_status squall_scene_give_roofs(const squall_scene *scene, squall_world *world, squall_error *error)
{
    squall_point start = scene->zone->start.position;
    roofs all = {.host = squall_world_host(world), .origin = {round(start.x), 0, round(start.z)}};
    all.fields = squall_alloc(all.host, scene->contents.terrain_count, sizeof *all.fields);
    if (!all.fields)
        return squall_fail_memory(error);
    gather(&all, &scene->contents, scene->zone);
    squall_status status = hand_over(&all, world, error);
    squall_free(all.host, all.fields);
    return status;
}
