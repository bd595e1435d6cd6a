#include "image/picture.h"

#include "base/cursor.h"

enum { FILE_HEADER_BYTES = 14, INFO_HEADER_BYTES = 40, RLE8 = 1, RLE4 = 2 };
/* What a run of length 0 means, by its second byte. Any greater one counts pixels that follow as they are. */
enum { END_OF_ROW, END_OF_PICTURE, JUMP };

typedef struct bitmap {
    int width, height, bits;
    squall_cursor palette, runs;
} bitmap;

static bool read_header(const void *bytes, size_t size, bitmap *file)
{
    squall_cursor header = {.at = bytes, .left = size};
    file->palette = file->runs = header;
    if (!squall_cursor_match(&header, "BM"))
        return false;
    squall_cursor_take(&header, 8); /* the file's size, and reserved bytes */
    squall_cursor_take(&file->runs, squall_cursor_u32(&header));
    size_t info_bytes = squall_cursor_u32(&header);
    squall_cursor_take(&file->palette, FILE_HEADER_BYTES + info_bytes);
    file->width = squall_cursor_i32(&header);
    file->height = squall_cursor_i32(&header);
    squall_cursor_u16(&header); /* planes */
    file->bits = squall_cursor_u16(&header);
    uint32_t compression = squall_cursor_u32(&header);
    return info_bytes >= INFO_HEADER_BYTES &&
           ((compression == RLE8 && file->bits == 8) || (compression == RLE4 && file->bits == 4));
}

bool squall_rle_detect(const void *bytes, size_t size, int *width, int *height)
{
    bitmap file;
    if (!read_header(bytes, size, &file))
        return false;
    *width = file.width;
    *height = file.height;
    return true;
}

/* Encoders pad rows, so a pixel beyond the edge is dropped. */
static void put_pixel(const bitmap *file, size_t x, size_t y, int index, squall_picture *picture)
{
    size_t width = (size_t)picture->width;
    size_t height = (size_t)picture->height;
    if (x >= width || y >= height)
        return;
    squall_cursor palette = file->palette;
    squall_cursor_take(&palette, 4 * (size_t)index);
    uint32_t color = squall_cursor_u32(&palette);
    memcpy(picture->pixels + 4 * ((file->height < 0 ? y : height - 1 - y) * width + x),
           (uint8_t[]){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, UINT8_MAX}, 4);
}

bool squall_rle_decode(const void *bytes, size_t size, squall_picture *picture)
{
    bitmap file = {0};
    read_header(bytes, size, &file);
    /* What the runs jump over has the palette's first colour. */
    for (size_t y = 0; y < (size_t)picture->height; y++)
        for (size_t x = 0; x < (size_t)picture->width; x++)
            put_pixel(&file, x, y, 0, picture);
    for (size_t x = 0, y = 0; y < (size_t)picture->height;) {
        int count = squall_cursor_u8(&file.runs);
        int value = squall_cursor_u8(&file.runs);
        if (file.runs.failed || (count == 0 && value == END_OF_PICTURE))
            break;
        if (count == 0 && value <= JUMP) {
            x = value == JUMP ? x + (size_t)squall_cursor_u8(&file.runs) : 0;
            y += value == JUMP ? (size_t)squall_cursor_u8(&file.runs) : 1;
            continue;
        }
        bool literal = count == 0;
        count = literal ? value : count;
        /* Literal pixels fill a whole number of 16-bit words. */
        squall_cursor stored =
            squall_cursor_take(&file.runs, literal ? (size_t)(count * file.bits + 15) / 16 * 2 : 0);
        for (int i = 0; i < count; i++) {
            if (literal && i * file.bits % 8 == 0)
                value = squall_cursor_u8(&stored);
            put_pixel(&file, x++, y, file.bits == 8 ? value : i % 2 ? value & 15 : value >> 4, picture);
        }
    }
    return !file.runs.failed;
}
