#include "tools/editor/state.h"

#include "base/assert.h"
#include "tools/common/host.h"

#include <string.h>

/* Logical units that the pointer may go in a click. */
#define CLICK_SLACK 4.0F

static const char has_errors[] = "the file has errors, so this is not what it holds";

const char *squall_editor_folder(const squall_editor *editor)
{
    const char *folder = editor->file.description->node->source->folder;
    return folder ? folder : "";
}

squall_screen_point squall_drag_follow(squall_drag *drag, const squall_input *input)
{
    squall_screen_point at = input->left_held ? input->pointer : input->released_at;
    drag->begun |= hypotf(at.x - drag->from.x, at.y - drag->from.y) > CLICK_SLACK;
    drag->held = input->left_held;
    return at;
}

static void refuse(squall_editor *editor, const char *why)
{
    editor->refused = true;
    squall_say("not changed: %s", why);
    squall_notify(editor->host.messages, "Not changed: %s", why);
}

void squall_editor_reload(squall_editor *editor, const char *other)
{
    squall_error error;
    if (editor->host.reload(editor->host.user, SQUALL_LOAD_FILES, other, &error))
        squall_complain(editor->host.messages, "Not loaded. What you see is the last good version.", &error);
}

static bool is_running_the_document(const squall_editor *editor)
{
    return strcmp(editor->file.description->node->source->text, squall_document_text(&editor->document)) == 0;
}

/* Meshes, terrain and scatter can fail where the text itself passed. `go_back` then returns the
 * document to the version that is running, so that what does not open is never saved. */
static void load_or_refuse(squall_editor *editor, bool (*go_back)(squall_document *document))
{
    squall_error error;
    bool only_pictures = editor->document.pictures.changed && is_running_the_document(editor);
    if (editor->host.reload(editor->host.user, SQUALL_LOAD_EDIT, NULL, &error)) {
        if (only_pictures)
            go_back(&editor->document);
        while (!is_running_the_document(editor) && go_back(&editor->document)) {
        }
        editor->selection = editor->loaded_selection;
        editor->host.reload(editor->host.user, SQUALL_LOAD_EDIT, NULL, &(squall_error){0});
        refuse(editor, squall_without_place(error.message));
    }
    editor->reload_due = false;
}

static void await_reload(squall_editor *editor)
{
    if (!editor->reload_due)
        editor->loaded_selection = editor->selection;
    editor->reload_due = true;
}

static void end_draft(squall_editor *editor, bool keep)
{
    squall_error error;
    if (editor->document.draft.text)
        await_reload(editor);
    if (squall_document_end_draft(&editor->document, keep, &error))
        refuse(editor, error.message);
    editor->pending = (squall_transform){0};
    squall_arena_free(&editor->held_points);
    editor->nudge_seconds = 0;
    editor->draft_due = false;
}

static bool is_editable(const squall_editor *editor)
{
    return editor->reload_due || editor->document.draft.text || is_running_the_document(editor);
}

bool squall_editor_begin_edit(squall_editor *editor)
{
    end_draft(editor, editor->nudge_seconds > 0);
    bool editable = is_editable(editor);
    if (!editable)
        refuse(editor, has_errors);
    return editable;
}

bool squall_editor_end_edit(squall_editor *editor, squall_status status, const squall_error *error)
{
    if (status)
        refuse(editor, error->message);
    else
        await_reload(editor);
    return !status;
}

bool squall_editor_edit(squall_editor *editor, const squall_edit *edits, size_t count)
{
    SQUALL_ASSERT(editor->file.description && count > 0);
    squall_error error;
    return squall_editor_begin_edit(editor) &&
           squall_editor_end_edit(editor, squall_document_edit(&editor->document, edits, count, &error),
                                  &error);
}

static void draft(squall_editor *editor, const squall_edit *edits, size_t count)
{
    if (!is_editable(editor))
        squall_notify(editor->host.messages, "Not changed: %s", has_errors);
    else if (!squall_document_draft(&editor->document, edits, count, &(squall_error){0}))
        editor->draft_due = true;
}

void squall_editor_preview(squall_editor *editor, const squall_edit *edits, size_t count)
{
    if (editor->nudge_seconds > 0)
        end_draft(editor, true);
    draft(editor, edits, count);
}

bool squall_editor_edit_batch(squall_editor *editor, squall_edit_batch *batch)
{
    bool made =
        batch->count && !batch->arena.failed && squall_editor_edit(editor, batch->edits, batch->count);
    squall_edit_batch_free(batch);
    return made;
}

