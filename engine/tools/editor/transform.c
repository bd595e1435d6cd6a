/* Lists differ in their keys: a light has a heading and a range where a mesh has a rotation and a scale. The
 * field tables say which, so one gizmo serves them all. */
#include "tools/editor/transform.h"

#include "base/assert.h"
#include "content/scenery.h"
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
    if (!object->position)
        return true;
    static const char *const sizes[] = {"size", "radius", "range"};
    for (size_t i = 0; !object->size && i < SQUALL_COUNT(sizes); i++)
        object->size = squall_table_find(table, sizes[i]);
    object->rotation = squall_table_find(table, "rotation");
    object->heading = squall_table_find(table, "heading");
    object->pitch = squall_table_find(table, "pitch");
    const squall_field *on_ground = squall_table_find(table, "on_ground");
    object->on_ground = on_ground && *(const bool *)(item + on_ground->offset);
    object->origin = squall_item_position(
        file->scene, *(const squall_point *)(item + object->position->offset), object->on_ground);
    object->turn = object->rotation ? vector_in(object, object->rotation)
                                    : (squall_vec3){vector_in(object, object->pitch).x,
                                                    -vector_in(object, object->heading).x, 0};
    object->max = object->size ? squall_vec3_scale(vector_in(object, object->size),
                                                   object->size->type == SQUALL_FIELD_FLOAT ? 1 : 0.5F)
                               : (squall_vec3){MARKER_METRES, MARKER_METRES, MARKER_METRES};
    object->min = squall_vec3_scale(object->max, -1);
    if (table == &squall_scenery_table)
        measure_scenery(file->scene, selection.index, object);
    return true;
}

squall_object squall_object_transformed(const squall_scene *scene, squall_object object,
                                        const squall_transform *change)
{
    squall_vec3 factor = squall_vec3_add(change->growth, (squall_vec3){1, 1, 1});
    double ground = squall_item_position(scene, object.origin, object.on_ground).y - object.origin.y;
    object.origin =
        squall_item_position(scene, squall_point_add(object.origin, change->shift), object.on_ground);
    object.origin.y -= ground;
    object.turn = squall_vec3_add(object.turn, change->turn);
    object.min = times(object.min, factor);
    object.max = times(object.max, factor);
    return object;
}

/* ---- From a transform to edits ---- */

typedef struct edit_batch {
    squall_selection selection;
    squall_arena *arena;
    squall_edit *edits;
    size_t count;
} edit_batch;

/* Sets a field to its numbers plus their changes. One that does not change keeps all of its digits. */
static void add_change(edit_batch *batch, const squall_field *field, squall_point old, squall_vec3 change)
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
    squall_buffer value = {.host = batch->arena->host};
    squall_selection_path(batch->selection, field->name, path);
    squall_add_numbers(&value, numbers, count, field->type == SQUALL_FIELD_POINT);
    SQUALL_ASSERT(batch->count < SQUALL_MAX_TRANSFORM_EDITS);
    batch->arena->failed |= value.failed;
    batch->edits[batch->count++] =
        (squall_edit){SQUALL_EDIT_SET, squall_arena_format(batch->arena, "%s", path),
                      squall_arena_format(batch->arena, "%s", value.failed ? "" : value.text)};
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

size_t squall_transform_edits(const squall_loaded_file *file, squall_selection selection,
                              const squall_transform *change, squall_arena *arena,
                              squall_edit edits[SQUALL_MAX_TRANSFORM_EDITS])
{
    squall_object object;
    if (!squall_object_find(file, selection, &object) || !object.position)
        return 0;
    edit_batch batch = {selection, arena, edits, 0};
    squall_vec3 size = vector_in(&object, object.size);
    squall_vec3 turn = {within_circle(object.turn.x, change->turn.x),
                        within_circle(object.turn.y, change->turn.y),
                        within_circle(object.turn.z, change->turn.z)};
    add_change(&batch, object.position, *(const squall_point *)(object.item + object.position->offset),
               change->shift);
    add_change(&batch, object.rotation, as_point(object.turn), turn);
    add_change(&batch, object.heading, (squall_point){.x = -object.turn.y}, (squall_vec3){.x = -turn.y});
    add_change(&batch, object.pitch, (squall_point){.x = object.turn.x},
               (squall_vec3){.x = squall_clamp(turn.x, -90 - object.turn.x, 90 - object.turn.x)});
    add_change(&batch, object.size, as_point(size), times(size, change->growth));
    return batch.count;
}
