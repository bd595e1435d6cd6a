/* Nobody's work is lost here without their saying so: neither the edits, nor a change that another
 * program has made to the file. When there are both, the edits go to a file of their own. */
#include "app/outfile.h"
#include "app/viewer/ui.h"
#include "app/viewer/visit.h"

#include <string.h>
#include <unistd.h>

static void ask(squall_viewer *viewer, squall_question question)
{
    viewer->visit->editor.question = question;
    squall_window_capture(&viewer->window, false);
    squall_say(question == SQUALL_ASK_CONFLICT ? "%s has changed on disk, and has unsaved edits too"
                                               : "%s has unsaved edits",
               viewer->document.path);
}

static void read_afresh(squall_viewer *viewer, const char *path)
{
    squall_editor *editor = &viewer->visit->editor;
    squall_document_open(&viewer->document, path, NULL); /* The load says what is wrong with it. */
    editor->drag = (squall_drag){0};
    editor->draft = (squall_draft){0};
}

void squall_editor_check_disk(squall_viewer *viewer)
{
    const squall_document *document = &viewer->document;
    if (!*document->path || !squall_document_is_outdated(document))
        return;
    if (!squall_document_is_edited(document))
        read_afresh(viewer, document->path);
    else if (!viewer->visit->editor.reload_due)
        ask(viewer, SQUALL_ASK_CONFLICT);
}

void squall_editor_follow_zone(squall_viewer *viewer)
{
    const char *path = squall_editor_zone(viewer)->heading.node->source->path;
    if (strcmp(path, viewer->document.path) == 0 || squall_document_is_edited(&viewer->document))
        return;
    read_afresh(viewer, path);
    viewer->visit->editor.chosen = (squall_choice){0};
}

/* Beside the file, so that its paths still hold, and never over another. */
static void name_copy(char copy[SQUALL_PATH_BYTES], const char *path)
{
    const char *extension = squall_path_extension(path);
    int stem = (int)(strlen(path) - strlen(extension) - (*extension != '\0'));
    squall_format(copy, SQUALL_PATH_BYTES, "%.*s-edited.yaml", stem, path);
    for (int number = 2; access(copy, F_OK) == 0; number++)
        squall_format(copy, SQUALL_PATH_BYTES, "%.*s-edited-%d.yaml", stem, path, number);
}

static bool write_out(squall_viewer *viewer, bool as_copy)
{
    squall_document *document = &viewer->document;
    char path[SQUALL_PATH_BYTES];
    if (as_copy)
        name_copy(path, document->path);
    else if (!squall_disk_locate(document->path, path))
        memcpy(path, document->path, sizeof path);
    squall_error error;
    squall_buffer bytes = {.host = document->inner};
    bool failed = squall_document_export(document, &bytes, &error);
    /* The last look at the disk comes after the check, which takes a moment. */
    bool clashes = !failed && !as_copy && squall_document_is_outdated(document);
    failed = failed || (!clashes && squall_write_file(path, bytes.text, bytes.length, &error));
    if (clashes) {
        ask(viewer, SQUALL_ASK_CONFLICT);
    } else if (failed) {
        squall_viewer_complain(viewer, "Not saved. Your edits are still here.", &error);
    } else {
        if (!as_copy)
            squall_document_mark_saved(document, &bytes);
        squall_watch_accept(&viewer->watch, path);
        squall_say("saved %s", path);
        squall_viewer_notify(viewer, "Saved %s", path);
    }
    squall_buffer_free(&bytes);
    return !failed && !clashes;
}

bool squall_editor_save(squall_viewer *viewer)
{
    if (squall_document_is_edited(&viewer->document))
        return write_out(viewer, false);
    squall_viewer_notify(viewer, "There is nothing to save");
    return true;
}

bool squall_editor_may_leave(squall_viewer *viewer, squall_question question)
{
    bool edited = squall_document_is_edited(&viewer->document);
    if (edited)
        ask(viewer, question);
    return !edited;
}

void squall_editor_answer(squall_viewer *viewer, int answer)
{
    squall_editor *editor = &viewer->visit->editor;
    squall_question question = editor->question;
    editor->question = SQUALL_ASK_NOTHING;
    if (question == SQUALL_ASK_NOTHING || answer == SQUALL_ANSWER_CANCEL ||
        (answer == SQUALL_ANSWER_SAVE && !write_out(viewer, question == SQUALL_ASK_CONFLICT)))
        return;
    read_afresh(viewer, viewer->document.path);
    if (question == SQUALL_ASK_QUIT)
        viewer->quitting = true;
    else if (question == SQUALL_ASK_TRAVEL)
        squall_visit_travel(viewer, editor->destination, *editor->arrival ? editor->arrival : NULL);
    else
        squall_viewer_reload(viewer, false);
}

void squall_editor_show_question(squall_viewer *viewer)
{
    bool conflict = viewer->visit->editor.question == SQUALL_ASK_CONFLICT;
    /* Discard has no key: a question can come up unbidden, while the user is pressing keys. */
    const char *answers[] = {conflict ? "Save a copy (Enter)" : "Save (Enter)", "Discard", "Cancel (Esc)"};
    squall_ui_begin(SQUALL_UI_QUESTION, 1);
    squall_ui_text(SQUALL_UI_ACCENT, conflict ? "%s has changed on disk" : "%s has unsaved edits",
                   squall_path_name(viewer->document.path));
    squall_ui_text(SQUALL_UI_PLAIN, conflict
                                        ? "Before it is loaded, your edits here can go to a copy beside it."
                                        : "Save them before you leave?");
    int given = -1;
    for (int answer = 0; answer < (int)SQUALL_COUNT(answers); answer++) {
        given = squall_ui_button(answers[answer]) ? answer : given;
        squall_ui_beside(0);
    }
    squall_ui_end();
    if (given >= 0)
        squall_editor_answer(viewer, given);
}
