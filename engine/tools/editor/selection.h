/* The file that is being edited, as it was last loaded, and the items of its lists. */
#pragma once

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

/* The list of that name; NULL where this kind of file has none. */
const squall_field *squall_file_list(const squall_loaded_file *file, const char *key);
/* The items of a LIST field of `owner`: their count, and one of them or NULL. */
size_t squall_item_count(const squall_field *list, const void *owner);
const char *squall_item_at(const squall_field *list, const void *owner, size_t index);
const char *squall_item_name(const squall_table *table, const char *item);
/* "scenery.3", or with a key "scenery.3.position". */
void squall_selection_path(squall_selection selection, const char *key, char path[SQUALL_EDIT_PATH_BYTES]);
