#include "scene/collision.h"

#include "base/assert.h"

bool squall_collision_add(squall_collision_world *collision, const squall_collision_object *object)
{
    if (!SQUALL_RESERVE(collision->host, collision->objects, collision->capacity, collision->count + 1))
        return false;
    collision->objects[collision->count++] = *object;
    return true;
}

bool squall_collision_index(squall_collision_world *collision)
{
    squall_bvh_item *items = squall_alloc(collision->host, collision->count, sizeof *items);
    for (size_t i = 0; items && i < collision->count; i++) {
        const squall_collision_object *object = &collision->objects[i];
        squall_box bounds =
            squall_box_transform(object->mesh->model->bounds, &object->pose.basis, (squall_vec3){0});
        items[i] = (squall_bvh_item){squall_box_in_world(bounds, object->pose.position), (uint32_t)i};
    }
    if (!squall_bvh_build(&collision->bvh, collision->host, items, collision->count, SQUALL_BVH_LEAF_SIZE))
        return false;
    squall_bvh_split_all(&collision->bvh);
    return true;
}

void squall_collision_free(squall_collision_world *collision)
{
    squall_free(collision->host, collision->objects);
    squall_bvh_free(&collision->bvh, collision->host);
}

static squall_triangle triangle_of(const squall_collision_mesh *mesh, size_t id)
{
    return squall_indexed_triangle(mesh->model->vertices, mesh->model->indices + 3 * id);
}

/* ---- Triangles in a box ---- */

typedef struct box_search {
    const squall_collision_world *collision;
    squall_point origin;
    squall_box box;
    squall_triangle_visitor *visit;
    void *user;

    /* Of the object or terrain that is being searched. */
    const squall_collision_mesh *mesh;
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
    if (squall_boxes_overlap(&bounds, &search->box))
        search->visit(search->user, &placed, convex);
}

static void search_triangle(void *user, uint32_t id)
{
    const box_search *search = user;
    const squall_collision_mesh *mesh = search->mesh;
    if (mesh->uses[id] & SQUALL_USE_SOLID)
        offer(search, triangle_of(mesh, id), mesh->convex);
}

static void search_object(void *user, uint32_t id)
{
    box_search *search = user;
    const squall_collision_object *object = &search->collision->objects[id];
    if (!(object->uses & SQUALL_USE_SOLID))
        return;
    squall_box box = enter(search, &object->pose);
    search->mesh = object->mesh;
    squall_bvh_visit_box(&object->mesh->bvh, &box, search_triangle, search);
}

static void search_terrain(box_search *search, const squall_terrain *terrain)
{
    squall_box box = enter(search, &terrain->pose);
    squall_terrain_block block = squall_terrain_block_under(terrain, &box);
    for (size_t row = block.first_row; row < block.last_row; row++)
        for (size_t column = block.first_column; column < block.last_column; column++) {
            if (squall_terrain_is_hole(terrain, column, row))
                continue;
            squall_triangle pair[2];
            squall_terrain_block_triangles(terrain, (squall_terrain_block){column, column + 1, row, row + 1},
                                           pair);
            offer(search, pair[0], false);
            offer(search, pair[1], false);
        }
}

void squall_collision_visit(const squall_collision_world *collision, squall_point origin, squall_box box,
                            squall_triangle_visitor *visit, void *user)
{
    SQUALL_ASSERT(collision->bvh.item_count == collision->count);
    box_search search = {collision, origin, box, visit, .user = user};
    squall_box outer = squall_box_in_world(box, origin);
    squall_bvh_visit_box(&collision->bvh, &outer, search_object, &search);
    for (size_t i = 0; i < collision->terrain_count; i++)
        search_terrain(&search, collision->terrains[i]);
}

/* ---- Rays ---- */

typedef struct ray_search {
    const squall_collision_world *collision;
    squall_point from;
    squall_ray ray; /* From the world's origin. */
    unsigned use;
    squall_hit *hit;
    bool found;

    /* Of the object that is being searched. */
    const squall_collision_object *object;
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
    const squall_collision_object *object = search->object;
    squall_triangle triangle = triangle_of(object->mesh, id);
    if ((object->mesh->uses[id] & search->use) && squall_ray_stop_at(&search->own_ray, &triangle))
        record(search, &triangle, &object->pose.basis, object->list, object->item);
}

static void cast_at_object(void *user, uint32_t id)
{
    ray_search *search = user;
    search->object = &search->collision->objects[id];
    if (!(search->object->uses & search->use) || search->object->hidden)
        return;
    search->own_ray = ray_within(search, &search->object->pose);
    squall_bvh_visit_ray(&search->object->mesh->bvh, &search->own_ray, (squall_vec3){0}, cast_at_triangle,
                         search);
}

bool squall_collision_cast(const squall_collision_world *collision, squall_point from, squall_vec3 direction,
                           float reach, unsigned use, squall_hit *hit)
{
    ray_search search = {
        collision, from, {squall_point_from(from, (squall_point){0}), direction, reach}, use, .hit = hit};
    squall_bvh_visit_ray(&collision->bvh, &search.ray, (squall_vec3){0}, cast_at_object, &search);
    for (size_t i = 0; i < collision->terrain_count; i++) {
        const squall_terrain *terrain = collision->terrains[i];
        squall_triangle met;
        search.own_ray = ray_within(&search, &terrain->pose);
        if (squall_terrain_stop_ray(terrain, &search.own_ray, &met))
            record(&search, &met, &terrain->pose.basis, SQUALL_LIST_TERRAIN, i);
    }
    return search.found;
}
