/* A picture in memory, for drawing captions and charts without OpenGL. Colours are 0xRRGGBB. */
#pragma once

#include "base/files.h"
#include "tools/common/command.h"

#include <stb_truetype.h>

typedef struct squall_image2d {
    const squall_host *host;
    squall_size size;
    unsigned char *pixels; /* RGB, top row first; black at first. */
    squall_bytes font_file;
    stbtt_fontinfo font;
} squall_image2d;

typedef struct squall_pen {
    uint32_t color;
    float height; /* Of a line of text, in pixels; at most 32. */
    float align;  /* 0 starts the text at its x, 0.5 centres it there and 1 ends it there. */
} squall_pen;

/* Close it even when this fails. */
squall_status squall_image2d_open(squall_image2d *image, const squall_host *host, squall_size size,
                                  squall_error *error);
void squall_image2d_close(squall_image2d *image);

/* Edges may lie within a pixel, and are then smooth. */
void squall_image2d_fill(const squall_image2d *image, float left, float top, float right, float bottom,
                         uint32_t color, float alpha);

/* `text` is UTF-8, and `y` its baseline. Returns its width. */
float squall_image2d_write(const squall_image2d *image, float x, float y, squall_pen pen, const char *text);
