#include "tools/editor/arranging.h"

#include "base/geometry.h"
#include "platform/writing.h"
#include "tools/authoring/transcribe.h"
#include "tools/editor/placing.h"

#include <string.h>

#define LEAST_FALL_METRES 0.005F

static const char source_label[] = "# Paths start at ";

/* Frees the batch. Returns whether there were edits, and they were made. */
static bool apply(squall_editor *editor, squall_edit_batch *batch, const char *done, size_t count)
{
    bool made = squall_editor_edit_batch(editor, batch);
    if (made)
        squall_notify(editor->host.messages, "%s %zu thing%s", done, count, count == 1 ? "" : "s");
    return made;
}

void squall_editor_duplicate(squall_editor *editor)
{
    squall_group group = *squall_editor_selected(editor);
    squall_edit_batch batch = {.arena.host = editor->document.inner};
    squall_group_sort(&group);
    for (size_t i = group.count; i-- > 0;) { /* Last first, so that each path still means its item. */
        char path[SQUALL_EDIT_PATH_BYTES];
        squall_selection_path(group.items[i], NULL, path);
        squall_edit_batch_add(&batch, SQUALL_EDIT_DUPLICATE, path, NULL);
    }
    if (!apply(editor, &batch, "Duplicated", group.count))
        return;
    for (size_t i = 0, copies = 0; i < group.count; i++) {
        copies = i && group.items[i].list == group.items[i - 1].list ? copies + 1 : 1;
        group.items[i].index += copies;
    }
    squall_editor_select_group(editor, &group);
}

void squall_editor_delete(squall_editor *editor)
{
    squall_group group = *squall_editor_selected(editor);
    squall_edit_batch batch = {.arena.host = editor->document.inner};
    squall_group_sort(&group);
    squall_edit_batch_delete(&batch, &editor->file, &group);
    if (apply(editor, &batch, "Deleted", group.count))
        squall_editor_select(editor, (squall_selection){0});
}

/* ---- Dropping ---- */

/* Plants are no surface to stand on, nor is the selection. */
static bool can_bear(const void *user, const squall_hit *hit)
{
    const squall_editor *editor = user;
    return hit->list == SQUALL_LIST_TERRAIN ||
           (hit->list == SQUALL_LIST_SCENERY &&
            !squall_group_has(&editor->group,
                              squall_owner_of(&editor->file, SQUALL_PREFAB_SCENERY, hit->item)));
}

/* What is under the ground comes up to it. */
static bool find_surface(const squall_editor *editor, squall_point from, squall_hit *hit)
{
    const squall_scene *scene = editor->file.scene;
    if (squall_cast_until(scene, from, (squall_vec3){0, -1, 0}, SQUALL_WORLD_LIMIT, can_bear, editor, hit))
        return true;
    *hit = (squall_hit){.list = SQUALL_LIST_TERRAIN, .position = from};
    return squall_scene_ground(scene, from.x, from.z, &hit->position.y);
}

/* A mesh stands on its origin, as with `on_ground`, a box on its lowest corner, and the rest on their
 * middles. */
static double foot_of(const squall_table *table, const squall_object *object)
{
    bool is_mesh = table == &squall_scenery_table && ((const squall_scenery *)object->item)->mesh.name;
    if (is_mesh || !object->size || object->size->type != SQUALL_FIELD_VEC3)
        return object->origin.y;
    squall_basis basis = squall_basis_from_rotation(object->turn);
    return object->origin.y +
           squall_box_transform((squall_box){object->min, object->max}, &basis, (squall_vec3){0}).min.y;
}

void squall_editor_drop(squall_editor *editor)
{
    const squall_group *group = squall_editor_selected(editor);
    squall_edit_batch batch = {.arena.host = editor->document.inner};
    for (const squall_selection *item = group->items; item < group->items + group->count; item++) {
        squall_object object;
        squall_hit below;
        if (!squall_object_find(&editor->file, *item, &object) || !object.position || object.points ||
            !find_surface(editor, squall_object_centre(&object), &below))
            continue;
        float fall = (float)(below.position.y - foot_of(item->list->table, &object));
        if (fabsf(fall) > LEAST_FALL_METRES)
            squall_transform_edits(&batch, *item, &object, object.origin,
                                   &(squall_transform){.shift.y = fall});
    }
    if (!batch.count)
        squall_notify(editor->host.messages, "Nothing has anywhere to drop to");
    apply(editor, &batch, "Dropped", batch.count);
}

