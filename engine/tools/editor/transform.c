/* Lists differ in their keys: a light has a heading and a range where a mesh has a rotation and a scale. The
 * field tables say which, so one gizmo serves them all. */
#include "tools/editor/transform.h"

#include "base/assert.h"
#include "base/geometry.h"
#include "content/zone.h"
#include "scene/scene.h"
#include "tools/authoring/transcribe.h"

/* What a drag is rounded to, so that files stay readable. */
#define STEPS_PER_UNIT 100.0
#define MARKER_METRES 0.25F

squall_point squall_item_position(const squall_scene *scene, squall_point position, bool on_ground)
{
    double ground = 0;
    if (on_ground && squall_scene_ground(scene, position.x, position.z, &ground))
        position.y += ground;
    return position;
}

squall_point squall_path_place(const squall_scene *scene, const squall_path *path, squall_point place)
{
    place.y = squall_path_lies_on_terrain(path) && !path->on_ground ? 0 : place.y;
    return squall_item_position(scene, place, squall_path_lies_on_terrain(path));
}

/* A pair lies level, and one number stands for all three. */
static squall_vec3 vector_in(const squall_object *object, const squall_field *field)
{
    if (!field)
        return (squall_vec3){0};
    const float *numbers = (const float *)(object->item + field->offset);
    if (field->type == SQUALL_FIELD_PAIR)
        return (squall_vec3){numbers[0], 0, numbers[1]};
    return field->type == SQUALL_FIELD_VEC3 ? *(const squall_vec3 *)numbers
                                            : (squall_vec3){numbers[0], numbers[0], numbers[0]};
}

