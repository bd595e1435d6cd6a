#include "base/text.h"

#include "base/assert.h"
#include "base/memory.h"
#include "platform/locale.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

size_t squall_vformat(char *text, size_t size, const char *format, va_list arguments)
{
    int length = squall_c_vsnprintf(text, size, format, arguments);
    return length < 0 ? 0 : (size_t)length;
}

size_t squall_format(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = squall_vformat(text, size, format, arguments);
    va_end(arguments);
    return length;
}

bool squall_parse_number(const char *text, double *number)
{
    if (text[strspn(text, "0123456789+-.eE")] != '\0')
        return false;
    char *end = NULL;
    double parsed = squall_c_strtod(text, &end);
    if (end == text || *end != '\0' || !isfinite(parsed))
        return false;
    *number = parsed;
    return true;
}

size_t squall_utf8_decode(const char *text, int32_t *letter)
{
    utf8proc_int32_t code = 0;
    /* It reads no further than the first byte that does not fit, such as the zero at the end. */
    utf8proc_ssize_t length = *text ? utf8proc_iterate((const uint8_t *)text, -1, &code) : 0;
    *letter = (int32_t)(length > 0 ? code : 0);
    return length > 0 ? (size_t)length : 0;
}

size_t squall_byte_order_mark(const void *bytes, size_t size)
{
    return size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

static int lower_ascii(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

bool squall_starts_with(const char *text, const char *start)
{
    while (*start && lower_ascii(*text++) == lower_ascii(*start))
        start++;
    return !*start;
}

bool squall_contains(const char *text, const char *part)
{
    while (*text && !squall_starts_with(text, part))
        text++;
    return *text || !*part;
}

const void *squall_find_text(const void *bytes, size_t size, const char *text)
{
    size_t length = strlen(text);
    for (const char *at = bytes; size >= length; at++, size--)
        if (*at == *text && memcmp(at, text, length) == 0)
            return at;
    return NULL;
}

enum { LONGEST_CANONICAL = 1024 };

/* Writes the characters in lower case, each accent apart from its letter. Returns how many; 0 on failure. */
static size_t canonical(const char *text, utf8proc_int32_t codes[LONGEST_CANONICAL])
{
    utf8proc_ssize_t count = utf8proc_decompose((const uint8_t *)text, 0, codes, LONGEST_CANONICAL,
                                                UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
    return count > 0 && count <= LONGEST_CANONICAL ? (size_t)count : 0;
}

bool squall_same_text(const char *a, const char *b)
{
    size_t at = 0;
    for (; lower_ascii(a[at]) == lower_ascii(b[at]); at++)
        if (!a[at])
            return true;
    if (((a[at] | b[at]) & 0x80) == 0)
        return false;
    utf8proc_int32_t codes[2][LONGEST_CANONICAL];
    size_t count = canonical(a, codes[0]);
    return count && count == canonical(b, codes[1]) &&
           memcmp(codes[0], codes[1], count * sizeof **codes) == 0;
}

static int fold(char letter)
{
    return letter == ' ' || letter == '-' ? '_' : lower_ascii(letter);
}

/* The next letter, passing over the u of "colour". */
static const char *next_letter(const char *name, const char *at)
{
    return at + (fold(at[1]) == 'u' && at - name >= 3 && squall_starts_with(at - 3, "colour") ? 2 : 1);
}

bool squall_same_name(const char *a, const char *b)
{
    const char *p = a;
    const char *q = b;
    for (; fold(*p) == fold(*q); p = next_letter(a, p), q = next_letter(b, q))
        if (*p == '\0')
            return true;
    return (*p | *q) & 0x80 && squall_same_text(a, b);
}

int squall_name_index(const char *const *names, const char *name)
{
    for (int i = 0; names && names[i]; i++)
        if (squall_same_name(names[i], name))
            return i;
    return -1;
}

enum { LONGEST_SUGGESTION = 48 };

static size_t min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edits from one name to the other, two swapped neighbours counting as one. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    unsigned char cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j) {
                best = min_size(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = min_size(best, cost[i - 1][j - 1] + (size_t)(fold(a[i - 1]) != fold(b[j - 1])));
            }
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) && fold(a[i - 2]) == fold(b[j - 1]))
                best = min_size(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[a_length][b_length];
}

void squall_suggestion_offer(squall_suggestion *suggestion, const char *candidate)
{
    size_t typed_length = strlen(suggestion->typed);
    size_t candidate_length = strlen(candidate);
    if (typed_length > LONGEST_SUGGESTION || candidate_length > LONGEST_SUGGESTION)
        return;
    size_t distance = edit_distance(suggestion->typed, typed_length, candidate, candidate_length);
    if (distance <= (typed_length + 3) / 4 && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

static bool reserve(squall_buffer *buffer, size_t length)
{
    if (!buffer->failed &&
        !SQUALL_RESERVE(buffer->host, buffer->text, buffer->capacity, buffer->length + length + 1))
        buffer->failed = true;
    return !buffer->failed;
}

void squall_buffer_add_bytes(squall_buffer *buffer, const void *bytes, size_t length)
{
    if (!reserve(buffer, length))
        return;
    SQUALL_ASSERT(buffer->length + length < buffer->capacity);
    if (length)
        memcpy(buffer->text + buffer->length, bytes, length);
    buffer->length += length;
    buffer->text[buffer->length] = '\0';
}

void squall_buffer_add(squall_buffer *buffer, const char *text)
{
    squall_buffer_add_bytes(buffer, text, strlen(text));
}

void squall_buffer_format(squall_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = squall_vformat(NULL, 0, format, arguments);
    va_end(arguments);
    if (!reserve(buffer, length))
        return;
    va_start(arguments, format);
    buffer->length += squall_vformat(buffer->text + buffer->length, length + 1, format, arguments);
    va_end(arguments);
}

/* YAML takes these for line breaks, or refuses them. */
static bool is_unprintable(int32_t letter)
{
    return letter < ' ' || (letter >= 0x7f && letter < 0xa0) || letter == 0x2028 || letter == 0x2029;
}

void squall_buffer_add_quoted(squall_buffer *buffer, const char *text)
{
    squall_buffer_add(buffer, "\"");
    for (size_t length = 0; *text; text += length ? length : 1) {
        int32_t letter = 0;
        length = squall_utf8_decode(text, &letter);
        if (letter == '"' || letter == '\\')
            squall_buffer_add(buffer, "\\");
        if (is_unprintable(letter))
            squall_buffer_format(buffer, "\\u%04x", length ? (unsigned)letter : 0xfffdU);
        else
            squall_buffer_add_bytes(buffer, text, length);
    }
    squall_buffer_add(buffer, "\"");
}

static void add_shortest(squall_buffer *buffer, double number, bool single)
{
    char text[32];
    for (int digits = single ? 6 : 15; digits <= 17; digits++) {
        double back = 0;
        squall_format(text, sizeof text, "%.*g", digits, number + 0.0); /* adding 0 turns -0 into 0 */
        if (squall_parse_number(text, &back) && (single ? (double)(float)back : back) == number)
            break;
    }
    squall_buffer_add(buffer, text);
}

void squall_buffer_add_float(squall_buffer *buffer, float number)
{
    add_shortest(buffer, number, true);
}

void squall_buffer_add_double(squall_buffer *buffer, double number)
{
    add_shortest(buffer, number, false);
}

void squall_buffer_clear(squall_buffer *buffer)
{
    buffer->length = 0;
    buffer->failed = false;
    if (buffer->text)
        buffer->text[0] = '\0';
}

void squall_buffer_free(squall_buffer *buffer)
{
    squall_free(buffer->host, buffer->text);
    *buffer = (squall_buffer){.host = buffer->host};
}
