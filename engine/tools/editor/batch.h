/* Edits that make one step. */
#pragma once

#include "tools/editor/selection.h"

/* Start one as `{.arena.host = host}`; the arena says whether it failed. */
typedef struct squall_edit_batch {
    squall_arena arena;
    squall_edit *edits;
    size_t count, capacity;
} squall_edit_batch;

/* Both copy the texts. `value` may be NULL. */
void squall_edit_batch_add(squall_edit_batch *batch, squall_edit_action action, const char *path,
                           const squall_buffer *value);
void squall_edit_batch_add_yaml(squall_edit_batch *batch, squall_edit_action action, const char *path,
                                const char *value);
/* Deletes a sorted group. A list that it empties goes too, unless something else would show in its place. */
void squall_edit_batch_delete(squall_edit_batch *batch, const squall_loaded_file *file,
                              const squall_group *group);
void squall_edit_batch_free(squall_edit_batch *batch);
