/* What the editor's keys and buttons do. */
#pragma once

#include "tools/editor/state.h"

typedef enum squall_editor_command {
    SQUALL_DO_TOGGLE,
    SQUALL_DO_SAVE,
    SQUALL_DO_UNDO,
    SQUALL_DO_REDO,
    SQUALL_DO_DUPLICATE,
    SQUALL_DO_DELETE,
    SQUALL_DO_COPY,
    SQUALL_DO_CUT,
    SQUALL_DO_PASTE,
    SQUALL_DO_DROP,
    SQUALL_DO_HIDE,
    SQUALL_DO_LOCK,
    SQUALL_DO_SELECT_ALL,
    SQUALL_DO_OUTLINER,
    SQUALL_DO_FIND,
    SQUALL_DO_BROWSER,
    SQUALL_DO_START_HERE,
    SQUALL_DO_CAMERA_KEY,
} squall_editor_command;

/* Their owner is the editor. */
extern const squall_key_binding squall_editor_keys[];

void squall_editor_run(squall_editor *editor, squall_editor_command command);
/* film_tool.c: the present view, at the end of the chosen camera path. */
void squall_editor_drop_camera_key(squall_editor *editor);
