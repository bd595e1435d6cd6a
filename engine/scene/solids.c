#include "scene/solids.h"

#include <float.h>

/* The tree of solids is in floats from the world's origin. Far out those are coarse, so its boxes are
 * padded by more than rounding can move them; the triangles are then placed from doubles. */
static squall_box in_tree(squall_point origin, squall_box box)
{
    squall_vec3 place = squall_point_from(origin, (squall_point){0});
    float size = squall_vec3_length(squall_vec3_subtract(box.max, box.min));
    float pad = (squall_vec3_length(place) + size + 1) * 8 * FLT_EPSILON;
    squall_vec3 padding = {pad, pad, pad};
    return (squall_box){squall_vec3_subtract(squall_vec3_add(place, box.min), padding),
                        squall_vec3_add(squall_vec3_add(place, box.max), padding)};
}

bool squall_solids_add(squall_solids *solids, const squall_solid *solid)
{
    if (!squall_reserve(solids->host, &solids->items, &solids->capacity, solids->count + 1, sizeof *solid))
        return false;
    solids->items[solids->count++] = *solid;
    return true;
}

bool squall_solids_index(squall_solids *solids)
{
    squall_bvh_item *items = squall_alloc(solids->host, solids->count, sizeof *items);
    for (size_t i = 0; items && i < solids->count; i++) {
        const squall_solid *solid = &solids->items[i];
        squall_box bounds = squall_box_transform(solid->hull->bounds, &solid->pose.basis, (squall_vec3){0});
        items[i] = (squall_bvh_item){in_tree(solid->pose.position, bounds), (uint32_t)i};
    }
    bool built = items && squall_bvh_build(solids->host, &solids->tree, items, solids->count);
    squall_free(solids->host, items);
    return built;
}

void squall_solids_free(squall_solids *solids)
{
    squall_free(solids->host, solids->items);
    squall_bvh_free(solids->host, &solids->tree);
}

/* ---- Triangles in a box ---- */

typedef struct box_search {
    const squall_solids *solids;
    squall_point origin;
    squall_box box;
    squall_triangle_visitor *visit;
    void *user;

    /* Of the solid or land that is being searched. */
    const squall_collision_mesh *hull;
    const squall_basis *basis;
    squall_vec3 offset;
    bool mirrored;
} box_search;

/* Turns the search to something with this pose, and returns the box in that thing's own space. */
static squall_box enter(box_search *search, const squall_pose *pose)
{
    search->basis = &pose->basis;
    search->offset = squall_point_from(pose->position, search->origin);
    search->mirrored = squall_basis_mirrors(&pose->basis);
    squall_basis inverse = squall_basis_invert(&pose->basis);
    return squall_box_transform(search->box, &inverse,
                                squall_basis_apply(&inverse, squall_vec3_scale(search->offset, -1)));
}

static void offer(const box_search *search, squall_triangle own, bool convex)
{
    if (search->mirrored)
        own = (squall_triangle){own.a, own.c, own.b};
    squall_triangle placed = squall_triangle_transform(&own, search->basis, search->offset);
    squall_box bounds = squall_triangle_bounds(&placed);
    if (squall_boxes_touch(&bounds, &search->box))
        search->visit(search->user, &placed, convex);
}

static void search_triangle(void *user, uint32_t id)
{
    const box_search *search = user;
    const squall_collision_mesh *hull = search->hull;
    if (hull->uses[id] & SQUALL_USE_SOLID)
        offer(search, squall_indexed_triangle(hull->vertices, hull->indices + 3 * id), hull->convex);
}

static void search_solid(void *user, uint32_t id)
{
    box_search *search = user;
    const squall_solid *solid = &search->solids->items[id];
    if (!(solid->uses & SQUALL_USE_SOLID))
        return;
    squall_box box = enter(search, &solid->pose);
    search->hull = solid->hull;
    squall_bvh_visit_box(&solid->hull->tree, &box, search_triangle, search);
}

