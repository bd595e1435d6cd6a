/* Where a new item goes. */
#ifndef SQUALL_TOOLS_EDITOR_PLACING_H
#define SQUALL_TOOLS_EDITOR_PLACING_H

#include "tools/editor/state.h"

/* For an item of `table`, with the optional `key` and text that squall_editor_add() was given. */
squall_point squall_place_ahead(const squall_editor *editor, const squall_table *table, const char *key,
                                const char *text, bool *on_ground);

#endif
