#include "tools/editor/selection.h"

#include "content/read.h"

#include <stdlib.h>

bool squall_file_is_whole_zone(const squall_loaded_file *file)
{
    return file->kind == SQUALL_FILE_ZONE && !((const squall_zone *)file->description)->expansion.is_staged;
}

const squall_field *squall_file_list(const squall_loaded_file *file, const char *key)
{
    const squall_field *field = squall_table_find(squall_kind_table(file->kind), key);
    return field && field->type == SQUALL_FIELD_LIST ? field : NULL;
}

squall_prefab_list squall_prefab_list_of(const squall_field *list)
{
    const squall_field *field = squall_table_find(&squall_prefab_table, list->name);
    return field && field->added ? (squall_prefab_list)(field - squall_prefab_table.fields)
                                 : SQUALL_PREFAB_LISTS;
}

squall_selection squall_owner_of(const squall_loaded_file *file, squall_prefab_list list, size_t item)
{
    const squall_zone *zone = (const squall_zone *)file->description;
    const squall_placed_prefab *copy = squall_prefab_holding(zone, list, item);
    return copy ? (squall_selection){squall_file_list(file, "prefabs"), (size_t)(copy - zone->prefabs.items)}
                : (squall_selection){squall_file_list(file, squall_prefab_table.fields[list].name), item};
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
    static const char *const keys[] = {"name", "mesh", "prefab", "emitter", "sound", "zone", "ambience"};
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

bool squall_same_item(squall_selection a, squall_selection b)
{
    return a.list == b.list && a.index == b.index;
}

bool squall_group_has(const squall_group *group, squall_selection item)
{
    for (size_t i = 0; i < group->count; i++)
        if (squall_same_item(group->items[i], item))
            return true;
    return false;
}

void squall_group_add(squall_group *group, squall_selection item)
{
    if (item.list && group->count < SQUALL_MOST_SELECTED && !squall_group_has(group, item))
        group->items[group->count++] = item;
}

bool squall_group_remove(squall_group *group, squall_selection item)
{
    size_t had = group->count;
    group->count = 0;
    for (size_t i = 0; i < had; i++)
        if (!squall_same_item(group->items[i], item))
            group->items[group->count++] = group->items[i];
    return group->count < had;
}

static int compare_items(const void *first, const void *second)
{
    const squall_selection *a = first, *b = second;
    return a->list != b->list ? (a->list > b->list) - (a->list < b->list)
                              : (a->index > b->index) - (a->index < b->index);
}

void squall_group_sort(squall_group *group)
{
    qsort(group->items, group->count, sizeof *group->items, compare_items);
}
