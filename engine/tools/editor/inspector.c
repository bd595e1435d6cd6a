#include "tools/editor/inspector.h"

#include "content/emitter.h"
#include "content/read.h"
#include "content/scenery.h"
#include "tools/authoring/transcribe.h"
#include "tools/editor/commands.h"
#include "tools/editor/controls.h"
#include "tools/editor/file_menu.h"
#include "tools/editor/files_page.h"
#include "tools/editor/prefabs.h"
#include "tools/ui/icons.h"

#include <string.h>

enum { MOST_PAGES = 5 };

/* A long table is shown in pages, each of which runs from one of its keys to the next page's. */
static const struct paging {
    const squall_table *table;
    const char *titles[MOST_PAGES + 1], *first_keys[MOST_PAGES + 1];
} pagings[] = {
    {&squall_emitter_table, {"Births", "Motion", "Looks", "Extras"}, {NULL, "space", "size", "light"}},
    {&squall_weather_table,
     {"Sky", "Light", "Air", "Sound", "Game"},
     {NULL, "light", "wind", "sounds", "effects"}},
};

static void send(const squall_form *form, squall_edit_action action, const char *path, const char *value)
{
    const squall_edit edit = {action, path, value};
    if (squall_ui_is_dragging())
        squall_editor_preview(form->editor, &edit, 1);
    else
        squall_editor_edit(form->editor, &edit, 1);
}

static void show_origin(squall_origin origin)
{
    if (origin.kind != SQUALL_ORIGIN_ANCHOR && origin.kind != SQUALL_ORIGIN_FILE)
        return;
    squall_ui_text(SQUALL_UI_QUIET, "    ↑ from %s%s, line %zu", origin.anchor ? "&" : "",
                   origin.anchor ? origin.anchor : squall_path_name(origin.node->source->path),
                   squall_source_locate(origin.node->source, origin.node->start).line);
}

static squall_origin origin_of(const squall_form *form, const char *path)
{
    return squall_origin_of(form->editor->file.kind, form->editor->file.description, path);
}

/* Returns false when it is too deep to name. */
static bool join(char joined[SQUALL_EDIT_PATH_BYTES], const char *path, const char *key)
{
    return squall_format(joined, SQUALL_EDIT_PATH_BYTES, "%s%s%s", path, *path ? "." : "", key) <
           SQUALL_EDIT_PATH_BYTES;
}

/* From the field at `first` on. */
static void inspect_struct(squall_form *form, const squall_table *table, size_t first, const void *value,
                           const char *path);

/* ---- Lists ---- */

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

static void inspect_item(squall_form *form, const squall_field *list, const char *item, const char *title,
                         const char *path)
{
    if (!squall_ui_begin_section(title, NULL))
        return;
    inspect_struct(form, list->table, list->type == SQUALL_FIELD_MAP, item, path);
    if (squall_ui_button("Delete"))
        send(form, SQUALL_EDIT_DELETE, path, NULL);
    squall_ui_end_section();
}

typedef struct button_label {
    char text[64];
} button_label;

/* "Add sound", for a table that is called "weather's sound". */
static button_label adding(const squall_table *table)
{
    button_label label;
    const char *space = strrchr(table->name, ' ');
    squall_format(label.text, sizeof label.text, "Add %s", space ? space + 1 : table->name);
    return label;
}

/* A menu of what a field may be. Returns what was picked, or NULL. */
static const char *pick_for(squall_form *form, const squall_field *field, const char *button)
{
    if (field->type == SQUALL_FIELD_ASSET || field->type == SQUALL_FIELD_LINK)
        return squall_choose_file(form->editor, button, field->kind);
    bool opened = false;
    if (!squall_ui_begin_menu(button, &opened))
        return NULL;
    char *typed = form->editor->filter;
    if (opened)
        *typed = '\0';
    const char *picked =
        !field->choices && squall_ui_name_box(typed, sizeof form->editor->filter, opened) && *typed ? typed
                                                                                                    : NULL;
    for (const char *const *choice = field->choices; choice && *choice; choice++)
        picked = squall_ui_menu_item(*choice) ? *choice : picked;
    squall_ui_end_menu();
    return picked;
}

