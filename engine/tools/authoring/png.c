#include "tools/authoring/png.h"

#include "base/memory.h"

#include <png.h>

enum { COMPRESSION_LEVEL = 4 };

static int color_type(const uint16_t *samples, size_t pixels, int channels)
{
    for (size_t i = 0; channels > 1 && i < pixels; i++)
        if (samples[4 * i + 3])
            return PNG_COLOR_TYPE_RGBA;
    return channels > 1 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_GRAY;
}

static void pack_row(uint8_t *bytes, const uint16_t *samples, size_t count, int type)
{
    for (size_t i = 0; i < count; i++) {
        if (type == PNG_COLOR_TYPE_GRAY)
            *bytes++ = (uint8_t)(samples[i] >> 8);
        if (type != PNG_COLOR_TYPE_RGB || i % 4 < 3)
            *bytes++ = (uint8_t)samples[i];
    }
}

static void keep_bytes(png_structp png, png_bytep bytes, size_t size)
{
    squall_buffer_add_bytes(png_get_io_ptr(png), bytes, size);
}

static void write_rows(png_structp png, png_infop info, uint8_t *row, const uint16_t *samples, int width,
                       int height, int channels)
{
    int type = color_type(samples, (size_t)width * (size_t)height, channels);
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, channels > 1 ? 8 : 16, type,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    size_t pitch = (size_t)width * (size_t)channels;
    for (int y = 0; y < height; y++, samples += pitch) {
        pack_row(row, samples, pitch, type);
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
}

void squall_png_encode(const uint16_t *samples, int width, int height, int channels, bool compressed,
                       squall_buffer *file)
{
    uint8_t *row = squall_alloc(file->host, (size_t)width, 4);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    file->failed |= !row || !info;
    if (!file->failed) {
        if (setjmp(png_jmpbuf(png))) {
            file->failed = true;
        } else {
            png_set_write_fn(png, file, keep_bytes, NULL);
            png_set_compression_level(png, compressed ? COMPRESSION_LEVEL : 0);
            png_set_filter(png, PNG_FILTER_TYPE_BASE, compressed ? PNG_FILTER_PAETH : PNG_FILTER_NONE);
            write_rows(png, info, row, samples, width, height, channels);
        }
    }
    png_destroy_write_struct(&png, &info);
    squall_free(file->host, row);
}
