/* The Film tool: fly to a view, and drop it as a key of a camera path. */
#include "tools/authoring/transcribe.h"
#include "tools/common/debug_draw.h"
#include "tools/editor/commands.h"
#include "tools/ui/ui.h"

#include <ctype.h>
#include <string.h>

static const squall_color OTHER_PATH = {0.6F, 0.64F, 0.72F};
static const float PYRAMID_METRES = 1, PYRAMID_DEGREES = 35, NEAREST_METRES = 0.5F;
static const float LEAST_SPEED = 0.5F, MOST_SPEED = 100; /* Metres a second. */
enum { STEPS_PER_KEY = 16, PATHS_ACROSS = 2, NAME_BYTES = 32 };

static bool is_offered(const squall_editor *editor)
{
    return squall_file_is_whole_zone(&editor->file);
}

/* NULL when the next key starts a new one. */
static const squall_camera_path *chosen_path(const squall_editor *editor)
{
    const squall_zone *zone = squall_editor_zone(editor);
    return editor->camera_path < zone->cameras.count ? &zone->cameras.items[editor->camera_path] : NULL;
}

static void find_free_name(const squall_zone *zone, char name[NAME_BYTES])
{
    bool taken = true;
    for (int number = 1; taken; number++) {
        squall_format(name, NAME_BYTES, number > 1 ? "film_%d" : "film", number);
        taken = false;
        for (size_t i = 0; i < zone->cameras.count; i++)
            taken |= squall_same_name(zone->cameras.items[i].name, name);
    }
}

void squall_editor_drop_camera_key(squall_editor *editor)
{
    if (!is_offered(editor))
        return;
    const squall_camera *camera = &editor->host.viewport->camera;
    const squall_camera_path *path = chosen_path(editor);
    char name[NAME_BYTES];
    char list[SQUALL_EDIT_PATH_BYTES] = "cameras";
    squall_buffer text = {.host = editor->document.inner};
    if (path) {
        squall_format(list, sizeof list, "cameras.%zu.keys", editor->camera_path);
    } else {
        find_free_name(squall_editor_zone(editor), name);
        squall_buffer_format(&text, "{name: %s, keys: [", name);
        editor->camera_path = squall_editor_zone(editor)->cameras.count;
    }
    squall_buffer_add(&text, "{position: ");
    squall_add_rounded_point(&text, camera->position);
    squall_buffer_format(&text, ", heading: %ld, pitch: %ld}%s",
                         lround(squall_wrap(camera->heading, 360)) % 360, lroundf(camera->pitch),
                         path ? "" : "]}");
    if (!text.failed && squall_editor_edit(editor, &(squall_edit){SQUALL_EDIT_APPEND, list, text.text}, 1))
        squall_notify(editor->host.messages, "Key %zu of %s", path ? path->keys.count + 1 : 1,
                      path ? path->name : name);
    squall_buffer_free(&text);
}

/* The pyramid of what it sees. */
static void draw_key(squall_debug_draw *lines, const squall_camera_key *key)
{
    static const squall_screen_point corners[] = {{0, 0}, {16, 0}, {16, 9}, {0, 9}, {0, 0}};
    squall_viewport view = squall_viewport_make(
        (squall_camera){.position = key->position, .heading = key->heading, .pitch = key->pitch},
        PYRAMID_DEGREES, 16, 9);
    squall_point last = key->position;
    for (size_t i = 0; i < SQUALL_COUNT(corners); i++) {
        squall_point corner = squall_point_add(
            key->position, squall_vec3_scale(squall_viewport_ray(&view, corners[i]), PYRAMID_METRES));
        squall_debug_draw_line(lines, key->position, corner);
        squall_debug_draw_line(lines, last, corner);
        last = corner;
    }
}

static void draw_path(squall_debug_draw *lines, const squall_camera_path *path, squall_point eye)
{
    size_t steps = STEPS_PER_KEY * path->keys.count;
    double step = squall_camera_path_seconds(path) / (double)steps;
    squall_point from = path->keys.items[0].position;
    for (size_t i = 1; i <= steps; i++) {
        squall_point to = squall_camera_path_at(path, step * (double)i).position;
        squall_debug_draw_line(lines, from, to);
        from = to;
    }
    for (size_t i = 0; i < path->keys.count; i++) {
        const squall_camera_key *key = &path->keys.items[i];
        char number[NAME_BYTES];
        squall_format(number, sizeof number, "%zu", i + 1);
        if (squall_vec3_length(squall_point_from(key->position, eye)) < NEAREST_METRES)
            continue;
        draw_key(lines, key);
        squall_debug_draw_label(lines, key->position, number);
    }
}

static void draw(squall_editor *editor)
{
    squall_debug_draw *lines = editor->host.debug_draw;
    lines->on_top = true;
    for (size_t i = 0; i < squall_editor_zone(editor)->cameras.count; i++) {
        lines->color = i == editor->camera_path ? SQUALL_CHOSEN_COLOR : OTHER_PATH;
        draw_path(lines, &squall_editor_zone(editor)->cameras.items[i],
                  editor->host.viewport->camera.position);
    }
}

