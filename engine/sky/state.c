#include "sky/state.h"

#include "base/memory.h"

/* Everything that changes what a triangle draws. All are turned off. */
static const GLenum switches[] = {
    GL_DEPTH_TEST,          GL_STENCIL_TEST,
    GL_SCISSOR_TEST,        GL_CULL_FACE,
    GL_DEPTH_CLAMP,         GL_DITHER,
    GL_COLOR_LOGIC_OP,      GL_RASTERIZER_DISCARD,
    GL_PRIMITIVE_RESTART,   GL_POLYGON_OFFSET_FILL,
    GL_POLYGON_SMOOTH,      GL_LINE_SMOOTH,
    GL_PROGRAM_POINT_SIZE,  GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE,
    GL_SAMPLE_MASK,         GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,      GL_CLIP_DISTANCE2,
    GL_CLIP_DISTANCE3,      GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5,      GL_CLIP_DISTANCE6,
    GL_CLIP_DISTANCE7,
};
_Static_assert(SQUALL_COUNT(switches) <= SQUALL_STATE_SWITCHES, "every switch has a place");

static const struct unpacking {
    GLenum name;
    GLint ours;
} unpackings[SQUALL_STATE_UNPACKINGS] = {
    {GL_UNPACK_ALIGNMENT, 1},   {GL_UNPACK_ROW_LENGTH, 0}, {GL_UNPACK_IMAGE_HEIGHT, 0},
    {GL_UNPACK_SKIP_PIXELS, 0}, {GL_UNPACK_SKIP_ROWS, 0},  {GL_UNPACK_SKIP_IMAGES, 0},
    {GL_UNPACK_SWAP_BYTES, 0},
};

static void set_switch(const GladGLContext *gl, GLenum name, GLboolean on)
{
    (on ? gl->Enable : gl->Disable)(name);
}

static void take_bindings(const GladGLContext *gl, squall_gl_state *state)
{
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &state->program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    gl->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &state->array_buffer);
    gl->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state->unpack_buffer);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state->draw_framebuffer);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &state->active_texture);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (GLuint unit = SQUALL_TEXTURE_UNITS; unit-- > 0;) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &state->units[unit].flat);
        gl->GetIntegerv(GL_TEXTURE_BINDING_3D, &state->units[unit].solid);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &state->units[unit].sampler);
        gl->BindSampler(unit, 0);
    }
}

static void give_back_bindings(const GladGLContext *gl, const squall_gl_state *state)
{
    for (GLuint unit = 0; unit < SQUALL_TEXTURE_UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, (GLuint)state->units[unit].flat);
        gl->BindTexture(GL_TEXTURE_3D, (GLuint)state->units[unit].solid);
        gl->BindSampler(unit, (GLuint)state->units[unit].sampler);
    }
    gl->ActiveTexture((GLenum)state->active_texture);
    gl->UseProgram((GLuint)state->program);
    gl->BindVertexArray((GLuint)state->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, (GLuint)state->array_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->unpack_buffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
}

static void take_blending(const GladGLContext *gl, squall_gl_state *state)
{
    for (GLuint buffer = 0; buffer < SQUALL_DRAW_BUFFERS; buffer++) {
        state->buffers[buffer].blend = gl->IsEnabledi(GL_BLEND, buffer);
        gl->GetBooleani_v(GL_COLOR_WRITEMASK, buffer, state->buffers[buffer].mask);
        GLboolean first = buffer == 0;
        gl->ColorMaski(buffer, first, first, first, first);
    }
    gl->GetIntegerv(GL_BLEND_SRC_RGB, &state->blend_factors[0]);
    gl->GetIntegerv(GL_BLEND_DST_RGB, &state->blend_factors[1]);
    gl->GetIntegerv(GL_BLEND_SRC_ALPHA, &state->blend_factors[2]);
    gl->GetIntegerv(GL_BLEND_DST_ALPHA, &state->blend_factors[3]);
    gl->GetIntegerv(GL_BLEND_EQUATION_RGB, &state->blend_equations[0]);
    gl->GetIntegerv(GL_BLEND_EQUATION_ALPHA, &state->blend_equations[1]);
    gl->Disable(GL_BLEND);
    gl->BlendEquation(GL_FUNC_ADD);
}

static void give_back_blending(const GladGLContext *gl, const squall_gl_state *state)
{
    for (GLuint buffer = 0; buffer < SQUALL_DRAW_BUFFERS; buffer++) {
        const GLboolean *mask = state->buffers[buffer].mask;
        (state->buffers[buffer].blend ? gl->Enablei : gl->Disablei)(GL_BLEND, buffer);
        gl->ColorMaski(buffer, mask[0], mask[1], mask[2], mask[3]);
    }
    const GLint *factors = state->blend_factors;
    gl->BlendFuncSeparate((GLenum)factors[0], (GLenum)factors[1], (GLenum)factors[2], (GLenum)factors[3]);
    gl->BlendEquationSeparate((GLenum)state->blend_equations[0], (GLenum)state->blend_equations[1]);
}

void squall_state_take(const GladGLContext *gl, squall_gl_state *state)
{
    take_bindings(gl, state);
    take_blending(gl, state);
    for (size_t i = 0; i < SQUALL_COUNT(switches); i++) {
        state->switches[i] = gl->IsEnabled(switches[i]);
        gl->Disable(switches[i]);
    }
    for (size_t i = 0; i < SQUALL_COUNT(unpackings); i++) {
        gl->GetIntegerv(unpackings[i].name, &state->unpackings[i]);
        gl->PixelStorei(unpackings[i].name, unpackings[i].ours);
    }
    state->encodes_srgb = gl->IsEnabled(GL_FRAMEBUFFER_SRGB);
    gl->GetIntegerv(GL_VIEWPORT, state->viewport);
    gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    gl->GetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    gl->GetDoublev(GL_DEPTH_RANGE, state->depth_range);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    gl->DepthMask(GL_FALSE);
    gl->DepthRange(0, 1);
}

void squall_state_give_back(const GladGLContext *gl, const squall_gl_state *state)
{
    give_back_bindings(gl, state);
    give_back_blending(gl, state);
    for (size_t i = 0; i < SQUALL_COUNT(switches); i++)
        set_switch(gl, switches[i], state->switches[i]);
    for (size_t i = 0; i < SQUALL_COUNT(unpackings); i++)
        gl->PixelStorei(unpackings[i].name, state->unpackings[i]);
    set_switch(gl, GL_FRAMEBUFFER_SRGB, state->encodes_srgb);
    gl->Viewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
    gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_mode[0]);
    gl->DepthFunc((GLenum)state->depth_function);
    gl->DepthMask(state->depth_mask);
    gl->DepthRange(state->depth_range[0], state->depth_range[1]);
}

void squall_state_aim(const GladGLContext *gl, const squall_gl_state *state, const squall_view *view)
{
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    gl->Viewport(view->x, view->y, view->width, view->height);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(view->reversed_depth ? GL_GEQUAL : GL_LEQUAL);
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    /* Our sRGB output is encoded already. */
    set_switch(gl, GL_FRAMEBUFFER_SRGB, view->output == SQUALL_OUTPUT_LINEAR && state->encodes_srgb);
}
