/* A pixel is three bytes that share an exponent, and each row may hold its four channels as runs. stb_image
 * reads these too, but never returns from one that is cut short. */
#include "image/hdr.h"

#include "base/cursor.h"
#include "base/text.h"

#include <stdlib.h>

enum { LINE_BYTES = 128, EXPONENT_BIAS = 128 + 8, LONGEST_LITERAL = 128 };

typedef struct header {
    long long width, height;
    bool bottom_first, right_first, xyz;
} header;

bool squall_rgbe_detect(const void *bytes, size_t size)
{
    squall_cursor file = {.at = bytes, .left = size};
    return squall_cursor_match(&file, "#?RADIANCE") || squall_cursor_match(&file, "#?RGBE");
}

/* As much of it as fits, without its end. */
static const char *read_line(squall_cursor *file, char line[LINE_BYTES])
{
    size_t length = 0;
    for (int letter = 0; (letter = squall_cursor_u8(file)) != '\n' && !file->failed;)
        if (letter != '\r' && length + 1 < LINE_BYTES)
            line[length++] = (char)letter;
    line[length] = '\0';
    return line;
}

/* Such as "-Y 512". Returns the sign, or 0 if that is not there. */
static int read_axis(char **at, char axis, long long *length)
{
    *at += strspn(*at, " ");
    char sign = **at;
    if ((sign != '+' && sign != '-') || (*at)[1] != axis)
        return 0;
    *length = strtoll(*at + 2, at, 10);
    return sign;
}

static bool read_header(squall_cursor *file, header *read)
{
    char line[LINE_BYTES], *at = line;
    while (*read_line(file, line))
        read->xyz |= squall_starts_with(line, "FORMAT=32-bit_rle_xyze");
    read_line(file, line);
    int down = read_axis(&at, 'Y', &read->height), across = read_axis(&at, 'X', &read->width);
    read->bottom_first = down == '+';
    read->right_first = across == '-';
    return down && across && !file->failed;
}

static void read_runs(squall_cursor *file, uint8_t *channel, size_t width)
{
    for (size_t x = 0; x < width && !file->failed;) {
        size_t count = (size_t)squall_cursor_u8(file);
        bool repeats = count > LONGEST_LITERAL;
        count -= repeats ? LONGEST_LITERAL : 0;
        if (count == 0 || count > width - x)
            squall_cursor_fail(file);
        squall_cursor values = squall_cursor_take(file, repeats ? 1 : count);
        for (size_t i = 0; i < count && !file->failed; i++)
            channel[4 * x++] = values.at[repeats ? 0 : i];
    }
}

static void read_row(squall_cursor *file, uint8_t *row, size_t width)
{
    const uint8_t runs_follow[] = {2, 2, (uint8_t)(width >> 8), (uint8_t)width};
    if (width >= 8 && file->left >= 4 && memcmp(file->at, runs_follow, 4) == 0) {
        squall_cursor_take(file, 4);
        for (size_t channel = 0; channel < 4; channel++)
            read_runs(file, row + channel, width);
        return;
    }
    squall_cursor plain = squall_cursor_take(file, 4 * width);
    if (!file->failed)
        memcpy(row, plain.at, plain.left);
}

squall_status squall_rgbe_decode(const squall_host *host, const char *name, const void *bytes, size_t size,
                                 squall_raster *raster, squall_error *error)
{
    squall_cursor file = {.at = bytes, .left = size};
    header format = {0};
    if (!read_header(&file, &format))
        return squall_fail(error, SQUALL_BAD_FILE, "%s: the Radiance header is damaged", name);
    if (format.xyz)
        return squall_fail(error, SQUALL_BAD_FILE, "%s: a Radiance picture must hold RGB, not XYZ", name);
    squall_status status = squall_raster_make_floats(host, name, format.width, format.height, raster, error);
    if (status != SQUALL_OK)
        return status;
    size_t width = (size_t)raster->width, height = (size_t)raster->height;
    uint8_t *row = squall_alloc(host, width, 4);
    if (!row)
        return squall_fail_memory(error);
    for (size_t y = 0; y < height && !file.failed; y++) {
        read_row(&file, row, width);
        float *to = raster->floats + 4 * width * (format.bottom_first ? height - 1 - y : y);
        for (size_t x = 0; x < width; x++) {
            const uint8_t *pixel = row + 4 * (format.right_first ? width - 1 - x : x);
            float scale = pixel[3] ? ldexpf(1, pixel[3] - EXPONENT_BIAS) : 0;
            for (size_t channel = 0; channel < 3; channel++)
                to[4 * x + channel] = (float)pixel[channel] * scale;
        }
    }
    squall_free(host, row);
    return file.failed
               ? squall_fail(error, SQUALL_BAD_FILE, "%s: the Radiance picture is damaged or cut short", name)
               : SQUALL_OK;
}