static void remove_last_key(squall_editor *editor, const squall_camera_path *path)
{
    char item[SQUALL_EDIT_PATH_BYTES];
    squall_format(item, sizeof item, path->keys.count > 1 ? "cameras.%zu.keys.%zu" : "cameras.%zu",
                  editor->camera_path, path->keys.count - 1);
    squall_editor_edit(editor, &(squall_edit){SQUALL_EDIT_DELETE, item, NULL}, 1);
}

/* Each row takes the camera to its view. */
static void show_keys(squall_editor *editor, const squall_camera_path *path)
{
    squall_camera_path so_far = *path;
    for (so_far.keys.count = 1; so_far.keys.count <= path->keys.count; so_far.keys.count++) {
        const squall_camera_key *key = &path->keys.items[so_far.keys.count - 1];
        char label[NAME_BYTES], note[3 * NAME_BYTES];
        squall_format(label, sizeof label, "Key %zu", so_far.keys.count);
        squall_format(note, sizeof note, "x %ld, y %ld, z %ld  ·  %.1f s", lround(key->position.x),
                      lround(key->position.y), lround(key->position.z), squall_camera_path_seconds(&so_far));
        if (squall_ui_noted_item(label, note))
            squall_world_move_camera(*editor->host.world, key->position, key->heading, key->pitch);
    }
}

static void show_speed(squall_editor *editor, const squall_camera_path *path)
{
    char key[SQUALL_EDIT_PATH_BYTES], text[NAME_BYTES];
    float speed = path->speed;
    if (!squall_ui_log_slider("Speed", &speed, LEAST_SPEED, MOST_SPEED, "%.1f m/s"))
        return;
    squall_format(key, sizeof key, "cameras.%zu.speed", editor->camera_path);
    squall_format(text, sizeof text, "%.3g", speed);
    squall_editor_preview(editor, &(squall_edit){SQUALL_EDIT_SET, key, text}, 1);
}

static void add_shell_word(squall_buffer *command, const char *word)
{
    bool plain = true;
    for (const char *at = word; *at; at++)
        plain &= isalnum((unsigned char)*at) || strchr("_-./", *at);
    squall_buffer_add(command, plain ? "" : "'");
    for (; *word; word++)
        squall_buffer_add(command, *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
    squall_buffer_add(command, plain ? "" : "'");
}

static void show_command(const squall_editor *editor, const squall_camera_path *path)
{
    squall_buffer command = {.host = editor->document.inner};
    squall_buffer_add(&command, "squall render ");
    add_shell_word(&command, editor->document.path);
    int first_line = (int)command.length;
    squall_buffer_add(&command, " --camera ");
    add_shell_word(&command, path->name);
    squall_buffer_add(&command, " -o film.mp4");
    squall_ui_heading("Filming");
    squall_ui_text(SQUALL_UI_QUIET, "Save, and then run:");
    if (!command.failed)
        squall_ui_text(SQUALL_UI_CODE, "%.*s \\\n %s", first_line, command.text, command.text + first_line);
    if (squall_ui_tile("Copy the command", false, 0, 2) && !command.failed) {
        squall_ui_set_clipboard(command.text);
        squall_notify(editor->host.messages, "Copied the command");
    }
    squall_buffer_free(&command);
}

static void show_page(squall_editor *editor)
{
    const squall_zone *zone = squall_editor_zone(editor);
    if (zone->cameras.count)
        squall_ui_heading("Camera paths");
    for (size_t i = 0; zone->cameras.count && i <= zone->cameras.count; i++) {
        bool is_new = i == zone->cameras.count;
        if (squall_ui_tile(is_new ? "+ New path" : zone->cameras.items[i].name,
                           is_new ? !chosen_path(editor) : i == editor->camera_path, i, PATHS_ACROSS))
            editor->camera_path = i;
    }
    const squall_camera_path *path = chosen_path(editor);
    squall_ui_heading("Keys");
    squall_ui_text(SQUALL_UI_QUIET,
                   path ? "Click a key to see its view." : "Fly (F) to each view, and drop a key there.");
    if (squall_ui_tile("Drop a key (Ctrl+K)", false, 0, 2))
        squall_editor_drop_camera_key(editor);
    if (!path)
        return;
    if (squall_ui_tile("Remove the last", false, 1, 2))
        remove_last_key(editor, path);
    show_keys(editor, path);
    show_speed(editor, path);
    show_command(editor, path);
}

static bool press(squall_editor *editor, squall_screen_point at)
{
    (void)editor;
    (void)at;
    return false;
}

const squall_tool squall_film_tool = {
    .is_offered = is_offered, .press = press, .draw = draw, .show_page = show_page};
