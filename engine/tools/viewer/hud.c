/* What lies over the picture: notices, problems, the key help and the panel. */
#include "base/maths.h"
#include "tools/viewer/ui.h"
#include "tools/viewer/viewer.h"

#include <string.h>

#define NOTICE_SECONDS 3.0
#define LETTERS_READ_PER_SECOND 15.0
#define NOTICE_FADE_SECONDS 0.5

enum { PROBLEM_LINES = 14, CRAMPED_PROBLEM_LINES = 4 };

void squall_viewer_notify(squall_viewer *viewer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    squall_format_list(viewer->notice, sizeof viewer->notice, format, arguments);
    va_end(arguments);
    viewer->notice_seconds = fmax(NOTICE_SECONDS, (double)strlen(viewer->notice) / LETTERS_READ_PER_SECOND);
}

bool squall_viewer_check(squall_viewer *viewer, squall_status status)
{
    if (status)
        squall_viewer_notify(viewer, "%s", squall_world_error(viewer->session.world)->message);
    return !status;
}

void squall_viewer_complain(squall_viewer *viewer, const char *heading, const squall_error *error)
{
    const char *logged = viewer->watch.problems.text;
    if (!logged || !strstr(logged, error->message))
        squall_log(&viewer->watch.host, SQUALL_LOG_ERROR, "%s", error->message);
    viewer->trouble = heading;
    viewer->only_warnings = false;
}

void squall_viewer_show_warnings(squall_viewer *viewer)
{
    viewer->only_warnings = viewer->watch.problems.length > 0;
    if (viewer->only_warnings)
        viewer->trouble = "Loaded, with warnings";
}

static void show_problems(const squall_viewer *viewer)
{
    squall_ui_begin(SQUALL_UI_PROBLEMS, 1);
    squall_ui_text(viewer->only_warnings ? SQUALL_UI_ACCENT : SQUALL_UI_ALARM, "%s", viewer->trouble);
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
    if (viewer->notice_seconds <= 0)
        return;
    squall_ui_begin(SQUALL_UI_NOTICE, (float)fmin(1, viewer->notice_seconds / NOTICE_FADE_SECONDS));
    squall_ui_text(SQUALL_UI_PLAIN, "%s", viewer->notice);
    squall_ui_end();
}

static void show_panel(squall_viewer *viewer)
{
    squall_ui_begin(SQUALL_UI_PANEL, 1);
    bool has_tabs = squall_ui_begin_tabs();
    for (const squall_tab *tab = viewer->mode->tabs; has_tabs && tab->title; tab++)
        if (squall_ui_begin_tab(tab->title, tab->show == viewer->wanted_tab)) {
            if (tab->toolbar)
                tab->toolbar(viewer);
            squall_ui_begin_page();
            tab->show(viewer);
            squall_ui_end_page();
            squall_ui_end_tab();
        }
    viewer->wanted_tab = NULL;
    if (has_tabs)
        squall_ui_end_tabs();
    squall_ui_end();
}

/* Writes each of the sketch's labels where the camera sees it. */
static void show_labels(const squall_viewer *viewer)
{
    for (size_t i = 0; i < viewer->sketch.label_count; i++) {
        const squall_label *label = &viewer->sketch.labels[i];
        squall_spot spot;
        if (squall_viewer_project(viewer, label->position, &spot))
            squall_ui_label(spot.x, spot.y, label->color, label->text);
    }
}

void squall_viewer_show_hud(squall_viewer *viewer)
{
    /* The panel comes first, because it may change what all the rest describes. */
    if (viewer->panel_shown)
        show_panel(viewer);
    viewer->mode->show(viewer);
    show_labels(viewer);
    if (viewer->veil > 0)
        squall_ui_veil(viewer->veil);
    if (viewer->help_shown)
        squall_viewer_show_keys(viewer);
    if (viewer->trouble)
        show_problems(viewer);
    show_notice(viewer);
}
