/* Grids of thumbnails: in a card along the foot of the window, or in a menu. */
#pragma once

#include "tools/ui/ui.h"

typedef struct squall_ui_browser {
    const char *const *tabs; /* Ends with NULL. */
    int tab;
    char search[64];
    bool own_only;
    bool wants_keyboard, wants_top;
    float height; /* In lines of text; 0 at first. */

    /* What the last frame found. */
    bool entered, closed;
    squall_screen_point corners[2];
} squall_ui_browser;

typedef enum squall_ui_icon { SQUALL_UI_NO_ICON, SQUALL_UI_SOUND_ICON, SQUALL_UI_BROKEN_ICON } squall_ui_icon;

typedef struct squall_ui_thumbnail {
    const char *id, *label;
    const char *place, *caption; /* For its tooltip. */
    unsigned texture;
    squall_ui_icon icon; /* Shown without a texture. */
    bool own, chosen;
} squall_ui_thumbnail;

/* Each begins a grid. Always end it; `if_empty` is written in one that has no cells. */
SQUALL_API void squall_ui_begin_browser(squall_ui_browser *browser);
SQUALL_API void squall_ui_end_browser(const char *if_empty);
SQUALL_API void squall_ui_begin_gallery(void);
/* If `chosen`, it closes the menu that it is in. */
SQUALL_API void squall_ui_end_gallery(const char *if_empty, bool chosen);

/* Moves to the next cell, and returns whether it is in view. If so, show a thumbnail in it. */
SQUALL_API bool squall_ui_next_cell(void);
/* Returns whether it was clicked. Unless `press` is NULL, it returns whether that place lies on it instead: a
 * slow frame may hold the start of a drag, of which ImGui sees only the end. */
SQUALL_API bool squall_ui_show_thumbnail(const squall_ui_thumbnail *thumbnail,
                                         const squall_screen_point *press);

/* Beside the pointer: what is being dragged, unless `texture` is 0, and what letting go would do. */
SQUALL_API void squall_ui_show_carried(squall_screen_point pointer, unsigned texture, const char *words);
/* Whether a card lies under the pointer, even during a drag. */
SQUALL_API bool squall_ui_is_over_card(void);
