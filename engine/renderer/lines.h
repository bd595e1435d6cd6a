/* A shot's lines. */
#ifndef SQUALL_RENDERER_LINES_H
#define SQUALL_RENDERER_LINES_H

#include "renderer/take.h"

/* Start one as zeros. */
typedef struct squall_lines {
    GLuint vertex_array, buffer;
} squall_lines;

/* Draws either those that are on top, over the finished picture, or the others, into its linear light. */
void squall_lines_draw(squall_lines *lines, squall_take *take, bool on_top);
void squall_lines_free(squall_lines *lines, const squall_device *device);

#endif
