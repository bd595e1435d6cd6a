/* The file formats, described from their field tables: for editors, and for people. */
#pragma once

#include "content/library.h"

enum { SQUALL_MAX_TABLES = 128 };

/* Every table that a kind of file reaches without going into another kind, its own first. Returns
 * `count` plus the number added; one that is there already is not added again. */
size_t squall_gather_tables(const squall_table *table, const squall_table *tables[SQUALL_MAX_TABLES],
                            size_t count);

/* JSON Schema, draft 7. A file with no `kind` key is taken to be of the `usual` kind. */
void squall_write_schema(squall_file_kind usual, squall_buffer *text);

/* The reference page, in Markdown. */
void squall_write_reference(squall_buffer *text);
