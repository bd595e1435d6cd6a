/* The schema describes the spellings that the manual uses. The reader accepts more, such as keys in
 * any letter case, which no editor needs to suggest. */
#include "tools/cli/formats/formats.h"

#include <string.h>

/* The value types, as definitions that fields refer to. */
static const char value_definitions[] =
    "\"pair\": {\"type\": [\"number\", \"array\"], \"items\": {\"type\": \"number\"}, \"minItems\": 2, "
    "\"maxItems\": 2},\n"
    "\"triple\": {\"type\": \"array\", \"items\": {\"type\": \"number\"}, \"minItems\": 3, \"maxItems\": "
    "3},\n"
    "\"color\": {\"anyOf\": [{\"type\": \"string\"}, {\"$ref\": \"#/definitions/triple\"}]},\n"
    "\"ramp\": {\"anyOf\": [{\"$ref\": \"#/definitions/pair\"}, {\"type\": \"boolean\"}, {\"type\": "
    "\"object\", "
    "\"properties\": {\"from\": {\"$ref\": \"#/definitions/pair\"}, \"to\": {\"$ref\": "
    "\"#/definitions/pair\"}, "
    "\"above\": {\"type\": \"number\"}}, \"required\": [\"from\", \"to\"], \"additionalProperties\": "
    "false}]},\n"
    "\"curve\": {\"type\": [\"number\", \"array\", \"object\"], \"items\": {\"type\": \"number\"}, "
    "\"additionalProperties\": {\"type\": \"number\"}},\n"
    "\"gradient\": {\"anyOf\": [{\"$ref\": \"#/definitions/color\"}, {\"type\": [\"array\", \"object\"], "
    "\"items\": {\"$ref\": \"#/definitions/color\"}, \"additionalProperties\": {\"$ref\": "
    "\"#/definitions/color\"}}]}";

static const struct {
    const char *type, *definition;
} value_types[] = {
    [SQUALL_FIELD_BOOL] = {.type = "boolean"},       [SQUALL_FIELD_INT] = {.type = "integer"},
    [SQUALL_FIELD_FLOAT] = {.type = "number"},       [SQUALL_FIELD_DOUBLE] = {.type = "number"},
    [SQUALL_FIELD_TEXT] = {.type = "string"},        [SQUALL_FIELD_CHOICE] = {.type = "string"},
    [SQUALL_FIELD_PAIR] = {.definition = "pair"},    [SQUALL_FIELD_VEC3] = {.definition = "triple"},
    [SQUALL_FIELD_POINT] = {.definition = "triple"}, [SQUALL_FIELD_COLOR] = {.definition = "color"},
    [SQUALL_FIELD_TIME] = {.type = "string"},        [SQUALL_FIELD_DATE] = {.type = "string"},
    [SQUALL_FIELD_RANGE] = {.definition = "pair"},   [SQUALL_FIELD_RAMP] = {.definition = "ramp"},
    [SQUALL_FIELD_CURVE] = {.definition = "curve"},  [SQUALL_FIELD_GRADIENT] = {.definition = "gradient"},
    [SQUALL_FIELD_ASSET] = {.type = "string"},
};

typedef struct schema_writer {
    squall_library *library;
    squall_buffer *text;
    const squall_table *tables[SQUALL_MAX_TABLES];
    size_t table_count;
} schema_writer;

size_t squall_gather_tables(const squall_table *table, const squall_table *tables[SQUALL_MAX_TABLES],
                            size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (tables[i] == table)
            return count;
    tables[count++] = table;
    for (size_t i = 0; i < table->field_count && count < SQUALL_MAX_TABLES; i++)
        if (table->fields[i].table)
            count = squall_gather_tables(table->fields[i].table, tables, count);
    return count;
}

static void add_table_name(const schema_writer *writer, const squall_table *table)
{
    for (const char *at = table->name; *at; at++)
        if (*at != '\'')
            squall_buffer_add_bytes(writer->text, *at == ' ' ? "_" : at, 1);
}

static void add_reference(const schema_writer *writer, const squall_table *table)
{
    squall_buffer_add(writer->text, "{\"$ref\": \"#/definitions/");
    add_table_name(writer, table);
    squall_buffer_add(writer->text, "\"}");
}

static void add_node(squall_buffer *text, const squall_node *node)
{
    double number = 0;
    bool is_map = node->type == SQUALL_NODE_MAP;
    if (node->type != SQUALL_NODE_SCALAR) {
        squall_buffer_add(text, is_map ? "{" : "[");
        for (size_t i = 0; i < node->count; i++) {
            squall_buffer_add(text, i ? ", " : "");
            if (is_map) {
                squall_buffer_add_quoted(text, node->children[2 * i]->text);
                squall_buffer_add(text, ": ");
            }
            add_node(text, node->children[is_map ? 2 * i + 1 : i]);
        }
        squall_buffer_add(text, is_map ? "}" : "]");
    } else if (!node->quoted && squall_parse_number(node->text, &number)) {
        squall_buffer_add_double(text, number);
    } else if (strcmp(node->text, "true") == 0 || strcmp(node->text, "false") == 0) {
        squall_buffer_add(text, node->text);
    } else {
        squall_buffer_add_quoted(text, node->text);
    }
}

static void add_shipped_names(squall_buffer *text, squall_file_kind kind)
{
    const char *folder = squall_file_kind_folder(kind);
    const char *separator = "";
    squall_buffer_add(text, "{\"type\": \"string\", \"examples\": [");
    for (const squall_shipped_file *file = squall_shipped_files; file->path; file++) {
        char stem[64];
        squall_path_stem(stem, sizeof stem, file->path);
        if (strncmp(file->path, folder, strlen(folder)) != 0)
            continue;
        squall_buffer_format(text, "%s\"%s\"", separator, stem);
        separator = ", ";
    }
    squall_buffer_add(text, "]}");
}

