/* What the panel shows of the open files: their tabs, the making of a new one, and its use in the zone. */
#pragma once

#include "tools/editor/state.h"

/* Each takes the editor that is in front. */
void squall_show_open_files(squall_editor *editor);
/* Over the inspector of a linked file. */
void squall_show_file_in_zone(squall_editor *editor);

/* Turns to the file that the key at `path` names. One that is not the user's own is copied first. */
void squall_editor_follow_link(squall_editor *editor, squall_file_kind kind, const squall_header *target,
                               const char *path);

/* ---- new_file.c ---- */

/* `from` is optional, and so is the key that will name the new file. */
void squall_editor_begin_file(squall_editor *editor, squall_file_kind kind, const squall_header *from,
                              const char *link);
/* Whether the panel is for that, and nothing else. */
bool squall_editor_is_making_file(squall_editor *editor);
void squall_show_new_file_page(squall_editor *editor);
/* Makes a linked weather the zone's, or places a linked emitter where the camera looks. */
void squall_editor_use_in_zone(squall_editor *linked);
