/* A shot's lines, over its finished picture. */
#ifndef SQUALL_STAGE_LINES_H
#define SQUALL_STAGE_LINES_H

#include "stage/take.h"

/* Start one as zeros. */
typedef struct squall_lines {
    GLuint vertex_array, buffer;
} squall_lines;

/* The scenery's depth must be bound. */
void squall_lines_draw(squall_lines *lines, squall_take *take, const squall_shot *shot);
void squall_lines_free(squall_lines *lines, const squall_device *device);

#endif
