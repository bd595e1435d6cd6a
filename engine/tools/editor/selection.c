#include "tools/editor/selection.h"

#include "content/read.h"

const squall_field *squall_file_list(const squall_loaded_file *file, const char *key)
{
    const squall_field *field = squall_table_find(squall_kind_table(file->kind), key);
    return field && field->type == SQUALL_FIELD_LIST ? field : NULL;
}

size_t squall_item_count(const squall_field *list, const void *owner)
{
    return squall_field_items(list, owner).count;
}

const char *squall_item_at(const squall_field *list, const void *owner, size_t index)
{
    squall_any_list items = squall_field_items(list, owner);
    return index < items.count ? items.items + index * list->table->size : NULL;
}

const char *squall_item_name(const squall_table *table, const char *item)
{
    static const char *const keys[] = {"name", "mesh", "emitter", "sound", "zone", "ambience"};
    for (size_t i = 0; i < SQUALL_COUNT(keys); i++) {
        const squall_field *field = squall_table_find(table, keys[i]);
        const char *name = field ? *(const char *const *)(item + field->offset) : NULL;
        if (name)
            return name;
    }
    const squall_field *shape = squall_table_find(table, "shape");
    return shape ? shape->choices[*(const int *)(item + shape->offset)] : table->name;
}

void squall_selection_path(squall_selection selection, const char *key, char path[SQUALL_EDIT_PATH_BYTES])
{
    squall_format(path, SQUALL_EDIT_PATH_BYTES, "%s.%zu%s%s", selection.list->name, selection.index,
                  key ? "." : "", key ? key : "");
}
