/* Keys are tables, and the help overlay is those same tables, so the two cannot disagree. */
#include "base/memory.h"
#include "tools/common/outfile.h"
#include "tools/viewer/ui.h"
#include "tools/viewer/viewer.h"

#include <ctype.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { KEY_COLUMN = 124, HELP_COLUMN = 384 };

typedef enum common_action { PANEL, HELP, READOUT, PAUSE, STEP, MUTE, RELOAD, BACK, QUIT } common_action;

static void step_back(squall_viewer *viewer)
{
    if (squall_ui_close_menus() || (!viewer->help_shown && viewer->mode->back && viewer->mode->back(viewer)))
        return;
    if (viewer->help_shown)
        viewer->help_shown = false;
    else if (viewer->trouble)
        viewer->trouble = NULL;
    else if (viewer->window.captured)
        squall_window_capture(&viewer->window, false);
    else if (viewer->panel_shown)
        viewer->panel_shown = false;
    else
        viewer->quitting = true;
}

static void act(squall_viewer *viewer, int action)
{
    switch ((common_action)action) {
    case PANEL:
        viewer->panel_shown = !viewer->panel_shown;
        squall_window_capture(&viewer->window, false);
        break;
    case HELP:
        viewer->help_shown = !viewer->help_shown;
        break;
    case READOUT:
        viewer->bare = !viewer->bare;
        break;
    case PAUSE:
        squall_viewer_set_paused(viewer, !viewer->paused);
        break;
    case STEP:
        squall_viewer_step(viewer);
        break;
    case MUTE:
        viewer->mute = !viewer->mute;
        squall_viewer_tune_sound(viewer);
        squall_viewer_notify(viewer, viewer->mute ? "Sound off" : "Sound on");
        break;
    case RELOAD:
        squall_viewer_reload(viewer, SQUALL_CHANGED_ALL);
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
    struct tm parts;
    strftime(moment, sizeof moment, "%Y%m%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &parts));
    squall_format(path, size, "squall-%s.png", moment);
    for (int copy = 2; access(path, F_OK) == 0; copy++)
        squall_format(path, size, "squall-%s-%d.png", moment, copy);
}

static void take_screenshot(squall_viewer *viewer, int unused)
{
    (void)unused;
    char path[64];
    name_screenshot(path, sizeof path);
    squall_error error;
    squall_shot shot = squall_viewer_shot(viewer);
    if (squall_offscreen_shoot(&viewer->studio, viewer->session.scene, squall_viewer_frame(viewer), &shot,
                               &error) ||
        squall_write_png(path, viewer->window.pixels, viewer->studio.pixels, &error)) {
        squall_report(&error);
        squall_viewer_notify(viewer, "No screenshot: %s", error.message);
        return;
    }
    squall_say("saved %s", path);
    squall_viewer_notify(viewer, "Saved %s", path);
}

static void print_state(squall_viewer *viewer, int unused)
{
    (void)unused;
    const char *state = squall_world_state(viewer->session.world);
    if (!state)
        return;
    puts(state);
    fflush(stdout);
    squall_viewer_notify(viewer, "The state is in the terminal");
}

static void add_control(void *user, const char *name, squall_spot centre)
{
    squall_buffer *json = user;
    squall_buffer_add(json, json->length ? ", {\"name\": " : "{\"name\": ");
    squall_buffer_add_quoted(json, name);
    squall_buffer_format(json, ", \"x\": %.0f, \"y\": %.0f}", centre.x, centre.y);
}

static void list_controls(squall_viewer *viewer, int unused)
{
    (void)unused;
    viewer->controls = (squall_buffer){.host = viewer->call->host};
    squall_ui_visit_controls(add_control, &viewer->controls);
}

void squall_viewer_print_controls(squall_viewer *viewer)
{
    if (!viewer->controls.host)
        return;
    printf("{\"controls\": [%s]}\n", viewer->controls.text ? viewer->controls.text : "");
    fflush(stdout);
    squall_buffer_free(&viewer->controls);
    viewer->controls.host = NULL;
}

static const squall_key common_keys[] = {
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
    {.key = GLFW_KEY_F6, .act = list_controls},
    {"Esc", "free the mouse, then quit", GLFW_KEY_ESCAPE, .act = act, .argument = BACK},
    {"Ctrl+Q", "quit", GLFW_KEY_Q, .act = act, .argument = QUIT, .control = true},
    {0},
};

static bool is_end(const squall_key *key)
{
    return !key->help && !key->key;
}

/* NULL when the key does nothing, or when it lies where one moves by it. */
static const squall_key *find_command(const squall_mode *mode, squall_key_press press, int symbol)
{
    const squall_key *tables[] = {mode->keys, mode->editing_keys, common_keys};
    bool control = press.modifiers & GLFW_MOD_CONTROL;
    bool is_letter = press.position >= GLFW_KEY_A && press.position <= GLFW_KEY_Z;
    for (size_t i = 0; i < SQUALL_COUNT(tables); i++)
        for (const squall_key *key = tables[i]; key && !is_end(key); key++) {
            if (key->steers && !control && is_letter && strchr(key->shown, press.position))
                return NULL;
            if (key->act && key->key == symbol && key->control == control)
                return key;
        }
    return NULL;
}

/* What a key typed counts first, as AZERTY's digits need Shift. But Shift also runs, so 2 need not be @. */
static void act_on(squall_viewer *viewer, squall_key_press press)
{
    const squall_key *key =
        isascii((int)press.typed) ? find_command(viewer->mode, press, toupper((int)press.typed)) : NULL;
    if (!key)
        key = find_command(viewer->mode, press, press.key);
    viewer->shifted = press.modifiers & GLFW_MOD_SHIFT;
    if (key && (key->repeats || !press.repeat))
        key->act(viewer, key->argument);
    viewer->shifted = false;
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
        }
    }
}

static void show_column(const squall_window *window, const squall_key *keys)
{
    squall_ui_begin_column();
    for (const squall_key *key = keys; !is_end(key); key++) {
        if (key->shown) {
            char shown[32];
            squall_window_spell_keys(window, key->shown, shown, sizeof shown);
            squall_ui_text(SQUALL_UI_STRONG, "%s", key->steers ? shown : key->shown);
            squall_ui_beside(KEY_COLUMN);
            squall_ui_text(SQUALL_UI_PLAIN, "%s", key->help);
        } else if (key->help) {
            squall_ui_heading(key->help);
        }
    }
    squall_ui_end_column();
}

void squall_viewer_show_keys(const squall_viewer *viewer)
{
    squall_ui_begin(SQUALL_UI_HELP, 1);
    show_column(&viewer->window, viewer->mode->keys);
    squall_ui_beside(HELP_COLUMN);
    show_column(&viewer->window, common_keys);
    if (viewer->mode->editing_keys) {
        squall_ui_beside(2 * HELP_COLUMN - KEY_COLUMN / 2.0F);
        show_column(&viewer->window, viewer->mode->editing_keys);
    }
    squall_ui_end();
}