/* An item that needs nothing, or only what its shorthand can say. */
static void offer_item(squall_form *form, const squall_field *list, const char *path, bool is_placed)
{
    const squall_field *shorthand = squall_table_find(list->table, list->table->shorthand);
    size_t needs = 0;
    for (size_t i = 0; i < list->table->field_count; i++)
        needs += list->table->fields[i].required;
    if (!needs && squall_ui_button(adding(list->table).text))
        send(form, SQUALL_EDIT_APPEND, path, "{}");
    bool is_named =
        needs == 1 && !is_placed && shorthand && shorthand->required &&
        (shorthand->choices || shorthand->type == SQUALL_FIELD_ASSET || shorthand->type == SQUALL_FIELD_LINK);
    const char *picked = is_named ? pick_for(form, shorthand, adding(list->table).text) : NULL;
    squall_buffer_clear(&form->text);
    if (picked)
        squall_add_scalar(&form->text, picked);
    if (picked && !form->text.failed)
        send(form, SQUALL_EDIT_APPEND, path, form->text.text);
}

/* The items of a zone's own lists are selected, and then fill the page. Those of others open in place. */
static void inspect_list(squall_form *form, const squall_field *list, const void *owner, const char *path)
{
    bool is_placed = owner == form->editor->file.description && form->editor->file.scene;
    const squall_field *first = list->table->fields;
    for (size_t i = 0; i < squall_item_count(list, owner); i++) {
        const char *item = squall_item_at(list, owner, i);
        char item_path[SQUALL_EDIT_PATH_BYTES], title[SQUALL_EDIT_PATH_BYTES];
        squall_format(item_path, sizeof item_path, "%s.%zu", path, i);
        squall_ui_begin_scope(item_path);
        if (!is_placed) {
            const char *name = first->type == SQUALL_FIELD_CHOICE
                                   ? first->choices[*(const int *)(item + first->offset)]
                                   : squall_item_name(list->table, item);
            squall_format(title, sizeof title, name == list->table->name ? "%s %zu" : "%s", name, i + 1);
            inspect_item(form, list, item, title, item_path);
        } else if (show_item_row(form->editor, (squall_selection){list, i})) {
            squall_editor_select(form->editor, (squall_selection){list, i});
            squall_ui_scroll_to_top();
        }
        squall_ui_end_scope();
    }
    offer_item(form, list, path, is_placed);
}

/* ---- Items that go by a key ---- */

/* It is the item's first field: a name, or a link, which starts with one. */
static const char *key_of(const squall_field *map, const void *owner, size_t index)
{
    return *(const char *const *)(squall_item_at(map, owner, index) + map->table->fields->offset);
}

static bool suits_a_path(const char *key)
{
    return key && *key && strlen(key) < SQUALL_EDIT_PATH_BYTES / 2 && !strpbrk(key, ".,:#[]{}&*!|>'\"%@`?") &&
           !strchr("- ", *key);
}

/* Any other is typed whole, as YAML. */
static bool has_plain_keys(const squall_field *map, const void *owner, const squall_node *node)
{
    squall_field_type key_type = map->table->fields->type;
    bool plain =
        !map->hourly && !map->initial && (key_type == SQUALL_FIELD_TEXT || key_type == SQUALL_FIELD_LINK);
    for (size_t i = 0; plain && i < squall_item_count(map, owner); i++)
        plain = suits_a_path(key_of(map, owner, i));
    for (size_t i = 0; plain && node && node->type == SQUALL_NODE_LIST && i < node->count; i++)
        plain = node->children[i]->type == SQUALL_NODE_SCALAR;
    return plain;
}

