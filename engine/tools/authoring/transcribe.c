#include "tools/authoring/transcribe.h"

#include <stdlib.h>
#include <string.h>

typedef struct rename_note {
    const squall_node *node;
    size_t start, end; /* Of its new name, in the transcriber's text. */
} rename_note;

typedef struct squall_renames {
    rename_note *items;
    size_t count, capacity;
    const squall_picture_history *pictures;
} squall_renames;

void squall_add_scalar(squall_buffer *text, const char *value)
{
    size_t length = strlen(value);
    bool plain = length && !strchr("&*!|>'\"%@`~<= ", value[0]) && value[length - 1] != ' ' &&
                 !(value[0] == '-' && strchr("- ", value[1])) && !squall_same_name(value, "null");
    for (size_t i = 0; plain && i < length; i++)
        plain = value[i] >= ' ' && value[i] <= '~' && !strchr(",[]{}:?#", value[i]);
    (plain ? squall_buffer_add : squall_buffer_add_quoted)(text, value);
}

void squall_add_numbers(squall_buffer *text, const double *numbers, size_t count, bool doubles)
{
    for (size_t i = 0; i < count; i++) {
        squall_buffer_add(text, i ? ", " : count > 1 ? "[" : "");
        if (doubles)
            squall_buffer_add_double(text, numbers[i]);
        else
            squall_buffer_add_float(text, (float)numbers[i]);
    }
    squall_buffer_add(text, count > 1 ? "]" : "");
}

/* Writes the path of what a file in `folder` means by `name`; for what is compiled in, its name. */
static void resolve(squall_library *library, const squall_field *field, const char *folder, const char *name,
                    char path[SQUALL_PATH_BYTES])
{
    const squall_header *linked =
        field->type == SQUALL_FIELD_LINK ? squall_library_load(library, field->kind, folder, name) : NULL;
    if (linked)
        squall_format(path, SQUALL_PATH_BYTES, "%s", linked->reference);
    else if (!squall_file_find(library->arena.host, field->kind, folder, name, path))
        squall_path_join(path, squall_path_name(name) == name ? "" : folder, name);
}

/* Paths that were found from `folder` start with it. Others start at the root or the current folder. */
static void add_relative(squall_buffer *text, const char *folder, const char *path)
{
    size_t length = strlen(folder);
    char relative[SQUALL_PATH_BYTES] = "";
    if (length && strncmp(path, folder, length) == 0 && path[length] == '/') {
        path += length + 1;
    } else if (!squall_path_root(path) && !squall_path_root(folder) && squall_path_name(path) != path) {
        for (const char *step = length ? folder : NULL; step; step = strchr(step + 1, '/'))
            squall_path_join(relative, relative, "../");
    }
    squall_path_join(relative, relative, path);
    squall_add_scalar(text, relative);
}

static void note_rename(const squall_transcriber *transcriber, const squall_node *node, size_t start)
{
    squall_renames *renames = transcriber->renames;
    squall_buffer *text = transcriber->text;
    if (SQUALL_RESERVE(text->host, renames->items, renames->capacity, renames->count + 1))
        renames->items[renames->count++] =
            (rename_note){node->alias_of ? node->alias_of : node, start, text->length};
    else
        text->failed = true;
}

static void add_word(const squall_transcriber *transcriber, const squall_node *node,
                     const squall_field *field)
{
    const char *folder = node->source->folder;
    bool names_a_file = field && (field->type == SQUALL_FIELD_ASSET || field->type == SQUALL_FIELD_LINK);
    if (squall_node_is_empty(node)) {
        squall_buffer_add(transcriber->text, "null");
        return;
    }
    if (names_a_file && folder && (transcriber->renames || strcmp(folder, transcriber->folder) != 0)) {
        char meant[SQUALL_PATH_BYTES] = "";
        char taken[SQUALL_PATH_BYTES] = "";
        resolve(transcriber->library, field, folder, node->text, meant);
        resolve(transcriber->library, field, transcriber->folder, node->text, taken);
        const squall_edited_picture *picture =
            transcriber->renames ? squall_pictures_find(transcriber->renames->pictures, meant) : NULL;
        if (picture && *picture->copy)
            memcpy(meant, picture->copy, sizeof meant);
        if (strcmp(meant, taken) != 0) {
            size_t start = transcriber->text->length;
            add_relative(transcriber->text, transcriber->folder, meant);
            if (transcriber->renames)
                note_rename(transcriber, node, start);
            return;
        }
    }
    (node->quoted ? squall_buffer_add_quoted : squall_add_scalar)(transcriber->text, node->text);
}

