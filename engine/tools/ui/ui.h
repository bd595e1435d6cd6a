/* Dear ImGui for C, and the viewer's look. Sizes are in logical units, and text is never a format
 * unless a function says so. */
#pragma once

#include "platform/compiler.h"
#include "tools/ui/input.h"

#include <squall/host.h>

/* The window's own callbacks must be set first: they go on being called. */
SQUALL_API void squall_ui_open(GLFWwindow *window, const char *font_folder);
SQUALL_API void squall_ui_close(void);

SQUALL_API void squall_ui_begin_frame(const squall_input *input, bool with_mouse);
/* Draws over whatever the bound framebuffer holds. */
SQUALL_API void squall_ui_end_frame(void);

SQUALL_API bool squall_ui_has_mouse(void);
SQUALL_API bool squall_ui_has_keyboard(void);
/* Lets go of the control that is being typed in. It has reported its value by the time that
 * squall_ui_has_keyboard() is false. */
SQUALL_API void squall_ui_end_typing(void);
/* Whether the window is too small for anything that can be left out. */
SQUALL_API bool squall_ui_is_cramped(void);

/* The share of the window's width, on the right, that the panel takes when it shows. */
SQUALL_API float squall_ui_panel_share(void);

/* "" when it holds no text. */
SQUALL_API const char *squall_ui_clipboard(void);
SQUALL_API void squall_ui_set_clipboard(const char *text);

/* ---- Finding controls by name, for whatever drives the window ---- */

typedef void squall_ui_visitor(void *user, const char *name, squall_screen_point centre);

/* Until this is given NULL, each control in view is visited: by its label, or in a form by its scope. */
SQUALL_API void squall_ui_visit_controls(squall_ui_visitor *visit, void *user);
/* Adds something in the picture that can be clicked. */
SQUALL_API void squall_ui_name_point(const char *name, squall_screen_point centre);

/* ---- Places ---- */

typedef enum squall_ui_place {
    SQUALL_UI_READOUT,
    SQUALL_UI_HELP,
    SQUALL_UI_NOTICE,
    SQUALL_UI_PROBLEMS,
    SQUALL_UI_TIMELINE, /* It and those below take the mouse. Show it before the two above. */
    SQUALL_UI_PANEL,
    SQUALL_UI_QUESTION,
} squall_ui_place;

SQUALL_API void squall_ui_begin(squall_ui_place place, float opacity);
SQUALL_API void squall_ui_end(void);

/* End each only when it returns true. */
SQUALL_API bool squall_ui_begin_tabs(void);
SQUALL_API void squall_ui_end_tabs(void);
SQUALL_API bool squall_ui_begin_tab(const char *title, bool turn_to_it);
SQUALL_API void squall_ui_end_tab(void);

/* The rest of the panel, which scrolls when it is too long while what is above it stays. */
SQUALL_API void squall_ui_begin_page(void);
SQUALL_API void squall_ui_end_page(void);
/* Scrolls the page that is being filled back to its start. */
SQUALL_API void squall_ui_scroll_to_top(void);
/* Puts the next item beside the last. With an `indent` it starts that far along the line. */
SQUALL_API void squall_ui_same_line(float indent);
SQUALL_API void squall_ui_begin_column(void);
SQUALL_API void squall_ui_end_column(void);

/* ---- Things to read ---- */

typedef enum squall_ui_tone {
    SQUALL_UI_PLAIN,
    SQUALL_UI_QUIET,
    SQUALL_UI_STRONG,
    SQUALL_UI_ACCENT,
    SQUALL_UI_ALARM,
    SQUALL_UI_CODE,
} squall_ui_tone;

SQUALL_API void squall_ui_text(squall_ui_tone tone, const char *format, ...) SQUALL_PRINTF(2);
SQUALL_API void squall_ui_heading(const char *title);
/* A label, and a value where the controls line up. */
SQUALL_API void squall_ui_row(const char *label, const char *format, ...) SQUALL_PRINTF(2);
SQUALL_API void squall_ui_progress_bar(const char *label, float share, const char *format, ...)
    SQUALL_PRINTF(3);

typedef struct squall_ui_bar {
    float height;       /* 0..1. */
    squall_color color; /* sRGB. */
    const char *mark;   /* Written under it, or NULL. */
} squall_ui_bar;

/* Returns the bar under the pointer, or -1. `clicked` is optional. */
SQUALL_API int squall_ui_bars(const char *id, const squall_ui_bar *bars, int count, bool *clicked);
SQUALL_API void squall_ui_tooltip(const char *format, ...) SQUALL_PRINTF(1);

/* Places and lengths on a map are from its centre, and are 1 at its edges. */
typedef struct squall_ui_ring {
    float east, south, radius;
} squall_ui_ring;

