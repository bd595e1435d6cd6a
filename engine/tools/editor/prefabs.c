#include "tools/editor/prefabs.h"

#include "platform/writing.h"
#include "tools/authoring/saving.h"
#include "tools/authoring/transcribe.h"
#include "tools/editor/arranging.h"

#include <string.h>

const char *squall_editor_selected_prefab(squall_editor *editor)
{
    squall_selection item = editor->selection;
    const squall_placed_prefab *copy =
        squall_editor_selected(editor)->count == 1 && item.list->table == &squall_placed_prefab_table
            ? (const squall_placed_prefab *)squall_item_at(item.list, editor->file.description, item.index)
            : NULL;
    return copy ? copy->prefab.prefab->header.reference : NULL;
}

/* ---- Making one ---- */

/* A place that an item states. */
typedef struct spot {
    char key[SQUALL_EDIT_PATH_BYTES];
    squall_point position;
    bool is_level; /* Its y is the world's, and neither above the ground nor idle. */
} spot;

/* Returns false past the last. */
static bool find_spot(const squall_loaded_file *file, squall_selection item, size_t index, spot *found)
{
    squall_object object;
    squall_object_find(file, item, &object);
    squall_prefab_list list = squall_prefab_list_of(item.list);
    if (list == SQUALL_PREFAB_PATHS) {
        const squall_path *path = (const squall_path *)object.item;
        if (index >= path->points.count)
            return false;
        *found = (spot){"", path->points.items[index].position, !squall_path_lies_on_terrain(path)};
        squall_format(found->key, sizeof found->key, "points.%zu.position", index);
    } else if (list == SQUALL_PREFAB_SCATTER) {
        const squall_scatter_desc *rule = (const squall_scatter_desc *)object.item;
        if (index > rule->clearings.count)
            return false;
        *found = (spot){"area.position", (index ? &rule->clearings.items[index - 1] : &rule->area)->position,
                        false};
        if (index)
            squall_format(found->key, sizeof found->key, "clearings.%zu.position", index - 1);
    } else {
        *found = (spot){"position", object.written_position, !object.on_ground};
        return index == 0;
    }
    return true;
}

static bool may_follow_ground(const squall_loaded_file *file, squall_selection item)
{
    const char *value = squall_item_at(item.list, file->description, item.index);
    switch (squall_prefab_list_of(item.list)) {
    case SQUALL_PREFAB_PATHS:
        return squall_path_lies_on_terrain((const squall_path *)value);
    case SQUALL_PREFAB_WATER:
    case SQUALL_PREFAB_CATCH_PLANES:
    case SQUALL_PREFAB_REGIONS:
        return false;
    case SQUALL_PREFAB_LISTS:
        return !squall_prefab_fixed_part(((const squall_placed_prefab *)value)->prefab.prefab);
    default:
        return true;
    }
}

/* On the ground, in the middle of it all. Returns whether the copy can be `on_ground`. */
static bool find_origin(const squall_loaded_file *file, const squall_group *group, squall_point *origin)
{
    squall_point low = {INFINITY, 0, INFINITY}, high = {-INFINITY, 0, -INFINITY};
    bool follows = true;
    spot each;
    for (size_t i = 0; i < group->count; i++) {
        follows = follows && may_follow_ground(file, group->items[i]);
        for (size_t j = 0; find_spot(file, group->items[i], j, &each); j++) {
            low = (squall_point){fmin(low.x, each.position.x), 0, fmin(low.z, each.position.z)};
            high = (squall_point){fmax(high.x, each.position.x), 0, fmax(high.z, each.position.z)};
        }
    }
    *origin = (squall_point){round((low.x + high.x) / 2), 0, round((low.z + high.z) / 2)};
    follows = squall_scene_ground(file->scene, origin->x, origin->z, &origin->y) && follows;
    origin->y = round(origin->y * 100) / 100;
    return follows;
}

