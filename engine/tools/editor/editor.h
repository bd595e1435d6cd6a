/* The editor changes the zone that a visit shows. It never touches the running zone: each edit goes to
 * the document's text, and the viewer reloads from that. A reload takes a moment, so a drag moves only
 * an outline, the draft, and becomes an edit when it ends. */
#ifndef SQUALL_TOOLS_EDITOR_EDITOR_H
#define SQUALL_TOOLS_EDITOR_EDITOR_H

#include "sim/zone_access.h"
#include "tools/authoring/recovery.h"
#include "tools/common/catalogue.h"
#include "tools/viewer/viewer.h"

/* An item of one of the zone's lists. Nothing is chosen while `list` is NULL. */
typedef struct squall_choice {
    const squall_field *list;
    size_t index;
} squall_choice;

/* An item as something that has a place, whatever its keys are called. */
typedef struct squall_thing {
    const char *item;
    const char *name;
    const squall_field *position, *rotation, *heading, *pitch, *size; /* NULL for those that it lacks. */
    bool on_ground;
    squall_point origin;  /* In the world. */
    squall_vec3 turn;     /* As a `rotation`. */
    squall_vec3 min, max; /* Its box, along its own axes, from `origin`. */
} squall_thing;

typedef struct squall_draft {
    squall_vec3 shift, turn;
    squall_vec3 growth; /* 0 keeps the size, and 1 doubles it. */
} squall_draft;

typedef enum squall_tool { SQUALL_TOOL_MOVE, SQUALL_TOOL_TURN, SQUALL_TOOL_SCALE } squall_tool;

typedef struct squall_drag {
    bool held, begun; /* It begins once the pointer has gone further than a click would. */
    int axis;         /* 0 to 2, or 3 for the thing as a whole. */
    squall_point grip;
    squall_spot from;
} squall_drag;

typedef enum squall_question {
    SQUALL_ASK_NOTHING,
    SQUALL_ASK_QUIT,
    SQUALL_ASK_TRAVEL,
    SQUALL_ASK_CONFLICT,
    SQUALL_ASK_READ_ONLY,
    SQUALL_ASK_RECOVER,
} squall_question;

typedef enum squall_answer { SQUALL_ANSWER_SAVE, SQUALL_ANSWER_DISCARD, SQUALL_ANSWER_CANCEL } squall_answer;

typedef struct squall_editor {
    bool active, page_shown;
    squall_choice chosen;
    squall_choice chosen_before; /* The edits that have yet to load. */
    squall_tool tool;
    squall_drag drag;
    squall_draft draft;
    double nudge_seconds; /* Until a draft made by keys becomes an edit. */
    bool reload_due;

    squall_recovery recovery;
    double recovery_seconds; /* Until it is next brought up to date. */

    squall_question question;
    char copy[SQUALL_PATH_BYTES]; /* Where its Save would write, or "" for the file itself. */
    char destination[SQUALL_PATH_BYTES], arrival[256]; /* Of the journey that is being asked about. */

    squall_catalogue names; /* For the menu that is open. */
    char filter[64];
} squall_editor;

/* ---- The mode (editor.c) ---- */

extern const squall_key squall_editor_keys[];

void squall_editor_advance(squall_viewer *viewer, double seconds);
void squall_editor_show(squall_viewer *viewer);
/* Takes Esc, if there is something to back out of. */
bool squall_editor_back(squall_viewer *viewer);

/* Makes edits as one step, or says why not. The zone follows at the next squall_editor_settle(). */
bool squall_editor_edit(squall_viewer *viewer, const squall_edit *edits, size_t count);
/* Ends any draft, and reloads if an edit calls for it. Pointers into the zone do not survive it. */
void squall_editor_settle(squall_viewer *viewer);

typedef enum squall_editor_action {
    SQUALL_DO_TOGGLE,
    SQUALL_DO_SAVE,
    SQUALL_DO_UNDO,
    SQUALL_DO_REDO,
    SQUALL_DO_DUPLICATE,
    SQUALL_DO_DELETE,
    SQUALL_DO_START_HERE,
} squall_editor_action;

void squall_editor_act(squall_viewer *viewer, int action);
/* Adds an item where the camera looks, and chooses it. `key` and its text are optional. */
void squall_editor_add(squall_viewer *viewer, const squall_field *list, const char *key, const char *text);

/* ---- The file (saving.c) ---- */

/* Before a load: takes up a change on disk, or asks what to do if there are edits too. */
void squall_editor_check_disk(squall_viewer *viewer);
/* After a load: makes the document that of the zone that is running. */
void squall_editor_follow_zone(squall_viewer *viewer);
void squall_editor_save(squall_viewer *viewer);
void squall_editor_keep_recovery_copy(squall_viewer *viewer, double seconds);
/* For a program that must end now: any edits go to a file of their own. */
void squall_editor_rescue(squall_viewer *viewer);
/* Whether nothing would be lost by leaving. If something would, the user is asked. */
bool squall_editor_may_leave(squall_viewer *viewer, squall_question question);
void squall_editor_answer(squall_viewer *viewer, int answer);
void squall_editor_show_question(squall_viewer *viewer);

/* ---- Things (things.c) ---- */

const squall_zone *squall_editor_zone(const squall_viewer *viewer);
/* The items of a LIST field of `owner`: their count, and one of them or NULL. */
size_t squall_item_count(const squall_field *list, const void *owner);
const char *squall_item_at(const squall_field *list, const void *owner, size_t index);
const char *squall_item_name(const squall_table *table, const char *item);
/* "scenery.3", or with a key "scenery.3.position". */
void squall_choice_path(squall_choice choice, const char *key, char path[SQUALL_EDIT_PATH_BYTES]);

/* Returns false when there is no such item. */
bool squall_thing_find(const squall_viewer *viewer, squall_choice choice, squall_thing *thing);
/* The thing as it would be after a draft. */
squall_thing squall_thing_drafted(const squall_viewer *viewer, squall_thing thing, const squall_draft *draft);
void squall_thing_commit(squall_viewer *viewer, squall_choice choice, const squall_draft *draft);

/* ---- New items (placing.c) ---- */

typedef struct squall_placing {
    squall_point position;
    bool on_ground;
} squall_placing;

/* For an item of `table`, with the optional `key` and text that squall_editor_add() was given. */
squall_placing squall_place_ahead(const squall_viewer *viewer, const squall_table *table, const char *key,
                                  const char *text);

/* ---- The mouse (picking.c, handles.c) ---- */

/* What lies under a place in the window, and the point of it that does. */
squall_choice squall_pick(const squall_viewer *viewer, squall_spot spot, squall_point *grip);
/* Dots on the things that have no surface to click. */
void squall_show_markers(const squall_viewer *viewer);
void squall_handles_follow_mouse(squall_viewer *viewer);
void squall_handles_show(squall_viewer *viewer);

/* ---- The panel (edit_tab.c, inspector.c) ---- */

void squall_edit_toolbar(squall_viewer *viewer);
void squall_edit_tab(squall_viewer *viewer);
/* A control for each field. `path` leads to `value`, and is "" for the zone. */
void squall_inspect(squall_viewer *viewer, const squall_table *table, const void *value, const char *path);
/* A button with a menu of the files of a kind. Returns the name that was picked, or NULL. */
const char *squall_choose_file(squall_viewer *viewer, const char *button, squall_file_kind kind);

#endif
