/* A control only ever offers YAML to the document, so whatever is typed is read and checked exactly as it
 * would be in the file. */
#include "tools/editor/inspector.h"

#include "content/scenery.h"
#include "tools/authoring/transcribe.h"
#include "tools/editor/browser.h"
#include "tools/editor/commands.h"
#include "tools/ui/ui.h"

#include <string.h>

typedef struct inspection {
    squall_editor *editor;
    squall_library library;
    squall_buffer text; /* A value on its way to a control, or back. */
} inspection;

/* ---- Controls: each returns true with the new value's YAML in `text` ---- */

static size_t numbers_in(const squall_field *field, const void *value, double numbers[3])
{
    const squall_point *point = value;
    size_t count = field->type == SQUALL_FIELD_PAIR ? 2 : field->type == SQUALL_FIELD_VEC3 ? 3 : 1;
    if (field->type == SQUALL_FIELD_POINT) {
        memcpy(numbers, (double[]){point->x, point->y, point->z}, 3 * sizeof *numbers);
        return 3;
    }
    for (size_t i = 0; i < count; i++)
        numbers[i] = field->type == SQUALL_FIELD_DOUBLE ? *(const double *)value : ((const float *)value)[i];
    return count;
}

static bool edit_numbers(squall_buffer *text, const squall_field *field, const void *value)
{
    double numbers[3];
    size_t count = numbers_in(field, value, numbers);
    double step = field->max == 1 ? 0.005 : fmax(0.02, count > 1 ? 0.05 : fabs(numbers[0]) / 100);
    if (strcmp(field->name, "rotation") == 0)
        step = 0.5; /* Degrees. */
    if (!squall_ui_numbers(numbers, count, step, field->min, field->max))
        return false;
    if (field->uniform && numbers[0] == numbers[1] && numbers[0] == numbers[2])
        count = 1;
    squall_add_numbers(text, numbers, count,
                       field->type == SQUALL_FIELD_POINT || field->type == SQUALL_FIELD_DOUBLE);
    return true;
}

/* Names and the like are typed bare; the rest, such as ranges and maps, as YAML. */
static bool edit_as_text(inspection *work, const squall_field *field, const void *owner, squall_origin origin)
{
    squall_buffer *text = &work->text;
    const char *const *name = (const char *const *)((const char *)owner + field->offset);
    bool is_file = field->type == SQUALL_FIELD_ASSET || field->type == SQUALL_FIELD_LINK;
    bool in_place = origin.node && origin.node->type == SQUALL_NODE_MAP;
    bool is_bare = !in_place && (is_file || field->type == SQUALL_FIELD_TEXT);
    const char *folder = work->editor->file.description->node->source->folder;
    const char *picked = is_file ? squall_choose_file(work->editor, "…", field->kind) : NULL;
    if (is_file)
        squall_ui_same_line(0);
    if (is_bare)
        squall_buffer_add(text, *name ? *name : "");
    else if (in_place)
        squall_transcribe(&(squall_transcriber){&work->library, folder, text, NULL}, origin.node, NULL);
    else
        squall_library_write_field(&work->library, field, owner, text);
    const char *typed = squall_ui_text_input(text->text ? text->text : "");
    squall_buffer_clear(text);
    typed = picked ? picked : typed;
    if (typed && !*typed)
        squall_buffer_add(text, is_file ? "none" : "null");
    else if (typed)
        (picked || (is_bare && *typed != '{') || (is_bare && !is_file) ? squall_add_scalar
                                                                       : squall_buffer_add)(text, typed);
    return typed;
}

