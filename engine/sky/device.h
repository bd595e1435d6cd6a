/* An OpenGL 3.3 context, as a table of functions that was loaded through the host. Each object that
 * draws has its own, so there are no globals, and nothing newer than 3.3 can be called by mistake. */
#ifndef SQUALL_SKY_DEVICE_H
#define SQUALL_SKY_DEVICE_H

#include "base/error.h"

#include <glad/gl.h>
#include <squall/gl.h>

typedef struct squall_device {
    GladGLContext gl;
    squall_host host;
    GLuint no_vertices; /* A vertex array for shaders that work from gl_VertexID alone. */
} squall_device;

/* `host` may be NULL, for the default one. */
squall_status squall_device_open(squall_device *device, const squall_host *host,
                                 squall_gl_function (*load)(const char *name), squall_error *error);
void squall_device_close(squall_device *device);

/* Draws the one triangle with which screen.vert covers the viewport. */
void squall_device_cover_viewport(const squall_device *device);

/* Binds a 2D texture, and leaves its unit the active one. */
void squall_device_bind_texture(const squall_device *device, int unit, GLuint texture);

#endif
