#include "tools/authoring/relink.h"

#include "content/read.h"
#include "tools/authoring/transcribe.h"

#include <string.h>

typedef struct search {
    squall_library library; /* Its arena holds the edits' texts. */
    squall_file_kind kind;
    const squall_header *file;
    const char *path, *name;
    squall_edit *edits;
    size_t count, capacity;
} search;

static bool is_sought(const search *work, const squall_header *file)
{
    return file && file->reference && strcmp(file->reference, work->path) == 0;
}

static const char *join(search *work, const char *owner, const char *key)
{
    const char *path = squall_arena_format(&work->library.arena, "%s%s%s", owner, *owner ? "." : "", key);
    return path ? path : "";
}

static void add_edit(search *work, squall_edit_action action, const char *path, squall_buffer *value)
{
    squall_arena *arena = &work->library.arena;
    arena->failed |=
        value->failed || !SQUALL_RESERVE(arena->host, work->edits, work->capacity, work->count + 1);
    if (!arena->failed)
        work->edits[work->count++] =
            (squall_edit){action, path, squall_arena_format(arena, "%s", value->text ? value->text : "")};
    squall_buffer_free(value);
}

static void rename_value(search *work, const char *path)
{
    squall_buffer value = {.host = work->library.arena.host};
    squall_add_scalar(&value, work->name);
    add_edit(work, SQUALL_EDIT_SET, path, &value);
}

/* As a weather is named among `chances`. */
static void rename_key(search *work, const char *map, const char *item)
{
    const squall_node *node = squall_origin_of(work->kind, work->file, item).node;
    squall_buffer value = {.host = work->library.arena.host}, nothing = value;
    if (node)
        squall_transcribe(&(squall_transcriber){&work->library, "", &value, NULL}, node, NULL);
    else
        squall_buffer_add(&value, "{}");
    add_edit(work, SQUALL_EDIT_SET, join(work, map, work->name), &value);
    add_edit(work, SQUALL_EDIT_DELETE, item, &nothing);
}

static void search_struct(search *work, const squall_table *table, size_t first, const char *value,
                          const char *path);

static void search_description(search *work, squall_file_kind kind, const squall_header *header,
                               const char *path)
{
    const squall_node *extends = squall_node_find(header->node, "extends");
    if (extends && extends->source->folder &&
        is_sought(work, squall_library_load(&work->library, kind, extends->source->folder, extends->text)))
        rename_value(work, join(work, path, "extends"));
    search_struct(work, squall_kind_table(kind), 0, (const char *)header, path);
}

/* An item of a MAP goes by its first field, which an edit's path can hold unless it has a dot. */
static void search_items(search *work, const squall_field *field, squall_any_list list, const char *path)
{
    const squall_field *key = field->type == SQUALL_FIELD_MAP ? field->table->fields : NULL;
    if (key && key->type != SQUALL_FIELD_TEXT && key->type != SQUALL_FIELD_LINK)
        return;
    for (size_t i = 0; i < list.count; i++) {
        const char *item = list.items + i * field->table->size;
        char place[24];
        squall_format(place, sizeof place, "%zu", i);
        const char *step = key ? *(const char *const *)(item + key->offset) : place;
        if (!step || strchr(step, '.'))
            continue;
        search_struct(work, field->table, key != NULL, item, join(work, path, step));
        if (key && key->type == SQUALL_FIELD_LINK &&
            is_sought(work, ((const squall_link *)(item + key->offset))->target))
            rename_key(work, path, join(work, path, step));
    }
}

static void search_struct(search *work, const squall_table *table, size_t first, const char *value,
                          const char *path)
{
    for (const squall_field *field = table->fields + first; field < table->fields + table->field_count;
         field++) {
        const squall_link *link =
            field->type == SQUALL_FIELD_LINK ? (const void *)(value + field->offset) : NULL;
        if (link && is_sought(work, link->target))
            rename_value(work, join(work, path, field->name));
        else if (link && link->target && !link->name)
            search_description(work, field->kind, link->target, join(work, path, field->name));
        else if (field->type == SQUALL_FIELD_STRUCT)
            search_struct(work, field->table, 0, value + field->offset, join(work, path, field->name));
        else if (field->type == SQUALL_FIELD_LIST || field->type == SQUALL_FIELD_MAP)
            search_items(work, field, squall_field_items(field, value), join(work, path, field->name));
    }
}

static void begin_search(search *work, squall_document *document, const char *path, const char *name)
{
    *work = (search){.kind = document->kind, .path = path, .name = name};
    squall_library_init(&work->library, &document->host);
    work->file = squall_library_load(&work->library, document->kind, "", document->path);
    if (work->file)
        search_description(work, document->kind, work->file, "");
}

static void end_search(search *work)
{
    squall_free(work->library.arena.host, work->edits);
    squall_library_free(&work->library);
}

bool squall_document_links_to(squall_document *document, const char *path)
{
    search work;
    begin_search(&work, document, path, "");
    end_search(&work);
    return work.count;
}

squall_status squall_document_relink(squall_document *document, const char *path, const char *name,
                                     squall_error *error)
{
    search work;
    begin_search(&work, document, path, name);
    squall_status status = work.library.arena.failed
                               ? squall_fail_memory(error)
                               : squall_document_edit(document, work.edits, work.count, error);
    end_search(&work);
    return status;
}
