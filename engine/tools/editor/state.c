#include "tools/editor/state.h"

#include "base/assert.h"
#include "tools/common/host.h"

#include <string.h>

static void refuse(squall_editor *editor, const char *why)
{
    editor->refused = true;
    squall_say("not changed: %s", why);
    squall_notify(editor->host.messages, "Not changed: %s", why);
}

void squall_editor_reload(squall_editor *editor, const char *other)
{
    squall_error error;
    if (editor->host.reload(editor->host.user, other, &error))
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
    static const char label[] = ": error: ";
    squall_error error;
    if (editor->host.reload(editor->host.user, NULL, &error)) {
        while (!is_running_the_document(editor) && go_back(&editor->document)) {
        }
        editor->selection = editor->loaded_selection;
        squall_editor_reload(editor, NULL);
        const char *place_end = strstr(error.message, label);
        refuse(editor, place_end ? place_end + strlen(label) : error.message);
    }
    editor->reload_due = false;
}

bool squall_editor_edit(squall_editor *editor, const squall_edit *edits, size_t count)
{
    SQUALL_ASSERT(editor->file.description && count > 0);
    squall_error error;
    if (!editor->reload_due && !is_running_the_document(editor)) {
        refuse(editor, "the file has errors, so this is not what it holds");
        return false;
    }
    if (squall_document_edit(&editor->document, edits, count, &error)) {
        refuse(editor, error.message);
        return false;
    }
    if (!editor->reload_due)
        editor->loaded_selection = editor->selection;
    editor->reload_due = true;
    return true;
}

void squall_editor_cancel(squall_editor *editor)
{
    editor->drag = (squall_drag){0};
    editor->pending = (squall_transform){0};
    editor->nudge_seconds = 0;
}

void squall_editor_settle(squall_editor *editor)
{
    squall_arena arena = {.host = editor->document.inner};
    squall_edit edits[SQUALL_MAX_TRANSFORM_EDITS];
    size_t count = squall_transform_edits(&editor->file, editor->selection, &editor->pending, &arena, edits);
    if (count && !arena.failed)
        squall_editor_edit(editor, edits, count);
    squall_arena_free(&arena);
    squall_editor_cancel(editor);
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
        editor->selection = (squall_selection){0};
}
