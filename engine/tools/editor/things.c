/* Lists differ in what they call things: a light has a heading and a range where a mesh has a rotation
 * and a scale. The field tables say which, so one set of handles serves them all. */
#include "content/read.h"
#include "tools/authoring/transcribe.h"
#include "tools/viewer/walk_mode.h"
#include <squall/scene.h>

#include <string.h>

/* What a drag is rounded to, so that files stay readable. */
#define STEPS_PER_UNIT 100.0
#define MARKER_METRES 0.25F

const squall_zone *squall_editor_zone(const squall_viewer *viewer)
{
    return squall_world_zone(viewer->session.world);
}

static squall_any_list items_of(const squall_field *list, const void *owner)
{
    squall_any_list items;
    memcpy(&items, (const char *)owner + list->offset, sizeof items);
    return items;
}

size_t squall_item_count(const squall_field *list, const void *owner)
{
    return items_of(list, owner).count;
}

const char *squall_item_at(const squall_field *list, const void *owner, size_t index)
{
    squall_any_list items = items_of(list, owner);
    return index < items.count ? items.items + index * list->table->size : NULL;
}

const char *squall_item_name(const squall_table *table, const char *item)
{
    static const char *const keys[] = {"name", "mesh", "emitter", "sound", "zone"};
    for (size_t i = 0; i < SQUALL_COUNT(keys); i++) {
        const squall_field *field = squall_table_find(table, keys[i]);
        const char *name = field ? *(const char *const *)(item + field->offset) : NULL;
        if (name)
            return name;
    }
    const squall_field *shape = squall_table_find(table, "shape");
    return shape ? shape->choices[*(const int *)(item + shape->offset)] : table->name;
}

void squall_choice_path(squall_choice choice, const char *key, char path[SQUALL_EDIT_PATH_BYTES])
{
    squall_format(path, SQUALL_EDIT_PATH_BYTES, "%s.%zu%s%s", choice.list->name, choice.index, key ? "." : "",
                  key ? key : "");
}

/* A pair lies level, and one number stands for all three. */
static squall_vec3 vector_in(const squall_thing *thing, const squall_field *field)
{
    if (!field)
        return (squall_vec3){0};
    const float *numbers = (const float *)(thing->item + field->offset);
    if (field->type == SQUALL_FIELD_PAIR)
        return (squall_vec3){numbers[0], 0, numbers[1]};
    return field->type == SQUALL_FIELD_VEC3 ? *(const squall_vec3 *)numbers
                                            : (squall_vec3){numbers[0], numbers[0], numbers[0]};
}