static void add_plain_type(squall_buffer *text, const squall_field *field)
{
    if (value_types[field->type].definition) {
        squall_buffer_format(text, "\"anyOf\": [{\"$ref\": \"#/definitions/%s\"}%s]",
                             value_types[field->type].definition,
                             field->uniform ? ", {\"type\": \"number\"}" : "");
        return;
    }
    squall_buffer_format(text, "\"type\": \"%s\"", value_types[field->type].type);
    if (field->min != field->max)
        squall_buffer_format(text, ", \"minimum\": %.7g", field->min);
    if (field->max > field->min)
        squall_buffer_format(text, ", \"maximum\": %.10g", field->max);
    for (size_t i = 0; field->type == SQUALL_FIELD_CHOICE && field->choices[i]; i++)
        squall_buffer_format(text, "%s\"%s\"%s", i ? ", " : ", \"enum\": [", field->choices[i],
                             field->choices[i + 1] ? "" : "]");
}

static void add_type(const schema_writer *writer, const squall_field *field);

/* A struct as a map, or as just the value of its shorthand key. */
static void add_item_forms(const schema_writer *writer, const squall_table *table)
{
    const squall_field *shorthand = squall_table_find(table, table->shorthand);
    add_reference(writer, table);
    if (!shorthand)
        return;
    squall_buffer_add(writer->text, ", {");
    add_type(writer, shorthand);
    squall_buffer_add(writer->text, "}");
}

static void add_type(const schema_writer *writer, const squall_field *field)
{
    squall_buffer *text = writer->text;
    if (field->type < SQUALL_FIELD_LINK) {
        add_plain_type(text, field);
        return;
    }
    squall_buffer_add(text, "\"anyOf\": [");
    if (field->type == SQUALL_FIELD_LINK) {
        add_shipped_names(text, field->kind);
        squall_buffer_add(text, ", ");
        add_reference(writer, squall_kind_table(field->kind));
    } else if (field->type == SQUALL_FIELD_MAP) {
        squall_buffer_add(text,
                          "{\"type\": [\"object\", \"array\"], \"additionalProperties\": {\"anyOf\": [");
        add_item_forms(writer, field->table);
        squall_buffer_add(text, ", {\"enum\": [\"none\", null]}]}}");
    } else {
        add_item_forms(writer, field->table);
    }
    if (field->type == SQUALL_FIELD_LIST) {
        squall_buffer_add(text, ", {\"type\": \"array\", \"items\": {\"anyOf\": [");
        add_item_forms(writer, field->table);
        squall_buffer_add(text, "]}}");
    }
    bool may_be_none = field->table && (field->type != SQUALL_FIELD_STRUCT || field->table->may_be_none);
    squall_buffer_add(text, may_be_none ? ", {\"const\": \"none\"}]" : "]");
}

static void add_properties(const schema_writer *writer, const squall_table *table, bool first)
{
    squall_buffer *text = writer->text;
    for (size_t i = 0; i < table->field_count; i++) {
        const squall_field *field = &table->fields[i];
        squall_buffer_format(text, "%s\n  \"%s\": {\"description\": ", first && i == 0 ? "" : ",",
                             field->name);
        squall_buffer_add_quoted(text, field->help);
        squall_source source = {0};
        const squall_node *initial = field->initial
                                         ? squall_node_parse(&source, field->initial, strlen(field->initial),
                                                             &writer->library->problems)
                                         : NULL;
        if (initial) {
            squall_buffer_add(text, ", \"default\": ");
            add_node(text, initial);
        }
        squall_buffer_add(text, ", ");
        add_type(writer, field);
        squall_buffer_add(text, "}");
    }
}

static bool is_kind(const squall_table *table)
{
    for (squall_file_kind kind = 0; kind <= SQUALL_FILE_CLIMATE; kind++)
        if (table == squall_kind_table(kind))
            return true;
    return false;
}

static void add_definition(const schema_writer *writer, const squall_table *table)
{
    squall_buffer_add(writer->text, "\"");
    add_table_name(writer, table);
    squall_buffer_add(writer->text, "\": {\"type\": \"object\", \"additionalProperties\": false, "
                                    "\"patternProperties\": {\"^(x-|<<$)\": {}}, \"properties\": {");
    if (is_kind(table))
        add_properties(writer, &squall_file_keys_table, true);
    add_properties(writer, table, !is_kind(table));
    squall_buffer_add(writer->text, "}},\n");
}

void squall_write_schema(squall_library *library, squall_file_kind usual, squall_buffer *text)
{
    schema_writer writer = {.library = library, .text = text};
    squall_buffer_add(
        text, "{\"$schema\": \"http://json-schema.org/draft-07/schema#\",\n\"title\": \"Squall file\",\n"
              "\"type\": \"object\",\n\"allOf\": [");
    for (squall_file_kind kind = 0; kind <= SQUALL_FILE_CLIMATE; kind++) {
        const squall_table *table = squall_kind_table(kind);
        squall_buffer_format(text,
                             "%s\n  {\"if\": {\"properties\": {\"kind\": {\"const\": \"%s\"}}%s}, \"then\": ",
                             kind ? "," : "", table->name, kind == usual ? "" : ", \"required\": [\"kind\"]");
        add_reference(&writer, table);
        squall_buffer_add(text, "}");
        writer.table_count = squall_gather_tables(table, writer.tables, writer.table_count);
    }
    squall_buffer_add(text, "],\n\"definitions\": {\n");
    for (size_t i = 0; i < writer.table_count; i++)
        add_definition(&writer, writer.tables[i]);
    squall_buffer_format(text, "%s}}\n", value_definitions);
}
