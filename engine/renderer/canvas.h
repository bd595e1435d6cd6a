/* A texture to draw into. Unlike the library's targets, it may hold depth, and it reports failure. */
#ifndef SQUALL_RENDERER_CANVAS_H
#define SQUALL_RENDERER_CANVAS_H

#include "renderer/take.h"

/* Start one as zeros. */
typedef struct squall_canvas {
    GLuint texture, framebuffer;
    int width, height;
    GLenum format;
} squall_canvas;

/* Makes it this size, unless it is already, and then draws into it. A depth format is attached as the
 * depth and read unfiltered; any other is the colour, and GL_BGRA means bytes in that order.
 * @return Whether it was made anew. */
bool squall_canvas_enter(squall_canvas *canvas, squall_take *take, GLenum format, int width, int height);

/* Makes `copy` the same as `source`, and goes on drawing into `source`. */
void squall_canvas_copy(squall_canvas *copy, const squall_canvas *source, squall_take *take, GLenum format);

void squall_canvas_free(squall_canvas *canvas, const squall_device *device);

/* Sets how the texture that is bound to `kind` is read. */
void squall_texture_set_reading(const GladGLContext *gl, GLenum kind, GLint shrinking, GLint wrap);

#endif
