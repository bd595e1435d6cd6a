#include "tools/editor/commands.h"

#include "tools/authoring/transcribe.h"
#include "tools/editor/arranging.h"
#include "tools/editor/browser.h"
#include "tools/editor/outliner.h"
#include "tools/editor/prompts.h"
#include "tools/ui/ui.h"

#define NUDGE_PAUSE_SECONDS 0.4
#define NUDGE_METRES 0.1F
#define NUDGE_DEGREES 5.0F
#define NUDGE_FACTOR 1.1F
#define SHIFTED_METRES 1.0F
#define SHIFTED_DEGREES 45.0F

static void start_here(squall_editor *editor)
{
    if (!squall_file_is_whole_zone(&editor->file))
        return;
    const squall_camera *camera = &editor->host.viewport->camera;
    const squall_zone *zone = squall_editor_zone(editor);
    /* A start that has no position is on the ground only for that reason. */
    bool on_ground =
        zone->start.on_ground && squall_origin_of(SQUALL_FILE_ZONE, &zone->header, "start.on_ground").node;
    squall_point eye = camera->position;
    eye.y -= squall_item_position(editor->file.scene, eye, on_ground).y - eye.y;
    squall_buffer position = {.host = editor->document.inner};
    squall_add_rounded_point(&position, eye);
    char heading[16];
    char pitch[16];
    squall_format(heading, sizeof heading, "%ld", lround(squall_wrap(camera->heading, 360)) % 360);
    squall_format(pitch, sizeof pitch, "%ld", lroundf(camera->pitch));
    const squall_edit edits[] = {{SQUALL_EDIT_SET, "start.position", position.text},
                                 {SQUALL_EDIT_SET, "start.heading", heading},
                                 {SQUALL_EDIT_SET, "start.pitch", pitch}};
    if (!position.failed && squall_editor_edit(editor, edits, SQUALL_COUNT(edits)))
        squall_notify(editor->host.messages, "The zone now starts here");
    squall_buffer_free(&position);
}

static void copy(squall_editor *editor)
{
    squall_buffer yaml = {.host = editor->document.inner};
    size_t count = squall_editor_selected(editor)->count;
    squall_editor_copy(editor, &yaml);
    if (count && !yaml.failed) {
        squall_ui_set_clipboard(yaml.text);
        squall_notify(editor->host.messages, "Copied %zu thing%s", count, count == 1 ? "" : "s");
    }
    squall_buffer_free(&yaml);
}

/* These mean nothing unless the editor's page shows. */
static void arrange(squall_editor *editor, squall_editor_command command)
{
    unsigned mark = command == SQUALL_DO_HIDE ? SQUALL_HIDDEN : SQUALL_LOCKED;
    switch (command) {
    case SQUALL_DO_DUPLICATE:
        squall_editor_duplicate(editor);
        break;
    case SQUALL_DO_COPY:
        copy(editor);
        break;
    case SQUALL_DO_CUT:
        copy(editor);
        squall_editor_delete(editor);
        break;
    case SQUALL_DO_DELETE:
        squall_editor_delete(editor);
        break;
    case SQUALL_DO_PASTE:
        squall_editor_paste(editor, squall_ui_clipboard());
        break;
    case SQUALL_DO_DROP:
        squall_editor_drop(editor);
        break;
    case SQUALL_DO_HIDE:
    case SQUALL_DO_LOCK:
        (editor->shifted ? squall_editor_unmark_all : squall_editor_mark_selected)(editor, mark);
        break;
    case SQUALL_DO_SELECT_ALL:
        squall_editor_select_all(editor);
        break;
    case SQUALL_DO_FIND:
        editor->outliner.flipped = squall_ui_is_cramped();
        editor->outliner.wants_keyboard = true;
        break;
    default:
        editor->outliner.flipped ^= command == SQUALL_DO_OUTLINER;
    }
}

void squall_editor_run(squall_editor *editor, squall_editor_command command)
{
    if (editor->prompt)
        return;
    squall_editor_settle(editor);
    switch (command) {
    case SQUALL_DO_TOGGLE:
        editor->active = !editor->active;
        editor->host.show_panel(editor->host.user, editor->active);
        break;
    case SQUALL_DO_SAVE:
        squall_editor_save(editor);
        break;
    case SQUALL_DO_UNDO:
    case SQUALL_DO_REDO:
        squall_editor_step_history(editor, command == SQUALL_DO_REDO || editor->shifted);
        break;
    case SQUALL_DO_BROWSER:
        squall_browser_toggle(editor, editor->shifted);
        break;
    case SQUALL_DO_START_HERE:
        start_here(editor);
        break;
    case SQUALL_DO_CAMERA_KEY:
        squall_editor_drop_camera_key(editor);
        break;
    default:
        if (editor->active && editor->file.scene)
            arrange(editor, command);
    }
}

/* ---- Keys ---- */

