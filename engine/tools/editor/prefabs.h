/* Prefabs in the editor, where a copy is one thing. */
#pragma once

#include "tools/editor/state.h"

/* Which list that is; SQUALL_PREFAB_LISTS for one that a prefab cannot add to. */
squall_prefab_list squall_prefab_list_of(const squall_field *list);
/* What the user selects by an item of a loaded zone: itself, or the copy that it came with. */
squall_selection squall_owner_of(const squall_loaded_file *file, squall_prefab_list list, size_t item);

/* The path of its prefab, if just one copy is selected and that has a file; or NULL. */
const char *squall_editor_selected_prefab(squall_editor *editor);

/* Moves the selection into a new file beside the zone, and leaves a copy in its place, as one step to undo.
 * The file is written at once, and never over another. */
void squall_editor_make_prefab(squall_editor *editor, const char *name);
