#include "tools/editor/outliner.h"

#include "tools/ui/outline.h"

static bool text_matches(const squall_field *list, const squall_object *object, const char *key,
                         const char *search)
{
    const squall_field *field = squall_table_find(list->table, key);
    const char *text = field ? *(const char *const *)(object->item + field->offset) : NULL;
    return text && squall_contains(text, search);
}

static bool matches(const squall_editor *editor, squall_selection item, squall_object *object)
{
    static const char *const keys[] = {"mesh", "prefab", "emitter", "sound"};
    const char *search = editor->outliner.search;
    if (!squall_object_find(&editor->file, item, object))
        return false;
    bool found = squall_contains(object->name, search) || squall_contains(item.list->name, search);
    for (size_t i = 0; !found && i < SQUALL_COUNT(keys); i++)
        found = text_matches(item.list, object, keys[i], search);
    return found;
}

static size_t length_of(const squall_editor *editor, const squall_field *field)
{
    bool is_own =
        squall_file_is_whole_zone(&editor->file) || squall_table_find(&squall_prefab_table, field->name);
    return is_own && field->type == SQUALL_FIELD_LIST ? squall_item_count(field, editor->file.description)
                                                      : 0;
}

void squall_editor_select_all(squall_editor *editor)
{
    const squall_table *table = squall_kind_table(editor->file.kind);
    squall_group group = {0};
    squall_object object;
    for (const squall_field *list = table->fields; list < table->fields + table->field_count; list++)
        for (squall_selection item = {list, 0}; item.index < length_of(editor, list); item.index++)
            if (matches(editor, item, &object) && object.position && !squall_marks_of(&editor->marks, item))
                squall_group_add(&group, item);
    squall_editor_select_group(editor, &group);
}

/* Ctrl adds an item or takes it out, and Shift adds all from the last that was selected. */
static void choose(squall_editor *editor, squall_selection item)
{
    const squall_input *input = editor->host.input;
    squall_selection last = editor->selection;
    squall_group group = *squall_editor_selected(editor);
    squall_object object;
    if (input->shift && last.list == item.list) {
        while (last.index != item.index) {
            last.index = last.index < item.index ? last.index + 1 : last.index - 1;
            if (matches(editor, last, &object))
                squall_group_add(&group, last);
        }
        squall_editor_select_group(editor, &group);
    } else {
        (input->shift || input->control ? squall_editor_toggle : squall_editor_select)(editor, item);
    }
}

static void show_item(squall_editor *editor, squall_selection item, const squall_object *object, bool reveal)
{
    char path[SQUALL_EDIT_PATH_BYTES];
    char place[64] = "";
    squall_selection_path(item, NULL, path);
    if (object->position)
        squall_format(place, sizeof place, "%ld, %ld", lround(object->origin.x), lround(object->origin.z));
    unsigned marks = squall_marks_of(&editor->marks, item);
    squall_ui_outline_row row = {.id = path,
                                 .label = object->name,
                                 .note = place,
                                 .selected = squall_group_has(&editor->group, item),
                                 .has_toggles = object->position || item.list->added,
                                 .hidden = marks & SQUALL_HIDDEN,
                                 .locked = marks & SQUALL_LOCKED,
                                 .reveal = reveal};
    squall_ui_outline_part used = squall_ui_show_outline_row(&row);
    if (used == SQUALL_UI_ROW_LABEL)
        choose(editor, item);
    else if (used == SQUALL_UI_ROW_EYE)
        squall_editor_mark(editor, item, SQUALL_HIDDEN, !row.hidden);
    else if (used == SQUALL_UI_ROW_PADLOCK)
        squall_editor_mark(editor, item, SQUALL_LOCKED, !row.locked);
}

/* Returns how many of its items match. */
static size_t show_list(squall_editor *editor, const squall_field *list, squall_selection revealed)
{
    squall_object object;
    size_t count = 0;
    for (squall_selection item = {list, 0}; item.index < length_of(editor, list); item.index++)
        count += matches(editor, item, &object);
    if (!count ||
        !squall_ui_outline_group(list->name, count, *editor->outliner.search, list == revealed.list))
        return count;
    for (squall_selection item = {list, 0}; item.index < length_of(editor, list); item.index++)
        if (matches(editor, item, &object))
            show_item(editor, item, &object, squall_same_item(item, revealed));
    return count;
}

void squall_show_outliner(squall_editor *editor)
{
    squall_outliner *outliner = &editor->outliner;
    if (outliner->flipped != squall_ui_is_cramped())
        return;
    squall_editor_selected(editor);
    bool is_new = !editor->drag.held && !squall_same_item(editor->selection, outliner->revealed);
    if (is_new)
        outliner->revealed = editor->selection;
    if (squall_ui_begin_outline(outliner->search, sizeof outliner->search, outliner->wants_keyboard))
        squall_editor_select_all(editor);
    outliner->wants_keyboard = false;
    const squall_table *table = squall_kind_table(editor->file.kind);
    size_t count = 0;
    for (size_t i = 0; i < table->field_count; i++)
        count += show_list(editor, &table->fields[i], is_new ? outliner->revealed : (squall_selection){0});
    if (!count)
        squall_ui_text(SQUALL_UI_QUIET, *outliner->search ? "Nothing has that name." : "The zone is empty.");
    squall_ui_end_outline();
}
