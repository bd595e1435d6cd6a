/* Writes descriptions as a person would: a key or a list item to a line, and nothing that equals its
 * default. */
#include "base/assert.h"
#include "content/read.h"

#include <string.h>

enum { LINE_COLUMNS = 100 };

static void add_text(squall_buffer *text, const char *value)
{
    static const char *const special[] = {"null", "true", "false", "yes", "no", "on", "off", NULL};
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
    size_t length = strlen(value);
    bool plain = length && strchr(letters, value[0]) && value[length - 1] != ' ' &&
                 squall_name_index(special, value) < 0;
    for (size_t i = 0; plain && i < length; i++)
        plain = strchr(letters, value[i]) || strchr("0123456789 ./-+()", value[i]);
    (plain ? squall_buffer_add : squall_buffer_add_quoted)(text, value);
}

static void add_floats(squall_buffer *text, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        squall_buffer_add(text, i ? ", " : "[");
        squall_buffer_add_float(text, values[i]);
    }
    squall_buffer_add(text, "]");
}

static void add_color(squall_buffer *text, squall_color linear)
{
    squall_color color = squall_color_to_srgb(linear);
    float channels[] = {color.r, color.g, color.b};
    unsigned hex = 0;
    bool fits_hex = true;
    for (size_t i = 0; i < 3; i++) {
        float level = squall_clamp(roundf(channels[i] * 255), 0, 255);
        fits_hex &= fabsf(channels[i] * 255 - level) < 0.002F;
        hex = hex << 8 | (unsigned)level;
        channels[i] = roundf(channels[i] * 1e4F) / 1e4F;
    }
    if (fits_hex)
        squall_buffer_format(text, "\"#%06x\"", hex);
    else
        add_floats(text, channels, 3);
}

static void add_range(squall_buffer *text, squall_range range)
{
    if (range.min == range.max)
        squall_buffer_add_float(text, range.min);
    else
        add_floats(text, (float[]){range.min, range.max}, 2);
}

static void add_ramp(squall_buffer *text, const squall_ramp *ramp)
{
    if (ramp->from.min == ramp->to.min && ramp->from.max == ramp->to.max) {
        add_range(text, ramp->from);
        return;
    }
    squall_buffer_add(text, "{from: ");
    add_range(text, ramp->from);
    squall_buffer_add(text, ", to: ");
    add_range(text, ramp->to);
    if (ramp->stepped) {
        squall_buffer_add(text, ", above: ");
        squall_buffer_add_float(text, ramp->above);
    }
    squall_buffer_add(text, "}");
}

static void add_time(squall_buffer *text, int seconds)
{
    squall_buffer_format(text, "\"%02d:%02d", seconds / 3600, seconds / 60 % 60);
    if (seconds % 60)
        squall_buffer_format(text, ":%02d", seconds % 60);
    squall_buffer_add(text, "\"");
}

/* A curve has `numbers`, and a gradient `colors`. */
static void add_keys(squall_buffer *text, bool hourly, size_t count, const float *at, const float *numbers,
                     const squall_color *colors)
{
    bool even = colors || count != 2; /* Two numbers in brackets could be taken for a range. */
    for (size_t i = 0; count > 1 && i < count; i++)
        even &= !hourly && fabsf(at[i] - (float)i / (float)(count - 1)) < 1e-6F;
    squall_buffer_add(text, count < 2 ? "" : even ? "[" : "{");
    for (size_t i = 0; i < count; i++) {
        squall_buffer_add(text, i ? ", " : "");
        if (!even && hourly)
            add_time(text, (int)lroundf(at[i] * SQUALL_DAY_SECONDS));
        else if (!even)
            squall_buffer_add_float(text, at[i]);
        squall_buffer_add(text, even ? "" : ": ");
        if (colors)
            add_color(text, colors[i]);
        else
            squall_buffer_add_float(text, numbers[i]);
    }
    squall_buffer_add(text, !count ? "null" : count < 2 ? "" : even ? "]" : "}");
}

