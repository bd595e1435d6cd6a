#include "tools/walks/description_walk.h"

#include "content/read.h"

static void walk_struct(const squall_description_visitor *visitor, const squall_table *table,
                        const char *value)
{
    for (const squall_field *field = table->fields; field != table->fields + table->field_count; field++) {
        const void *member = value + field->offset;
        squall_any_list list = squall_field_items(field, value);
        if (field->type == SQUALL_FIELD_ASSET)
            visitor->asset(visitor->user, field->kind, member);
        else if (field->type == SQUALL_FIELD_LINK)
            squall_walk_description(visitor, field->kind, ((const squall_link *)member)->target);
        else if (field->type == SQUALL_FIELD_STRUCT)
            walk_struct(visitor, field->table, member);
        for (size_t i = 0; i < list.count; i++)
            walk_struct(visitor, field->table, list.items + i * field->table->size);
    }
}

void squall_walk_description(const squall_description_visitor *visitor, squall_file_kind kind,
                             const void *description)
{
    if (description && visitor->enter(visitor->user, kind, description))
        walk_struct(visitor, squall_kind_table(kind), description);
}
