/* A card that lists everything in the zone, to find, select, hide and lock it. */
#pragma once

#include "tools/editor/state.h"

void squall_show_outliner(squall_editor *editor);
/* Selects all that has a place, is neither hidden nor locked, and matches the search if there is one. */
void squall_editor_select_all(squall_editor *editor);
