/* The file that is being edited, as it was last loaded; the items of its lists, and groups of them. */
#pragma once

#include "content/zone.h"
#include "tools/authoring/edit.h"

#include <squall/scene.h>

/* Whoever loaded them owns them, so nothing here outlasts a reload. */
typedef struct squall_loaded_file {
    squall_file_kind kind;
    const squall_header *description;
    const squall_scene *scene; /* NULL for a kind of file that has none. */
} squall_loaded_file;

/* An item of one of the file's own lists. Nothing is selected while `list` is NULL. */
typedef struct squall_selection {
    const squall_field *list;
    size_t index;
} squall_selection;

/* Whether it has all of a zone's keys. A prefab that is open by itself has only the lists. */
bool squall_file_is_whole_zone(const squall_loaded_file *file);
/* The list of that name; NULL where this kind of file has none. */
const squall_field *squall_file_list(const squall_loaded_file *file, const char *key);
/* The items of a LIST field of `owner`: their count, and one of them or NULL. */
size_t squall_item_count(const squall_field *list, const void *owner);
const char *squall_item_at(const squall_field *list, const void *owner, size_t index);
const char *squall_item_name(const squall_table *table, const char *item);
/* "scenery.3", or with a key "scenery.3.position". */
void squall_selection_path(squall_selection selection, const char *key, char path[SQUALL_EDIT_PATH_BYTES]);

/* Which list that is; SQUALL_PREFAB_LISTS for one that a prefab cannot add to. */
squall_prefab_list squall_prefab_list_of(const squall_field *list);
/* What the user selects by an item of a loaded zone: itself, or the copy that it came with. */
squall_selection squall_owner_of(const squall_loaded_file *file, squall_prefab_list list, size_t item);

/* Every one is edited in each frame of a drag. */
enum { SQUALL_MOST_SELECTED = 256 };

typedef struct squall_group {
    squall_selection items[SQUALL_MOST_SELECTED];
    size_t count;
} squall_group;

bool squall_same_item(squall_selection a, squall_selection b);
bool squall_group_has(const squall_group *group, squall_selection item);
/* Does nothing if it is there already, or the group is full. */
void squall_group_add(squall_group *group, squall_selection item);
/* Returns whether it was there. */
bool squall_group_remove(squall_group *group, squall_selection item);
/* Into the order of the file's table, and of each list. */
void squall_group_sort(squall_group *group);
