/* What every part of the editor shares. Each edit goes to the document's text, and the host goes on from
 * that, with all of the last version that it can keep. A drag does so each frame, with a draft of the text,
 * and the last draft becomes its one step to undo. */
#pragma once

#include "content/zone.h"
#include "tools/authoring/recovery.h"
#include "tools/editor/marks.h"
#include "tools/editor/open_files.h"
#include "tools/editor/terrain_tool.h"
#include "tools/editor/transform.h"
#include "tools/editor/viewport.h"
#include "tools/ui/messages.h"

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

typedef enum squall_load_cause {
    SQUALL_LOAD_FILES, /* They have changed on disk. Scripts and particles start again. */
    SQUALL_LOAD_EDIT,
    SQUALL_LOAD_DRAFT, /* It need only look right, and says nothing. */
} squall_load_cause;

/* What the editor needs of the program around it. */
typedef struct squall_editor_host {
    void *user;
    /* Loads the file again, or `other` in its place unless that is NULL, and calls squall_editor_follow().
     * On failure the last good version goes on. */
    squall_status (*reload)(void *user, squall_load_cause cause, const char *other, squall_error *error);
    void (*saved)(void *user, const char *path);
    void (*show_panel)(void *user, bool shown);
    /* As squall_session_hide(). */
    void (*hide)(void *user, squall_prefab_list list, size_t item, bool hidden);
    squall_messages *messages;
    const squall_input *input;
    const squall_viewport *viewport;
    struct squall_debug_draw *debug_draw;
    /* As squall_renderer_update_terrain(). */
    void (*reshaped)(void *user, size_t terrain, squall_vec3 low, squall_vec3 high);
    squall_world *const *world; /* The one that is running. */
    /* Goes to another zone or a prefab, having asked about any unsaved edits. */
    void (*open)(void *user, const char *path);
} squall_editor_host;

typedef struct squall_drag {
    bool held, begun;
    squall_screen_point from;
} squall_drag;

typedef struct squall_outliner {
    bool flipped; /* From the usual, which is to show unless the window is cramped. */
    bool wants_keyboard;
    char search[64];
    squall_selection revealed; /* The latest that it has scrolled to. */
} squall_outliner;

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
    squall_open_files open;
    bool reload_due, draft_due;
    bool refused; /* An edit has been. It is for the host to clear. */

    bool active, page_shown;
    bool shifted;                      /* Whether the key that is being acted on came with Shift. */
    squall_selection selection;        /* The inspector's. Set it with squall_editor_select(). */
    squall_group group;                /* Read it with squall_editor_selected(). */
    squall_selection loaded_selection; /* From before the edits that have yet to load. */
    squall_marks marks;
    squall_outliner outliner;
    const squall_tool *tool; /* NULL for a linked file, which has no scene. */
    size_t camera_path;      /* The one that keys are dropped into. */
    squall_terrain_tool_state terrain;
    squall_drag drag;
    bool control_held;        /* In the panel, as of the last frame: it has its last word in this one. */
    squall_transform pending; /* Of the selection, as the draft shows it. */
    squall_object held[SQUALL_MOST_SELECTED]; /* The group, as it was before that. */
    squall_arena held_points;
    double nudge_seconds; /* Until one that keys have made becomes an edit. */

    squall_recovery recovery;
    double recovery_seconds; /* Until it is next brought up to date. */
    squall_prompt prompt;
    char subject[SQUALL_PATH_BYTES]; /* The file that it is about. */
    char copy[SQUALL_PATH_BYTES];    /* Where the prompt's Save would write, or "" for the file itself. */
    bool rescue_begun;
    void (*leave)(void *user); /* What the prompt to leave has held up. */

    struct squall_browser *browser;     /* NULL until it is first needed. */
    struct squall_file_menu *file_menu; /* Likewise. */
    char filter[64];                    /* Of the menu that is open. */
};

/* The colour of what is chosen or aimed at, in the picture. */
#define SQUALL_CHOSEN_COLOR ((squall_color){1, 0.78F, 0.25F})

/* Where the file's relative paths start; "" for one that is compiled in. */
const char *squall_editor_folder(const squall_editor *editor);

/* For a file that has a scene. */
static inline const squall_zone *squall_editor_zone(const squall_editor *editor)
{
    return (const squall_zone *)editor->file.description;
}

/* Each frame of a drag. Returns where the pointer is, or where it was let go, which ends the hold. */
squall_screen_point squall_drag_follow(squall_drag *drag, const squall_input *input);

/* Makes edits as one step to undo, or says why not. The file follows at the next squall_editor_settle(). */
bool squall_editor_edit(squall_editor *editor, const squall_edit *edits, size_t count);
/* Its two halves, for a step that is made in the document by other means. */
bool squall_editor_begin_edit(squall_editor *editor);
bool squall_editor_end_edit(squall_editor *editor, squall_status status, const squall_error *error);
/* Shows edits in this frame, in place of the last that were previewed: each call counts from the file as it
 * was before the drag. Settling keeps them; cancelling or squall_editor_edit() drops them. Any that would be
 * refused are passed over. */
void squall_editor_preview(squall_editor *editor, const squall_edit *edits, size_t count);
/* The same two for a batch, which they free. They do nothing with one that is empty or has failed. */
bool squall_editor_edit_batch(squall_editor *editor, squall_edit_batch *batch);
void squall_editor_preview_batch(squall_editor *editor, squall_edit_batch *batch);
/* Previews a change to the selection, about its middle. */
void squall_editor_transform(squall_editor *editor, squall_transform change);
/* Loads the draft, if it is new. Pointers into the file do not survive it. */
void squall_editor_show_draft(squall_editor *editor);
/* Ends any drag, makes an edit of the draft, and reloads if need be. Pointers into the file do not
 * survive it. */
void squall_editor_settle(squall_editor *editor);
/* Drops the drag and the draft. */
void squall_editor_cancel(squall_editor *editor);
void squall_editor_step_history(squall_editor *editor, bool forward);
/* As the host's, and shows a failure. */
void squall_editor_reload(squall_editor *editor, const char *other);

/* Selects just that item, or with {0} nothing. */
void squall_editor_select(squall_editor *editor, squall_selection item);
/* The last of them is the inspector's. */
void squall_editor_select_group(squall_editor *editor, const squall_group *group);
/* Adds an item to the selection, or takes it out. */
void squall_editor_toggle(squall_editor *editor, squall_selection item);
/* All that is selected. It lasts until the selection changes. */
const squall_group *squall_editor_selected(squall_editor *editor);
