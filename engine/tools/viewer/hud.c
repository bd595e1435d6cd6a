/* What lies over the picture: notices, problems, the key help and the panel. */
#include "base/json.h"
#include "tools/ui/ui.h"
#include "tools/viewer/viewer.h"

#include <string.h>

#define NOTICE_FADE_SECONDS 0.5

enum { PROBLEM_LINES = 14, CRAMPED_PROBLEM_LINES = 4 };

static void show_problems(const squall_viewer *viewer)
{
    squall_ui_begin(SQUALL_UI_PROBLEMS, 1);
    squall_ui_text(viewer->messages.only_warnings ? SQUALL_UI_ACCENT : SQUALL_UI_ALARM, "%s",
                   viewer->messages.heading);
    int room = squall_ui_is_cramped() ? CRAMPED_PROBLEM_LINES : PROBLEM_LINES;
    for (const char *line = viewer->watch.problems.text; line && *line; room--) {
        int length = (int)strcspn(line, "\n");
        if (room > 0)
            squall_ui_text(SQUALL_UI_CODE, "%.*s", length, line);
        line += length + (line[length] == '\n');
    }
    if (room < 0)
        squall_ui_text(SQUALL_UI_QUIET, "%d more lines are in the terminal.", -room);
    squall_ui_text(SQUALL_UI_QUIET, "Each save tries again. Esc hides this.");
    squall_ui_end();
}

static void show_notice(const squall_viewer *viewer)
{
    if (viewer->messages.notice_seconds <= 0)
        return;
    squall_ui_begin(SQUALL_UI_NOTICE, (float)fmin(1, viewer->messages.notice_seconds / NOTICE_FADE_SECONDS));
    squall_ui_text(SQUALL_UI_PLAIN, "%s", viewer->messages.notice);
    squall_ui_end();
}

static void show_tab(squall_viewer *viewer, const squall_tab *tab)
{
    if (!squall_ui_begin_tab(tab->title, false))
        return;
    squall_ui_begin_page();
    tab->show(viewer);
    squall_ui_end_page();
    squall_ui_end_tab();
}

static void show_edit_tab(squall_viewer *viewer)
{
    if (!viewer->editor.file.description || !squall_ui_begin_tab("Edit", viewer->edit_tab_wanted))
        return;
    squall_editor *editor = squall_editor_in_front(&viewer->editor);
    squall_editor_show_toolbar(editor);
    /* Each page of each file keeps its own place. */
    char page[SQUALL_PATH_BYTES + 32];
    squall_format(page, sizeof page, "%s %zu", editor->document.path, editor->open.page);
    squall_ui_begin_scope(page);
    squall_ui_begin_page();
    squall_editor_show_page(editor);
    squall_ui_end_page();
    squall_ui_end_scope();
    squall_ui_end_tab();
}

static void show_panel(squall_viewer *viewer)
{
    squall_ui_begin(SQUALL_UI_PANEL, 1);
    if (squall_ui_begin_tabs()) {
        for (const squall_tab *tab = viewer->mode->tabs; tab->title; tab++)
            show_tab(viewer, tab);
        show_edit_tab(viewer);
        show_tab(viewer, &(squall_tab){"System", squall_system_tab});
        squall_ui_end_tabs();
    }
    viewer->edit_tab_wanted = false;
    squall_ui_end();
}

/* Writes each debug label where the camera sees it. */
static void show_labels(const squall_viewer *viewer)
{
    for (size_t i = 0; i < viewer->debug_draw.label_count; i++) {
        const squall_label *label = &viewer->debug_draw.labels[i];
        squall_screen_point point;
        if (squall_viewport_project(&viewer->viewport, label->position, &point))
            squall_ui_label(point.x, point.y, label->color, label->text);
    }
}

static void show_all(squall_viewer *viewer)
{
    /* The panel comes first, because it may change what all the rest describes. */
    if (viewer->panel_shown)
        show_panel(viewer);
    squall_editor_show(&viewer->editor);
    viewer->mode->show(viewer);
    show_labels(viewer);
    if (viewer->blackout > 0)
        squall_ui_fill(0, 0, 1, 1, (squall_color){0}, viewer->blackout);
    if (viewer->help_shown)
        squall_viewer_show_keys(viewer);
    if (viewer->messages.heading)
        show_problems(viewer);
    show_notice(viewer);
}

static void add_control(void *json, const char *name, squall_screen_point centre)
{
    squall_json_begin_object(json, NULL);
    squall_json_text(json, "name", name);
    squall_json_float(json, "x", roundf(centre.x));
    squall_json_float(json, "y", roundf(centre.y));
    squall_json_end(json);
}

void squall_viewer_show_hud(squall_viewer *viewer)
{
    if (!viewer->controls_wanted) {
        show_all(viewer);
        return;
    }
    squall_buffer controls = {.host = viewer->call->host};
    squall_json json = {.text = &controls};
    viewer->controls_wanted = false;
    squall_json_begin_object(&json, NULL);
    squall_json_begin_array(&json, "controls");
    squall_ui_visit_controls(add_control, &json);
    show_all(viewer);
    squall_ui_visit_controls(NULL, NULL);
    squall_json_end(&json);
    squall_json_end(&json);
    if (!controls.failed)
        puts(controls.text);
    fflush(stdout);
    squall_buffer_free(&controls);
}