/* Presses add up, and become one edit when they pause. */
static void nudge(squall_editor *editor, squall_vec3 shift, float degrees, float factor)
{
    if (editor->reload_due)
        squall_editor_settle(editor);
    if (!editor->active || editor->prompt || !editor->selection.list || editor->drag.held ||
        (editor->document.draft.text && editor->nudge_seconds <= 0))
        return;
    editor->nudge_seconds = NUDGE_PAUSE_SECONDS;
    const squall_transform *was = &editor->pending;
    float growth = (1 + was->growth.x) * factor - 1;
    squall_editor_transform(editor, (squall_transform){squall_vec3_add(was->shift, shift),
                                                       {0, was->turn.y + degrees, 0},
                                                       {growth, growth, growth}});
}

static void shift(squall_editor *editor, squall_vec3 way)
{
    nudge(editor, squall_vec3_scale(way, editor->shifted ? SHIFTED_METRES : NUDGE_METRES), 0, 1);
}

/* Along the axis that is nearest to so many quarter turns from where the camera looks. */
static void nudge_level(void *owner, int quarters)
{
    squall_editor *editor = owner;
    static const squall_vec3 ways[] = {{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}};
    shift(editor,
          ways[(lround(squall_wrap(editor->host.viewport->camera.heading, 360) / 90) + quarters) % 4]);
}

static void nudge_up(void *editor, int sign)
{
    shift(editor, (squall_vec3){0, (float)sign, 0});
}

static void nudge_turn(void *owner, int sign)
{
    squall_editor *editor = owner;
    nudge(editor, (squall_vec3){0}, (float)sign * (editor->shifted ? SHIFTED_DEGREES : NUDGE_DEGREES), 1);
}

static void nudge_size(void *editor, int sign)
{
    nudge(editor, (squall_vec3){0}, 0, powf(NUDGE_FACTOR, (float)sign));
}

static void run(void *editor, int command)
{
    squall_editor_run(editor, (squall_editor_command)command);
}

static void answer(void *editor, int given)
{
    squall_editor_answer(editor, (squall_answer)given);
}

#define COMMAND(name, action) .key = GLFW_KEY_##name, .act = run, .argument = SQUALL_DO_##action
#define NUDGE(name, how, way) \
    .key = GLFW_KEY_##name, .act = (how), .argument = (way), .control = true, .repeats = true

const squall_key_binding squall_editor_keys[] = {
    {.help = "Editing"},
    {"E, Ctrl+E", "edit, or stop", COMMAND(E, TOGGLE)},
    {COMMAND(E, TOGGLE), .control = true},
    {.shown = "Click, drag", .help = "select; Shift adds, Ctrl snaps"},
    {"X, Shift+X", "assets; search them", COMMAND(X, BROWSER)},
    {"O, Ctrl+F, A", "outliner; find; select all", COMMAND(O, OUTLINER)},
    {COMMAND(F, FIND), .control = true},
    {COMMAND(A, SELECT_ALL), .control = true},
    {"Ctrl+arrows", "nudge; with Shift, more", NUDGE(UP, nudge_level, 0)},
    {NUDGE(RIGHT, nudge_level, 1)},
    {NUDGE(DOWN, nudge_level, 2)},
    {NUDGE(LEFT, nudge_level, 3)},
    {"Ctrl+PgUp, Dn", "raise; lower", NUDGE(PAGE_UP, nudge_up, 1)},
    {NUDGE(PAGE_DOWN, nudge_up, -1)},
    {"Ctrl+[ ], J L", "turn left; right", NUDGE(LEFT_BRACKET, nudge_turn, 1)},
    {NUDGE(RIGHT_BRACKET, nudge_turn, -1)},
    {NUDGE(J, nudge_turn, 1)},
    {NUDGE(L, nudge_turn, -1)},
    {"Ctrl+−  =", "shrink; grow", NUDGE(MINUS, nudge_size, -1)},
    {NUDGE(EQUAL, nudge_size, 1)},
    {.key = '+', .act = nudge_size, .argument = 1, .control = true, .repeats = true},
    {"Ctrl+D, Delete", "duplicate; delete", COMMAND(D, DUPLICATE), .control = true},
    {COMMAND(DELETE, DELETE)},
    {"Ctrl+C, X, V", "copy; cut; paste", COMMAND(C, COPY), .control = true},
    {COMMAND(X, CUT), .control = true},
    {COMMAND(V, PASTE), .control = true},
    {"End", "drop to the surface below", COMMAND(END, DROP)},
    {"Ctrl+H, B", "hide; lock; Shift clears all", COMMAND(H, HIDE), .control = true},
    {COMMAND(B, LOCK), .control = true},
    {"Ctrl+Home", "start the zone here", COMMAND(HOME, START_HERE), .control = true},
    {"Ctrl+K", "drop a camera key", COMMAND(K, CAMERA_KEY), .control = true},
    {"Ctrl+Z, Y", "undo; redo", COMMAND(Z, UNDO), .control = true},
    {COMMAND(Y, REDO), .control = true},
    {"Ctrl+S", "save", COMMAND(S, SAVE), .control = true},
    {.key = GLFW_KEY_ENTER, .act = answer, .argument = SQUALL_ANSWER_YES},
    {0},
};
