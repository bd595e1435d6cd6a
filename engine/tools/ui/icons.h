/* Buttons that are drawn rather than written. */
#pragma once

#include "tools/ui/ui.h"

typedef enum squall_ui_icon {
    SQUALL_UI_ICON_CURVE,
    SQUALL_UI_ICON_RANGE,
    SQUALL_UI_ICON_STEP,
    SQUALL_UI_ICON_CLOSE,
    SQUALL_UI_ICON_DELETE,
    SQUALL_UI_ICON_EDIT,
    SQUALL_UI_ICON_PLAY,
    SQUALL_UI_ICON_PAUSE,
    SQUALL_UI_ICON_REWIND,
} squall_ui_icon;

/* A square button beside the last item, named by its scope and its picture: "size curve". */
SQUALL_API bool squall_ui_icon_button(squall_ui_icon icon, bool lit, const char *help);

/* Puts the next item beside the last if a button with that label fits there. */
SQUALL_API void squall_ui_flow(const char *label);
/* The tab of an open file, with a dot if it is `edited`, and with `closed` a cross. Returns whether it was
 * chosen. */
SQUALL_API bool squall_ui_file_tab(const char *label, bool selected, bool edited, bool first, bool *closed);
