/* Text and numbers as text, the same in every locale: a German host still reads and writes 1.5. */
#pragma once

#include "base/error.h"

#include <stdarg.h>

/* As snprintf(). Returns the length that the whole text has. */
size_t squall_format(char *text, size_t size, const char *format, ...) SQUALL_PRINTF(3);
size_t squall_vformat(char *text, size_t size, const char *format, va_list arguments);
/* In a function whose last parameters are `format, ...`: writes what they make into an array. */
#define SQUALL_FORMAT_ARGUMENTS(array, format)                   \
    do {                                                         \
        va_list arguments;                                       \
        va_start(arguments, format);                             \
        squall_vformat(array, sizeof(array), format, arguments); \
        va_end(arguments);                                       \
    } while (0)

/* Accepts only a whole text that is one finite, decimal number. */
bool squall_parse_number(const char *text, double *number);

/* Reads the UTF-8 character at the start of `text`. Returns its length in bytes: 0 at the end of the
 * text, and for what is not UTF-8. */
size_t squall_utf8_decode(const char *text, int32_t *letter);
/* The length of the mark that some editors put before UTF-8 text; 0 when there is none. */
size_t squall_byte_order_mark(const void *bytes, size_t size);

/* Both ignore the case of ASCII letters. */
bool squall_starts_with(const char *text, const char *start);
bool squall_contains(const char *text, const char *part);
/* Where `text`, which is not empty, first comes among some bytes; or NULL. */
const void *squall_find_text(const void *bytes, size_t size, const char *text);

/* Whether two texts match in any letter case, and whether or not an accent is stored apart from its
 * letter, as a Mac stores it. */
bool squall_same_text(const char *a, const char *b);
/* The same for names, which may also spell colour either way, and have spaces or hyphens for underscores. */
bool squall_same_name(const char *a, const char *b);

/* The place of such a name in a list that ends with NULL, or is NULL; -1 if it is not there. */
int squall_name_index(const char *const *names, const char *name);

/* Keeps the candidate that is nearest to a mistyped name. Start one as `{.typed = name}`. */
typedef struct squall_suggestion {
    const char *typed;
    const char *best; /* NULL while nothing is near enough to be worth offering. */
    size_t distance;
} squall_suggestion;

void squall_suggestion_offer(squall_suggestion *suggestion, const char *candidate);

/* Text that grows. Start one as `{.host = host}`; check `failed` once, when done. */
typedef struct squall_buffer {
    const squall_host *host;
    char *text; /* Ends with a zero; NULL until something is added. */
    size_t length, capacity;
    bool failed;
} squall_buffer;

void squall_buffer_add(squall_buffer *buffer, const char *text);
void squall_buffer_add_bytes(squall_buffer *buffer, const void *bytes, size_t length);
void squall_buffer_format(squall_buffer *buffer, const char *format, ...) SQUALL_PRINTF(2);
/* In double quotes, escaped so that both JSON and YAML read it back as the same text. A byte that is not
 * UTF-8 becomes the replacement character. */
void squall_buffer_add_quoted(squall_buffer *buffer, const char *text);
/* With the fewest digits that read back as the same float, or the same double. */
void squall_buffer_add_float(squall_buffer *buffer, float number);
void squall_buffer_add_double(squall_buffer *buffer, double number);
/* Empties it and keeps its memory. */
void squall_buffer_clear(squall_buffer *buffer);
void squall_buffer_free(squall_buffer *buffer);
