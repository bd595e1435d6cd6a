#include "support/host_gl.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

const GladGLContext *host_gl(void)
{
    static GladGLContext gl;
    start_gl();
    if (!gl.VERSION_3_3)
        assert_true(gladLoadGLContext(&gl, squall_headless_load));
    return &gl;
}

static void attach(GLuint *texture, GLenum point, GLenum format, int width, int height)
{
    const GladGLContext *gl = host_gl();
    if (!*texture)
        gl->GenTextures(1, texture);
    bool depth = point == GL_DEPTH_ATTACHMENT;
    gl->BindTexture(GL_TEXTURE_2D, *texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, depth ? GL_DEPTH_COMPONENT : GL_RGBA,
                   GL_FLOAT, NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, depth ? GL_NEAREST : GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, depth ? GL_NEAREST : GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, *texture, 0);
}

void host_target_bind(host_target *target, int width, int height, GLenum format)
{
    const GladGLContext *gl = host_gl();
    if (!target->framebuffer)
        gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    attach(&target->color, GL_COLOR_ATTACHMENT0, format, width, height);
    attach(&target->depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, width, height);
    gl->Viewport(0, 0, width, height);
}

GLuint host_program(const char *fragment)
{
    const GladGLContext *gl = host_gl();
    const char *texts[] = {"#version 330 core\nout vec2 uv;\nvoid main() {\n"
                           "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;\n"
                           "    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);\n}\n",
                           fragment};
    GLuint program = gl->CreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = gl->CreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        gl->ShaderSource(shader, 1, &texts[i], NULL);
        gl->CompileShader(shader);
        char message[1024] = "";
        gl->GetShaderInfoLog(shader, sizeof message, NULL, message);
        assert_string_equal(message, "");
        gl->AttachShader(program, shader);
    }
    gl->LinkProgram(program);
    return program;
}

void host_draw_fullscreen(void)
{
    static GLuint no_vertices;
    if (!no_vertices)
        host_gl()->GenVertexArrays(1, &no_vertices);
    host_gl()->BindVertexArray(no_vertices);
    host_gl()->DrawArrays(GL_TRIANGLES, 0, 3);
}

void host_set_projection(squall_view *view, float field_of_view, float far)
{
    const float near = 0.1F;
    /* Depth is a + b / distance, from its value at the near plane to its value at the far one. */
    float lowest = view->zero_to_one ? 0 : -1;
    float at_near = view->reversed_depth ? 1 : lowest;
    float at_far = view->reversed_depth ? lowest : 1;
    float b = (at_near - at_far) / (1 / near - 1 / far);
    float zoom = 1 / tanf(squall_radians(field_of_view / 2));
    const float projection[16] = {[0] = zoom * (float)view->height / (float)view->width,
                                  [5] = zoom,
                                  [10] = b / near - at_near,
                                  [11] = -1,
                                  [14] = b};
    memcpy(view->projection, projection, sizeof projection);
}

void host_set_clip_control(const squall_view *view)
{
    enum { NEGATIVE_ONE_TO_ONE = 0x935E, ZERO_TO_ONE }; /* They are newer than OpenGL 3.3. */
    ((void (*)(GLenum, GLenum))squall_headless_load("glClipControl"))(
        GL_LOWER_LEFT, view->zero_to_one ? ZERO_TO_ONE : NEGATIVE_ONE_TO_ONE);
}

static const GLenum unusual_switches[] = {
    GL_SCISSOR_TEST,
    GL_STENCIL_TEST,
    GL_CULL_FACE,
    GL_BLEND,
    GL_RASTERIZER_DISCARD,
    GL_COLOR_LOGIC_OP,
    GL_DEPTH_CLAMP,
    GL_POLYGON_OFFSET_FILL,
    GL_PRIMITIVE_RESTART,
    GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE3,
    GL_FRAMEBUFFER_SRGB,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
};

static const GLenum other_state[] = {
    GL_CURRENT_PROGRAM,
    GL_VERTEX_ARRAY_BINDING,
    GL_ARRAY_BUFFER_BINDING,
    GL_PIXEL_UNPACK_BUFFER_BINDING,
    GL_DRAW_FRAMEBUFFER_BINDING,
    GL_READ_FRAMEBUFFER_BINDING,
    GL_ACTIVE_TEXTURE,
    GL_VIEWPORT,
    GL_DEPTH_TEST,
    GL_DEPTH_FUNC,
    GL_DEPTH_WRITEMASK,
    GL_DEPTH_RANGE,
    GL_COLOR_WRITEMASK,
    GL_BLEND_SRC_RGB,
    GL_BLEND_DST_ALPHA,
    GL_BLEND_EQUATION_RGB,
    GL_POLYGON_MODE,
    GL_UNPACK_ALIGNMENT,
    GL_UNPACK_ROW_LENGTH,
    GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_SWAP_BYTES,
    GL_PROGRAM_POINT_SIZE,
    GL_COLOR_CLEAR_VALUE,
    GL_DEPTH_CLEAR_VALUE,
    GL_SCISSOR_BOX,
    GL_CULL_FACE_MODE,
    GL_FRONT_FACE,
    GL_PROVOKING_VERTEX,
    GL_POLYGON_OFFSET_UNITS,
    GL_UNIFORM_BUFFER_BINDING,
    GL_PIXEL_PACK_BUFFER_BINDING,
    GL_PACK_ALIGNMENT,
    GL_PACK_ROW_LENGTH,
};

