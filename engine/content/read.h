/* Reading nodes into structs, by their field tables. Whatever is wrong becomes a problem, and reading
 * goes on, so that an author sees everything at once. */
#pragma once

#include "content/library.h"

/* Reads over the defaults that `value` already holds. Keys in the table `also` are passed over. `key` is that
 * of a MAP's item, or NULL; it is also `node` when the item is nothing but its key. */
void squall_read_struct(squall_library *library, const squall_table *table, const squall_table *also,
                        const squall_node *key, const squall_node *node, void *value);

/* A field that holds neither a struct nor a file's name. */
void squall_read_plain(squall_problems *problems, const squall_field *field, const squall_node *node,
                       void *value);

/* The description that a name in a file stands for, or that a map spells out. NULL on error. */
const void *squall_library_follow(squall_library *library, squall_file_kind kind, const squall_node *node);

/* As squall_file_find(), but a bare name passes over files that describe something else. */
bool squall_library_find_zone(const squall_host *host, const char *folder, const char *name,
                              char path[SQUALL_PATH_BYTES]);

/* A table's defaults, read once and kept. NULL when out of memory. */
const void *squall_library_prototype(squall_library *library, const squall_table *table);

/* The layout that every SQUALL_LIST_OF shares. */
typedef SQUALL_LIST_OF(char) squall_any_list;

/* The items of a LIST or MAP field of `owner`, without those that prefabs add. Any other field has none. */
squall_any_list squall_field_items(const squall_field *field, const void *owner);