/* ---- The clipboard ---- */

/* Another viewer may have another current folder. */
static void locate_folder(const squall_editor *editor, char folder[SQUALL_PATH_BYTES])
{
    if (!squall_path_resolve(*squall_editor_folder(editor) ? squall_editor_folder(editor) : ".", folder))
        squall_format(folder, SQUALL_PATH_BYTES, "%s", squall_editor_folder(editor));
}

/* A lone item needs no brackets. */
static size_t count_items(const squall_node *list)
{
    return list->type == SQUALL_NODE_LIST ? list->count : !squall_node_is_empty(list);
}

static const squall_node *item_of(const squall_node *list, size_t index)
{
    return list->type == SQUALL_NODE_LIST ? list->children[index] : list;
}

void squall_editor_list_items(const squall_editor *editor, const squall_group *group, squall_buffer *yaml)
{
    squall_library library;
    squall_library_init(&library, editor->document.inner);
    const squall_field *written = NULL;
    for (const squall_selection *item = group->items; item < group->items + group->count; item++) {
        const squall_node *list = squall_node_find(editor->file.description->node, item->list->name);
        if (!list || item->index >= count_items(list))
            continue; /* It is there by default. */
        if (item->list != written)
            squall_buffer_format(yaml, "%s:\n", (written = item->list)->name);
        squall_buffer_add(yaml, "  - ");
        squall_transcribe(&(squall_transcriber){&library, squall_editor_folder(editor), yaml, NULL},
                          item_of(list, item->index), item->list);
        squall_buffer_add(yaml, "\n");
    }
    squall_library_free(&library);
}

void squall_editor_copy(squall_editor *editor, squall_buffer *yaml)
{
    squall_group group = *squall_editor_selected(editor);
    squall_group_sort(&group);
    char folder[SQUALL_PATH_BYTES];
    locate_folder(editor, folder);
    squall_buffer_format(yaml, "%s%s\n", source_label, folder);
    squall_editor_list_items(editor, &group, yaml);
}

void squall_editor_paste(squall_editor *editor, const char *yaml)
{
    char here[SQUALL_PATH_BYTES];
    char there[SQUALL_PATH_BYTES];
    locate_folder(editor, here);
    const char *named = squall_starts_with(yaml, source_label) ? yaml + strlen(source_label) : here;
    squall_format(there, sizeof there, "%.*s", (int)strcspn(named, "\r\n"), named);
    squall_library library;
    squall_library_init(&library, editor->document.inner);
    squall_source source = {.path = "clipboard", .folder = there};
    const squall_node *root =
        squall_node_parse(&source, yaml, strlen(yaml), &(squall_problems){.arena = &library.arena});
    squall_edit_batch batch = {.arena.host = editor->document.inner};
    squall_buffer value = {.host = editor->document.inner};
    squall_group pasted = {0};
    const squall_table *table = squall_kind_table(editor->file.kind);
    for (const squall_field *field = table->fields; field < table->fields + table->field_count; field++) {
        const squall_node *list =
            field->type == SQUALL_FIELD_LIST ? squall_node_find(root, field->name) : NULL;
        for (size_t i = 0; list && i < count_items(list) && batch.count <= SQUALL_MOST_SELECTED; i++) {
            squall_buffer_clear(&value);
            squall_transcribe(&(squall_transcriber){&library, here, &value, NULL}, item_of(list, i), field);
            squall_edit_batch_add(&batch, SQUALL_EDIT_APPEND, field->name, &value);
            squall_group_add(
                &pasted, (squall_selection){field, squall_item_count(field, editor->file.description) + i});
        }
    }
    squall_buffer_free(&value);
    squall_library_free(&library);
    if (!batch.count || batch.count > SQUALL_MOST_SELECTED) {
        squall_notify(editor->host.messages,
                      "Not pasted: the clipboard must hold 1 to %d items, in lists as a %s has them",
                      SQUALL_MOST_SELECTED, table->name);
        batch.count = 0;
    }
    if (apply(editor, &batch, "Pasted", batch.count))
        squall_editor_select_group(editor, &pasted);
}
