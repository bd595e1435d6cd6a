/* Lines that show which item is meant, over whatever stands before it. */
#pragma once

#include "tools/editor/state.h"

/* Draws a path's course, or the box or ball of any other item that has a place. */
void squall_highlight(const squall_editor *editor, squall_selection item, squall_color color);
