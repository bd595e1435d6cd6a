/* Nobody's work is lost here without their saying so: neither the edits, nor a change that another
 * program has made to the file. When there are both, the edits go to a file of their own. */
#include "tools/common/outfile.h"
#include "tools/viewer/ui.h"
#include "tools/viewer/walk_mode.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RECOVERY_SECONDS 1.0
/* After a failure, which is told of each time. */
#define RECOVERY_RETRY_SECONDS 60.0

static const char not_saved[] = "Not saved. Your edits are still here.";

static const char *const troubles[] = {
    [SQUALL_ASK_QUIT] = "has unsaved edits",
    [SQUALL_ASK_TRAVEL] = "has unsaved edits",
    [SQUALL_ASK_CONFLICT] = "has changed on disk",
    [SQUALL_ASK_READ_ONLY] = "is read-only",
    [SQUALL_ASK_RECOVER] = "has edits that a crash left unsaved",
};

static void locate(const squall_document *document, char path[SQUALL_PATH_BYTES])
{
    if (!squall_disk_locate(document->path, path))
        memcpy(path, document->path, SQUALL_PATH_BYTES);
}

static bool is_closed(const char *path)
{
    return access(*path ? path : ".", W_OK) != 0 && (errno == EACCES || errno == EROFS || errno == EPERM);
}

/* A save makes a new file beside the old, so the folder counts too. */
static bool is_read_only(const squall_document *document)
{
    char path[SQUALL_PATH_BYTES];
    char real[SQUALL_PATH_BYTES];
    locate(document, path);
    if (!realpath(path, real))
        return false;
    squall_path_folder(path, real);
    return is_closed(real) || is_closed(path);
}

/* Beside the file, or failing that in the current folder, and never over another. */
static void name_copy(char copy[SQUALL_PATH_BYTES], const char *path)
{
    squall_path_folder(copy, path);
    if (is_closed(copy))
        path = squall_path_name(path);
    const char *extension = squall_path_extension(path);
    int stem = (int)(strlen(path) - strlen(extension) - (*extension != '\0'));
    squall_format(copy, SQUALL_PATH_BYTES, "%.*s-edited.yaml", stem, path);
    for (int number = 2; access(copy, F_OK) == 0; number++)
        squall_format(copy, SQUALL_PATH_BYTES, "%.*s-edited-%d.yaml", stem, path, number);
}

static void ask(squall_viewer *viewer, squall_question question)
{
    squall_editor *editor = &viewer->visit->editor;
    editor->question = question;
    *editor->copy = '\0';
    if (question == SQUALL_ASK_CONFLICT ||
        (question != SQUALL_ASK_RECOVER && is_read_only(&viewer->document)))
        name_copy(editor->copy, viewer->document.path);
    squall_window_capture(&viewer->window, false);
    squall_say("%s %s", viewer->document.path, troubles[question]);
}

static void read_afresh(squall_viewer *viewer, const char *path)
{
    squall_editor *editor = &viewer->visit->editor;
    squall_document_open(&viewer->document, path, NULL); /* The load says what is wrong with it. */
    squall_recovery_update(&editor->recovery, &viewer->document, NULL);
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
    squall_editor *editor = &viewer->visit->editor;
    editor->chosen = (squall_choice){0};
    editor->question = SQUALL_ASK_NOTHING;
    squall_recovery_leave(&editor->recovery);
    if (squall_recovery_find(&editor->recovery, &viewer->document))
        ask(viewer, SQUALL_ASK_RECOVER);
}

void squall_editor_keep_recovery_copy(squall_viewer *viewer, double seconds)
{
    squall_editor *editor = &viewer->visit->editor;
    squall_error error;
    if ((editor->recovery_seconds -= seconds) > 0)
        return;
    bool failed = squall_recovery_update(&editor->recovery, &viewer->document, &error);
    editor->recovery_seconds = failed ? RECOVERY_RETRY_SECONDS : RECOVERY_SECONDS;
    if (failed)
        squall_say("%s", error.message);
}

static bool tell_of_save(squall_viewer *viewer, const char *path, squall_status status,
                         const squall_error *error)
{
    if (status) {
        squall_viewer_complain(viewer, not_saved, error);
        return false;
    }
    if (viewer->trouble == not_saved) {
        viewer->trouble = NULL;
        squall_buffer_clear(&viewer->watch.problems);
    }
    squall_watch_accept(&viewer->watch, path);
    squall_say("saved %s", path);
    squall_viewer_notify(viewer, "Saved %s", path);
    return true;
}

static bool save_in_place(squall_viewer *viewer)
{
    squall_document *document = &viewer->document;
    char path[SQUALL_PATH_BYTES];
    locate(document, path);
    squall_error error;
    squall_buffer bytes = {.host = document->inner};
    squall_status status = squall_document_export(document, &bytes, &error);
    /* The last look at the disk comes after the check, which takes a moment. */
    bool clashes = !status && squall_document_is_outdated(document);
    if (!status && !clashes)
        status = squall_write_file(path, bytes.text, bytes.length, &error);
    if (clashes)
        ask(viewer, SQUALL_ASK_CONFLICT);
    else if (!status)
        squall_document_mark_saved(document, &bytes);
    squall_recovery_update(&viewer->visit->editor.recovery, document, NULL);
    squall_buffer_free(&bytes);
    return !clashes && tell_of_save(viewer, path, status, &error);
}

