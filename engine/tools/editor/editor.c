/* What the editor's keys and buttons do. */
#include "tools/authoring/transcribe.h"
#include "tools/viewer/ui.h"
#include "tools/viewer/walk_mode.h"

#include <string.h>

#define NUDGE_PAUSE_SECONDS 0.4
#define NUDGE_METRES 0.1F
#define NUDGE_DEGREES 5.0F
#define NUDGE_FACTOR 1.1F
#define SHIFTED_METRES 1.0F
#define SHIFTED_DEGREES 45.0F

static void refuse(squall_viewer *viewer, const char *why)
{
    viewer->postponed.key = 0; /* A save that was waiting for this edit would hide the reason. */
    squall_say("not changed: %s", why);
    squall_viewer_notify(viewer, "Not changed: %s", why);
}

static bool is_running_the_document(const squall_viewer *viewer)
{
    return strcmp(squall_editor_zone(viewer)->heading.node->source->text,
                  squall_document_text(&viewer->document)) == 0;
}

/* Meshes, terrain and scatter can fail where the text itself passed. `go_back` then returns the
 * document to the zone that is running, so that what does not open is never saved. */
static void load_or_refuse(squall_viewer *viewer, bool (*go_back)(squall_document *document))
{
    static const char label[] = ": error: ";
    squall_editor *editor = &viewer->visit->editor;
    squall_error error;
    if (squall_viewer_try_reload(viewer, &error)) {
        while (!is_running_the_document(viewer) && go_back(&viewer->document)) {
        }
        editor->chosen = editor->chosen_before;
        squall_viewer_reload(viewer, SQUALL_CHANGED_TEXT);
        const char *place_end = strstr(error.message, label);
        refuse(viewer, place_end ? place_end + strlen(label) : error.message);
    }
    editor->reload_due = false;
}

bool squall_editor_edit(squall_viewer *viewer, const squall_edit *edits, size_t count)
{
    squall_editor *editor = &viewer->visit->editor;
    squall_error error;
    if (!editor->reload_due && !is_running_the_document(viewer)) {
        refuse(viewer, "the file has errors, so this is not the zone that it holds");
        return false;
    }
    if (squall_document_edit(&viewer->document, edits, count, &error)) {
        refuse(viewer, error.message);
        return false;
    }
    if (!editor->reload_due)
        editor->chosen_before = editor->chosen;
    editor->reload_due = true;
    return true;
}

void squall_editor_settle(squall_viewer *viewer)
{
    squall_editor *editor = &viewer->visit->editor;
    squall_thing_commit(viewer, editor->chosen, &editor->draft);
    editor->draft = (squall_draft){0};
    editor->drag = (squall_drag){0};
    editor->nudge_seconds = 0;
    if (editor->reload_due)
        load_or_refuse(viewer, squall_document_retract);
}

void squall_editor_advance(squall_viewer *viewer, double seconds)
{
    squall_editor *editor = &viewer->visit->editor;
    bool keys_rest = editor->nudge_seconds > 0 && (editor->nudge_seconds -= seconds) <= 0;
    if (keys_rest || editor->reload_due)
        squall_editor_settle(viewer);
    squall_editor_keep_recovery_copy(viewer, seconds);
}

void squall_editor_show(squall_viewer *viewer)
{
    squall_editor *editor = &viewer->visit->editor;
    editor->active = editor->page_shown;
    editor->page_shown = false;
    if (editor->question) {
        squall_editor_show_question(viewer);
    } else if (editor->active) {
        squall_handles_follow_mouse(viewer);
        squall_show_markers(viewer);
        squall_handles_show(viewer);
    }
}

bool squall_editor_back(squall_viewer *viewer)
{
    squall_editor *editor = &viewer->visit->editor;
    if (editor->question) {
        squall_editor_answer(viewer, SQUALL_ANSWER_CANCEL);
    } else if (editor->drag.held) {
        editor->drag = (squall_drag){0};
        editor->draft = (squall_draft){0};
    } else if (editor->active && editor->chosen.list) {
        squall_editor_settle(viewer);
        editor->chosen = (squall_choice){0};
    } else {
        return false;
    }
    return true;
}

/* ---- Actions ---- */

