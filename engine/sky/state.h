/* The host's OpenGL state. Every public call takes it over on the way in and gives it back on the
 * way out, so a pass starts from known state and need not tidy up after itself. */
#ifndef SQUALL_SKY_STATE_H
#define SQUALL_SKY_STATE_H

#include "sky/device.h"

enum {
    SQUALL_TEXTURE_UNITS = 16, /* Passes may use the units below this, for 2D and 3D textures. */
    SQUALL_DRAW_BUFFERS = 8,
    SQUALL_STATE_SWITCHES = 32,
    SQUALL_STATE_UNPACKINGS = 7,
};

typedef struct squall_gl_state {
    GLint program, vertex_array, array_buffer, unpack_buffer, draw_framebuffer, read_framebuffer;
    GLint active_texture;
    struct {
        GLint flat, solid, sampler;
    } units[SQUALL_TEXTURE_UNITS];
    struct {
        GLboolean blend, mask[4];
    } buffers[SQUALL_DRAW_BUFFERS];
    GLboolean switches[SQUALL_STATE_SWITCHES];
    GLint unpackings[SQUALL_STATE_UNPACKINGS];
    GLint blend_factors[4], blend_equations[2];
    GLint viewport[4], polygon_mode[2], depth_function;
    GLboolean depth_mask, encodes_srgb;
    GLdouble depth_range[2];
} squall_gl_state;

/* Saves the host's state. Then no test, blend, cull or clip is on, no depth is written, only the
 * first draw buffer takes colour, no sampler is bound, unit 0 is active and uploads are tightly packed. */
void squall_state_take(const GladGLContext *gl, squall_gl_state *state);
void squall_state_give_back(const GladGLContext *gl, const squall_gl_state *state);

/* Aims at the host's framebuffer: the view's viewport, its depth test, and premultiplied blending. */
void squall_state_aim(const GladGLContext *gl, const squall_gl_state *state, const squall_view *view);

#endif
