/* Textures to draw into. */
#ifndef SQUALL_STAGE_TARGET_H
#define SQUALL_STAGE_TARGET_H

#include "stage/take.h"

/* Start one as zeros. */
typedef struct squall_target {
    GLuint texture, framebuffer;
    int width, height;
} squall_target;

/* Makes it this size, unless it is already, and then draws into it. A depth format is attached as the
 * depth and read unfiltered; any other is the colour. @return Whether it was made anew. */
bool squall_target_enter(squall_target *target, squall_take *take, GLenum format, int width, int height);

/* Makes `copy` the same as `source`, and goes on drawing into `source`. */
void squall_target_copy(squall_target *copy, const squall_target *source, squall_take *take, GLenum format);

void squall_target_free(squall_target *target, const squall_device *device);

/* Sets how the texture that is bound to `kind` is read. */
void squall_texture_set_reading(const GladGLContext *gl, GLenum kind, GLint shrinking, GLint wrap);

#endif
