#include "tools/editor/batch.h"

void squall_edit_batch_add_yaml(squall_edit_batch *batch, squall_edit_action action, const char *path,
                                const char *value)
{
    squall_arena *arena = &batch->arena;
    arena->failed |= !SQUALL_RESERVE(arena->host, batch->edits, batch->capacity, batch->count + 1);
    if (!arena->failed)
        batch->edits[batch->count++] = (squall_edit){action, squall_arena_format(arena, "%s", path),
                                                     value ? squall_arena_format(arena, "%s", value) : NULL};
}

void squall_edit_batch_add(squall_edit_batch *batch, squall_edit_action action, const char *path,
                           const squall_buffer *value)
{
    batch->arena.failed |= value && value->failed;
    squall_edit_batch_add_yaml(batch, action, path, value ? value->text : NULL);
}

/* Last first, so that each path still means its item. */
void squall_edit_batch_delete(squall_edit_batch *batch, const squall_loaded_file *file,
                              const squall_group *group)
{
    const squall_node *root = file->description->node;
    bool inherits = root->merge || squall_node_find(root, "extends");
    for (size_t i = group->count, gone = 0; i-- > 0;) {
        const squall_field *list = group->items[i].list;
        char path[SQUALL_EDIT_PATH_BYTES];
        squall_selection_path(group->items[i], NULL, path);
        squall_edit_batch_add(batch, SQUALL_EDIT_DELETE, path, NULL);
        gone = i + 1 < group->count && group->items[i + 1].list == list ? gone + 1 : 1;
        if (gone == squall_item_count(list, file->description) && !list->initial && !inherits)
            squall_edit_batch_add(batch, SQUALL_EDIT_UNSET, list->name, NULL);
    }
}

void squall_edit_batch_free(squall_edit_batch *batch)
{
    squall_free(batch->arena.host, batch->edits);
    squall_arena_free(&batch->arena);
}
