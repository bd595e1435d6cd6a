/* Rows of meshes along paths. Copies either stand apart, like lamps, or join end to end, like the panels of a
 * fence: those are stretched to meet, and sheared to the slope so that their posts stay upright. */
#include "scene/scene.h"

#include <string.h>

enum { MOST_COPIES = 100000 }; /* In all of a zone's rows. */

#define PANEL_SLENDERNESS 3.0F /* A mesh that is this much longer than thick... */
#define PANEL_GAP 1.1F         /* ...joins up, unless its spacing is over this share of its length. */
#define LEAST_SPACING 0.01F    /* metres */

typedef struct row {
    squall_scene *scene;
    const squall_path *path;
    size_t model;
    squall_basis turn; /* Of the mesh, with its scale, into a space where +X leads. */
    squall_box bounds; /* In that space. */
    float spacing;
    bool joined;
    bool poses_only;         /* The copies are not to be solid. */
    squall_instance *copies; /* Of all rows so far. */
    size_t count, capacity;
} row;

/* A way along the row that never goes back. */
typedef struct cursor {
    size_t station, last;
    double passed; /* Metres up to that station. */
} cursor;

static squall_point beside(const row *along, size_t station)
{
    return squall_point_add(along->path->course.items[station].position,
                            squall_vec3_scale(squall_path_right(along->path, station), along->path->offset));
}

static squall_point advance(const row *along, cursor *at, double metres)
{
    for (;; at->station++) {
        squall_point from = beside(along, at->station), to = beside(along, at->station + 1);
        double step = squall_map_distance(from, to);
        if (at->passed + step > metres || at->station + 1 == at->last)
            return squall_point_mix(from, to, step > 0 ? (metres - at->passed) / step : 0);
        at->passed += step;
    }
}

static squall_point stand(const row *along, squall_point place)
{
    const squall_path *path = along->path;
    squall_point ground = place;
    if ((path->on_ground || !path->has_on_ground) &&
        squall_scene_terrain_under(along->scene, &ground, true, &(squall_terrain_point){0}))
        place.y = ground.y + (path->on_ground ? place.y : 0);
    return place;
}

static squall_pose pose_at(const row *along, cursor *at, double metres, double spacing)
{
    squall_point place = stand(along, advance(along, at, metres));
    const squall_station *step = &along->path->course.items[at->station];
    squall_vec3 way = squall_point_from(step[1].position, step[0].position);
    squall_vec3 right = squall_vec3_normalize((squall_vec3){-way.z, 0, way.x});
    squall_vec3 lead = {right.z, 0, -right.x};
    if (along->joined) {
        squall_vec3 span = squall_point_from(stand(along, advance(along, at, metres + spacing)), place);
        lead = squall_vec3_scale(span, 1 / fmaxf(along->bounds.max.x - along->bounds.min.x, LEAST_SPACING));
        place = squall_point_add(place, squall_vec3_scale(lead, -along->bounds.min.x));
        right = squall_vec3_normalize((squall_vec3){-span.z, 0, span.x});
    }
    return (squall_pose){place, squall_basis_compose(&(squall_basis){lead, {0, 1, 0}, right}, &along->turn)};
}

static squall_status add_copy(row *along, squall_pose pose, squall_error *error)
{
    squall_scene *scene = along->scene;
    const squall_path *path = along->path;
    if (!isnormal(squall_vec3_dot(squall_vec3_cross(pose.basis.x, pose.basis.y), pose.basis.z)))
        return SQUALL_OK; /* The row has turned back on itself. */
    if (!SQUALL_RESERVE(&scene->host, along->copies, along->capacity, along->count + 1))
        return squall_fail_memory(error);
    along->copies[along->count++] =
        (squall_instance){.name = path->name,
                          .model = along->model,
                          .pose = pose,
                          .bounds = squall_box_transform(scene->cache.models[along->model]->bounds,
                                                         &pose.basis, (squall_vec3){0}),
                          .color = path->river ? (squall_color){1, 1, 1} : path->color,
                          .draw_range = path->draw_range,
                          .casts_shadows = path->casts_shadows,
                          .catch_rain = path->catch_rain};
    if (along->poses_only)
        return SQUALL_OK;
    return squall_scene_add_collision(scene, along->model, &pose,
                                      path->mesh.path ? path->collision : SQUALL_COLLISION_NONE,
                                      SQUALL_LIST_PATHS, (size_t)(path - scene->zone->paths.items), error);
}

