/* Makes a scene in the order in which things rest on each other: terrain, roads, scenery, then what is
 * scattered between them. */
#include "scene/scene.h"
#include "sim/zone_access.h"

#define LONGEST_RAY (4 * SQUALL_WORLD_LIMIT)

squall_status squall_blame(squall_scene *scene, const squall_node *node, squall_status status)
{
    if (status != SQUALL_OK && status != SQUALL_NO_MEMORY)
        scene->blamed = node;
    return status;
}

/* ---- Ground ---- */

const squall_terrain *squall_scene_terrain_under(const squall_scene *scene, squall_point *place,
                                                 bool across_holes, squall_terrain_point *point)
{
    const squall_terrain *highest = NULL;
    for (size_t i = 0; i < scene->contents.terrain_count; i++) {
        const squall_terrain *terrain = scene->contents.terrains[i];
        squall_point on_terrain = *place;
        squall_terrain_point found;
        if (squall_terrain_point_under(terrain, &on_terrain, &found) && (across_holes || !found.hole) &&
            (!highest || on_terrain.y > place->y)) {
            highest = terrain;
            *place = on_terrain;
            *point = found;
        }
    }
    return highest;
}

/* What stands over a hole, such as the mouth of a cave, rests where the ground would have been. */
static double resting_height(void *scene, double x, double z)
{
    squall_point place = {x, 0, z};
    squall_scene_terrain_under(scene, &place, true, &(squall_terrain_point){0});
    return place.y;
}

static squall_status load_terrains(squall_scene *scene, squall_error *error)
{
    squall_contents *contents = &scene->contents;
    size_t count = scene->zone->terrain.count, vertex_count = 0;
    squall_terrain *terrains = squall_arena_list(&scene->arena, &contents->terrains, count, sizeof *terrains);
    squall_status status = terrains ? SQUALL_OK : squall_fail_memory(error);
    for (size_t i = 0; status == SQUALL_OK && i < count; i++) {
        const squall_terrain_desc *item = &scene->zone->terrain.items[i];
        squall_terrain *terrain = &terrains[contents->terrain_count++];
        squall_terrain_desc roomy = squall_terrain_with_room_for_paths(scene->zone, item);
        status = squall_terrain_load(&scene->arena, &roomy, scene->seed, terrain, error);
        vertex_count += terrain->columns * terrain->rows;
        if (status == SQUALL_OK && vertex_count > SQUALL_MAX_TERRAIN_VERTICES)
            status = squall_fail(error, SQUALL_TOO_BIG, "the terrain is over the limit of %d vertices in all",
                                 SQUALL_MAX_TERRAIN_VERTICES);
        squall_blame(scene, item->node, status);
    }
    if (status == SQUALL_OK && !squall_terrains_join(&scene->host, terrains, count))
        return squall_fail_memory(error);
    return status;
}

/* ---- Scenery and colliders ---- */

static float not_flat(float scale)
{
    return copysignf(squall_max(fabsf(scale), SQUALL_LEAST_SCALE), scale);
}

static squall_basis scaled(squall_basis basis, squall_vec3 by)
{
    return squall_basis_scale(&basis, (squall_vec3){not_flat(by.x), not_flat(by.y), not_flat(by.z)});
}

static squall_status add_object(squall_scene *scene, size_t model, squall_collision_object object,
                                squall_error *error)
{
    object.mesh = squall_model_cache_collision_mesh(&scene->cache, model);
    return object.mesh && squall_collision_add(&scene->collision, &object) ? SQUALL_OK
                                                                           : squall_fail_memory(error);
}

static squall_status add_unseen_shape(squall_scene *scene, squall_shape shape, squall_collision_object object,
                                      squall_error *error)
{
    size_t model = 0;
    squall_status status = squall_model_cache_shape(&scene->cache, shape, &model, error);
    object.uses = SQUALL_USE_SOLID;
    return status == SQUALL_OK ? add_object(scene, model, object, error) : status;
}