static void add_point(squall_buffer *text, squall_point point)
{
    double numbers[] = {point.x, point.y, point.z};
    for (size_t i = 0; i < SQUALL_COUNT(numbers); i++)
        numbers[i] = round(numbers[i] * 100) / 100;
    squall_add_numbers(text, numbers, SQUALL_COUNT(numbers), true);
}

void squall_editor_add(squall_viewer *viewer, const squall_field *list, const char *key, const char *text)
{
    squall_placing placing = squall_place_ahead(viewer, list->table, key, text);
    squall_buffer item = {.host = viewer->call->host};
    squall_buffer_add(&item, "{");
    if (key) {
        squall_buffer_format(&item, "%s: ", key);
        squall_add_scalar(&item, text);
        squall_buffer_add(&item, ", ");
    }
    squall_buffer_add(&item, "position: ");
    add_point(&item, placing.position);
    squall_buffer_add(&item, placing.on_ground ? ", on_ground: true}" : "}");
    if (!item.failed &&
        squall_editor_edit(viewer, &(squall_edit){SQUALL_EDIT_APPEND, list->name, item.text}, 1))
        viewer->visit->editor.chosen =
            (squall_choice){list, squall_item_count(list, squall_editor_zone(viewer))};
    squall_buffer_free(&item);
}

static void start_here(squall_viewer *viewer)
{
    const squall_camera *camera = &squall_viewer_frame(viewer)->camera;
    const squall_heading *zone = &squall_editor_zone(viewer)->heading;
    /* A start that has no position is on the ground only for that reason. */
    bool on_ground =
        squall_editor_zone(viewer)->start.on_ground && squall_origin_of(zone, "start.on_ground").node;
    squall_point eye = camera->position;
    eye.y -= squall_item_position(viewer->session.scene, eye, on_ground).y - eye.y;
    squall_buffer position = {.host = viewer->call->host};
    add_point(&position, eye);
    char heading[16];
    char pitch[16];
    squall_format(heading, sizeof heading, "%ld", lround(squall_wrap(camera->heading, 360)) % 360);
    squall_format(pitch, sizeof pitch, "%ld", lroundf(camera->pitch));
    const squall_edit edits[] = {{SQUALL_EDIT_SET, "start.position", position.text},
                                 {SQUALL_EDIT_SET, "start.heading", heading},
                                 {SQUALL_EDIT_SET, "start.pitch", pitch}};
    if (!position.failed && squall_editor_edit(viewer, edits, SQUALL_COUNT(edits)))
        squall_viewer_notify(viewer, "The zone now starts here");
    squall_buffer_free(&position);
}

static void change_list(squall_viewer *viewer, squall_edit_action action)
{
    squall_editor *editor = &viewer->visit->editor;
    char path[SQUALL_EDIT_PATH_BYTES];
    if (!editor->active || !editor->chosen.list)
        return;
    squall_choice_path(editor->chosen, NULL, path);
    if (!squall_editor_edit(viewer, &(squall_edit){action, path, NULL}, 1))
        return;
    editor->chosen.index++;
    if (action == SQUALL_EDIT_DELETE)
        editor->chosen = (squall_choice){0};
    squall_viewer_notify(viewer, editor->chosen.list ? "Duplicated: drag the copy away" : "Deleted");
}

static void step_through_history(squall_viewer *viewer, bool forward)
{
    squall_editor *editor = &viewer->visit->editor;
    const squall_field *list = editor->chosen.list;
    size_t count = list ? squall_item_count(list, squall_editor_zone(viewer)) : 0;
    editor->reload_due = (forward ? squall_document_redo : squall_document_undo)(&viewer->document);
    squall_viewer_notify(viewer, editor->reload_due ? "%sdone" : "%sdo has nothing left",
                         forward ? "Re" : "Un");
    editor->chosen_before = editor->chosen;
    if (editor->reload_due)
        load_or_refuse(viewer, forward ? squall_document_undo : squall_document_redo);
    if (list && squall_item_count(list, squall_editor_zone(viewer)) != count)
        editor->chosen = (squall_choice){0};
}