static void add_entry(const squall_transcriber *transcriber, const squall_node *key, const squall_node *value,
                      const squall_field *field)
{
    squall_field inner = {0};
    const squall_field *found = NULL;
    bool keyed = field && field->type == SQUALL_FIELD_MAP;
    bool in_place = field && field->type == SQUALL_FIELD_LINK;
    if (keyed)
        inner = (squall_field){.type = SQUALL_FIELD_STRUCT, .table = field->table};
    else if (in_place && squall_same_name(key->text, "extends"))
        found = field;
    else if (field)
        found = squall_table_find(in_place ? squall_kind_table(field->kind) : field->table, key->text);
    add_word(transcriber, key, keyed ? field->table->fields : NULL);
    squall_buffer_add(transcriber->text, ": ");
    squall_transcribe(transcriber, value, keyed ? &inner : found);
}

void squall_transcribe(const squall_transcriber *transcriber, const squall_node *node,
                       const squall_field *field)
{
    if (node->type == SQUALL_NODE_SCALAR) {
        if (field && field->type == SQUALL_FIELD_MAP)
            field = field->table->fields;
        else if (field && field->table)
            field = squall_table_find(field->table, field->table->shorthand);
        add_word(transcriber, node, field);
        return;
    }
    bool is_map = node->type == SQUALL_NODE_MAP;
    squall_buffer_add(transcriber->text, is_map ? "{" : "[");
    for (size_t i = 0; i < node->count; i++) {
        squall_buffer_add(transcriber->text, i ? ", " : "");
        if (is_map)
            add_entry(transcriber, node->children[2 * i], node->children[2 * i + 1], field);
        else
            squall_transcribe(transcriber, node->children[i], field);
    }
    squall_buffer_add(transcriber->text, is_map ? "}" : "]");
}

static int in_text_order(const void *a, const void *b)
{
    size_t first = ((const rename_note *)a)->node->start;
    size_t second = ((const rename_note *)b)->node->start;
    return (first > second) - (first < second);
}

void squall_transcribe_file(const squall_transcriber *transcriber, squall_file_kind kind,
                            const squall_node *root, const squall_picture_history *pictures)
{
    squall_buffer *text = transcriber->text;
    squall_buffer line = {.host = text->host};
    squall_renames renames = {.pictures = pictures};
    squall_transcribe(&(squall_transcriber){transcriber->library, transcriber->folder, &line, &renames}, root,
                      &(squall_field){.type = SQUALL_FIELD_LINK, .kind = kind});
    text->failed |= line.failed;
    if (renames.count)
        qsort(renames.items, renames.count, sizeof(rename_note), in_text_order);
    size_t copied = 0;
    for (size_t i = 0; i < renames.count && !line.failed; i++) {
        const rename_note *note = &renames.items[i];
        if (note->node->start < copied)
            continue; /* An alias led to it a second time. */
        squall_buffer_add_bytes(text, root->source->text + copied, note->node->start - copied);
        if (note->node->anchor)
            squall_buffer_format(text, "&%s ", note->node->anchor);
        squall_buffer_add_bytes(text, line.text + note->start, note->end - note->start);
        copied = note->node->end;
    }
    squall_buffer_add(text, root->source->text + copied);
    squall_free(text->host, renames.items);
    squall_buffer_free(&line);
}

void squall_add_rounded_point(squall_buffer *text, squall_point point)
{
    double numbers[] = {point.x, point.y, point.z};
    for (size_t i = 0; i < SQUALL_COUNT(numbers); i++)
        numbers[i] = round(numbers[i] * 100) / 100;
    squall_add_numbers(text, numbers, SQUALL_COUNT(numbers), true);
}
