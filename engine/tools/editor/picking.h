/* Selecting with the mouse. */
#pragma once

#include "tools/editor/state.h"

/* What lies under a place in the window, and the point of it that does. */
squall_selection squall_pick(const squall_editor *editor, squall_screen_point at, squall_point *grip);
/* Adds to a group all that has its middle within a box on the screen. */
void squall_pick_box(const squall_editor *editor, squall_screen_point from, squall_screen_point to,
                     squall_group *group);
/* Dots on the objects that have no surface to click. */
void squall_draw_markers(const squall_editor *editor);
