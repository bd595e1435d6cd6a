/* Keys are tables, and the help overlay is those same tables, so the two cannot disagree. */
#include "base/memory.h"
#include "tools/common/outfile.h"
#include "tools/ui/ui.h"
#include "tools/viewer/viewer.h"

#include <ctype.h>
#include <string.h>
#include <time.h>

enum { KEY_COLUMN = 124, HELP_COLUMN = 384 };

typedef enum common_action {
    PANEL,
    HELP,
    READOUT,
    PAUSE,
    STEP,
    MUTE,
    RELOAD,
    CONTROLS,
    BACK,
    QUIT
} common_action;

static void step_back(squall_viewer *viewer)
{
    if (squall_ui_close_menus() ||
        (!viewer->help_shown && squall_editor_back(squall_editor_in_front(&viewer->editor))))
        return;
    if (viewer->help_shown)
        viewer->help_shown = false;
    else if (viewer->messages.heading)
        viewer->messages.heading = NULL;
    else if (viewer->window.captured)
        squall_window_capture(&viewer->window, false);
    else if (viewer->panel_shown)
        viewer->panel_shown = false;
    else
        viewer->quitting = true;
}

static void act(void *owner, int action)
{
    squall_viewer *viewer = owner;
    switch ((common_action)action) {
    case PANEL:
        viewer->panel_shown = !viewer->panel_shown;
        squall_window_capture(&viewer->window, false);
        break;
    case HELP:
        viewer->help_shown = !viewer->help_shown;
        break;
    case READOUT:
        viewer->readout_hidden = !viewer->readout_hidden;
        break;
    case PAUSE:
        squall_viewer_set_paused(viewer, !viewer->paused);
        break;
    case STEP:
        squall_viewer_step(viewer);
        break;
    case MUTE:
        viewer->mute = !viewer->mute;
        squall_viewer_update_sound(viewer);
        squall_notify(&viewer->messages, viewer->mute ? "Sound off" : "Sound on");
        break;
    case RELOAD:
        squall_viewer_reload(viewer, SQUALL_CHANGED_ALL);
        break;
    case CONTROLS:
        viewer->controls_wanted = true;
        break;
    case BACK:
        step_back(viewer);
        break;
    case QUIT:
        viewer->quitting = true;
        break;
    }
}

/* Named for the moment, in the current folder, and never over another file. */
static void name_screenshot(char *path, size_t size)
{
    char moment[32];
    strftime(moment, sizeof moment, "%Y%m%d-%H%M%S", localtime(&(time_t){time(NULL)}));
    squall_format(path, size, "squall-%s.png", moment);
    for (int copy = 2; squall_file_stat(path).type != SQUALL_IS_MISSING; copy++)
        squall_format(path, size, "squall-%s-%d.png", moment, copy);
}

static void take_screenshot(void *owner, int unused)
{
    squall_viewer *viewer = owner;
    (void)unused;
    char path[64];
    name_screenshot(path, sizeof path);
    squall_error error;
    squall_shot shot = squall_viewer_shot(viewer);
    if (squall_offscreen_shoot(&viewer->offscreen, viewer->session.scene, squall_viewer_frame(viewer), &shot,
                               &error) ||
        squall_write_png(path, viewer->window.pixels, viewer->offscreen.pixels, &error)) {
        squall_report(&error);
        squall_notify(&viewer->messages, "No screenshot: %s", error.message);
        return;
    }
    squall_say("saved %s", path);
    squall_notify(&viewer->messages, "Saved %s", path);
}

static void print_state(void *owner, int unused)
{
    squall_viewer *viewer = owner;
    (void)unused;
    const char *state = squall_world_state(viewer->session.world);
    if (!state)
        return;
    puts(state);
    fflush(stdout);
    squall_notify(&viewer->messages, "The state is in the terminal");
}

static const squall_key_binding common_keys[] = {
    {.help = "Viewer"},
    {"Tab", "panel", GLFW_KEY_TAB, .act = act, .argument = PANEL},
    {"H, F1", "this help", GLFW_KEY_H, .act = act, .argument = HELP},
    {.key = GLFW_KEY_F1, .act = act, .argument = HELP},
    {"P", "pause", GLFW_KEY_P, .act = act, .argument = PAUSE},
    {".", "step one tick", GLFW_KEY_PERIOD, .act = act, .argument = STEP, .repeats = true},
    {"M", "sound on or off", GLFW_KEY_M, .act = act, .argument = MUTE},
    {"F2, F12", "screenshot", GLFW_KEY_F2, .act = take_screenshot},
    {.key = GLFW_KEY_F12, .act = take_screenshot},
    {"F3", "print the state, as JSON", GLFW_KEY_F3, .act = print_state},
    {"F4", "hide the readout", GLFW_KEY_F4, .act = act, .argument = READOUT},
    {"F5", "reload, as each save does", GLFW_KEY_F5, .act = act, .argument = RELOAD},
    {.key = GLFW_KEY_F6, .act = act, .argument = CONTROLS},
    {"Esc", "free the mouse, then quit", GLFW_KEY_ESCAPE, .act = act, .argument = BACK},
    {"Ctrl+Q", "quit", GLFW_KEY_Q, .act = act, .argument = QUIT, .control = true},
    {0},
};

