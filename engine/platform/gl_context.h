/* An OpenGL 3.3 core context that shows no window. Not for the libraries: a host brings its own. */
#pragma once

#include <stdbool.h>

/* The system's handles. */
typedef struct squall_gl_context {
    void *display, *context;
} squall_gl_context;

/* Makes it current on this thread. On failure there is nothing to close. */
bool squall_gl_context_open(squall_gl_context *opened);
/* Why that fails on this system, and what to do. */
extern const char squall_gl_context_advice[];
/* One that is all zeros is allowed. */
void squall_gl_context_close(squall_gl_context *opened);

typedef void (*squall_gl_entry)(void);
squall_gl_entry squall_gl_context_load(const char *name);
