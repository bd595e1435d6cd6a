/* Makes a scene in the order in which things rest on each other: land, scenery, then what is scattered
 * between them. */
#include "scene/scene_parts.h"
#include "sim/zone_access.h"

#define LONGEST_RAY (4 * SQUALL_WORLD_LIMIT)

squall_status squall_blame(const squall_node *node, squall_status status, squall_error *error)
{
    if (status != SQUALL_OK && status != SQUALL_NO_MEMORY && error && node) {
        squall_place place = squall_source_place(node->source, node->start);
        squall_error_set(error, status, "%s:%zu:%zu: error: %s", node->source->path, place.line, place.column,
                         error->message);
    }
    return status;
}

/* ---- Ground ---- */

const squall_terrain *squall_scene_terrain_under(const squall_scene *scene, squall_point *place,
                                                 bool across_holes, squall_terrain_spot *spot)
{
    const squall_terrain *highest = NULL;
    for (size_t i = 0; i < scene->contents.land_count; i++) {
        const squall_terrain *land = &scene->contents.lands[i];
        squall_point on_land = *place;
        squall_terrain_spot found;
        if (squall_terrain_spot_under(land, &on_land, &found) && (across_holes || !found.hole) &&
            (!highest || on_land.y > place->y)) {
            highest = land;
            *place = on_land;
            *spot = found;
        }
    }
    return highest;
}

/* What stands over a hole, such as the mouth of a cave, rests where the ground would have been. */
static double resting_height(void *scene, double x, double z)
{
    squall_point place = {x, 0, z};
    squall_scene_terrain_under(scene, &place, true, &(squall_terrain_spot){0});
    return place.y;
}

static squall_status load_lands(squall_scene *scene, squall_error *error)
{
    squall_contents *contents = &scene->contents;
    contents->lands = squall_alloc(&scene->host, contents->zone->terrain.count, sizeof *contents->lands);
    squall_status status = contents->lands ? SQUALL_OK : squall_fail_memory(error);
    size_t vertex_count = 0;
    for (size_t i = 0; status == SQUALL_OK && i < contents->zone->terrain.count; i++) {
        const squall_terrain_desc *item = &contents->zone->terrain.items[i];
        squall_terrain *land = &contents->lands[contents->land_count++];
        status = squall_terrain_load(&scene->host, item, contents->zone->seed, land, error);
        vertex_count += land->columns * land->rows;
        if (status == SQUALL_OK && vertex_count > SQUALL_MAX_TERRAIN_VERTICES)
            status = squall_fail(error, SQUALL_TOO_BIG, "the terrain is over the limit of %d vertices in all",
                                 SQUALL_MAX_TERRAIN_VERTICES);
        squall_blame(item->node, status, error);
    }
    return status;
}

/* ---- Scenery and colliders ---- */

static float not_flat(float scale)
{
    return copysignf(squall_most(fabsf(scale), SQUALL_LEAST_SCALE), scale);
}

static squall_basis scaled(squall_basis basis, squall_vec3 by)
{
    return squall_basis_scale(&basis, (squall_vec3){not_flat(by.x), not_flat(by.y), not_flat(by.z)});
}

static squall_status add_hull(squall_scene *scene, size_t model, squall_solid solid, squall_error *error)
{
    solid.hull = squall_model_cache_collision_mesh(&scene->shelf, model);
    return solid.hull && squall_solids_add(&scene->solids, &solid) ? SQUALL_OK : squall_fail_memory(error);
}

static squall_status add_unseen_shape(squall_scene *scene, squall_shape shape, squall_solid solid,
                                      squall_error *error)
{
    size_t model = 0;
    squall_status status = squall_model_cache_shape(&scene->shelf, shape, &model, error);
    solid.uses = SQUALL_USE_SOLID;
    return status == SQUALL_OK ? add_hull(scene, model, solid, error) : status;
}

