/* Writes JSON into a buffer, with the commas and brackets in their places. Start one as `{.text = buffer}`.
 * `key` is NULL for the whole value, and for an item of an array. */
#pragma once

#include "base/text.h"

typedef struct squall_json {
    squall_buffer *text;
    bool compact;    /* No space follows a comma or a colon. */
    bool line_break; /* Set it to start the next value, or closing bracket, on a new line. */
    bool has_items;  /* Of the innermost object or array. */
    int depth;
    uint64_t arrays; /* A bit for each that is open, the innermost lowest: set for an array. */
} squall_json;

void squall_json_begin_object(squall_json *json, const char *key);
void squall_json_begin_array(squall_json *json, const char *key);
void squall_json_end(squall_json *json);

/* NULL is written as null. */
void squall_json_text(squall_json *json, const char *key, const char *text);
void squall_json_bool(squall_json *json, const char *key, bool value);
/* Numbers must be finite. These two read back exactly; */
void squall_json_double(squall_json *json, const char *key, double number);
void squall_json_float(squall_json *json, const char *key, float number);
/* this has so many significant digits. */
void squall_json_rounded(squall_json *json, const char *key, double number, int digits);