static void add_plain(squall_buffer *text, const squall_field *field, const void *value)
{
    const squall_vec3 *vector = value;
    const squall_day *day = value;
    const squall_curve *curve = value;
    const squall_gradient *gradient = value;
    switch (field->type) {
    case SQUALL_FIELD_BOOL:
        squall_buffer_add(text, *(const bool *)value ? "true" : "false");
        break;
    case SQUALL_FIELD_INT:
        squall_buffer_format(text, "%d", *(const int *)value);
        break;
    case SQUALL_FIELD_FLOAT:
        squall_buffer_add_float(text, *(const float *)value);
        break;
    case SQUALL_FIELD_DOUBLE:
        squall_buffer_add_double(text, *(const double *)value);
        break;
    case SQUALL_FIELD_CHOICE:
        squall_buffer_add(text, field->choices[*(const int *)value]);
        break;
    case SQUALL_FIELD_PAIR:
        add_floats(text, value, 2);
        break;
    case SQUALL_FIELD_VEC3:
        if (field->uniform && vector->x == vector->y && vector->x == vector->z)
            squall_buffer_add_float(text, vector->x);
        else
            add_floats(text, value, 3);
        break;
    case SQUALL_FIELD_POINT:
        for (size_t i = 0; i < 3; i++) {
            squall_buffer_add(text, i ? ", " : "[");
            squall_buffer_add_double(text, ((const double *)value)[i]);
        }
        squall_buffer_add(text, "]");
        break;
    case SQUALL_FIELD_COLOR:
        add_color(text, *(const squall_color *)value);
        break;
    case SQUALL_FIELD_TIME:
        add_time(text, *(const int *)value);
        break;
    case SQUALL_FIELD_DATE:
        squall_buffer_format(text, "%04d-%02d-%02d", day->year, day->month, day->day);
        break;
    case SQUALL_FIELD_RANGE:
        add_range(text, *(const squall_range *)value);
        break;
    case SQUALL_FIELD_RAMP:
        add_ramp(text, value);
        break;
    case SQUALL_FIELD_CURVE:
        add_keys(text, field->hourly, curve->count, curve->at, curve->value, NULL);
        break;
    case SQUALL_FIELD_GRADIENT:
        add_keys(text, field->hourly, gradient->count, gradient->at, NULL, gradient->value);
        break;
    default: /* Text, assets and links all start with their name. */
        if (*(const char *const *)value)
            add_text(text, *(const char *const *)value);
        else
            squall_buffer_add(text, field->type == SQUALL_FIELD_TEXT ? "null" : "none");
    }
}

/* A struct beside its defaults. An item of a MAP is `keyed`: its first field is written as its key. */
typedef struct struct_view {
    const squall_table *table;
    const char *value, *defaults;
    bool keyed;
} struct_view;

typedef struct text_writer {
    squall_library *library;
    squall_buffer *text;
} text_writer;

static void add_field(const text_writer *writer, const struct_view *owner, const squall_field *field);

static struct_view item_of(const text_writer *writer, const squall_field *field, const void *value,
                           bool keyed)
{
    const char *defaults = squall_library_prototype(writer->library, field->table);
    writer->text->failed |= !defaults;
    return (struct_view){field->table, value, defaults ? defaults : value, keyed};
}

/* The struct that a field holds, or the description written in place of a link; else no table. */
static struct_view inner_of(const text_writer *writer, const struct_view *owner, const squall_field *field)
{
    const char *value = owner->value + field->offset;
    if (field->type == SQUALL_FIELD_STRUCT && !(field->given && !owner->value[field->given - 1]))
        return (struct_view){field->table, value, owner->defaults + field->offset, false};
    const squall_link *link = (const squall_link *)value;
    if (field->type == SQUALL_FIELD_LINK && !link->name && link->target)
        return item_of(writer, &(squall_field){.table = squall_kind_table(field->kind)}, link->target, false);
    return (struct_view){0};
}

static bool is_worth_writing(const text_writer *writer, const struct_view *owner, const squall_field *field)
{
    if (owner->keyed && field == owner->table->fields)
        return false;
    if (field->given || field->required)
        return field->required || owner->value[field->given - 1];
    for (size_t i = 0; i < SQUALL_COUNT(field->default_unless) && field->default_unless[i]; i++)
        if (is_worth_writing(writer, owner, squall_table_find(owner->table, field->default_unless[i])))
            return true;
    squall_buffer *text = writer->text;
    size_t start = text->length;
    add_field(writer, owner, field);
    size_t middle = text->length;
    add_field(writer, &(struct_view){owner->table, owner->defaults, owner->defaults, false}, field);
    bool same = text->failed || (text->length - middle == middle - start &&
                                 memcmp(text->text + start, text->text + middle, middle - start) == 0);
    text->length = start;
    return !same;
}