squall_status squall_scene_add_collision(squall_scene *scene, size_t model, const squall_pose *pose,
                                         squall_collision collision, squall_scene_list list, size_t item,
                                         squall_error *error)
{
    squall_collision_object object = {.pose = *pose,
                                      .uses = SQUALL_USE_SEEN |
                                              (collision == SQUALL_COLLISION_MESH ? SQUALL_USE_SOLID : 0),
                                      .list = list,
                                      .item = item};
    squall_status status = add_object(scene, model, object, error);
    if (status != SQUALL_OK || collision == SQUALL_COLLISION_MESH || collision == SQUALL_COLLISION_NONE)
        return status;
    squall_box around = squall_model_cache_collision_mesh(&scene->cache, model)->model->bounds;
    object.pose.position =
        squall_point_add(pose->position, squall_basis_apply(&pose->basis, squall_box_centre(around)));
    object.pose.basis = scaled(pose->basis, squall_box_size(around));
    return add_unseen_shape(scene, collision == SQUALL_COLLISION_BOX ? SQUALL_SHAPE_BOX : SQUALL_SHAPE_SPHERE,
                            object, error);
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

static squall_instance instance_of(squall_scene *scene, const squall_scenery *item, size_t model)
{
    squall_pose pose = {item->position, scaled(squall_basis_from_rotation(item->rotation), scale_of(item))};
    squall_box bounds =
        squall_box_transform(scene->cache.models[model]->bounds, &pose.basis, (squall_vec3){0});
    if (item->on_ground)
        pose.position.y +=
            resting_height(scene, item->position.x + item->footing.x, item->position.z + item->footing.z) -
            (item->mesh.path || item->by_centre ? 0 : bounds.min.y);
    return (squall_instance){.name = item->name,
                             .model = model,
                             .pose = pose,
                             .mirrored = squall_basis_mirrors(&pose.basis),
                             .bounds = bounds,
                             .color = item->color,
                             .draw_range = item->draw_range,
                             .casts_shadows = item->casts_shadows,
                             .catch_rain = item->catch_rain,
                             .floats = item->floats};
}

static squall_status place_scenery(squall_scene *scene, squall_error *error)
{
    size_t count = scene->contents.instance_count = scene->zone->scenery.count;
    squall_instance *instances =
        squall_arena_list(&scene->arena, &scene->contents.instances, count, sizeof *instances);
    squall_status status = instances ? SQUALL_OK : squall_fail_memory(error);
    for (size_t i = 0; status == SQUALL_OK && i < count; i++) {
        const squall_scenery *item = &scene->zone->scenery.items[i];
        size_t model = 0;
        status = squall_model_cache_item(&scene->cache, item, &model, error);
        if (status != SQUALL_OK)
            return squall_blame(scene, squall_node_of_key(item->node, "mesh"), status);
        instances[i] = instance_of(scene, item, model);
        status = squall_scene_add_collision(scene, model, &instances[i].pose,
                                            is_missing(item) ? SQUALL_COLLISION_NONE : item->collision,
                                            SQUALL_LIST_SCENERY, i, error);
    }
    return status;
}

void squall_scene_pose_scenery(squall_scene *scene, const squall_zone *zone)
{
    for (size_t i = 0; i < zone->scenery.count; i++) {
        squall_instance *instance = (squall_instance *)scene->contents.instances[i];
        squall_instance posed = instance_of(scene, &zone->scenery.items[i], instance->model);
        posed.name = instance->name;
        posed.draw_range = instance->draw_range;
        *instance = posed;
    }
}

void squall_scene_hide(squall_scene *scene, squall_scene_list list, size_t item, bool hidden)
{
    const float unseen_range = 1e-6F;
    const squall_zone *zone = scene->zone;
    if (list == SQUALL_LIST_SCATTER) {
        ((squall_scatter *)scene->contents.scatters[item])->draw_range =
            hidden ? unseen_range : zone->scatter.items[item].draw_range;
    } else {
        bool is_row = list == SQUALL_LIST_PATHS;
        squall_item_span span = is_row ? scene->rows[item] : (squall_item_span){item, 1};
        float range = is_row ? zone->paths.items[item].draw_range : zone->scenery.items[item].draw_range;
        for (size_t i = span.first; i < span.first + span.count; i++)
            ((squall_instance *)scene->contents.instances[i])->draw_range = hidden ? unseen_range : range;
    }
    for (size_t i = 0; i < scene->collision.count; i++)
        if (scene->collision.objects[i].list == list && scene->collision.objects[i].item == item)
            scene->collision.objects[i].hidden = hidden;
}

static squall_status list_catch_planes(squall_scene *scene, squall_error *error)
{
    size_t count = scene->contents.catch_plane_count = scene->zone->catch_planes.count;
    squall_catch_plane *planes =
        squall_arena_list(&scene->arena, &scene->contents.catch_planes, count, sizeof *planes);
    for (size_t i = 0; planes && i < count; i++) {
        const squall_catch_plane_desc *item = &scene->zone->catch_planes.items[i];
        planes[i] = (squall_catch_plane){item->position, {item->size[0], item->size[1]}};
    }
    return planes ? SQUALL_OK : squall_fail_memory(error);
}

static squall_status place_colliders(squall_scene *scene, squall_error *error)
{
    squall_status status = SQUALL_OK;
    for (size_t i = 0; status == SQUALL_OK && i < scene->zone->colliders.count; i++) {
        const squall_collider *item = &scene->zone->colliders.items[i];
        squall_pose pose = {item->position, scaled(squall_basis_from_rotation(item->rotation), item->size)};
        if (item->on_ground)
            pose.position.y +=
                resting_height(scene, item->position.x + item->footing.x, item->position.z + item->footing.z);
        status = add_unseen_shape(
            scene, SQUALL_SHAPE_BOX,
            (squall_collision_object){.pose = pose, .list = SQUALL_LIST_COLLIDERS, .item = i}, error);
    }
    return status;
}

static squall_status index_collision(squall_scene *scene, squall_error *error)
{
    return squall_collision_index(&scene->collision) ? SQUALL_OK : squall_fail_memory(error);
}

/* ---- The scene ---- */

static squall_status fill(squall_scene *scene, squall_error *error)
{
    static squall_status (*const steps[])(squall_scene *, squall_error *) = {
        load_terrains,   squall_scene_do_earthworks, list_catch_planes,
        place_scenery,   squall_scene_place_rows,    place_colliders,
        index_collision, squall_scene_place_scatter, index_collision};
    squall_status status = SQUALL_OK;
    for (size_t i = 0; status == SQUALL_OK && i < SQUALL_COUNT(steps); i++)
        status = steps[i](scene, error);
    scene->contents.models = scene->cache.models;
    scene->contents.model_count = scene->cache.count;
    scene->collision.terrains = scene->contents.terrains;
    scene->collision.terrain_count = scene->contents.terrain_count;
    return status;
}

squall_status squall_scene_attach(const squall_scene *scene, squall_world *world, squall_error *error)
{
    squall_status status = squall_scene_give_roofs(scene, world, error);
    if (status == SQUALL_OK)
        status = squall_scene_give_foliage(scene, world, error);
    if (status != SQUALL_OK)
        return status;
    squall_world_set_ground(world, resting_height, (void *)scene);
    squall_world_set_mesh_lender(world, squall_lend_particle_mesh, NULL);
    return SQUALL_OK;
}

static void find_material(const squall_scene *scene, const squall_node *item, const char *name,
                          const char *outcome, squall_problems *problems)
{
    bool found = !name;
    for (size_t i = 0; !found && i < scene->contents.terrain_count; i++)
        found = squall_terrain_find_material(scene->contents.terrains[i], name) >= 0;
    if (!found)
        squall_problem_warning(problems, squall_node_of_key(item, "material"),
                               "no terrain has a material named \"%s\", so %s", name, outcome);
}

void squall_scene_find_idle_items(const squall_scene *scene, squall_problems *problems)
{
    for (size_t i = 0; i < scene->zone->paths.count; i++) {
        const squall_path *path = &scene->zone->paths.items[i];
        find_material(scene, path->node, path->material, "nothing is painted", problems);
    }
    for (size_t i = 0; i < scene->zone->scatter.count; i++) {
        const squall_scatter_desc *item = &scene->zone->scatter.items[i];
        find_material(scene, item->node, item->material, "nothing grows", problems);
        if (scene->contents.terrain_count == 0)
            squall_problem_warning(problems, item->node, "scatter grows on terrain, and this zone has none");
    }
}

static void log_idle_items(const squall_scene *scene)
{
    squall_arena arena = {.host = &scene->host};
    squall_problems problems = {.arena = &arena};
    squall_scene_find_idle_items(scene, &problems);
    squall_problems_report(&problems, NULL);
    squall_arena_free(&arena);
}

squall_scene *squall_scene_load(squall_world *world, const squall_scene *former, const squall_node **blamed,
                                squall_error *error)
{
    squall_scene *scene = squall_alloc(squall_world_host(world), 1, sizeof *scene);
    if (!scene) {
        (void)squall_fail_memory(error);
        return NULL;
    }
    *scene = (squall_scene){.host = *squall_world_host(world),
                            .zone = squall_world_zone(world),
                            .seed = squall_world_seed(world),
                            .arena.host = &scene->host,
                            .contents.outdoors = squall_world_zone(world)->outdoors,
                            .cache = {.arena.host = &scene->host, .former = former ? &former->cache : NULL},
                            .collision.host = &scene->host};
    if (fill(scene, error) != SQUALL_OK || squall_scene_attach(scene, world, error) != SQUALL_OK) {
        *blamed = scene->blamed;
        squall_scene_destroy(scene);
        return NULL;
    }
    scene->cache.former = NULL;
    log_idle_items(scene);
    return scene;
}

squall_scene *squall_scene_remake(squall_world *world, const squall_scene *former, squall_error *error)
{
    const squall_node *blamed = NULL;
    squall_scene *scene = squall_scene_load(world, former, &blamed, error);
    if (blamed && error) {
        squall_line_column place = squall_source_locate(blamed->source, blamed->start);
        squall_error_set(error, error->status, "%s:%zu:%zu: error: %s", blamed->source->path, place.line,
                         place.column, error->message);
    }
    return scene;
}

squall_scene *squall_scene_create(squall_world *world, squall_error *error)
{
    return squall_scene_remake(world, NULL, error);
}

void squall_scene_destroy(squall_scene *scene)
{
    if (!scene)
        return;
    squall_host host = scene->host;
    squall_contents *contents = &scene->contents;
    for (size_t i = 0; i < contents->terrain_count; i++)
        squall_free(&host, contents->terrains[i]->paint.pixels);
    for (size_t i = 0; i < contents->scatter_count; i++) {
        squall_free(&host, (void *)contents->scatters[i]->copies);
        squall_free(&host, (void *)contents->scatters[i]->cells);
    }
    squall_arena_free(&scene->arena);
    squall_collision_free(&scene->collision);
    squall_model_cache_free(&scene->cache);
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
        !squall_scene_terrain_under(scene, &place, false, &(squall_terrain_point){0}))
        return false;
    *height = place.y;
    return true;
}

bool squall_scene_cast(const squall_scene *scene, squall_point from, squall_vec3 direction, double reach,
                       squall_ray_target target, squall_hit *hit)
{
    if (!squall_point_in_world(from) || !isnormal(squall_vec3_length(direction)) || !(reach >= 0))
        return false;
    return squall_collision_cast(
        &scene->collision, from, squall_vec3_normalize(direction), (float)fmin(reach, LONGEST_RAY),
        target == SQUALL_RAY_SEEN ? SQUALL_USE_SEEN : SQUALL_USE_SOLID, hit ? hit : &(squall_hit){0});
}
