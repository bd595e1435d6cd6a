/* The window, its OpenGL context, and the keys and mouse gathered once a frame. */
#ifndef SQUALL_TOOLS_VIEWER_WINDOW_H
#define SQUALL_TOOLS_VIEWER_WINDOW_H

#include "tools/cli/command.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct squall_key_press {
    int key, modifiers; /* GLFW's. */
    bool repeat;
} squall_key_press;

/* A place in the window, in its logical units from the top left. */
typedef struct squall_spot {
    float x, y;
} squall_spot;

/* What happened since the last frame. */
typedef struct squall_input {
    squall_key_press presses[32];
    size_t press_count;
    bool tapped[GLFW_KEY_LAST + 1];
    float mouse_x, mouse_y; /* Travel, rightward and downward. */
    float scroll;
    bool control; /* Either Ctrl is down, or was when the left button moved. */
    bool clicked;
    squall_spot pressed_at, released_at; /* The left button; a slow frame may hold a whole drag. */
} squall_input;

/* It must not move while it is open. */
typedef struct squall_window {
    GLFWwindow *handle;
    squall_input input;
    squall_size pixels, logical;
    float scale;            /* Pixels to each unit of the window's logical size. */
    double refresh_seconds; /* The display's. */
    bool hidden;            /* Minimised, unmapped, or of no size. */
    bool captured;          /* The pointer is hidden, and its travel unlimited. */
    bool held[GLFW_KEY_LAST + 1];
    bool pointer_known;
    double pointer_x, pointer_y;
    char title[256];
} squall_window;

/* Makes its context current. Close it even when this fails. */
squall_status squall_window_open(squall_window *window, squall_size size, squall_error *error);
void squall_window_close(squall_window *window);

/* Gathers input until a time on squall_wall_seconds(), which may be past. */
void squall_window_gather(squall_window *window, double until);

/* A tap between two frames counts as held for one. A key pressed with Ctrl does not count. */
bool squall_window_holds(const squall_window *window, int key);
bool squall_window_holds_button(const squall_window *window, int button);
squall_spot squall_window_pointer(const squall_window *window);

/* Brings it back, if it is hidden. */
void squall_window_reveal(squall_window *window);
void squall_window_capture(squall_window *window, bool captured);
void squall_window_set_title(squall_window *window, const char *title);

#endif
