/* The C library's numbers as text, in the "C" locale whatever the host's is. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

int squall_c_vsnprintf(char *text, size_t size, const char *format, va_list arguments);
double squall_c_strtod(const char *text, char **end);
