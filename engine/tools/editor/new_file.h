/* The page that makes a weather or an emitter of the user's own. */
#pragma once

#include "tools/editor/state.h"

/* `from` is optional, and so is the key that will name the new file. */
void squall_editor_begin_file(squall_editor *editor, squall_file_kind kind, const squall_header *from,
                              const char *link);
/* Whether the panel is for that, and nothing else. */
bool squall_editor_is_making_file(squall_editor *editor);
void squall_show_new_file_page(squall_editor *editor);
