#include "base/json.h"

#include "base/assert.h"

static void break_line(squall_json *json)
{
    if (json->line_break)
        squall_buffer_format(json->text, "\n%*s", 2 * json->depth, "");
    json->line_break = false;
}

/* Writes what comes before a value, and returns where that goes. */
static squall_buffer *start_value(squall_json *json, const char *key)
{
    SQUALL_ASSERT(!key == (!json->depth || json->arrays & 1));
    if (json->has_items)
        squall_buffer_add(json->text, json->compact || json->line_break ? "," : ", ");
    json->has_items = true;
    break_line(json);
    if (key) {
        squall_buffer_add_quoted(json->text, key);
        squall_buffer_add(json->text, json->compact ? ":" : ": ");
    }
    return json->text;
}

static void begin(squall_json *json, const char *key, bool is_array)
{
    SQUALL_ASSERT(json->depth < 64);
    squall_buffer_add(start_value(json, key), is_array ? "[" : "{");
    json->arrays = json->arrays << 1 | is_array;
    json->depth++;
    json->has_items = false;
}

void squall_json_begin_object(squall_json *json, const char *key)
{
    begin(json, key, false);
}

void squall_json_begin_array(squall_json *json, const char *key)
{
    begin(json, key, true);
}

void squall_json_end(squall_json *json)
{
    SQUALL_ASSERT(json->depth > 0);
    json->depth--;
    break_line(json);
    squall_buffer_add(json->text, json->arrays & 1 ? "]" : "}");
    json->arrays >>= 1;
    json->has_items = true;
}

void squall_json_text(squall_json *json, const char *key, const char *text)
{
    if (text)
        squall_buffer_add_quoted(start_value(json, key), text);
    else
        squall_buffer_add(start_value(json, key), "null");
}

void squall_json_bool(squall_json *json, const char *key, bool value)
{
    squall_buffer_add(start_value(json, key), value ? "true" : "false");
}

void squall_json_double(squall_json *json, const char *key, double number)
{
    squall_buffer_add_double(start_value(json, key), number);
}

void squall_json_float(squall_json *json, const char *key, float number)
{
    squall_buffer_add_float(start_value(json, key), number);
}

void squall_json_rounded(squall_json *json, const char *key, double number, int digits)
{
    squall_buffer_format(start_value(json, key), "%.*g", digits, number + 0.0); /* adding 0 turns -0 into 0 */
}
