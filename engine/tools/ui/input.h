/* The keys and the mouse, as gathered once a frame, and what keys are bound to. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

/* Keys and modifiers are GLFW's, in which a printable key is its capital in ASCII. */
typedef struct squall_key_press {
    int key;        /* What the user's layout has there, without Shift. */
    int position;   /* What a US keyboard has there. */
    unsigned typed; /* The character that it typed, or 0. */
    int modifiers;
    bool repeat;
} squall_key_press;

/* A line of the key help, a key's action, or both. A table of them ends with {0}. */
typedef struct squall_key_binding {
    const char *shown, *help; /* NULL keeps it out of the help; `help` alone is a heading. */
    int key;                  /* GLFW's, wherever the layout has it; 0 for a line that is only help. */
    void (*act)(void *owner, int argument);
    int argument;
    bool control; /* With Ctrl held. */
    bool repeats;
    bool steers; /* The capitals in `shown` are positions on a US keyboard, held to move. */
} squall_key_binding;

/* A place in the window, in its logical units from the top left. */
typedef struct squall_screen_point {
    float x, y;
} squall_screen_point;

/* What happened since the last frame. */
typedef struct squall_input {
    squall_key_press presses[256];
    size_t press_count;
    bool tapped[GLFW_KEY_LAST + 1]; /* By position. */
    float mouse_x, mouse_y;         /* Travel, rightward and downward. */
    float scroll;
    bool control, shift; /* Either of the pair is down, or was when the left button moved. */
    squall_screen_point pointer;
    bool left_held, right_held, clicked;
    squall_screen_point pressed_at, released_at; /* The left button; a slow frame may hold a whole drag. */
    const char *dropped; /* The paths of files from the desktop, each ending with a zero. */
    size_t dropped_count;
    squall_screen_point dropped_at;
} squall_input;