static bool is_end(const squall_key_binding *key)
{
    return !key->help && !key->key;
}

/* Returns false when the key is not bound. One that the user moves by does nothing else. */
static bool act_on_symbol(squall_viewer *viewer, squall_key_press press, int symbol)
{
    squall_editor *editor = viewer->editor.file.description ? squall_editor_in_front(&viewer->editor) : NULL;
    const struct {
        const squall_key_binding *keys;
        void *owner;
    } keymaps[] = {{viewer->mode->keys, viewer},
                   {squall_editor_keys, editor},
                   {squall_editor_tool_keys, editor},
                   {common_keys, viewer}};
    bool control = press.modifiers & GLFW_MOD_CONTROL;
    bool is_letter = press.position >= GLFW_KEY_A && press.position <= GLFW_KEY_Z;
    for (size_t i = 0; i < SQUALL_COUNT(keymaps); i++)
        for (const squall_key_binding *key = keymaps[i].keys; keymaps[i].owner && !is_end(key); key++) {
            if (key->steers && !control && is_letter && strchr(key->shown, press.position))
                return true;
            if (!key->act || key->key != symbol || key->control != control)
                continue;
            if (key->repeats || !press.repeat)
                key->act(keymaps[i].owner, key->argument);
            return true;
        }
    return false;
}

/* What a key typed counts first, as AZERTY's digits need Shift. But Shift also runs, so 2 need not be @. */
static void act_on(squall_viewer *viewer, squall_key_press press)
{
    squall_editor *editor = squall_editor_in_front(&viewer->editor);
    editor->shifted = press.modifiers & GLFW_MOD_SHIFT;
    if (press.typed > 0x7f || !act_on_symbol(viewer, press, toupper((int)press.typed)))
        act_on_symbol(viewer, press, press.key);
    editor->shifted = false;
}

/* Saving and quitting must take in what is being typed. */
static bool ends_typing(squall_key_press press)
{
    return press.modifiers & GLFW_MOD_CONTROL && (press.key == GLFW_KEY_S || press.key == GLFW_KEY_Q);
}

void squall_viewer_take_keys(squall_viewer *viewer)
{
    const squall_input *input = &viewer->window.input;
    if (viewer->postponed.key && !squall_ui_has_keyboard()) {
        if (!squall_editor_in_front(&viewer->editor)->refused) /* A save would hide the reason. */
            act_on(viewer, viewer->postponed);
        viewer->postponed.key = 0;
    }
    for (size_t i = 0; i < input->press_count; i++) {
        squall_key_press press = input->presses[i];
        if (press.modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER))
            continue; /* Those are the desktop's. */
        if (!squall_ui_has_keyboard() || (press.key >= GLFW_KEY_F1 && press.key <= GLFW_KEY_F12)) {
            act_on(viewer, press);
        } else if (ends_typing(press) && !press.repeat) {
            squall_ui_end_typing();
            viewer->postponed = press;
            squall_editor_in_front(&viewer->editor)->refused = false;
        }
    }
}

static void show_bindings(const squall_window *window, const squall_key_binding *keys)
{
    for (const squall_key_binding *key = keys; !is_end(key); key++) {
        if (key->shown) {
            char shown[32];
            squall_window_spell_keys(window, key->shown, shown, sizeof shown);
            squall_ui_text(SQUALL_UI_STRONG, "%s", key->steers ? shown : key->shown);
            squall_ui_same_line(KEY_COLUMN);
            squall_ui_text(SQUALL_UI_PLAIN, "%s", key->help);
        } else if (key->help) {
            squall_ui_heading(key->help);
        }
    }
}

void squall_viewer_show_keys(const squall_viewer *viewer)
{
    const squall_key_binding *columns[][2] = {
        {viewer->mode->keys}, {common_keys}, {squall_editor_keys, squall_editor_tool_keys}};
    const float indents[] = {0, HELP_COLUMN, 2 * HELP_COLUMN - KEY_COLUMN / 2.0F};
    squall_ui_begin(SQUALL_UI_HELP, 1);
    for (size_t i = 0; i < SQUALL_COUNT(columns) - !viewer->editor.file.scene; i++) {
        if (i)
            squall_ui_same_line(indents[i]);
        squall_ui_begin_column();
        for (size_t part = 0; part < 2 && columns[i][part]; part++)
            show_bindings(&viewer->window, columns[i][part]);
        squall_ui_end_column();
    }
    squall_ui_end();
}