static void add_struct(const text_writer *writer, const struct_view *subject)
{
    const squall_table *table = subject->table;
    const squall_field *shorthand = squall_table_find(table, table->shorthand);
    bool is_short = shorthand && (subject->keyed || is_worth_writing(writer, subject, shorthand)) &&
                    !inner_of(writer, subject, shorthand).table && shorthand->type != SQUALL_FIELD_CURVE &&
                    shorthand->type != SQUALL_FIELD_GRADIENT;
    for (size_t i = 0; is_short && i < table->field_count; i++)
        is_short = &table->fields[i] == shorthand || !is_worth_writing(writer, subject, &table->fields[i]);
    if (is_short) {
        add_field(writer, subject, shorthand);
        return;
    }
    const char *separator = "";
    squall_buffer_add(writer->text, "{");
    for (const squall_field *field = table->fields; field < table->fields + table->field_count; field++) {
        if (!is_worth_writing(writer, subject, field))
            continue;
        squall_buffer_format(writer->text, "%s%s: ", separator, field->name);
        add_field(writer, subject, field);
        separator = ", ";
    }
    squall_buffer_add(writer->text, "}");
}

static void add_item(const text_writer *writer, const squall_field *field, squall_any_list list, size_t index)
{
    SQUALL_ASSERT(field->table);
    struct_view item =
        item_of(writer, field, list.items + index * field->table->size, field->type == SQUALL_FIELD_MAP);
    if (item.keyed) {
        add_field(writer, &item, item.table->fields);
        squall_buffer_add(writer->text, ": ");
    }
    add_struct(writer, &item);
}

static void add_field(const text_writer *writer, const struct_view *owner, const squall_field *field)
{
    struct_view inner = inner_of(writer, owner, field);
    squall_any_list list = squall_field_items(field, owner->value);
    if (inner.table) {
        add_struct(writer, &inner);
    } else if (list.count) {
        squall_buffer_add(writer->text, field->type == SQUALL_FIELD_MAP ? "{" : "[");
        for (size_t i = 0; i < list.count; i++) {
            squall_buffer_add(writer->text, i ? ", " : "");
            add_item(writer, field, list, i);
        }
        squall_buffer_add(writer->text, field->type == SQUALL_FIELD_MAP ? "}" : "]");
    } else if (field->table) {
        squall_buffer_add(writer->text, "none");
    } else {
        add_plain(writer->text, field, owner->value + field->offset);
    }
}

/* A key to a line; a value too long for its line opens out below it. */
static void add_lines(const text_writer *writer, const struct_view *owner, int indent)
{
    squall_buffer *text = writer->text;
    for (size_t i = 0; i < owner->table->field_count; i++) {
        const squall_field *field = &owner->table->fields[i];
        if (!is_worth_writing(writer, owner, field))
            continue;
        size_t line = text->length;
        squall_buffer_format(text, "%*s%s:", indent, "", field->name);
        size_t after_key = text->length;
        squall_buffer_add(text, " ");
        add_field(writer, owner, field);
        struct_view inner = inner_of(writer, owner, field);
        squall_any_list list = squall_field_items(field, owner->value);
        bool opens = text->length - line > LINE_COLUMNS && (inner.table || list.count);
        if (opens)
            text->length = after_key;
        squall_buffer_add(text, "\n");
        if (opens && inner.table)
            add_lines(writer, &inner, indent + 2);
        for (size_t item = 0; opens && item < list.count; item++) {
            squall_buffer_format(text, "%*s  %s", indent, "", field->type == SQUALL_FIELD_LIST ? "- " : "");
            add_item(writer, field, list, item);
            squall_buffer_add(text, "\n");
        }
    }
}

void squall_library_write(squall_library *library, squall_file_kind kind, const void *description,
                          squall_buffer *text)
{
    const text_writer writer = {library, text};
    const squall_header *header = description;
    const squall_table *table = squall_kind_table(kind);
    squall_file_keys keys = {.name = header->name, .description = header->description};
    squall_buffer_format(text, "kind: %s\nformat: %d\n", table->name, SQUALL_FORMAT);
    add_lines(&writer,
              &(struct_view){&squall_file_keys_table, (char *)&keys, (char *)&(squall_file_keys){0}, false},
              0);
    struct_view whole = item_of(&writer, &(squall_field){.table = table}, description, false);
    add_lines(&writer, &whole, 0);
    squall_buffer_add(text, ""); /* ends the text after whatever was tried and taken back */
}

void squall_library_write_field(squall_library *library, const squall_field *field, const void *owner,
                                squall_buffer *text)
{
    const text_writer writer = {library, text};
    if (field->type == SQUALL_FIELD_STRUCT && !(field->given && !((const char *)owner)[field->given - 1])) {
        struct_view inner = item_of(&writer, field, (const char *)owner + field->offset, false);
        add_struct(&writer, &inner);
    } else {
        add_field(&writer, &(struct_view){NULL, owner, owner, false}, field);
    }
}
