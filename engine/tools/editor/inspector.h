/* A control for every field of any kind of file, from the field tables. */
#pragma once

#include "tools/editor/state.h"

/* The page for the selection, or with none for the whole file. */
void squall_show_inspector(squall_editor *editor);
/* A button with a menu of the files of a kind. Returns the name that was picked, or NULL. */
const char *squall_choose_file(squall_editor *editor, const char *button, squall_file_kind kind);
