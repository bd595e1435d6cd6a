/* An OpenGL 3.3 core context that needs no display. It has no framebuffer of its own. */
#ifndef SQUALL_RENDERER_HEADLESS_H
#define SQUALL_RENDERER_HEADLESS_H

#include <squall/gl.h>

/* EGL's handles. */
typedef struct squall_headless {
    void *display, *context;
} squall_headless;

/* Makes the context current on this thread. On failure there is nothing to close. */
squall_status squall_headless_open(squall_headless *headless, squall_error *error);

/* One that is all zeros is allowed. */
void squall_headless_close(squall_headless *headless);

/* The loader for squall_renderer_create() and squall_gl_desc. */
squall_gl_function squall_headless_load(const char *name);

#endif
