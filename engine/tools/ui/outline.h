/* A card down the left of the window: a search box over groups of rows. */
#pragma once

#include "tools/ui/ui.h"

typedef struct squall_ui_outline_row {
    const char *id, *label, *note;
    bool selected, has_toggles, hidden, locked;
    bool reveal; /* Scrolls it into view. */
} squall_ui_outline_row;

typedef enum squall_ui_outline_part {
    SQUALL_UI_ROW_NOTHING,
    SQUALL_UI_ROW_LABEL,
    SQUALL_UI_ROW_EYE,
    SQUALL_UI_ROW_PADLOCK,
} squall_ui_outline_part;

/* Returns true on Enter in the search box. Always end it. */
SQUALL_API bool squall_ui_begin_outline(char *search, size_t size, bool take_keyboard);
SQUALL_API void squall_ui_end_outline(void);
/* Returns whether its rows show. It `opens` for good, or is `held_open` for this frame. */
SQUALL_API bool squall_ui_outline_group(const char *title, size_t count, bool held_open, bool opens);
/* Returns the part that was clicked. */
SQUALL_API squall_ui_outline_part squall_ui_show_outline_row(const squall_ui_outline_row *row);