/* From one corner or end to the next. */
static squall_status place_run(row *along, size_t first, size_t last, squall_error *error)
{
    double metres = 0;
    for (size_t i = first; i < last; i++)
        metres += squall_map_distance(beside(along, i), beside(along, i + 1));
    double gaps = fmax(round(metres / along->spacing), along->path->closed && along->path->smooth ? 3 : 1);
    if ((double)along->count + gaps > MOST_COPIES)
        return squall_fail(error, SQUALL_TOO_BIG, "the paths' rows are over the limit of %d copies",
                           MOST_COPIES);
    bool one_at_end = !along->joined && !along->path->closed && last + 1 == along->path->course.count;
    cursor at = {first, last, 0};
    squall_status status = SQUALL_OK;
    for (size_t i = 0; status == SQUALL_OK && i < (size_t)gaps + one_at_end; i++)
        status = add_copy(along, pose_at(along, &at, metres * (double)i / gaps, metres / gaps), error);
    return status;
}

static void measure(row *along)
{
    const squall_path *path = along->path;
    squall_box own = along->scene->cache.models[along->model]->bounds;
    squall_vec3 size = squall_box_size(own), rotation = path->rotation;
    if (!squall_node_find(path->node, "rotation") && size.z > PANEL_SLENDERNESS * size.x)
        rotation.y = 90;
    along->turn = squall_basis_from_rotation(rotation);
    along->turn = squall_basis_scale(&along->turn, (squall_vec3){path->scale, path->scale, path->scale});
    along->bounds = squall_box_transform(own, &along->turn, (squall_vec3){0});
    size = squall_box_size(along->bounds);
    along->joined =
        path->spacing == 0 || (size.x > PANEL_SLENDERNESS * size.z && path->spacing < PANEL_GAP * size.x);
    along->spacing = fmaxf(path->spacing > 0 ? path->spacing : size.x, LEAST_SPACING);
}

static squall_status place_row(row *along, squall_error *error)
{
    const squall_path *path = along->path;
    squall_status status = SQUALL_OK;
    measure(along);
    for (size_t first = 0, last = 1; status == SQUALL_OK && last < path->course.count; last++)
        if (last + 1 == path->course.count || (!path->smooth && path->course.items[last].is_point)) {
            status = place_run(along, first, last, error);
            first = last;
        }
    return status;
}

static squall_status add_instances(squall_scene *scene, const row *all, squall_error *error)
{
    squall_contents *contents = &scene->contents;
    const squall_instance *const *scenery = contents->instances;
    size_t before = contents->instance_count;
    squall_instance *instances =
        squall_arena_list(&scene->arena, &contents->instances, before + all->count, sizeof *instances);
    if (!instances)
        return squall_fail_memory(error);
    for (size_t i = 0; i < before; i++)
        instances[i] = *scenery[i];
    memcpy(instances + before, all->copies, all->count * sizeof *instances);
    contents->instance_count += all->count;
    return SQUALL_OK;
}

squall_status squall_scene_place_rows(squall_scene *scene, squall_error *error)
{
    row along = {.scene = scene};
    scene->rows = squall_arena_alloc(&scene->arena, scene->zone->paths.count, sizeof *scene->rows);
    squall_status status = scene->rows ? SQUALL_OK : squall_fail_memory(error);
    for (size_t i = 0; status == SQUALL_OK && i < scene->zone->paths.count; i++) {
        size_t before = along.count;
        along.path = &scene->zone->paths.items[i];
        if (along.path->mesh.name) {
            status = squall_model_cache_item(&scene->cache, &(squall_scenery){.mesh = along.path->mesh},
                                             &along.model, error);
            status = squall_blame(scene, along.path->node, status ? status : place_row(&along, error));
        }
        scene->rows[i] = (squall_item_span){scene->contents.instance_count + before, along.count - before};
    }
    if (status == SQUALL_OK && along.count)
        status = add_instances(scene, &along, error);
    squall_free(&scene->host, along.copies);
    return status;
}

void squall_scene_pose_rows(squall_scene *scene, const squall_zone *zone)
{
    row along = {.scene = scene, .poses_only = true};
    for (size_t i = 0; i < zone->paths.count; i++) {
        const squall_instance *const *instances = scene->contents.instances + scene->rows[i].first;
        if (!scene->rows[i].count)
            continue;
        along.path = &zone->paths.items[i];
        along.model = instances[0]->model;
        along.count = 0;
        place_row(&along, NULL);
        for (size_t j = 0; j < scene->rows[i].count && j < along.count; j++) {
            ((squall_instance *)instances[j])->pose = along.copies[j].pose;
            ((squall_instance *)instances[j])->bounds = along.copies[j].bounds;
        }
    }
    squall_free(&scene->host, along.copies);
}
