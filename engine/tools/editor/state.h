/* What every part of the editor shares. It never touches what is running: each edit goes to the document's
 * text, and the host reloads from that. A reload takes a moment, so a drag moves only an outline, and
 * becomes an edit when it ends. */
#pragma once

#include "tools/authoring/recovery.h"
#include "tools/common/catalogue.h"
#include "tools/editor/transform.h"
#include "tools/editor/viewport.h"
#include "tools/ui/messages.h"

typedef struct squall_editor squall_editor;

/* What the left button does in the picture. editor.c lists them. */
typedef struct squall_tool {
    bool (*is_offered)(const squall_editor *editor);
    /* Returns whether a drag may follow. */
    bool (*press)(squall_editor *editor, squall_screen_point at);
    /* Each frame, once the pointer has gone further than a click would. */
    void (*drag)(squall_editor *editor, squall_screen_point to);
    /* Not called when Esc has cancelled the drag. */
    void (*release)(squall_editor *editor);
    void (*draw)(squall_editor *editor);
    /* Fills the panel, below the tools. */
    void (*show_page)(squall_editor *editor);
} squall_tool;

/* What the editor needs of the program around it. */
typedef struct squall_editor_host {
    void *user;
    /* Loads the file again, or `other` in its place unless that is NULL, and calls squall_editor_follow().
     * On failure the last good version goes on. */
    squall_status (*reload)(void *user, const char *other, squall_error *error);
    void (*saved)(void *user, const char *path);
    void (*show_panel)(void *user, bool shown);
    squall_messages *messages;
    const squall_input *input;
    const squall_viewport *viewport;
    struct squall_debug_draw *debug_draw;
} squall_editor_host;

typedef struct squall_drag {
    bool held, begun;
    squall_screen_point from;
} squall_drag;

typedef enum squall_prompt {
    SQUALL_PROMPT_NONE,
    SQUALL_PROMPT_LEAVE,
    SQUALL_PROMPT_CONFLICT,
    SQUALL_PROMPT_READ_ONLY,
    SQUALL_PROMPT_RECOVER,
} squall_prompt;

struct squall_editor {
    squall_editor_host host;
    squall_document document;
    squall_loaded_file file; /* Zeros while there is nothing to edit. */
    bool reload_due;
    bool refused; /* An edit has been. It is for the host to clear. */

    bool active, page_shown;
    bool shifted; /* Whether the key that is being acted on came with Shift. */
    squall_selection selection;
    squall_selection loaded_selection; /* From before the edits that have yet to load. */
    const squall_tool *tool;
    size_t camera_path; /* The one that keys are dropped into. */
    squall_drag drag;
    squall_transform pending; /* Of the selection. */
    double nudge_seconds;     /* Until one that keys have made becomes an edit. */

    squall_recovery recovery;
    double recovery_seconds; /* Until it is next brought up to date. */
    squall_prompt prompt;
    char copy[SQUALL_PATH_BYTES]; /* Where the prompt's Save would write, or "" for the file itself. */
    void (*leave)(void *user);    /* What the prompt to leave has held up. */

    squall_catalogue names; /* For the menu that is open. */
    char filter[64];
};

/* Makes edits as one step to undo, or says why not. The file follows at the next squall_editor_settle(). */
bool squall_editor_edit(squall_editor *editor, const squall_edit *edits, size_t count);
/* Ends any drag, makes an edit of what is pending, and reloads if need be. Pointers into the file do not
 * survive it. */
void squall_editor_settle(squall_editor *editor);
/* Drops the drag and what is pending. */
void squall_editor_cancel(squall_editor *editor);
void squall_editor_step_history(squall_editor *editor, bool forward);
/* As the host's, and shows a failure. */
void squall_editor_reload(squall_editor *editor, const char *other);