static void offer_keyed_item(squall_form *form, const squall_field *map, const void *owner, const char *path)
{
    const squall_field *key = map->table->fields,
                       *shorthand = squall_table_find(map->table, map->table->shorthand);
    for (size_t i = 0; i < map->table->field_count; i++)
        key = map->table->fields[i].from_key ? &map->table->fields[i] : key;
    const char *picked = pick_for(form, key, adding(map->table).text);
    if (key->from_key && key->choices) {
        squall_ui_same_line(0);
        const char *effect = pick_for(form, &(squall_field){.choices = key->choices}, "Add sky effect");
        picked = effect ? effect : picked;
    }
    for (size_t i = 0; picked && i < squall_item_count(map, owner); i++)
        if (squall_same_name(key_of(map, owner, i), picked)) {
            squall_notify(form->editor->host.messages, "%s is there already", picked);
            return;
        }
    char item_path[SQUALL_EDIT_PATH_BYTES];
    if (picked && suits_a_path(picked) && join(item_path, path, picked))
        send(form, SQUALL_EDIT_SET, item_path,
             !shorthand           ? "{}"
             : shorthand->initial ? shorthand->initial
                                  : "1");
    else if (picked)
        squall_notify(form->editor->host.messages,
                      "Not added: a name here is short, and has no dot or other sign");
}

/* In order of name, since an edit to an inherited item moves it among the others. */
static void inspect_map(squall_form *form, const squall_field *map, const void *owner, const char *path)
{
    const size_t count = squall_item_count(map, owner);
    for (const char *last = "";;) {
        size_t next = count;
        for (size_t i = 0; i < count; i++)
            if (strcmp(key_of(map, owner, i), last) > 0 &&
                (next == count || strcmp(key_of(map, owner, i), key_of(map, owner, next)) < 0))
                next = i;
        char item_path[SQUALL_EDIT_PATH_BYTES];
        if (next == count || !join(item_path, path, last = key_of(map, owner, next)))
            break;
        squall_ui_begin_scope(item_path);
        squall_ui_open_at_first();
        inspect_item(form, map, squall_item_at(map, owner, next), last, item_path);
        squall_ui_end_scope();
    }
    offer_keyed_item(form, map, owner, path);
}

/* ---- Fields ---- */

/* An emitter's size is a curve, unless it is written as a pair. */
static bool is_size_pair(const squall_field *field, const squall_node *node)
{
    return field == squall_table_find(&squall_emitter_table, "size") && node &&
           node->type == SQUALL_NODE_LIST && node->count == 2;
}

static bool is_tunable(const squall_field *field)
{
    return field->type == SQUALL_FIELD_LINK &&
           (field->kind == SQUALL_FILE_WEATHER || field->kind == SQUALL_FILE_EMITTER);
}

static void inspect_value(squall_form *form, const squall_field *field, const void *owner, const char *path,
                          squall_origin origin)
{
    squall_form_value shown = {field, (const char *)owner + field->offset, path, origin.node};
    squall_field as_range = *field;
    squall_range pair;
    if (is_size_pair(field, origin.node)) {
        as_range.type = SQUALL_FIELD_RANGE;
        squall_read_plain(&form->library.problems, &as_range, origin.node, &pair);
        shown = (squall_form_value){&as_range, &pair, path, origin.node};
    }
    const squall_header *target = is_tunable(field) ? ((const squall_link *)shown.value)->target : NULL;
    if (squall_ui_field(field->name, field->help, origin.kind != SQUALL_ORIGIN_DEFAULT, origin.removable))
        send(form, SQUALL_EDIT_UNSET, path, NULL);
    squall_ui_leave_room(target && target->reference);
    if (squall_edit_value(form, shown) && !form->text.failed)
        send(form, SQUALL_EDIT_SET, path, form->text.text);
    squall_ui_leave_room(0);
    if (target && target->reference &&
        squall_ui_icon_button(SQUALL_UI_ICON_EDIT, false, "Edit it, or a copy if it is not your own."))
        squall_editor_follow_link(form->editor, field->kind, target, path);
    show_origin(origin);
}