void squall_editor_act(squall_viewer *viewer, int action)
{
    squall_editor *editor = &viewer->visit->editor;
    if (editor->question)
        return;
    squall_editor_settle(viewer);
    switch ((squall_editor_action)action) {
    case SQUALL_DO_TOGGLE:
        viewer->panel_shown = editor->active = !editor->active;
        viewer->wanted_tab = squall_edit_tab;
        squall_window_capture(&viewer->window, false);
        break;
    case SQUALL_DO_SAVE:
        squall_editor_save(viewer);
        break;
    case SQUALL_DO_UNDO:
    case SQUALL_DO_REDO:
        step_through_history(viewer, action == SQUALL_DO_REDO || viewer->shifted);
        break;
    case SQUALL_DO_DUPLICATE:
        change_list(viewer, SQUALL_EDIT_DUPLICATE);
        break;
    case SQUALL_DO_DELETE:
        change_list(viewer, SQUALL_EDIT_DELETE);
        break;
    case SQUALL_DO_START_HERE:
        start_here(viewer);
        break;
    }
}

/* ---- Keys ---- */

/* Presses add up in the draft, and become one edit when they pause. NULL while nothing is chosen. */
static squall_draft *nudged_draft(squall_viewer *viewer)
{
    squall_editor *editor = &viewer->visit->editor;
    if (editor->reload_due)
        squall_editor_settle(viewer);
    if (!editor->active || editor->question || !editor->chosen.list || editor->drag.held)
        return NULL;
    editor->nudge_seconds = NUDGE_PAUSE_SECONDS;
    return &editor->draft;
}

static void shift(squall_viewer *viewer, squall_vec3 way)
{
    squall_draft *draft = nudged_draft(viewer);
    if (draft)
        draft->shift = squall_vec3_add(
            draft->shift, squall_vec3_scale(way, viewer->shifted ? SHIFTED_METRES : NUDGE_METRES));
}

/* Along the axis that is nearest to so many quarter turns from where the camera looks. */
static void nudge_level(squall_viewer *viewer, int quarters)
{
    static const squall_vec3 ways[] = {{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}};
    shift(viewer,
          ways[(lround(squall_wrap(squall_viewer_frame(viewer)->camera.heading, 360) / 90) + quarters) % 4]);
}

static void nudge_up(squall_viewer *viewer, int sign)
{
    shift(viewer, (squall_vec3){0, (float)sign, 0});
}

static void nudge_turn(squall_viewer *viewer, int sign)
{
    squall_draft *draft = nudged_draft(viewer);
    if (draft)
        draft->turn.y += (float)sign * (viewer->shifted ? SHIFTED_DEGREES : NUDGE_DEGREES);
}

static void nudge_size(squall_viewer *viewer, int sign)
{
    squall_draft *draft = nudged_draft(viewer);
    if (!draft)
        return;
    float growth = (1 + draft->growth.x) * powf(NUDGE_FACTOR, (float)sign) - 1;
    draft->growth = (squall_vec3){growth, growth, growth};
}

static void take_tool(squall_viewer *viewer, int tool)
{
    squall_editor_settle(viewer);
    viewer->visit->editor.tool = (squall_tool)tool;
}

#define COMMAND(name, action) .key = GLFW_KEY_##name, .act = squall_editor_act, .argument = SQUALL_DO_##action
#define TOOL(name, tool) .key = GLFW_KEY_##name, .act = take_tool, .argument = SQUALL_TOOL_##tool
#define NUDGE(name, how, way) \
    .key = GLFW_KEY_##name, .act = (how), .argument = (way), .control = true, .repeats = true

const squall_key squall_editor_keys[] = {
    {.help = "Editing"},
    {"E, Ctrl+E", "edit the zone, or stop", COMMAND(E, TOGGLE)},
    {COMMAND(E, TOGGLE), .control = true},
    {.shown = "Click, drag", .help = "choose; with Ctrl, snap"},
    {"G R T", "move, turn, scale", TOOL(G, MOVE)},
    {TOOL(R, TURN)},
    {TOOL(T, SCALE)},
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
    {"Ctrl+Home", "start the zone here", COMMAND(HOME, START_HERE), .control = true},
    {"Ctrl+Z, Y", "undo; redo", COMMAND(Z, UNDO), .control = true},
    {COMMAND(Y, REDO), .control = true},
    {"Ctrl+S", "save", COMMAND(S, SAVE), .control = true},
    {.key = GLFW_KEY_ENTER, .act = squall_editor_answer, .argument = SQUALL_ANSWER_SAVE},
    {0},
};