enum { UNITS = 20 };

typedef struct snapshot {
    GLint switches[SQUALL_COUNT(unusual_switches)];
    GLint others[SQUALL_COUNT(other_state)][4];
    GLint units[UNITS][4], uniform_block[2];
} snapshot;

static snapshot before;
static GLuint host_buffer, host_sampler, host_texture;

static snapshot take_snapshot(const GladGLContext *gl)
{
    snapshot state = {0};
    for (size_t i = 0; i < SQUALL_COUNT(unusual_switches); i++)
        state.switches[i] = gl->IsEnabled(unusual_switches[i]);
    for (size_t i = 0; i < SQUALL_COUNT(other_state); i++)
        gl->GetIntegerv(other_state[i], state.others[i]);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &state.units[unit][0]);
        gl->GetIntegerv(GL_TEXTURE_BINDING_3D, &state.units[unit][1]);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &state.units[unit][2]);
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &state.units[unit][3]);
    }
    gl->GetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, 0, &state.uniform_block[0]);
    gl->GetIntegeri_v(GL_UNIFORM_BUFFER_SIZE, 0, &state.uniform_block[1]);
    return state;
}

static void set_state(const GladGLContext *gl, bool odd)
{
    for (size_t i = 0; i < SQUALL_COUNT(unusual_switches); i++)
        (odd ? gl->Enable : gl->Disable)(unusual_switches[i]);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, odd ? host_texture : 0);
        gl->BindSampler(unit, odd ? host_sampler : 0);
    }
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, odd ? host_buffer : 0);
    gl->BindBuffer(GL_ARRAY_BUFFER, odd ? host_buffer : 0);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, odd ? 8 : 4);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, odd ? 7 : 0);
    gl->PixelStorei(GL_UNPACK_SKIP_ROWS, odd ? 3 : 0);
    gl->PixelStorei(GL_UNPACK_SWAP_BYTES, odd);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, odd ? host_buffer : 0);
    gl->BindBufferRange(GL_UNIFORM_BUFFER, 0, host_buffer, 0, 16);
    gl->PixelStorei(GL_PACK_ALIGNMENT, odd ? 8 : 4);
    gl->PixelStorei(GL_PACK_ROW_LENGTH, odd ? 7 : 0);
    gl->FrontFace(odd ? GL_CW : GL_CCW);
    gl->ProvokingVertex(odd ? GL_FIRST_VERTEX_CONVENTION : GL_LAST_VERTEX_CONVENTION);
    gl->PolygonOffset(3, 500);
    gl->PolygonMode(GL_FRONT_AND_BACK, odd ? GL_LINE : GL_FILL);
    gl->ColorMask(!odd, GL_TRUE, !odd, GL_TRUE);
    gl->DepthRange(odd ? 0.25 : 0, odd ? 0.5 : 1);
    gl->BlendEquation(odd ? GL_MIN : GL_FUNC_ADD);
    gl->BlendFunc(GL_DST_COLOR, GL_SRC_ALPHA);
    gl->CullFace(GL_FRONT_AND_BACK);
    gl->StencilFunc(GL_NEVER, 0, 0);
    gl->DepthFunc(GL_NEVER);
    gl->Scissor(1, 2, 3, 4);
    gl->Viewport(5, 6, 7, 8);
}

void host_make_state_unusual(void)
{
    const GladGLContext *gl = host_gl();
    if (!host_buffer) {
        gl->GenBuffers(1, &host_buffer);
        gl->BindBuffer(GL_ARRAY_BUFFER, host_buffer);
        gl->BufferData(GL_ARRAY_BUFFER, 64, NULL, GL_STATIC_DRAW);
        gl->GenSamplers(1, &host_sampler);
        gl->GenTextures(1, &host_texture);
        gl->SamplerParameteri(host_sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    set_state(gl, true);
    before = take_snapshot(gl);
}

void host_check_state_and_tidy(void)
{
    snapshot after = take_snapshot(host_gl());
    set_state(host_gl(), false);
    assert_memory_equal(&before, &after, sizeof before);
    assert_int_equal(host_gl()->GetError(), GL_NO_ERROR);
}

squall_renderer *host_renderer(const test_host *host, squall_gl_function (*load)(const char *name))
{
    start_gl();
    squall_gl_desc desc = squall_gl_desc_default();
    desc.host = &host->host;
    desc.load = load ? load : squall_headless_load;
    squall_error error;
    squall_renderer *renderer = squall_renderer_create(&desc, &error);
    if (!renderer)
        fail_msg("%s", error.message);
    return renderer;
}
