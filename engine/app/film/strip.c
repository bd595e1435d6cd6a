#include "app/film/strip.h"

#include "app/outfile.h"
#include "base/text.h"

#include <stb_truetype.h>
#include <string.h>

enum { MAX_FONT_BYTES = 8 << 20, LETTER_PIXELS = 16, CAPTION_MARGIN = 10, GLYPH_SIDE = 2 * LETTER_PIXELS };

typedef struct canvas {
    squall_size size;
    unsigned char *pixels;
    squall_bytes font_file; /* Without one there are no captions. */
    stbtt_fontinfo font;
} canvas;

static unsigned char *pixel_at(const canvas *on, int x, int y)
{
    return on->pixels + 3 * ((size_t)y * (size_t)on->size.width + (size_t)x);
}

static void write_letter(const canvas *on, char letter, float scale, int pen, int right)
{
    unsigned char glyph[GLYPH_SIDE][GLYPH_SIDE] = {0};
    int left = 0;
    int top = 0;
    stbtt_GetCodepointBitmapBox(&on->font, letter, scale, scale, &left, &top, NULL, NULL);
    stbtt_MakeCodepointBitmap(&on->font, glyph[0], GLYPH_SIDE, GLYPH_SIDE, GLYPH_SIDE, scale, scale, letter);
    left += pen;
    top += CAPTION_MARGIN + LETTER_PIXELS;
    for (int y = 0; y < GLYPH_SIDE && top + y < on->size.height; y++)
        for (int x = 0; x < GLYPH_SIDE && left + x < right; x++) {
            unsigned char *pixel = pixel_at(on, left + x, top + y);
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] += (unsigned char)((255 - pixel[channel]) * glyph[y][x] / 255);
        }
}

static void write_caption(const canvas *on, const char *text, int left, int right)
{
    float scale = stbtt_ScaleForPixelHeight(&on->font, LETTER_PIXELS);
    for (float pen = (float)(left + CAPTION_MARGIN); *text; text++) {
        int advance = 0;
        stbtt_GetCodepointHMetrics(&on->font, *text, &advance, NULL);
        write_letter(on, *text, scale, (int)(pen + 0.5F), right);
        pen += (float)advance * scale;
    }
}

static squall_status add_moment(const squall_strip *strip, int moment, squall_session *session,
                                squall_studio *studio, const canvas *on, FILE *report, squall_error *error)
{
    double seconds = strip->seconds * (moment + 1) / strip->moments;
    int left = on->size.width * moment / strip->moments;
    int right = on->size.width * (moment + 1) / strip->moments;
    squall_shot shot = strip->shot;
    shot.width = right - left;
    shot.height = on->size.height;
    if (squall_session_run_to(session, seconds, error) ||
        squall_studio_shoot(studio, session->scene, squall_world_frame(session->world), &shot, error))
        return error->status;
    /* The last column stays black, to part it from the next. */
    size_t row_bytes = 3 * (size_t)shot.width;
    for (int y = 0; y < shot.height; y++)
        memcpy(pixel_at(on, left, y), studio->pixels + (size_t)y * row_bytes,
               row_bytes - (right < on->size.width ? 3 : 0));

    char caption[64];
    size_t count = squall_world_particles(session->world, &(squall_particle_filter){0}, NULL, 0);
    squall_format(caption, sizeof caption, "%.2f s: %zu particle%s", seconds, count, count == 1 ? "" : "s");
    if (on->font_file.data)
        write_caption(on, caption, left, right);
    if (report)
        fprintf(report, "%s\n", caption);
    return SQUALL_OK;
}

squall_status squall_strip_shoot(const squall_strip *strip, squall_session *session, squall_studio *studio,
                                 const char *path, FILE *report, squall_error *error)
{
    const squall_host *host = studio->host;
    canvas on = {.size = strip->size,
                 .pixels = squall_alloc(host, (size_t)strip->size.width * (size_t)strip->size.height, 3)};
    if (!on.pixels)
        return squall_fail_memory(error);
    if (!squall_file_read(host, FONT_FOLDER "/DejaVuSans.ttf", MAX_FONT_BYTES, &on.font_file, NULL))
        stbtt_InitFont(&on.font, on.font_file.data, 0);
    squall_status status = SQUALL_OK;
    for (int moment = 0; moment < strip->moments && !status; moment++)
        status = add_moment(strip, moment, session, studio, &on, report, error);
    if (!status)
        status = squall_write_png(path, on.size, on.pixels, error);
    squall_free(host, on.font_file.data);
    squall_free(host, on.pixels);
    return status;
}
