/* Choosing among the files that a zone can name. */
#pragma once

#include "tools/editor/state.h"

/* A button with a menu of the files of a kind. Returns the name that was picked, or NULL. */
const char *squall_choose_file(squall_editor *editor, const char *button, squall_file_kind kind);