static void inspect_field(squall_form *form, const squall_field *field, const void *owner, const char *path)
{
    const void *value = (const char *)owner + field->offset;
    const squall_link *link = is_tunable(field) ? value : NULL;
    squall_origin origin = origin_of(form, path);
    bool in_place = link && link->target && !link->name;
    if (!in_place &&
        (!field->table || (field->type == SQUALL_FIELD_MAP && !has_plain_keys(field, owner, origin.node)))) {
        inspect_value(form, field, owner, path, origin);
        return;
    }
    if (in_place || (!form->editor->file.scene && origin.node))
        squall_ui_open_at_first();
    if (!squall_ui_begin_section(field->name, field->help))
        return;
    bool is_absent =
        !in_place && field->table->may_be_none && field->given && !((const bool *)owner)[field->given - 1];
    if (in_place)
        inspect_struct(form, squall_kind_table(field->kind), 0, link->target, path);
    else if (field->type == SQUALL_FIELD_LIST)
        inspect_list(form, field, owner, path);
    else if (field->type == SQUALL_FIELD_MAP)
        inspect_map(form, field, owner, path);
    else if (!is_absent || form->editor->file.scene)
        inspect_struct(form, field->table, 0, value, path);
    else if (squall_ui_button(adding(field->table).text))
        send(form, SQUALL_EDIT_SET, path, "{}");
    if ((field->given || (in_place && !field->required)) && origin.removable && !is_absent &&
        squall_ui_button("Remove"))
        send(form, SQUALL_EDIT_UNSET, path, NULL);
    squall_ui_end_section();
}

/* A path is a road, a river or a row, or several of them. */
static bool suits_path(const squall_path *path, const char *key)
{
    static const char *const river_keys[] = {"depth", "flow", NULL};
    static const char *const dry_keys[] = {"on_ground", "closed", "flatten", NULL};
    static const char *const row_keys[] = {"spacing",    "offset",        "rotation",   "scale", "collision",
                                           "catch_rain", "casts_shadows", "draw_range", NULL};
    if (squall_name_index(river_keys, key) >= 0)
        return path->river;
    if (squall_name_index(dry_keys, key) >= 0)
        return !path->river;
    if (squall_name_index(row_keys, key) >= 0)
        return path->mesh.name;
    if (strcmp(key, "color") == 0)
        return path->river || path->mesh.name;
    return strcmp(key, "shoulder") != 0 || path->river || path->flatten;
}

/* A shape's keys do nothing for a mesh, nor does a spread for a size that is a pair. Those that are written
 * stay, so that they can be taken out. */
static bool is_idle(const squall_table *table, const squall_field *field, const void *value)
{
    static const char *const shape_keys[] = {"shape", "size", "tile"};
    const squall_node *emitter = table == &squall_emitter_table ? ((const squall_header *)value)->node : NULL;
    if (emitter && strcmp(field->name, "size_spread") == 0)
        return is_size_pair(squall_table_find(table, "size"), squall_node_find(emitter, "size")) &&
               !squall_node_find(emitter, field->name);
    if (table == &squall_zone_table && ((const squall_zone *)value)->expansion.is_staged)
        return !squall_table_find(&squall_prefab_table, field->name);
    const squall_path *path = table == &squall_path_table ? value : NULL;
    if (path)
        return !suits_path(path, field->name) && !squall_node_find(path->node, field->name);
    const squall_scenery *item = table == &squall_scenery_table ? value : NULL;
    for (size_t i = 0; item && item->mesh.name && i < SQUALL_COUNT(shape_keys); i++)
        if (strcmp(field->name, shape_keys[i]) == 0)
            return !squall_node_find(item->node, field->name);
    return false;
}

static const struct paging *paging_of(const squall_table *table)
{
    for (size_t i = 0; i < SQUALL_COUNT(pagings); i++)
        if (pagings[i].table == table)
            return &pagings[i];
    return NULL;
}

static size_t place_of(const squall_table *table, const char *key, size_t otherwise)
{
    return key ? (size_t)(squall_table_find(table, key) - table->fields) : otherwise;
}

