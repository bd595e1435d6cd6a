#include "tools/editor/editor.h"

#include "tools/editor/dropping.h"
#include "tools/editor/file_menu.h"
#include "tools/editor/files_page.h"
#include "tools/editor/inspector.h"
#include "tools/editor/linked_files.h"
#include "tools/editor/new_file.h"
#include "tools/editor/outliner.h"
#include "tools/ui/ui.h"

/* ---- Tools ---- */

/* A row for each squall_NAME_tool: its NAME, its label and its key. The first is in hand at the start. */
#define TOOLS(ROW)             \
    ROW(move, "Move", G)       \
    ROW(turn, "Turn", R)       \
    ROW(scale, "Scale", T)     \
    ROW(terrain, "Terrain", U) \
    ROW(path, "Path", I)       \
    ROW(film, "Film", K)

#define DECLARE(name, label, letter) extern const squall_tool squall_##name##_tool;
#define NUMBER(name, label, letter) name##_place,
#define LIST(name, label, letter) {&squall_##name##_tool, label " (" #letter ")"},
#define BIND(name, label, letter) \
    {#letter, #name, GLFW_KEY_##letter, .act = choose_tool, .argument = name##_place},

TOOLS(DECLARE)
enum { TOOLS(NUMBER) TOOL_COUNT };

static const struct {
    const squall_tool *tool;
    const char *label;
} tools[] = {TOOLS(LIST)};

static void choose_tool(void *owner, int place)
{
    squall_editor *editor = owner;
    squall_editor_settle(editor);
    if (tools[place].tool->is_offered(editor))
        editor->tool = tools[place].tool;
}

const squall_key_binding squall_editor_tool_keys[] = {TOOLS(BIND){0}};

static void follow_mouse(squall_editor *editor)
{
    const squall_input *input = editor->host.input;
    squall_drag *drag = &editor->drag;
    if (input->clicked && !squall_ui_has_mouse() && !squall_ui_has_keyboard()) {
        squall_editor_settle(editor);
        *drag = (squall_drag){editor->tool->press(editor, input->pressed_at), false, input->pressed_at};
    }
    if (!drag->held)
        return;
    squall_screen_point pointer = squall_drag_follow(drag, input);
    if (drag->begun)
        editor->tool->drag(editor, pointer);
    if (!drag->held)
        editor->tool->release(editor);
}

/* ---- The panel ---- */

static void show_adding(squall_editor *editor)
{
    static const char *const plain[] = {"lights", "water", "catch_planes", "colliders", "portals", "regions"};
    if (squall_ui_tile("Assets (X)", squall_browser_is_shown(editor), 0, 2))
        squall_browser_toggle(editor, !squall_browser_is_shown(editor));
    if (!squall_ui_begin_tile_menu("+ Shape, light, water…", 1, 2, NULL))
        return;
    const squall_field *shape = squall_table_find(&squall_scenery_table, "shape");
    for (const char *const *name = shape->choices; *name; name++)
        if (squall_ui_menu_item(*name))
            squall_editor_add(editor, squall_file_list(&editor->file, "scenery"), shape->name, *name);
    for (size_t i = 0; i < SQUALL_COUNT(plain); i++)
        if (squall_ui_menu_item(squall_file_list(&editor->file, plain[i])->table->name))
            squall_editor_add(editor, squall_file_list(&editor->file, plain[i]), NULL, NULL);
    squall_ui_end_menu();
}

void squall_editor_show_toolbar(squall_editor *editor)
{
    static const struct {
        const char *label;
        squall_editor_command command;
    } buttons[] = {{"Save", SQUALL_DO_SAVE},
                   {"Undo", SQUALL_DO_UNDO},
                   {"Redo", SQUALL_DO_REDO},
                   {"Start here", SQUALL_DO_START_HERE}};
    squall_show_open_files(editor);
    if (squall_editor_is_making_file(editor))
        return;
    bool is_zone = squall_file_is_whole_zone(&editor->file);
    for (size_t i = 0, count = SQUALL_COUNT(buttons) - !is_zone; i < count; i++)
        if (squall_ui_tile(buttons[i].label, false, i, count))
            squall_editor_run(editor, buttons[i].command);
    if (editor->file.scene)
        show_adding(editor);
    squall_show_file_in_zone(editor);
    squall_show_inspector_tabs(editor);
}

void squall_editor_show_page(squall_editor *editor)
{
    enum { TOOLS_ACROSS = 4 };
    editor->page_shown = true;
    if (squall_editor_is_making_file(editor)) {
        squall_show_new_file_page(editor);
        return;
    }
    if (!editor->file.scene) {
        squall_show_inspector(editor);
        return;
    }
    if (!editor->tool->is_offered(editor))
        editor->tool = tools[0].tool;
    size_t shown = 0;
    for (int i = 0; i < TOOL_COUNT; i++)
        if (tools[i].tool->is_offered(editor) &&
            squall_ui_tile(tools[i].label, tools[i].tool == editor->tool, shown++, TOOLS_ACROSS))
            choose_tool(editor, i);
    editor->tool->show_page(editor);
}

/* ---- Each frame ---- */

void squall_editor_start(squall_editor *editor, const squall_host *files, squall_editor_host host)
{
    squall_editor_init(editor, files, host);
    editor->tool = tools[0].tool;
}

void squall_editor_close(squall_editor *editor)
{
    squall_editor_close_linked(editor);
    squall_editor_free(editor);
}

void squall_editor_follow(squall_editor *editor, squall_loaded_file file)
{
    editor->file = file;
    squall_editor_follow_linked(editor);
    const char *path = editor->file.description->node->source->path;
    if (strcmp(path, editor->document.path) == 0 || squall_document_is_edited(&editor->document)) {
        squall_editor_follow_marks(editor);
        return;
    }
    squall_editor_take_up(editor, path);
    squall_marks_clear(&editor->marks);
    squall_editor_select(editor, (squall_selection){0});
    squall_editor_renew_linked(editor);
}

static void advance_file(squall_editor *editor, double seconds)
{
    squall_editor_drop_stroke(editor);
    bool keys_rest = editor->nudge_seconds > 0 && (editor->nudge_seconds -= seconds) <= 0;
    bool in_hand = editor->drag.held || editor->nudge_seconds > 0 || editor->control_held;
    if (keys_rest || (editor->document.draft.text ? !in_hand : editor->reload_due))
        squall_editor_settle(editor);
    squall_editor_keep_recovery_copy(editor, seconds);
}

void squall_editor_advance(squall_editor *editor, double seconds)
{
    for (squall_editor *each = editor; each; each = each->open.next)
        advance_file(each, seconds);
    squall_editor_advance_linked(editor);
    squall_browser_advance(editor, seconds);
    squall_file_menu_advance(editor);
}

void squall_editor_show(squall_editor *editor)
{
    for (squall_editor *each = editor; each; each = each->open.next) {
        each->active = each->page_shown;
        each->page_shown = each->control_held = false;
    }
    bool carrying = squall_show_browser(editor);
    editor = squall_editor_in_front(editor);
    editor->control_held = squall_ui_is_dragging();
    bool has_tools = editor->active && editor->file.scene && !squall_editor_is_making_file(editor);
    if (editor->prompt) {
        squall_editor_show_prompt(editor);
    } else if (has_tools) {
        squall_show_outliner(editor);
        if (!carrying)
            follow_mouse(editor);
    }
    squall_editor_show_draft(editor);
    if (!editor->prompt && has_tools && !carrying)
        editor->tool->draw(editor);
}

bool squall_editor_back(squall_editor *editor)
{
    if (editor->prompt) {
        squall_editor_answer(editor, SQUALL_ANSWER_CANCEL);
    } else if (editor->drag.held) {
        squall_editor_cancel(editor);
    } else if (editor->active && squall_editor_main(editor)->open.new_file.asker && !editor->open.borrowed) {
        squall_editor_main(editor)->open.new_file.asker = NULL;
    } else if (editor->active && editor->open.main) {
        squall_editor_turn_to(editor->open.main);
    } else if (editor->active && editor->selection.list) {
        squall_editor_settle(editor);
        squall_editor_select(editor, (squall_selection){0});
    } else {
        return false;
    }
    return true;
}