/* A square around an eye, with north up. */
typedef struct squall_ui_map {
    squall_color (*color_at)(const void *user, float east, float south); /* sRGB. Not asked while unseen. */
    const void *user;
    const squall_ui_ring *rings; /* Each is named like a control: the map's name, a dot and its index. */
    size_t ring_count;
    float heading, spread; /* Degrees: where the eye looks, and how widely. */
    float bar;             /* The length of the scale bar. */
    const char *bar_label;
} squall_ui_map;

SQUALL_API void squall_ui_show_map(const char *name, const squall_ui_map *map);
SQUALL_API void squall_ui_legend(squall_color srgb, const char *text);

/* Behind every card, centred on a place in the window. */
SQUALL_API void squall_ui_label(float x, float y, squall_color srgb, const char *text);
SQUALL_API void squall_ui_fill(float left, float top, float right, float bottom, squall_color srgb,
                               float opacity); /* In shares of the window. */
SQUALL_API void squall_ui_dot(float x, float y, float radius, squall_color srgb);
SQUALL_API void squall_ui_line(float x, float y, float to_x, float to_y, squall_color srgb);
/* A box that is being dragged out. */
SQUALL_API void squall_ui_marquee(squall_screen_point from, squall_screen_point to);

/* ---- Controls: each returns true when it was used ---- */

SQUALL_API bool squall_ui_button(const char *label);
/* One of a grid of equal buttons, `across` to a line; `place` counts from 0. */
SQUALL_API bool squall_ui_tile(const char *label, bool selected, size_t place, size_t across);
SQUALL_API bool squall_ui_checkbox(const char *label, bool *on);
/* `shown` is printf's, for one float. Ctrl+click types a value. */
SQUALL_API bool squall_ui_slider(const char *label, float *value, float min, float max, const char *shown);
/* The same, finer toward its low end. */
SQUALL_API bool squall_ui_log_slider(const char *label, float *value, float min, float max,
                                     const char *shown);
/* Drags without ends. Returns whole steps dragged since the last frame.  */
SQUALL_API int squall_ui_drag_steps(const char *label, const char *shown);

/* ---- Forms. A control shows the value that it is given until the user starts on it, and reports a
 * new one all through a drag, but only when they have finished typing. ---- */

/* Whether the value that a control reports is one on the way, and its drag has yet to end. */
SQUALL_API bool squall_ui_is_dragging(void);

/* Controls are told apart by the scope that they are in. */
SQUALL_API void squall_ui_begin_scope(const char *name);
SQUALL_API void squall_ui_end_scope(void);
/* End each only when it returns true. `help` and `opened` are optional. */
SQUALL_API bool squall_ui_begin_section(const char *title, const char *help);
SQUALL_API void squall_ui_end_section(void);
/* A row of tiles, of which this scope remembers one. `titles` ends with NULL. */
SQUALL_API size_t squall_ui_choose_page(const char *const *titles);
/* Before a section: it starts open, until the user closes it. */
SQUALL_API void squall_ui_open_at_first(void);
SQUALL_API bool squall_ui_begin_menu(const char *button, bool *opened);
SQUALL_API bool squall_ui_begin_tile_menu(const char *label, size_t place, size_t across, bool *opened);
SQUALL_API void squall_ui_end_menu(void);
SQUALL_API bool squall_ui_menu_item(const char *label);
/* The same, with a dim note at the end of its line. */
SQUALL_API bool squall_ui_noted_item(const char *label, const char *note);
/* A box in a menu. Returns true, and closes the menu, on Enter. */
SQUALL_API bool squall_ui_filter(char *text, size_t size, bool take_keyboard);
/* The same, for a new name. */
SQUALL_API bool squall_ui_name_box(char *text, size_t size, bool take_keyboard);
/* Returns whether any was open. */
SQUALL_API bool squall_ui_close_menus(void);

/* The label for one of the controls below. Returns whether its button for removing was used. */
SQUALL_API bool squall_ui_field(const char *label, const char *help, bool is_set, bool removable);
/* The next of them fills its line, unless it is told to be so many lines of text wide, or to leave room for
 * icons. */
SQUALL_API void squall_ui_narrow(float lines);
SQUALL_API void squall_ui_leave_room(int icons);
/* Up to three, each dragged by `step` a pixel or typed. Without `min` < `max` there are no ends. */
SQUALL_API bool squall_ui_numbers(double *numbers, size_t count, double step, double min, double max);
SQUALL_API bool squall_ui_flag(bool on);
SQUALL_API bool squall_ui_color(squall_color *srgb);
/* `choices` ends with NULL. */
SQUALL_API bool squall_ui_combo(int *selected, const char *const *choices);
/* Returns the new text, which lasts until the next call, or NULL. */
SQUALL_API const char *squall_ui_text_input(const char *text);