static squall_status write_items(squall_editor *editor, const squall_group *group, squall_point origin,
                                 squall_buffer *text, squall_error *error)
{
    squall_buffer_format(text, "kind: prefab\nformat: %d\n", SQUALL_FORMAT);
    squall_editor_list_items(editor, group, text);
    squall_library library;
    squall_library_init(&library, editor->document.inner);
    squall_edit_context context = {&library, SQUALL_FILE_PREFAB, squall_editor_folder(editor), NULL};
    squall_buffer value = {.host = text->host};
    squall_status status = text->failed ? squall_fail_memory(error) : SQUALL_OK;
    spot each;
    for (size_t i = 0, place = 0; i < group->count; i++) {
        place = i && group->items[i].list == group->items[i - 1].list ? place + 1 : 0;
        for (size_t j = 0; !status && find_spot(&editor->file, group->items[i], j, &each); j++) {
            char path[SQUALL_EDIT_PATH_BYTES];
            squall_selection_path((squall_selection){group->items[i].list, place}, each.key, path);
            squall_buffer_clear(&value);
            squall_add_rounded_point(&value, (squall_point){each.position.x - origin.x,
                                                            each.position.y - (each.is_level ? origin.y : 0),
                                                            each.position.z - origin.z});
            status = value.failed
                         ? squall_fail_memory(error)
                         : squall_edit_text(&context, &(squall_edit){SQUALL_EDIT_SET, path, value.text}, text,
                                            error);
            squall_library_free(&library); /* Each edit parses the whole text. */
        }
    }
    squall_buffer_free(&value);
    return status;
}

static bool replace_by_copy(squall_editor *editor, const squall_group *group, const char *file,
                            squall_point origin, bool on_ground)
{
    squall_edit_batch batch = {.arena.host = editor->document.inner};
    squall_edit_batch_delete(&batch, &editor->file, group);
    squall_buffer item = {.host = editor->document.inner};
    squall_buffer_add(&item, "{prefab: ");
    squall_add_scalar(&item, file);
    squall_buffer_add(&item, ", position: ");
    squall_add_rounded_point(&item, (squall_point){origin.x, on_ground ? 0 : origin.y, origin.z});
    squall_buffer_add(&item, on_ground ? ", on_ground: true}" : "}");
    squall_edit_batch_add(&batch, SQUALL_EDIT_APPEND, "prefabs", &item);
    squall_buffer_free(&item);
    return squall_editor_edit_batch(editor, &batch);
}

static squall_status check_request(const squall_loaded_file *file, const squall_group *group,
                                   squall_error *error)
{
    if (!group->count)
        return squall_fail(error, SQUALL_BAD_VALUE, "nothing is selected");
    for (const squall_selection *item = group->items; item < group->items + group->count; item++) {
        if (!squall_table_find(&squall_prefab_table, item->list->name))
            return squall_fail(error, SQUALL_BAD_VALUE, "it cannot hold %s", item->list->name);
        if (squall_prefab_list_of(item->list) == SQUALL_PREFAB_SCATTER &&
            !((const squall_zone *)file->description)->scatter.items[item->index].has_area)
            return squall_fail(error, SQUALL_BAD_VALUE, "it cannot hold a scatter that has no area");
    }
    return SQUALL_OK;
}

void squall_editor_make_prefab(squall_editor *editor, const char *name)
{
    squall_editor_settle(editor);
    squall_group group = *squall_editor_selected(editor);
    squall_group_sort(&group);
    char path[SQUALL_PATH_BYTES];
    squall_error error;
    squall_point origin = {0};
    squall_buffer text = {.host = editor->document.inner};
    squall_status status = check_request(&editor->file, &group, &error);
    if (!status)
        status = squall_name_new_file(squall_editor_folder(editor), name, path, &error);
    bool on_ground = !status && find_origin(&editor->file, &group, &origin);
    bool written = !status && !write_items(editor, &group, origin, &text, &error) &&
                   !squall_create_file(path, text.text, &error);
    squall_buffer_free(&text);
    if (!written) {
        squall_notify(editor->host.messages, "No prefab made: %s", error.message);
        return;
    }
    const char *file = squall_path_name(path);
    squall_selection copy = {squall_file_list(&editor->file, "prefabs"), 0};
    copy.index = squall_item_count(copy.list, editor->file.description);
    for (size_t i = 0; i < group.count; i++)
        copy.index -= group.items[i].list == copy.list;
    if (!replace_by_copy(editor, &group, file, origin, on_ground)) {
        squall_file_remove(path);
        return;
    }
    squall_editor_select(editor, copy);
    squall_notify(editor->host.messages, "Made %s of %zu thing%s", file, group.count,
                  group.count == 1 ? "" : "s");
}
