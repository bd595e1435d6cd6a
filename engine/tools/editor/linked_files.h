/* Opens and closes the weathers and emitters beside the main file, and keeps them loaded. */
#pragma once

#include "tools/editor/state.h"

/* Opens a linked file, unless it is open. Returns NULL, having said why, if it does not load. */
squall_editor *squall_editor_open(squall_editor *editor, squall_file_kind kind, const char *path);
/* Makes a linked weather the zone's, or places a linked emitter where the camera looks. */
void squall_editor_use_in_zone(squall_editor *linked);

/* ---- For the main editor ---- */

/* After a load. */
void squall_editor_follow_linked(squall_editor *editor);
/* When it has taken up another file: closes the last one's, and opens those whose edits a crash has left. */
void squall_editor_renew_linked(squall_editor *editor);
void squall_editor_advance_linked(squall_editor *editor);
void squall_editor_close_linked(squall_editor *editor);