static void search_land(box_search *search, const squall_terrain *land)
{
    squall_box box = enter(search, &land->pose);
    squall_terrain_block block = squall_terrain_block_under(land, &box);
    for (size_t row = block.first_row; row < block.last_row; row++)
        for (size_t column = block.first_column; column < block.last_column; column++) {
            if (squall_terrain_is_hole(land, column, row))
                continue;
            squall_triangle pair[2];
            squall_terrain_block_triangles(land, (squall_terrain_block){column, column + 1, row, row + 1},
                                           pair);
            offer(search, pair[0], false);
            offer(search, pair[1], false);
        }
}

void squall_solids_visit(const squall_solids *solids, squall_point origin, squall_box box,
                         squall_triangle_visitor *visit, void *user)
{
    box_search search = {solids, origin, box, visit, .user = user};
    squall_box outer = in_tree(origin, box);
    squall_bvh_visit_box(&solids->tree, &outer, search_solid, &search);
    for (size_t i = 0; i < solids->land_count; i++)
        search_land(&search, &solids->lands[i]);
}

/* ---- Rays ---- */

typedef struct ray_search {
    const squall_solids *solids;
    squall_point from;
    squall_ray ray; /* In the tree of solids. */
    unsigned use;
    squall_hit *hit;
    bool found;

    /* Of the solid that is being searched. */
    const squall_solid *solid;
    squall_ray own_ray;
} ray_search;

static squall_ray ray_within(const ray_search *search, const squall_pose *pose)
{
    squall_basis inverse = squall_basis_invert(&pose->basis);
    return (squall_ray){squall_basis_apply(&inverse, squall_point_from(search->from, pose->position)),
                        squall_basis_apply(&inverse, search->ray.direction), search->ray.reach};
}

static void record(ray_search *search, const squall_triangle *met, const squall_basis *basis,
                   squall_scene_list list, size_t item)
{
    squall_triangle turned = squall_triangle_transform(met, basis, (squall_vec3){0});
    squall_vec3 normal = squall_vec3_normalize(squall_triangle_normal(&turned));
    squall_vec3 direction = search->ray.direction;
    search->ray.reach = search->own_ray.reach;
    search->found = true;
    *search->hit = (squall_hit){
        .position = squall_point_add(search->from, squall_vec3_scale(direction, search->ray.reach)),
        .normal = squall_vec3_scale(normal, squall_vec3_dot(normal, direction) > 0 ? -1 : 1),
        .distance = search->ray.reach,
        .list = list,
        .item = item,
    };
}

static void cast_at_triangle(void *user, uint32_t id)
{
    ray_search *search = user;
    const squall_solid *solid = search->solid;
    squall_triangle triangle = squall_indexed_triangle(solid->hull->vertices, solid->hull->indices + 3 * id);
    if ((solid->hull->uses[id] & search->use) && squall_ray_stop_at(&search->own_ray, &triangle))
        record(search, &triangle, &solid->pose.basis, solid->list, solid->item);
}

static void cast_at_solid(void *user, uint32_t id)
{
    ray_search *search = user;
    search->solid = &search->solids->items[id];
    if (!(search->solid->uses & search->use))
        return;
    search->own_ray = ray_within(search, &search->solid->pose);
    squall_bvh_visit_ray(&search->solid->hull->tree, &search->own_ray, cast_at_triangle, search);
}

bool squall_solids_cast(const squall_solids *solids, squall_point from, squall_vec3 direction, float reach,
                        unsigned use, squall_hit *hit)
{
    ray_search search = {
        solids, from, {squall_point_from(from, (squall_point){0}), direction, reach}, use, .hit = hit};
    squall_bvh_visit_ray(&solids->tree, &search.ray, cast_at_solid, &search);
    for (size_t i = 0; i < solids->land_count; i++) {
        const squall_terrain *land = &solids->lands[i];
        squall_triangle met;
        search.own_ray = ray_within(&search, &land->pose);
        if (squall_terrain_stop_ray(land, &search.own_ray, &met))
            record(&search, &met, &land->pose.basis, SQUALL_LIST_TERRAIN, i);
    }
    return search.found;
}