static squall_vec3 times(squall_vec3 a, squall_vec3 b)
{
    return (squall_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static void measure_scenery(const squall_scene *scene, size_t index, squall_object *object)
{
    const squall_contents *contents = squall_scene_contents(scene);
    SQUALL_ASSERT(index < contents->instance_count);
    const squall_instance *instance = contents->instances[index];
    const squall_basis *scaled = &instance->pose.basis;
    squall_basis turned = squall_basis_from_rotation(object->turn);
    squall_vec3 scale = {squall_vec3_dot(scaled->x, turned.x), squall_vec3_dot(scaled->y, turned.y),
                         squall_vec3_dot(scaled->z, turned.z)};
    object->origin = instance->pose.position;
    object->min = times(contents->models[instance->model]->bounds.min, scale);
    object->max = times(contents->models[instance->model]->bounds.max, scale);
    if (((const squall_scenery *)object->item)->mesh.name)
        object->size = squall_table_find(&squall_scenery_table, "scale");
}

/* Around its scenery and its rows. */
static void measure_copy(const squall_scene *scene, const squall_placed_prefab *copy, squall_object *object)
{
    const squall_contents *contents = squall_scene_contents(scene);
    squall_basis turn = squall_basis_from_rotation(object->turn), back = squall_basis_invert(&turn);
    squall_box box = {object->min, object->max};
    squall_item_span paths = copy->items[SQUALL_PREFAB_PATHS];
    for (size_t part = 0; part <= paths.count; part++) {
        squall_item_span span =
            part ? scene->rows[paths.first + part - 1] : copy->items[SQUALL_PREFAB_SCENERY];
        for (size_t i = span.first; i < span.first + span.count; i++) {
            const squall_instance *instance = contents->instances[i];
            squall_basis basis = squall_basis_compose(&back, &instance->pose.basis);
            squall_vec3 offset =
                squall_basis_apply(&back, squall_point_from(instance->pose.position, object->origin));
            box = squall_box_join(
                box, squall_box_transform(contents->models[instance->model]->bounds, &basis, offset));
        }
    }
    object->min = box.min;
    object->max = box.max;
    object->size = squall_table_find(&squall_placed_prefab_table, "scale");
}

static void measure_path(const squall_scene *scene, const squall_path *path, squall_object *object)
{
    object->points = path->points.items;
    object->point_count = path->points.count;
    object->position = object->heading = object->size = squall_table_find(&squall_path_table, "points");
    object->on_ground = squall_path_lies_on_terrain(path);
    for (size_t i = 0; i < path->points.count; i++)
        object->written_position =
            squall_point_mix(object->written_position, path->points.items[i].position, 1 / (double)(i + 1));
    object->origin = squall_path_place(scene, path, object->written_position);
}

bool squall_object_find(const squall_loaded_file *file, squall_selection selection, squall_object *object)
{
    const char *item =
        selection.list ? squall_item_at(selection.list, file->description, selection.index) : NULL;
    if (!item)
        return false;
    const squall_table *table = selection.list->table;
    *object = (squall_object){.item = item, .name = squall_item_name(table, item)};
    object->position =
        !file->scene || table == &squall_terrain_table ? NULL : squall_table_find(table, "position");
    if (table == &squall_path_table && file->scene)
        measure_path(file->scene, (const squall_path *)item, object);
    if (!object->position || object->points)
        return true;
    static const char *const sizes[] = {"size", "radius", "range"};
    for (size_t i = 0; !object->size && i < SQUALL_COUNT(sizes); i++)
        object->size = squall_table_find(table, sizes[i]);
    object->rotation = squall_table_find(table, "rotation");
    object->heading = squall_table_find(table, "heading");
    object->pitch = squall_table_find(table, "pitch");
    const squall_field *on_ground = squall_table_find(table, "on_ground");
    object->on_ground = on_ground && *(const bool *)(item + on_ground->offset);
    object->written_position = *(const squall_point *)(item + object->position->offset);
    object->origin = squall_item_position(file->scene, object->written_position, object->on_ground);
    object->turn = object->rotation ? vector_in(object, object->rotation)
                                    : (squall_vec3){vector_in(object, object->pitch).x,
                                                    -vector_in(object, object->heading).x, 0};
    object->max = object->size ? squall_vec3_scale(vector_in(object, object->size),
                                                   object->size->type == SQUALL_FIELD_FLOAT ? 1 : 0.5F)
                               : (squall_vec3){MARKER_METRES, MARKER_METRES, MARKER_METRES};
    object->min = squall_vec3_scale(object->max, -1);
    object->is_ball = object->size && object->size->type == SQUALL_FIELD_FLOAT;
    if (table == &squall_placed_prefab_table)
        measure_copy(file->scene, (const squall_placed_prefab *)item, object);
    if (table == &squall_scenery_table)
        measure_scenery(file->scene, selection.index, object);
    object->written_size = vector_in(object, object->size);
    return true;
}

squall_point squall_objects_middle(const squall_object *objects, size_t count)
{
    squall_point middle = {0};
    for (size_t i = 0, placed = 0; i < count; i++)
        if (objects[i].position)
            middle = squall_point_mix(middle, objects[i].origin, 1 / (double)++placed);
    return middle;
}

squall_point squall_object_centre(const squall_object *object)
{
    squall_basis basis = squall_basis_from_rotation(object->turn);
    return squall_point_add(object->origin,
                            squall_basis_apply(&basis, squall_vec3_mix(object->min, object->max, 0.5F)));
}

/* ---- From a transform to edits ---- */

bool squall_transforms_equal(const squall_transform *a, const squall_transform *b)
{
    return squall_vec3_length(squall_vec3_subtract(a->shift, b->shift)) == 0 &&
           squall_vec3_length(squall_vec3_subtract(a->turn, b->turn)) == 0 &&
           squall_vec3_length(squall_vec3_subtract(a->growth, b->growth)) == 0;
}

/* Sets a field to its numbers plus their changes. One that does not change keeps all of its digits. */
static void add_change(squall_edit_batch *batch, squall_selection item, const squall_field *field,
                       squall_point old, squall_vec3 change)
{
    if (!field || squall_vec3_length(change) == 0)
        return;
    bool is_pair = field->type == SQUALL_FIELD_PAIR;
    bool is_even =
        field->uniform && old.x == old.y && old.x == old.z && change.x == change.y && change.x == change.z;
    size_t count = is_pair ? 2 : is_even || field->type == SQUALL_FIELD_FLOAT ? 1 : 3;
    const double olds[] = {old.x, is_pair ? old.z : old.y, old.z};
    const float changes[] = {change.x, is_pair ? change.z : change.y, change.z};
    double numbers[3];
    for (size_t i = 0; i < count; i++) {
        /* A mesh made in centimetres has a scale that two decimals would ruin. */
        double number = olds[i] + changes[i];
        double steps = field->uniform && fabs(number) < 0.5 ? pow(STEPS_PER_UNIT, 3) : STEPS_PER_UNIT;
        numbers[i] = changes[i] == 0 ? olds[i] : round(number * steps) / steps;
    }
    char path[SQUALL_EDIT_PATH_BYTES];
    squall_buffer value = {.host = batch->arena.host};
    squall_selection_path(item, field->name, path);
    squall_add_numbers(&value, numbers, count, field->type == SQUALL_FIELD_POINT);
    squall_edit_batch_add(batch, SQUALL_EDIT_SET, path, &value);
    squall_buffer_free(&value);
}

static squall_point as_point(squall_vec3 v)
{
    return (squall_point){v.x, v.y, v.z};
}

/* The same turn, made to end within a full circle of zero. */
static float within_circle(float angle, float turn)
{
    return fabsf(angle + turn) < 360 || turn == 0 ? turn : fmodf(angle + turn, 360) - angle;
}

/* What is on the ground keeps its height above it. */
static squall_vec3 swing(const squall_object *object, squall_point pivot, const squall_transform *change)
{
    squall_vec3 arm = squall_point_from(object->origin, pivot);
    arm.y = object->on_ground ? 0 : arm.y;
    squall_basis turn = squall_basis_from_rotation((squall_vec3){0, change->turn.y, 0});
    return squall_vec3_subtract(squall_basis_apply(&turn, squall_vec3_add(arm, times(arm, change->growth))),
                                arm);
}

static void add_point_changes(squall_edit_batch *batch, squall_selection item, const squall_object *path,
                              squall_point pivot, const squall_transform *change)
{
    for (size_t i = 0; i < path->point_count; i++) {
        char key[SQUALL_EDIT_PATH_BYTES];
        squall_format(key, sizeof key, "points.%zu.position", i);
        squall_object point = {.origin = path->points[i].position, .on_ground = path->on_ground};
        add_change(batch, item, &(squall_field){.name = key, .type = SQUALL_FIELD_POINT}, point.origin,
                   squall_vec3_add(change->shift, swing(&point, pivot, change)));
    }
}

void squall_transform_edits(squall_edit_batch *batch, squall_selection item, const squall_object *object,
                            squall_point pivot, const squall_transform *change)
{
    add_point_changes(batch, item, object, pivot, change);
    if (!object->position || object->points)
        return;
    squall_vec3 was = object->turn;
    squall_vec3 turn = {within_circle(was.x, change->turn.x), within_circle(was.y, change->turn.y),
                        within_circle(was.z, change->turn.z)};
    add_change(batch, item, object->position, object->written_position,
               squall_vec3_add(change->shift, swing(object, pivot, change)));
    add_change(batch, item, object->rotation, as_point(was), turn);
    add_change(batch, item, object->heading, (squall_point){.x = -was.y}, (squall_vec3){.x = -turn.y});
    add_change(batch, item, object->pitch, (squall_point){.x = was.x},
               (squall_vec3){.x = squall_clamp(turn.x, -90 - was.x, 90 - was.x)});
    add_change(batch, item, object->size, as_point(object->written_size),
               times(object->written_size, change->growth));
}
