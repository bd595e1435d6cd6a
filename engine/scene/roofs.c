/* Gathers what keeps rain off the places below it. A model is handed over once, with a pose for each copy.
 * The underside of a closed shape adds nothing, and is left out. A level heightmap
 * is handed over as it is. Other terrain goes in blocks that are as large as they can be and stay true to it,
 * so flat ground is two triangles however far it runs. */
#include "scene/scene.h"
#include "sim/zone_access.h"

enum {
    MAX_ROOF_TRIANGLES = 4000000,
    /* Rain is stepped faster under a tilted copy that has triangles of its own. Each model's first has, and
       this many more are spent on the rest. */
    SPARE_TRIANGLES = 200000,
    EXACT_TERRAIN_VERTICES = 700 * 700, /* Larger terrain is followed more loosely, to bound the count. */
};

#define EXACT_ERROR 1e-3F   /* metres */
#define LOOSE_ERROR 0.1F    /* metres, for each 1024 vertices along the terrain's side */
#define HORIZON_ERROR 0.02F /* metres, for each metre beyond the terrain's edge */

typedef struct model_roofs {
    size_t upright, tilting; /* Its shared meshes, counted from 1; 0 until one is needed. */
    bool has_tilted_copy;
} model_roofs;

typedef struct roofs {
    const squall_scene *scene;
    const squall_host *host;
    squall_cover_roofs desc;
    size_t triangle_capacity, mesh_capacity, instance_capacity;
    model_roofs *of_model;
    size_t spare_triangles, wall_count;
    squall_status status;
} roofs;

/* Makes room for one more item. Unlike squall_reserve() it leaves the spare room untouched, which here may be
 * tens of megabytes. */
static void *grow(roofs *all, void *items, size_t count, size_t *capacity, size_t size)
{
    if (all->status != SQUALL_OK || count < *capacity)
        return items;
    *capacity = 2 * count + 64;
    void *grown = all->host->resize(all->host->user, items, *capacity * size);
    if (!grown)
        all->status = SQUALL_NO_MEMORY;
    return grown ? grown : items;
}

/* Triangles go to the mesh that was begun last. Returns its place. */
static size_t begin_mesh(roofs *all, squall_roof_mesh_desc mesh)
{
    squall_cover_roofs *desc = &all->desc;
    desc->meshes = grow(all, desc->meshes, desc->mesh_count, &all->mesh_capacity, sizeof mesh);
    mesh.first_triangle = desc->triangle_count;
    if (all->status == SQUALL_OK)
        desc->meshes[desc->mesh_count++] = mesh;
    return desc->mesh_count - 1;
}

static void add_triangle(roofs *all, squall_triangle triangle)
{
    squall_cover_roofs *desc = &all->desc;
    if (desc->triangle_count >= MAX_ROOF_TRIANGLES + all->wall_count)
        all->status = SQUALL_TOO_BIG;
    desc->triangles =
        grow(all, desc->triangles, desc->triangle_count, &all->triangle_capacity, sizeof triangle);
    if (all->status != SQUALL_OK)
        return;
    desc->triangles[desc->triangle_count++] = triangle;
    desc->meshes[desc->mesh_count - 1].triangle_count++;
}

static void add_instance(roofs *all, size_t mesh, squall_pose pose)
{
    squall_cover_roofs *desc = &all->desc;
    desc->instances =
        grow(all, desc->instances, desc->instance_count, &all->instance_capacity, sizeof *desc->instances);
    if (all->status == SQUALL_OK)
        desc->instances[desc->instance_count++] = (squall_roof_instance_desc){mesh, pose};
}

/* ---- Models ---- */

/* A model's triangles as `basis` turns them or, for NULL, to be turned any way. */
static size_t add_mesh(roofs *all, size_t index, const squall_basis *basis)
{
    const squall_model *model = all->scene->contents.models[index];
    bool closed = squall_model_cache_is_convex(&all->scene->cache, index);
    float outward = basis && squall_basis_mirrors(basis) ? -1 : 1;
    size_t mesh = begin_mesh(all, (squall_roof_mesh_desc){0});
    for (size_t s = 0; s < model->surface_count; s++) {
        const squall_surface *surface = model->surfaces[s];
        if (!squall_surface_is_seen(surface) || squall_surface_is_permeable(surface) ||
            surface->material->blend == SQUALL_BLEND_OVERLAY)
            continue;
        for (size_t i = 0; i < surface->index_count && all->status == SQUALL_OK; i += 3) {
            squall_triangle triangle =
                squall_indexed_triangle(model->vertices, model->indices + surface->first_index + i);
            if (basis)
                triangle = squall_triangle_transform(&triangle, basis, (squall_vec3){0});
            squall_vec3 normal = squall_triangle_normal(&triangle);
            float level = SQUALL_UPRIGHT_FACE * squall_vec3_length(normal);
            all->wall_count += basis && fabsf(normal.y) <= level;
            if (!basis || !closed || normal.y * outward >= -level)
                add_triangle(all, triangle);
        }
    }
    return mesh;
}