static void inspect_struct(squall_form *form, const squall_table *table, size_t first, const void *value,
                           const char *path)
{
    size_t end = table->field_count;
    const struct paging *paging = paging_of(table);
    if (paging) {
        size_t page = *path ? squall_ui_choose_page(paging->titles) : form->editor->open.page;
        first = place_of(table, paging->first_keys[page], 0);
        end = place_of(table, paging->first_keys[page + 1], end);
    }
    for (size_t i = first; i < end; i++) {
        char field_path[SQUALL_EDIT_PATH_BYTES];
        if (is_idle(table, &table->fields[i], value) || !join(field_path, path, table->fields[i].name))
            continue;
        squall_ui_begin_scope(field_path);
        inspect_field(form, &table->fields[i], value, field_path);
        squall_ui_end_scope();
    }
}

/* ---- Pages ---- */

static void show_title(const squall_editor *editor, const squall_object *object)
{
    squall_ui_heading(object->name);
    squall_ui_same_line(0);
    squall_ui_text(SQUALL_UI_QUIET, " %s %zu; Esc for the %s", editor->selection.list->table->name,
                   editor->selection.index + 1, squall_kind_table(editor->file.kind)->name);
}

static void offer_prefab(squall_editor *editor)
{
    const char *file = squall_editor_selected_prefab(editor);
    if (file && squall_ui_tile("Open its file", false, 0, 2)) {
        editor->host.open(editor->host.user, file);
        return;
    }
    bool opened = false;
    if (!squall_ui_begin_tile_menu("Make a prefab", file != NULL, file ? 2 : 1, &opened))
        return;
    if (opened)
        *editor->filter = '\0';
    if (squall_ui_name_box(editor->filter, sizeof editor->filter, opened) && *editor->filter)
        squall_editor_make_prefab(editor, editor->filter);
    squall_ui_end_menu();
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
    if (editor->file.scene && editor->selection.list &&
        squall_table_find(&squall_prefab_table, editor->selection.list->name))
        offer_prefab(editor);
}

/* The buttons are for all that is selected, and the keys are those of the last. */
static void inspect_selection(squall_form *form, squall_object *object)
{
    squall_editor *editor = form->editor;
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
    inspect_struct(form, editor->selection.list->table, 0, object->item, path);
}

static void inspect_file_key(squall_form *form, const char *key)
{
    const squall_header *file = form->editor->file.description;
    squall_ui_begin_scope(key);
    inspect_field(form, squall_table_find(&squall_file_keys_table, key),
                  &(squall_file_keys){.name = file->name, .description = file->description}, key);
    squall_ui_end_scope();
}

static void inspect_file(squall_form *form, const squall_loaded_file *file)
{
    const struct paging *paging = paging_of(squall_kind_table(file->kind));
    if (file->scene) {
        squall_ui_heading(squall_path_name(form->editor->document.path));
        squall_ui_text(SQUALL_UI_QUIET, "Click or drag a box to select. Right-drag looks.");
        inspect_file_key(form, "name");
    }
    inspect_struct(form, squall_kind_table(file->kind), 0, file->description, "");
    if (paging && !paging->titles[form->editor->open.page + 1])
        inspect_file_key(form, "description");
}

void squall_show_inspector_tabs(squall_editor *editor)
{
    const struct paging *paging = paging_of(squall_kind_table(editor->file.kind));
    if (!paging)
        return;
    squall_ui_begin_scope(editor->document.path);
    editor->open.page = squall_ui_choose_page(paging->titles);
    squall_ui_end_scope();
}

void squall_show_inspector(squall_editor *editor)
{
    squall_form form = {.editor = editor, .text.host = editor->document.inner};
    squall_library_init(&form.library, editor->document.inner);
    squall_object object;
    if (squall_object_find(&editor->file, editor->selection, &object))
        inspect_selection(&form, &object);
    else
        inspect_file(&form, &editor->file);
    squall_library_free(&form.library);
    squall_buffer_free(&form.text);
}
