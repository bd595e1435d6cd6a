/* What can be done to everything that is selected. Each is one step to undo. */
#pragma once

#include "tools/editor/state.h"

/* The copies are then selected. */
void squall_editor_duplicate(squall_editor *editor);
void squall_editor_delete(squall_editor *editor);
/* Lets each item down onto the first surface under it that is not itself selected. */
void squall_editor_drop(squall_editor *editor);

/* Writes a sorted group as a zone would list it. */
void squall_editor_list_items(const squall_editor *editor, const squall_group *group, squall_buffer *yaml);
/* The same for the selection, under a comment that says where its paths start. */
void squall_editor_copy(squall_editor *editor, squall_buffer *yaml);
/* Adds every item of every list in the text, where it stood, and selects them. */
void squall_editor_paste(squall_editor *editor, const char *yaml);
