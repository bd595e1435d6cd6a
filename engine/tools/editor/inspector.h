/* A control for every field of any kind of file, from the field tables. */
#pragma once

#include "tools/editor/state.h"

/* For a kind of file that has several pages. */
void squall_show_inspector_tabs(squall_editor *editor);
/* The page for the selection, or with none for the whole file. */
void squall_show_inspector(squall_editor *editor);
