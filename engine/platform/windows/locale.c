/* No C library for Windows lets a thread choose its own locale and also has C99's formats. So these work in
 * the host's, and exchange its decimal point for a full stop. */
#include "platform/locale.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What the format gives for its first `length` bytes. */
static int printed_length(char *format, size_t length, va_list arguments)
{
    char cut = format[length];
    format[length] = '\0';
    va_list copy;
    va_copy(copy, arguments);
    int printed = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    format[length] = cut;
    return printed;
}

/* A point is changed only inside what a floating conversion gave: elsewhere it may be a user's comma. */
static void restore_points(char *text, size_t size, char *format, va_list arguments, char point)
{
    for (size_t at = strcspn(format, "%"); format[at]; at += strcspn(format + at, "%")) {
        size_t end = at + 1 + strspn(format + at + 1, "-+ #0123456789.*hljztL");
        if (!format[end])
            return;
        if (strchr("aAeEfFgG", format[end])) {
            int last = printed_length(format, end + 1, arguments);
            for (int i = printed_length(format, at, arguments); i < last && (size_t)i < size; i++)
                text[i] = text[i] == point ? '.' : text[i];
        }
        at = end + 1;
    }
}

int squall_c_vsnprintf(char *text, size_t size, const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(text, size, format, copy);
    va_end(copy);
    char point = *localeconv()->decimal_point;
    if (point == '.' || !size || length < 0)
        return length;
    char *editable = _strdup(format);
    if (!editable)
        return -1;
    restore_points(text, size, editable, arguments, point);
    free(editable);
    return length;
}

double squall_c_strtod(const char *text, char **end)
{
    char point = *localeconv()->decimal_point;
    if (point == '.')
        return strtod(text, end);
    size_t length = strcspn(text, (char[]){point, '\0'});
    char *local = calloc(length + 1, 1), *local_end = local;
    for (size_t i = 0; local && i < length; i++)
        local[i] = text[i] == '.' ? point : text[i];
    double number = local ? strtod(local, &local_end) : 0;
    if (end)
        *end = (char *)text + (local_end - local);
    free(local);
    return number;
}