static bool edit_value(inspection *work, const squall_field *field, const void *owner, squall_origin origin)
{
    const void *value = (const char *)owner + field->offset;
    squall_field lone;
    if (field->hourly && !field->table && ((const squall_curve *)value)->count == 1) {
        bool is_curve = field->type == SQUALL_FIELD_CURVE;
        lone = *field;
        lone.type = is_curve ? SQUALL_FIELD_FLOAT : SQUALL_FIELD_COLOR;
        value = is_curve ? (const void *)((const squall_curve *)value)->value
                         : ((const squall_gradient *)value)->value;
        field = &lone;
    }
    switch (field->type) {
    case SQUALL_FIELD_BOOL:
        squall_buffer_add(&work->text, *(const bool *)value ? "false" : "true");
        return squall_ui_flag(*(const bool *)value);
    case SQUALL_FIELD_CHOICE: {
        int choice = *(const int *)value;
        bool changed = squall_ui_combo(&choice, field->choices);
        squall_buffer_add(&work->text, field->choices[choice]);
        return changed;
    }
    case SQUALL_FIELD_COLOR: {
        squall_color color = squall_color_to_srgb(*(const squall_color *)value);
        bool changed = squall_ui_color(&color);
        squall_buffer_format(&work->text, "\"#%02lx%02lx%02lx\"", lroundf(squall_clamp(color.r, 0, 1) * 255),
                             lroundf(squall_clamp(color.g, 0, 1) * 255),
                             lroundf(squall_clamp(color.b, 0, 1) * 255));
        return changed;
    }
    case SQUALL_FIELD_FLOAT:
    case SQUALL_FIELD_DOUBLE:
    case SQUALL_FIELD_PAIR:
    case SQUALL_FIELD_VEC3:
    case SQUALL_FIELD_POINT:
        return edit_numbers(&work->text, field, value);
    default:
        return edit_as_text(work, field, owner, origin);
    }
}

/* ---- Rows ---- */

static void send(const inspection *work, squall_edit_action action, const char *path, const char *value)
{
    const squall_edit edit = {action, path, value};
    if (squall_ui_is_dragging())
        squall_editor_preview(work->editor, &edit, 1);
    else
        squall_editor_edit(work->editor, &edit, 1);
}

static void show_origin(squall_origin origin)
{
    if (origin.kind != SQUALL_ORIGIN_ANCHOR && origin.kind != SQUALL_ORIGIN_FILE)
        return;
    squall_ui_text(SQUALL_UI_QUIET, "    ↑ from %s%s, line %zu", origin.anchor ? "&" : "",
                   origin.anchor ? origin.anchor : squall_path_name(origin.node->source->path),
                   squall_source_locate(origin.node->source, origin.node->start).line);
}

static void inspect_struct(inspection *work, const squall_table *table, const void *value, const char *path);

/* Many items share a name, so a row also has the item's place and its number in the list. */
static bool show_item_row(const squall_editor *editor, squall_selection selection)
{
    squall_object object;
    if (!squall_object_find(&editor->file, selection, &object))
        return false;
    char place[64] = "";
    char note[96];
    if (object.position)
        squall_format(place, sizeof place, "x %ld, z %ld  ·  ", lround(object.origin.x),
                      lround(object.origin.z));
    squall_format(note, sizeof note, "%s%zu", place, selection.index + 1);
    return squall_ui_noted_item(object.name, note);
}

/* The items of the file's own lists are selected, and then fill the page. Those of others open in place. */
static void inspect_list(inspection *work, const squall_field *list, const void *owner, const char *path)
{
    bool is_top_level = owner == work->editor->file.description;
    for (size_t i = 0; i < squall_item_count(list, owner); i++) {
        const char *item = squall_item_at(list, owner, i);
        char item_path[SQUALL_EDIT_PATH_BYTES];
        squall_format(item_path, sizeof item_path, "%s.%zu", path, i);
        squall_ui_begin_scope(item_path);
        if (is_top_level && show_item_row(work->editor, (squall_selection){list, i})) {
            squall_editor_select(work->editor, (squall_selection){list, i});
            squall_ui_scroll_to_top();
        }
        if (!is_top_level && squall_ui_begin_section(squall_item_name(list->table, item), NULL)) {
            inspect_struct(work, list->table, item, item_path);
            if (squall_ui_button("Delete"))
                send(work, SQUALL_EDIT_DELETE, item_path, NULL);
            squall_ui_end_section();
        }
        squall_ui_end_scope();
    }
    bool needs_more = false;
    for (size_t i = 0; i < list->table->field_count; i++)
        needs_more |= list->table->fields[i].required;
    if (!needs_more && squall_ui_button("Add one"))
        send(work, SQUALL_EDIT_APPEND, path, "{}");
}

