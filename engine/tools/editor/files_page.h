/* What the panel shows of the open files: their tabs, and their use in the zone. */
#pragma once

#include "tools/editor/state.h"

/* Each takes the editor that is in front. */
void squall_show_open_files(squall_editor *editor);
/* Over the inspector of a linked file. */
void squall_show_file_in_zone(squall_editor *editor);

/* Turns to the file that the key at `path` names. One that is not the user's own is copied first. */
void squall_editor_follow_link(squall_editor *editor, squall_file_kind kind, const squall_header *target,
                               const char *path);
