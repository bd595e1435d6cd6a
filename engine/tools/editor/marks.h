/* Items that are hidden or locked. That is the editor's own state, which no file holds. */
#pragma once

#include "tools/editor/selection.h"

enum { SQUALL_HIDDEN = 1, SQUALL_LOCKED = 2 };

/* Start one as `{.host = host}`. */
typedef struct squall_marks {
    const squall_host *host;
    struct squall_mark *items;
    size_t count, capacity;
} squall_marks;

struct squall_editor;

void squall_marks_clear(squall_marks *marks);
/* Those of SQUALL_HIDDEN and SQUALL_LOCKED that it has. With either, the view cannot select it. */
unsigned squall_marks_of(const squall_marks *marks, squall_selection item);
/* One that is given a mark is no longer selected. */
void squall_editor_mark(struct squall_editor *editor, squall_selection item, unsigned mark, bool on);
void squall_editor_mark_selected(struct squall_editor *editor, unsigned mark);
void squall_editor_unmark_all(struct squall_editor *editor, unsigned mark);
/* After a load: finds each item again, and hides those that were hidden. */
void squall_editor_follow_marks(struct squall_editor *editor);
