/* Work that goes on while the window draws. */
#pragma once

#include <squall/host.h>

typedef struct squall_ui_task squall_ui_task;

/* Calls `work` on a thread of its own. Returns NULL, and does not call it, when there is none to be had. */
SQUALL_API squall_ui_task *squall_ui_task_start(void (*work)(void *user), void *user);
/* Returns whether the work is done, and if so frees the task and sets it to NULL. */
SQUALL_API bool squall_ui_task_finish(squall_ui_task **task, bool wait);