static bool save_copy(squall_viewer *viewer)
{
    char *copy = viewer->visit->editor.copy;
    char folder[SQUALL_PATH_BYTES];
    name_copy(copy, viewer->document.path); /* The name that was offered may have been taken since. */
    squall_path_folder(folder, copy);
    squall_error error;
    squall_buffer bytes = {.host = viewer->document.inner};
    squall_status status = squall_document_export_copy(&viewer->document, folder, &bytes, &error);
    if (!status)
        status = squall_write_file(copy, bytes.text, bytes.length, &error);
    squall_buffer_free(&bytes);
    return tell_of_save(viewer, copy, status, &error);
}

void squall_editor_save(squall_viewer *viewer)
{
    if (!squall_document_is_edited(&viewer->document))
        squall_viewer_notify(viewer, "There is nothing to save");
    else if (is_read_only(&viewer->document))
        ask(viewer, SQUALL_ASK_READ_ONLY);
    else
        save_in_place(viewer);
}

void squall_editor_rescue(squall_viewer *viewer)
{
    squall_editor *editor = &viewer->visit->editor;
    if (!squall_document_is_edited(&viewer->document))
        return;
    if (save_copy(viewer)) {
        squall_say("your unsaved edits are in %s", editor->copy);
        read_afresh(viewer, viewer->document.path);
    } else if (!squall_recovery_update(&editor->recovery, &viewer->document, NULL)) {
        squall_say("your unsaved edits will be offered when %s is next opened", viewer->document.path);
    }
}

static void answer_recovery(squall_viewer *viewer, int answer)
{
    squall_recovery *recovery = &viewer->visit->editor.recovery;
    squall_error error;
    if (!recovery->offered)
        return;
    if (answer == SQUALL_ANSWER_DISCARD)
        squall_recovery_remove(recovery);
    else if (answer == SQUALL_ANSWER_CANCEL)
        squall_recovery_leave(recovery);
    else if (squall_recovery_restore(recovery, &viewer->document, &error))
        squall_viewer_complain(viewer, "The edits cannot be recovered", &error);
    else
        squall_viewer_reload(viewer, SQUALL_CHANGED_TEXT);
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
    if (question == SQUALL_ASK_RECOVER) {
        answer_recovery(viewer, answer);
        return;
    }
    if (question == SQUALL_ASK_NOTHING || answer == SQUALL_ANSWER_CANCEL ||
        (answer == SQUALL_ANSWER_SAVE && !(*editor->copy ? save_copy : save_in_place)(viewer)))
        return;
    if (question == SQUALL_ASK_READ_ONLY && answer == SQUALL_ANSWER_SAVE)
        memcpy(viewer->visit->zone, editor->copy, sizeof editor->copy);
    read_afresh(viewer, viewer->document.path);
    if (question == SQUALL_ASK_QUIT)
        viewer->quitting = true;
    else if (question == SQUALL_ASK_TRAVEL)
        squall_walk_mode_travel(viewer, editor->destination, *editor->arrival ? editor->arrival : NULL);
    else
        squall_viewer_reload(viewer, SQUALL_CHANGED_TEXT);
}

void squall_editor_show_question(squall_viewer *viewer)
{
    const squall_editor *editor = &viewer->visit->editor;
    /* Discard has no key: a question can come up unbidden, while the user is pressing keys. */
    bool recovering = editor->question == SQUALL_ASK_RECOVER;
    const char *answers[] = {recovering      ? "Recover (Enter)"
                             : *editor->copy ? "Save a copy (Enter)"
                                             : "Save (Enter)",
                             "Discard", recovering ? "Later (Esc)" : "Cancel (Esc)"};
    squall_ui_begin(SQUALL_UI_QUESTION, 1);
    squall_ui_text(SQUALL_UI_ACCENT, "%s %s", squall_path_name(viewer->document.path),
                   troubles[editor->question]);
    if (*editor->copy)
        squall_ui_text(SQUALL_UI_PLAIN, "Your edits can go to %s, %s.", squall_path_name(editor->copy),
                       squall_path_name(editor->copy) == editor->copy ? "in the current folder"
                                                                      : "beside it");
    else
        squall_ui_text(SQUALL_UI_PLAIN, recovering ? "Take them up again?" : "Save them before you leave?");
    int given = -1;
    for (int answer = 0; answer < (int)SQUALL_COUNT(answers); answer++) {
        given = squall_ui_button(answers[answer]) ? answer : given;
        squall_ui_beside(0);
    }
    squall_ui_end();
    if (given >= 0)
        squall_editor_answer(viewer, given);
}