static void add_copy(roofs *all, size_t model, squall_pose pose)
{
    model = squall_model_cache_same_cover(&all->scene->cache, model);
    size_t triangles = all->scene->contents.models[model]->index_count / 3;
    bool tilted = !squall_basis_is_upright(&pose.basis);
    model_roofs *made = &all->of_model[model];
    if (tilted && (!made->has_tilted_copy || triangles <= all->spare_triangles)) {
        all->spare_triangles -= made->has_tilted_copy ? triangles : 0;
        made->has_tilted_copy = true;
        add_instance(all, add_mesh(all, model, &pose.basis),
                     (squall_pose){pose.position, SQUALL_IDENTITY_BASIS});
        return;
    }
    size_t *shared = tilted ? &made->tilting : &made->upright;
    if (!*shared)
        *shared = 1 + add_mesh(all, model, tilted ? NULL : &SQUALL_IDENTITY_BASIS);
    add_instance(all, *shared - 1, pose);
}

/* ---- Terrain ---- */

static float allowed_error(const squall_terrain *terrain, squall_terrain_block block)
{
    float vertices = (float)(terrain->columns * terrain->rows);
    float east_west =
        squall_max(terrain->x[block.first_column], -terrain->x[block.last_column]) - terrain->size.x / 2;
    float north_south =
        squall_max(terrain->z[block.first_row], -terrain->z[block.last_row]) - terrain->size.z / 2;
    float within = vertices <= EXACT_TERRAIN_VERTICES ? EXACT_ERROR : LOOSE_ERROR * sqrtf(vertices) / 1024;
    return squall_max(within, HORIZON_ERROR * squall_max(east_west, north_south));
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
            over = squall_max(over, error);
            under = squall_max(under, -error);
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
        if (fits)
            add_triangle(all, squall_triangle_transform(&pair[i], &terrain->pose.basis, (squall_vec3){0}));
        else
            add_block(all, terrain, halves[i]);
}

static void add_terrain(roofs *all, const squall_terrain *terrain, bool has_heightmap)
{
    if (has_heightmap && squall_basis_is_upright(&terrain->pose.basis)) {
        squall_heightfield field = {
            (uint32_t)terrain->columns, (uint32_t)terrain->rows, terrain->x, terrain->z,
            terrain->heights,           terrain->holes};
        add_instance(all, begin_mesh(all, (squall_roof_mesh_desc){.heightfield = field}), terrain->pose);
        return;
    }
    add_instance(all, begin_mesh(all, (squall_roof_mesh_desc){0}),
                 (squall_pose){terrain->pose.position, SQUALL_IDENTITY_BASIS});
    add_block(all, terrain, squall_terrain_whole(terrain));
}

/* ---- The whole scene ---- */

static void gather(roofs *all)
{
    const squall_contents *contents = &all->scene->contents;
    for (size_t i = 0; i < contents->terrain_count; i++)
        if (contents->terrains[i]->catch_rain)
            add_terrain(all, contents->terrains[i], all->scene->zone->terrain.items[i].heightmap.path);
    for (size_t i = 0; i < contents->instance_count; i++)
        if (contents->instances[i]->catch_rain)
            add_copy(all, contents->instances[i]->model, contents->instances[i]->pose);
    for (size_t i = 0; i < contents->scatter_count; i++) {
        const squall_scatter *scatter = contents->scatters[i];
        for (size_t cell = 0; scatter->catch_rain && cell < scatter->cell_count; cell++)
            for (size_t copy = 0; copy < scatter->cells[cell].copy_count; copy++)
                add_copy(all, scatter->model, squall_scatter_copy_pose(scatter, &scatter->cells[cell], copy));
    }
}

/* The triangles are the world's afterward, or freed. */
static squall_status hand_over(const roofs *all, squall_world *world, squall_error *error)
{
    if (all->status == SQUALL_OK)
        return squall_world_take_roofs(world, &all->desc) ? squall_fail_memory(error) : SQUALL_OK;
    squall_free(all->host, all->desc.triangles);
    if (all->status == SQUALL_NO_MEMORY)
        return squall_fail_memory(error);
    return squall_fail(
        error, SQUALL_TOO_BIG,
        "the zone's different meshes are over the limit of %d triangles that catch rain; simplify "
        "them, or give `catch_rain: false` to those that shelter nothing",
        MAX_ROOF_TRIANGLES);
}

squall_status squall_scene_give_roofs(const squall_scene *scene, squall_world *world, squall_error *error)
{
    roofs all = {scene, squall_world_host(world), .spare_triangles = SPARE_TRIANGLES};
    all.of_model = squall_alloc(all.host, scene->contents.model_count, sizeof *all.of_model);
    if (!all.of_model)
        return squall_fail_memory(error);
    gather(&all);
    squall_status status = hand_over(&all, world, error);
    squall_free(all.host, all.of_model);
    squall_free(all.host, all.desc.meshes);
    squall_free(all.host, all.desc.instances);
    return status;
}
