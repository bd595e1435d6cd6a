/* Prefabs in the editor, where a copy is one thing. */
#pragma once

#include "tools/editor/state.h"

/* The path of its prefab, if just one copy is selected and that has a file; or NULL. */
const char *squall_editor_selected_prefab(squall_editor *editor);

/* Moves the selection into a new file beside the zone, and leaves a copy in its place, as one step to undo.
 * The file is written at once, and never over another. */
void squall_editor_make_prefab(squall_editor *editor, const char *name);