squall_status squall_scene_add_solid(squall_scene *scene, size_t model, const squall_pose *pose,
                                     squall_collision collision, squall_scene_list list, size_t item,
                                     squall_error *error)
{
    squall_solid solid = {.pose = *pose,
                          .uses =
                              SQUALL_USE_SEEN | (collision == SQUALL_COLLISION_MESH ? SQUALL_USE_SOLID : 0),
                          .list = list,
                          .item = item};
    squall_status status = add_hull(scene, model, solid, error);
    if (status != SQUALL_OK || collision == SQUALL_COLLISION_MESH || collision == SQUALL_COLLISION_NONE)
        return status;
    const squall_model *around = &scene->shelf.models[model];
    solid.pose.position = squall_point_add(
        pose->position, squall_basis_apply(&pose->basis, squall_vec3_mix(around->min, around->max, 0.5F)));
    solid.pose.basis = scaled(pose->basis, squall_vec3_subtract(around->max, around->min));
    return add_unseen_shape(scene, collision == SQUALL_COLLISION_BOX ? SQUALL_SHAPE_BOX : SQUALL_SHAPE_SPHERE,
                            solid, error);
}

static bool is_missing(const squall_scenery *item)
{
    return item->mesh.name && !item->mesh.path;
}

static squall_vec3 scale_of(const squall_scenery *item)
{
    if (item->mesh.name)
        return is_missing(item) ? (squall_vec3){1, 1, 1} : item->scale;
    float height = item->shape == SQUALL_SHAPE_PLANE ? 1 : item->size.y;
    return (squall_vec3){item->size.x * item->scale.x, height * item->scale.y, item->size.z * item->scale.z};
}

static void pose_instance(squall_scene *scene, squall_instance *instance)
{
    const squall_scenery *item = instance->item;
    const squall_model *model = &scene->shelf.models[instance->model];
    instance->pose =
        (squall_pose){item->position, scaled(squall_basis_from_rotation(item->rotation), scale_of(item))};
    instance->mirrored = squall_basis_mirrors(&instance->pose.basis);
    squall_box bounds =
        squall_box_transform((squall_box){model->min, model->max}, &instance->pose.basis, (squall_vec3){0});
    instance->min = bounds.min;
    instance->max = bounds.max;
    if (item->on_ground)
        instance->pose.position.y +=
            resting_height(scene, item->position.x, item->position.z) - (item->mesh.path ? 0 : bounds.min.y);
}

static squall_status place_scenery(squall_scene *scene, squall_error *error)
{
    squall_contents *contents = &scene->contents;
    contents->instances =
        squall_alloc(&scene->host, contents->zone->scenery.count, sizeof *contents->instances);
    squall_status status = contents->instances ? SQUALL_OK : squall_fail_memory(error);
    for (size_t i = 0; status == SQUALL_OK && i < contents->zone->scenery.count; i++) {
        const squall_scenery *item = &contents->zone->scenery.items[i];
        squall_instance *instance = &contents->instances[contents->instance_count++];
        instance->item = item;
        status = squall_model_cache_item(&scene->shelf, item, &instance->model, error);
        if (status != SQUALL_OK)
            return squall_blame(squall_node_of_key(item->node, "mesh"), status, error);
        pose_instance(scene, instance);
        status = squall_scene_add_solid(scene, instance->model, &instance->pose,
                                        is_missing(item) ? SQUALL_COLLISION_NONE : item->collision,
                                        SQUALL_LIST_SCENERY, i, error);
    }
    return status;
}

static squall_status place_colliders(squall_scene *scene, squall_error *error)
{
    squall_status status = SQUALL_OK;
    for (size_t i = 0; status == SQUALL_OK && i < scene->contents.zone->colliders.count; i++) {
        const squall_collider *item = &scene->contents.zone->colliders.items[i];
        squall_pose pose = {item->position, scaled(squall_basis_from_rotation(item->rotation), item->size)};
        status =
            add_unseen_shape(scene, SQUALL_SHAPE_BOX,
                             (squall_solid){.pose = pose, .list = SQUALL_LIST_COLLIDERS, .item = i}, error);
    }
    return status;
}