static void inspect_field(inspection *work, const squall_field *field, const void *owner, const char *path)
{
    squall_origin origin = squall_origin_of(work->editor->file.kind, work->editor->file.description, path);
    if (field->type != SQUALL_FIELD_STRUCT && field->type != SQUALL_FIELD_LIST) {
        if (squall_ui_field(field->name, field->help, origin.kind != SQUALL_ORIGIN_DEFAULT, origin.removable))
            send(work, SQUALL_EDIT_UNSET, path, NULL);
        squall_buffer_clear(&work->text);
        if (edit_value(work, field, owner, origin) && !work->text.failed)
            send(work, SQUALL_EDIT_SET, path, work->text.text);
        show_origin(origin);
    } else if (squall_ui_begin_section(field->name, field->help)) {
        if (field->type == SQUALL_FIELD_LIST)
            inspect_list(work, field, owner, path);
        else
            inspect_struct(work, field->table, (const char *)owner + field->offset, path);
        if (field->given && origin.removable && squall_ui_button("Remove"))
            send(work, SQUALL_EDIT_UNSET, path, NULL);
        squall_ui_end_section();
    }
}

/* A shape's keys do nothing for a mesh. Those that are written stay, so that they can be taken out. */
static bool is_idle(const squall_table *table, const squall_field *field, const void *value)
{
    static const char *const shape_keys[] = {"shape", "size", "tile"};
    const squall_scenery *item = table == &squall_scenery_table ? value : NULL;
    for (size_t i = 0; item && item->mesh.name && i < SQUALL_COUNT(shape_keys); i++)
        if (strcmp(field->name, shape_keys[i]) == 0)
            return !squall_node_find(item->node, field->name);
    return false;
}

static void inspect_struct(inspection *work, const squall_table *table, const void *value, const char *path)
{
    for (size_t i = 0; i < table->field_count; i++) {
        if (is_idle(table, &table->fields[i], value))
            continue;
        char field_path[SQUALL_EDIT_PATH_BYTES];
        squall_format(field_path, sizeof field_path, "%s%s%s", path, *path ? "." : "", table->fields[i].name);
        squall_ui_begin_scope(field_path);
        inspect_field(work, &table->fields[i], value, field_path);
        squall_ui_end_scope();
    }
}

static void show_title(const squall_editor *editor, const squall_object *object)
{
    squall_ui_heading(object->name);
    squall_ui_same_line(0);
    squall_ui_text(SQUALL_UI_QUIET, " %s %zu; Esc for the %s", editor->selection.list->table->name,
                   editor->selection.index + 1, squall_kind_table(editor->file.kind)->name);
}

static void show_commands(squall_editor *editor)
{
    static const struct {
        const char *label;
        squall_editor_command command;
    } buttons[] = {{"Duplicate", SQUALL_DO_DUPLICATE},
                   {"Delete", SQUALL_DO_DELETE},
                   {"Drop", SQUALL_DO_DROP},
                   {"Hide", SQUALL_DO_HIDE}};
    for (size_t i = 0, count = editor->file.scene ? SQUALL_COUNT(buttons) : 2; i < count; i++)
        if (squall_ui_tile(buttons[i].label, false, i, count))
            squall_editor_run(editor, buttons[i].command);
}

/* The buttons are for all that is selected, and the keys are those of the last. */
static void inspect_selection(inspection *work, squall_object *object)
{
    squall_editor *editor = work->editor;
    size_t count = squall_editor_selected(editor)->count;
    if (count > 1)
        squall_ui_text(SQUALL_UI_STRONG, "%zu things selected", count);
    else
        show_title(editor, object);
    show_commands(editor);
    if (!squall_object_find(&editor->file, editor->selection,
                            object)) /* A command may have reloaded the file. */
        return;
    if (count > 1)
        show_title(editor, object);
    char path[SQUALL_EDIT_PATH_BYTES];
    squall_selection_path(editor->selection, NULL, path);
    inspect_struct(work, editor->selection.list->table, object->item, path);
}

static void inspect_file(inspection *work, const squall_loaded_file *file)
{
    squall_ui_heading(squall_path_name(work->editor->document.path));
    if (file->scene)
        squall_ui_text(SQUALL_UI_QUIET, "Click or drag a box to select. Right-drag looks.");
    squall_ui_begin_scope("name");
    inspect_field(work, squall_table_find(&squall_file_keys_table, "name"),
                  &(squall_file_keys){.name = file->description->name}, "name");
    squall_ui_end_scope();
    inspect_struct(work, squall_kind_table(file->kind), file->description, "");
}

void squall_show_inspector(squall_editor *editor)
{
    inspection work = {.editor = editor, .text.host = editor->document.inner};
    squall_library_init(&work.library, editor->document.inner);
    squall_object object;
    if (squall_object_find(&editor->file, editor->selection, &object))
        inspect_selection(&work, &object);
    else
        inspect_file(&work, &editor->file);
    squall_library_free(&work.library);
    squall_buffer_free(&work.text);
}
