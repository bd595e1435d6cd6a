/* A picture in memory, for drawing captions and charts without OpenGL. Colours are 0xRRGGBB. */
#ifndef SQUALL_APP_EASEL_H
#define SQUALL_APP_EASEL_H

#include "app/command.h"
#include "base/files.h"

#include <stb_truetype.h>

typedef struct squall_easel {
    const squall_host *host;
    squall_size size;
    unsigned char *pixels; /* RGB, top row first; black at first. */
    squall_bytes font_file;
    stbtt_fontinfo font;
} squall_easel;

typedef struct squall_pen {
    uint32_t color;
    float height; /* Of a line of text, in pixels; at most 32. */
    float align;  /* 0 starts the text at its x, 0.5 centres it there and 1 ends it there. */
} squall_pen;

/* Close it even when this fails. */
squall_status squall_easel_open(squall_easel *easel, const squall_host *host, squall_size size,
                                squall_error *error);
void squall_easel_close(squall_easel *easel);

/* Edges may lie within a pixel, and are then smooth. */
void squall_easel_fill(const squall_easel *easel, float left, float top, float right, float bottom,
                       uint32_t color, float alpha);

/* `text` is UTF-8, and `y` its baseline. Returns its width. */
float squall_easel_write(const squall_easel *easel, float x, float y, squall_pen pen, const char *text);

#endif
