#include "support/pack.h"

#include <string.h>

static void put_bytes(packed *file, const void *bytes, size_t size)
{
    assert_true(size <= sizeof file->bytes - file->size);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static void put_number(packed *file, size_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        put_bytes(file, &(unsigned char){(unsigned char)(number >> (8 * i))}, 1);
}

static void put_text(packed *file, char form, const char *text)
{
    if (form == 's')
        put_number(file, strlen(text), 4);
    put_bytes(file, text, strlen(text) + (form == 'z'));
}

static void open_chunk(packed *file)
{
    file->open[file->depth++] = file->size;
    put_number(file, 0, 4);
}

static void close_chunk(packed *file, size_t header_bytes_counted)
{
    size_t end = file->size;
    file->size = file->open[--file->depth];
    put_number(file, end - file->size - 4 + header_bytes_counted, 4);
    file->size = end;
}

/* NOLINTBEGIN(clang-analyzer-valist.Uninitialized): the analyser loses sight of va_start. */
void pack(packed *file, const char *layout, ...)
{
    va_list arguments;
    va_start(arguments, layout);
    for (; *layout; layout++) {
        if (strchr("bhi(", *layout))
            put_number(file, (size_t)va_arg(arguments, int), *layout == 'b' ? 1 : *layout == 'i' ? 4 : 2);
        if (strchr("szt{", *layout))
            put_text(file, *layout, va_arg(arguments, const char *));
        if (*layout == 'f')
            put_bytes(file, &(float){(float)va_arg(arguments, double)}, sizeof(float));
        for (int zeros = *layout == '0' ? va_arg(arguments, int) : 0; zeros > 0; zeros--)
            put_number(file, 0, 1);
        if (strchr("{(", *layout))
            open_chunk(file);
        if (strchr("})", *layout))
            close_chunk(file, *layout == ')' ? 6 : 0);
    }
    va_end(arguments);
}
/* NOLINTEND(clang-analyzer-valist.Uninitialized) */

const char *save_packed(packed *file, const char *name)
{
    size_t size = file->size;
    file->size = 0;
    return scratch_bytes(name, file->bytes, size);
}

const char *save_tga(const char *name, int width, int height, const uint32_t *pixels)
{
    enum { TRUE_COLOR = 2, TOP_ROW_FIRST = 32 };
    static packed file;
    pack(&file, "0 b 0 hh bb", 2, TRUE_COLOR, 9, width, height, 24, TOP_ROW_FIRST);
    for (int i = 0; i < width * height; i++)
        put_number(&file, pixels[i], 3);
    return save_packed(&file, name);
}
