/* Where a new item goes. */
#pragma once

#include "tools/editor/state.h"

/* For an item of `table`, with the optional `key` and text that squall_editor_add() was given. */
squall_point squall_place_ahead(const squall_editor *editor, const squall_table *table, const char *key,
                                const char *text, bool *on_ground);
