#include "tools/cli/formats/formats.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_DEFAULT = 60 };

static const char preface[] =
    "# File reference\n"
    "\n"
    "Every key of every kind of file. `squall schema --markdown` makes this page from the same tables that\n"
    "read the files. [Files](files.md) explains the types, and how names are looked up.\n"
    "\n"
    "A key with no default is absent, 0, false or empty, unless its line says otherwise.\n";

static const char *const type_names[] = {
    [SQUALL_FIELD_BOOL] = "true or false", [SQUALL_FIELD_INT] = "whole number",
    [SQUALL_FIELD_FLOAT] = "number",       [SQUALL_FIELD_DOUBLE] = "number",
    [SQUALL_FIELD_TEXT] = "text",          [SQUALL_FIELD_PAIR] = "pair",
    [SQUALL_FIELD_VEC3] = "x, y, z",       [SQUALL_FIELD_POINT] = "x, y, z",
    [SQUALL_FIELD_COLOR] = "colour",       [SQUALL_FIELD_TIME] = "time",
    [SQUALL_FIELD_DATE] = "date",          [SQUALL_FIELD_RANGE] = "range",
    [SQUALL_FIELD_RAMP] = "ramp",          [SQUALL_FIELD_CURVE] = "curve",
    [SQUALL_FIELD_GRADIENT] = "gradient",  [SQUALL_FIELD_STRUCT] = "",
    [SQUALL_FIELD_LIST] = "list of ",      [SQUALL_FIELD_MAP] = "map of ",
};

static void add_link(squall_buffer *text, const squall_table *table)
{
    squall_buffer_format(text, "[%s](#", table->name);
    for (const char *at = table->name; *at; at++)
        if (*at != '\'')
            squall_buffer_add_bytes(text, *at == ' ' ? "-" : at, 1);
    squall_buffer_add(text, ")");
}

static void add_type(squall_buffer *text, const squall_field *field)
{
    if (field->type == SQUALL_FIELD_CHOICE) {
        for (size_t i = 0; field->choices[i]; i++)
            squall_buffer_format(text, "%s`%s`", i ? ", " : "", field->choices[i]);
    } else if (field->type == SQUALL_FIELD_ASSET) {
        squall_buffer_format(text, "file (%s)", squall_file_kind_folder(field->kind));
    } else if (field->type == SQUALL_FIELD_LINK) {
        add_link(text, squall_kind_table(field->kind));
    } else if (field->hourly && !field->table) {
        squall_buffer_format(
            text, "%s by the hour",
            type_names[field->type == SQUALL_FIELD_CURVE ? SQUALL_FIELD_FLOAT : SQUALL_FIELD_COLOR]);
    } else {
        squall_buffer_add(text, type_names[field->type]);
    }
    if (field->table)
        add_link(text, field->table);
    if (field->table && field->max > 0)
        squall_buffer_format(text, ", up to %.0f", field->max);
    else if (field->max > field->min)
        squall_buffer_format(text, ", %.7g to %.10g", field->min, field->max);
}

static void add_row(squall_buffer *text, const squall_field *field)
{
    squall_buffer_format(text, "| `%s` | ", field->name);
    add_type(text, field);
    squall_buffer_add(text, " | ");
    if (field->required)
        squall_buffer_add(text, "required");
    else if (field->initial && strlen(field->initial) > LONGEST_DEFAULT)
        squall_buffer_format(text, "`%.*s...`", LONGEST_DEFAULT, field->initial);
    else if (field->initial)
        squall_buffer_format(text, "`%s`", field->initial);
    else if (field->type == SQUALL_FIELD_CHOICE)
        squall_buffer_format(text, "`%s`", field->choices[0]);
    squall_buffer_format(text, " | %s |\n", field->help);
}

static void add_section(squall_buffer *text, const char *level, const squall_table *table)
{
    squall_buffer_format(text, "\n%s %c%s\n\n", level, toupper(table->name[0]), table->name + 1);
    if (table->shorthand)
        squall_buffer_format(text, "A lone value stands for `%s`.\n\n", table->shorthand);
    squall_buffer_add(text, "| Key | Type | Default | Meaning |\n|---|---|---|---|\n");
    for (size_t i = 0; i < table->field_count; i++)
        add_row(text, &table->fields[i]);
}

void squall_write_reference(squall_buffer *text)
{
    const squall_table *tables[SQUALL_MAX_TABLES];
    size_t count = 0;
    squall_buffer_add(text, preface);
    add_section(text, "##", &squall_file_keys_table);
    for (squall_file_kind kind = 0; kind <= SQUALL_LAST_DESCRIPTION; kind++) {
        size_t first = count;
        count = squall_gather_tables(squall_kind_table(kind), tables, count);
        for (size_t i = first; i < count; i++)
            add_section(text, i == first ? "##" : "###", tables[i]);
    }
}
