#include "platform/locale.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

int squall_c_vsnprintf(char *text, size_t size, const char *format, va_list arguments)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t hosts = uselocale(plain);
    int length = vsnprintf(text, size, format, arguments);
    uselocale(hosts);
    freelocale(plain);
    return length;
}

double squall_c_strtod(const char *text, char **end)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    double number = strtod_l(text, end, plain);
    freelocale(plain);
    return number;
}