static squall_status index_solids(squall_scene *scene, squall_error *error)
{
    return squall_solids_index(&scene->solids) ? SQUALL_OK : squall_fail_memory(error);
}

/* ---- The scene ---- */

static squall_status fill(squall_scene *scene, squall_error *error)
{
    static squall_status (*const steps[])(squall_scene *, squall_error *) = {
        load_lands, place_scenery, place_colliders, index_solids, squall_scene_scatter, index_solids};
    squall_status status = SQUALL_OK;
    for (size_t i = 0; status == SQUALL_OK && i < SQUALL_COUNT(steps); i++)
        status = steps[i](scene, error);
    scene->contents.models = scene->shelf.models;
    scene->contents.model_count = scene->shelf.count;
    scene->solids.lands = scene->contents.lands;
    scene->solids.land_count = scene->contents.land_count;
    return status;
}

squall_status squall_scene_attach(const squall_scene *scene, squall_world *world, squall_error *error)
{
    squall_status status = squall_scene_give_roofs(scene, world, error);
    if (status == SQUALL_OK)
        squall_world_set_ground(world, resting_height, (void *)scene);
    return status;
}

squall_scene *squall_scene_remake(squall_world *world, const squall_scene *former, squall_crew *crew,
                                  squall_error *error)
{
    squall_scene *scene = squall_alloc(squall_world_host(world), 1, sizeof *scene);
    if (!scene) {
        (void)squall_fail_memory(error);
        return NULL;
    }
    *scene = (squall_scene){.host = *squall_world_host(world),
                            .contents.zone = squall_world_zone(world),
                            .shelf = {.arena.host = &scene->host, .former = former ? &former->shelf : NULL},
                            .solids.host = &scene->host,
                            .crew = crew};
    if (fill(scene, error) != SQUALL_OK || squall_scene_attach(scene, world, error) != SQUALL_OK) {
        squall_scene_destroy(scene);
        return NULL;
    }
    scene->shelf.former = NULL;
    return scene;
}

squall_scene *squall_scene_create(squall_world *world, squall_error *error)
{
    return squall_scene_remake(world, NULL, NULL, error);
}

void squall_scene_destroy(squall_scene *scene)
{
    if (!scene)
        return;
    squall_host host = scene->host;
    squall_contents *contents = &scene->contents;
    for (size_t i = 0; i < contents->land_count; i++)
        squall_terrain_free(&host, &contents->lands[i]);
    for (size_t i = 0; i < contents->scattering_count; i++) {
        squall_free(&host, contents->scatterings[i].copies);
        squall_free(&host, contents->scatterings[i].cells);
    }
    squall_free(&host, contents->lands);
    squall_free(&host, contents->scatterings);
    squall_free(&host, contents->instances);
    squall_solids_free(&scene->solids);
    squall_model_cache_free(&scene->shelf);
    squall_free(&host, scene);
}

const squall_contents *squall_scene_contents(const squall_scene *scene)
{
    return &scene->contents;
}

bool squall_scene_ground(const squall_scene *scene, double x, double z, double *height)
{
    squall_point place = {x, 0, z};
    if (!squall_point_in_world(place) ||
        !squall_scene_terrain_under(scene, &place, false, &(squall_terrain_spot){0}))
        return false;
    *height = place.y;
    return true;
}

bool squall_scene_cast(const squall_scene *scene, squall_point from, squall_vec3 direction, double reach,
                       squall_ray_target target, squall_hit *hit)
{
    if (!squall_point_in_world(from) || !isnormal(squall_vec3_length(direction)) || !(reach >= 0))
        return false;
    return squall_solids_cast(
        &scene->solids, from, squall_vec3_normalize(direction), (float)fmin(reach, LONGEST_RAY),
        target == SQUALL_RAY_SEEN ? SQUALL_USE_SEEN : SQUALL_USE_SOLID, hit ? hit : &(squall_hit){0});
}
