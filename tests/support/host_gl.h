/* OpenGL as a host calls it: directly, and not through engine/gpu. */
#pragma once

#include "support/pictures.h"

#include <glad/gl.h>
#include <squall/renderer.h>

/* Starts the context if need be. */
const GladGLContext *host_gl(void);

/* Start one as zeros. */
typedef struct host_target {
    GLuint framebuffer, color, depth;
} host_target;

/* Makes or resizes it, with a colour and a depth, and draws into the whole of it. */
void host_target_bind(host_target *target, int width, int height, GLenum format);

/* A fragment shader, given `uv`, that host_draw_fullscreen() runs over the viewport. */
GLuint host_program(const char *fragment);
void host_draw_fullscreen(void);

/* Depth runs from its value at 0.1 m to its value at `far`, as the view's convention has it. */
void host_set_projection(squall_view *view, float field_of_view, float far);
/* Makes the context take the view's range of depths, as only a host may. */
void host_set_clip_control(const squall_view *view);

/* The first leaves OpenGL in as awkward a state as a host might. The second fails unless it is still so,
 * and then tidies up. */
void host_make_state_unusual(void);
void host_check_state_and_tidy(void);

/* `load` may be NULL, for the plain one. */
squall_renderer *host_renderer(const test_host *host, squall_gl_function (*load)(const char *name));
