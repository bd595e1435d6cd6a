#include "tools/common/image2d.h"

#include "base/maths.h"
#include "base/text.h"
#include "tools/walks/folders.h"

enum { MAX_FONT_BYTES = 8 << 20, GLYPH_SIDE = 64, LONGEST_TEXT = 256 };

squall_status squall_image2d_open(squall_image2d *image, const squall_host *host, squall_size size,
                                  squall_error *error)
{
    *image = (squall_image2d){.host = host, .size = size};
    image->pixels = squall_alloc(host, (size_t)size.width * (size_t)size.height, 3);
    if (!image->pixels)
        return squall_fail_memory(error);
    char font[SQUALL_PATH_BYTES] = "";
    squall_path_from_program(font, FONT_FOLDER "/DejaVuSans.ttf");
    squall_status status = squall_file_read(host, font, MAX_FONT_BYTES, &image->font_file, error);
    if (!status)
        stbtt_InitFont(&image->font, image->font_file.data, 0);
    return status;
}

void squall_image2d_close(squall_image2d *image)
{
    squall_free(image->host, image->font_file.data);
    squall_free(image->host, image->pixels);
}

static void blend(const squall_image2d *image, int x, int y, uint32_t color, float alpha)
{
    if (x < 0 || y < 0 || x >= image->size.width || y >= image->size.height)
        return;
    unsigned char *pixel = image->pixels + 3 * ((size_t)y * (size_t)image->size.width + (size_t)x);
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = (unsigned char)lroundf(
            squall_mix(pixel[channel], (float)(color >> (16 - 8 * channel) & 255), alpha));
}

static float overlap(int pixel, float from, float to)
{
    return fminf((float)pixel + 1, to) - fmaxf((float)pixel, from);
}

void squall_image2d_fill(const squall_image2d *image, float left, float top, float right, float bottom,
                         uint32_t color, float alpha)
{
    for (int y = (int)floorf(top); (float)y < bottom; y++)
        for (int x = (int)floorf(left); (float)x < right; x++)
            blend(image, x, y, color, alpha * overlap(x, left, right) * overlap(y, top, bottom));
}

static void write_letter(const squall_image2d *image, float x, int y, squall_pen pen, float scale, int letter)
{
    unsigned char glyph[GLYPH_SIDE][GLYPH_SIDE] = {0};
    float shift = x - floorf(x);
    int left = 0;
    int top = 0;
    stbtt_GetCodepointBitmapBoxSubpixel(&image->font, letter, scale, scale, shift, 0, &left, &top, NULL,
                                        NULL);
    stbtt_MakeCodepointBitmapSubpixel(&image->font, glyph[0], GLYPH_SIDE, GLYPH_SIDE, GLYPH_SIDE, scale,
                                      scale, shift, 0, letter);
    for (int row = 0; row < GLYPH_SIDE; row++)
        for (int column = 0; column < GLYPH_SIDE; column++)
            if (glyph[row][column])
                blend(image, (int)floorf(x) + left + column, y + top + row, pen.color,
                      (float)glyph[row][column] / 255);
}

static float advance_of(const squall_image2d *image, float scale, int letter)
{
    int advance = 0;
    stbtt_GetCodepointHMetrics(&image->font, letter, &advance, NULL);
    return (float)advance * scale;
}

float squall_image2d_write(const squall_image2d *image, float x, float y, squall_pen pen, const char *text)
{
    int32_t letters[LONGEST_TEXT + 1] = {0};
    for (size_t i = 0; i < LONGEST_TEXT && *text; i++)
        text += squall_utf8_decode(text, &letters[i]);

    float scale = stbtt_ScaleForPixelHeight(&image->font, pen.height);
    float width = 0;
    for (const int32_t *letter = letters; *letter; letter++)
        width += advance_of(image, scale, *letter);
    x -= pen.align * width;
    for (const int32_t *letter = letters; *letter; x += advance_of(image, scale, *letter++))
        write_letter(image, x, (int)lroundf(y), pen, scale, *letter);
    return width;
}