static squall_vec3 times(squall_vec3 a, squall_vec3 b)
{
    return (squall_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static void measure_scenery(const squall_viewer *viewer, size_t index, squall_thing *thing)
{
    const squall_contents *contents = squall_scene_contents(viewer->session.scene);
    const squall_instance *instance = contents->instances[index];
    const squall_basis *scaled = &instance->pose.basis;
    squall_basis turned = squall_basis_from_rotation(thing->turn);
    squall_vec3 scale = {squall_vec3_dot(scaled->x, turned.x), squall_vec3_dot(scaled->y, turned.y),
                         squall_vec3_dot(scaled->z, turned.z)};
    thing->origin = instance->pose.position;
    thing->min = times(contents->models[instance->model]->bounds.min, scale);
    thing->max = times(contents->models[instance->model]->bounds.max, scale);
    if (((const squall_scenery *)thing->item)->mesh.name)
        thing->size = squall_table_find(&squall_scenery_table, "scale");
}

bool squall_thing_find(const squall_viewer *viewer, squall_choice choice, squall_thing *thing)
{
    const char *item =
        choice.list ? squall_item_at(choice.list, squall_editor_zone(viewer), choice.index) : NULL;
    if (!item)
        return false;
    const squall_table *table = choice.list->table;
    *thing = (squall_thing){.item = item, .name = squall_item_name(table, item)};
    thing->position = table == &squall_terrain_table ? NULL : squall_table_find(table, "position");
    if (!thing->position)
        return true;
    static const char *const sizes[] = {"size", "radius", "range"};
    for (size_t i = 0; !thing->size && i < SQUALL_COUNT(sizes); i++)
        thing->size = squall_table_find(table, sizes[i]);
    thing->rotation = squall_table_find(table, "rotation");
    thing->heading = squall_table_find(table, "heading");
    thing->pitch = squall_table_find(table, "pitch");
    const squall_field *on_ground = squall_table_find(table, "on_ground");
    thing->on_ground = on_ground && *(const bool *)(item + on_ground->offset);
    thing->origin = squall_item_position(
        viewer->session.scene, *(const squall_point *)(item + thing->position->offset), thing->on_ground);
    thing->turn = thing->rotation ? vector_in(thing, thing->rotation)
                                  : (squall_vec3){vector_in(thing, thing->pitch).x,
                                                  -vector_in(thing, thing->heading).x, 0};
    thing->max = thing->size ? squall_vec3_scale(vector_in(thing, thing->size),
                                                 thing->size->type == SQUALL_FIELD_FLOAT ? 1 : 0.5F)
                             : (squall_vec3){MARKER_METRES, MARKER_METRES, MARKER_METRES};
    thing->min = squall_vec3_scale(thing->max, -1);
    if (table == &squall_scenery_table)
        measure_scenery(viewer, choice.index, thing);
    return true;
}

squall_thing squall_thing_drafted(const squall_viewer *viewer, squall_thing thing, const squall_draft *draft)
{
    const squall_scene *scene = viewer->session.scene;
    squall_vec3 factor = squall_vec3_add(draft->growth, (squall_vec3){1, 1, 1});
    double ground = squall_item_position(scene, thing.origin, thing.on_ground).y - thing.origin.y;
    thing.origin = squall_item_position(scene, squall_point_add(thing.origin, draft->shift), thing.on_ground);
    thing.origin.y -= ground;
    thing.turn = squall_vec3_add(thing.turn, draft->turn);
    thing.min = times(thing.min, factor);
    thing.max = times(thing.max, factor);
    return thing;
}

/* ---- From a draft to edits ---- */

enum { MOST_EDITS = 4 };

typedef struct edit_batch {
    squall_choice choice;
    squall_edit edits[MOST_EDITS];
    char paths[MOST_EDITS][SQUALL_EDIT_PATH_BYTES];
    squall_buffer values[MOST_EDITS];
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
    squall_buffer *value = &batch->values[batch->count];
    squall_add_numbers(value, numbers, count, field->type == SQUALL_FIELD_POINT);
    squall_choice_path(batch->choice, field->name, batch->paths[batch->count]);
    batch->edits[batch->count] = (squall_edit){SQUALL_EDIT_SET, batch->paths[batch->count], value->text};
    batch->count++;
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

void squall_thing_commit(squall_viewer *viewer, squall_choice choice, const squall_draft *draft)
{
    squall_thing thing;
    if (!squall_thing_find(viewer, choice, &thing) || !thing.position)
        return;
    edit_batch batch = {.choice = choice};
    for (size_t i = 0; i < MOST_EDITS; i++)
        batch.values[i].host = viewer->call->host;
    squall_vec3 size = vector_in(&thing, thing.size);
    squall_vec3 turn = {within_circle(thing.turn.x, draft->turn.x),
                        within_circle(thing.turn.y, draft->turn.y),
                        within_circle(thing.turn.z, draft->turn.z)};
    add_change(&batch, thing.position, *(const squall_point *)(thing.item + thing.position->offset),
               draft->shift);
    add_change(&batch, thing.rotation, as_point(thing.turn), turn);
    add_change(&batch, thing.heading, (squall_point){.x = -thing.turn.y}, (squall_vec3){.x = -turn.y});
    add_change(&batch, thing.pitch, (squall_point){.x = thing.turn.x},
               (squall_vec3){.x = squall_clamp(turn.x, -90 - thing.turn.x, 90 - thing.turn.x)});
    add_change(&batch, thing.size, as_point(size), times(size, draft->growth));
    if (batch.count)
        squall_editor_edit(viewer, batch.edits, batch.count);
    for (size_t i = 0; i < MOST_EDITS; i++)
        squall_buffer_free(&batch.values[i]);
}