void squall_editor_preview_batch(squall_editor *editor, squall_edit_batch *batch)
{
    if (batch->count && !batch->arena.failed)
        squall_editor_preview(editor, batch->edits, batch->count);
    squall_edit_batch_free(batch);
}

static void hold(squall_editor *editor, const squall_group *group)
{
    squall_arena_free(&editor->held_points);
    editor->held_points = (squall_arena){.host = editor->document.inner};
    for (size_t i = 0; i < group->count; i++) {
        squall_object *held = &editor->held[i];
        bool found = squall_object_find(&editor->file, group->items[i], held);
        void *points =
            found ? squall_arena_alloc(&editor->held_points, held->point_count, sizeof *held->points) : NULL;
        if (!points)
            *held = (squall_object){0};
        else if (held->points)
            held->points = memcpy(points, held->points, held->point_count * sizeof *held->points);
    }
}

void squall_editor_transform(squall_editor *editor, squall_transform change)
{
    const squall_group *group = squall_editor_selected(editor);
    if (squall_transforms_equal(&change, &editor->pending))
        return;
    editor->pending = change;
    if (!editor->document.draft.text)
        hold(editor, group);
    squall_point middle = squall_objects_middle(editor->held, group->count);
    squall_edit_batch batch = {.arena.host = editor->document.inner};
    for (size_t i = 0; i < group->count; i++)
        squall_transform_edits(&batch, group->items[i], &editor->held[i], middle, &change);
    if (!batch.arena.failed)
        draft(editor, batch.edits, batch.count);
    squall_edit_batch_free(&batch);
}

void squall_editor_show_draft(squall_editor *editor)
{
    /* One that fails is refused, with the reason, if it is the last. */
    if (editor->draft_due)
        editor->host.reload(editor->host.user, SQUALL_LOAD_DRAFT, NULL, &(squall_error){0});
    editor->draft_due = false;
}

void squall_editor_cancel(squall_editor *editor)
{
    editor->drag = (squall_drag){0};
    end_draft(editor, false);
}

void squall_editor_settle(squall_editor *editor)
{
    editor->drag = (squall_drag){0};
    end_draft(editor, true);
    if (editor->reload_due)
        load_or_refuse(editor, squall_document_retract);
}

void squall_editor_step_history(squall_editor *editor, bool forward)
{
    const squall_field *list = editor->selection.list;
    size_t count = list ? squall_item_count(list, editor->file.description) : 0;
    editor->reload_due = (forward ? squall_document_redo : squall_document_undo)(&editor->document);
    squall_notify(editor->host.messages, editor->reload_due ? "%sdone" : "%sdo has nothing left",
                  forward ? "Re" : "Un");
    editor->loaded_selection = editor->selection;
    if (editor->reload_due)
        load_or_refuse(editor, forward ? squall_document_undo : squall_document_redo);
    if (list && squall_item_count(list, editor->file.description) != count)
        squall_editor_select(editor, (squall_selection){0});
}

/* ---- The selection ---- */

void squall_editor_select_group(squall_editor *editor, const squall_group *group)
{
    if (editor->nudge_seconds > 0)
        end_draft(editor, true);
    editor->group = *group;
    editor->selection = group->count ? group->items[group->count - 1] : (squall_selection){0};
    if (group->count == SQUALL_MOST_SELECTED)
        squall_notify(editor->host.messages, "At most %d things can be selected", SQUALL_MOST_SELECTED);
}

void squall_editor_select(squall_editor *editor, squall_selection item)
{
    squall_editor_select_group(editor, &(squall_group){{item}, item.list != NULL});
}

void squall_editor_toggle(squall_editor *editor, squall_selection item)
{
    squall_group group = *squall_editor_selected(editor);
    if (!squall_group_remove(&group, item))
        squall_group_add(&group, item);
    squall_editor_select_group(editor, &group);
}

/* A reload may have taken items away, or gone back to an earlier selection. */
const squall_group *squall_editor_selected(squall_editor *editor)
{
    squall_group *group = &editor->group;
    if (!squall_group_has(group, editor->selection))
        *group = (squall_group){{editor->selection}, editor->selection.list != NULL};
    for (size_t i = group->count; !editor->reload_due && i-- > 0;)
        if (!squall_item_at(group->items[i].list, editor->file.description, group->items[i].index))
            squall_group_remove(group, group->items[i]);
    return group;
}
