#include "content/transcribe.h"

#include <string.h>

void squall_add_scalar(squall_buffer *text, const char *value)
{
    size_t length = strlen(value);
    bool plain = length && !strchr("&*!|>'\"%@`~<= ", value[0]) && value[length - 1] != ' ' &&
                 !(value[0] == '-' && strchr("- ", value[1])) && !squall_same_name(value, "null");
    for (size_t i = 0; plain && i < length; i++)
        plain = value[i] >= ' ' && value[i] <= '~' && !strchr(",[]{}:?#", value[i]);
    (plain ? squall_buffer_add : squall_buffer_add_quoted)(text, value);
}

/* Writes the path of what a file in `folder` means by `name`; for what is compiled in, its name. */
static void resolve(squall_library *library, const squall_field *field, const char *folder, const char *name,
                    char path[SQUALL_PATH_BYTES])
{
    const squall_heading *linked =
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
    } else if (path[0] != '/' && folder[0] != '/' && squall_path_name(path) != path) {
        for (const char *step = length ? folder : NULL; step; step = strchr(step + 1, '/'))
            squall_path_join(relative, relative, "../");
    }
    squall_path_join(relative, relative, path);
    squall_add_scalar(text, relative);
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
    if (names_a_file && folder && strcmp(folder, transcriber->folder) != 0) {
        char meant[SQUALL_PATH_BYTES] = "";
        char taken[SQUALL_PATH_BYTES] = "";
        resolve(transcriber->library, field, folder, node->text, meant);
        resolve(transcriber->library, field, transcriber->folder, node->text, taken);
        if (strcmp(meant, taken) != 0) {
            add_relative(transcriber->text, transcriber->folder, meant);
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
