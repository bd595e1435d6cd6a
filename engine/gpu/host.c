#include "gpu/host.h"

#include "gpu/driver.h"

#include <string.h>

/* ---- Its framebuffer ---- */

typedef struct buffer_traits {
    GLint bits;       /* Of red, or of depth. */
    GLint other_bits; /* Of alpha, or of stencil. */
    bool floats, srgb;
} buffer_traits;

typedef struct buffer_format {
    GLenum attachment;
    buffer_traits traits;
    GLenum stored, order, type;
} buffer_format;

/* The first of each kind stands in for any that is not listed. */
static const buffer_format formats[] = {
    {GL_COLOR_ATTACHMENT0, {.bits = 8, 8}, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_COLOR_ATTACHMENT0, {.bits = 8}, GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE},
    {GL_COLOR_ATTACHMENT0, {.bits = 8, 8, .srgb = true}, GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_COLOR_ATTACHMENT0, {.bits = 8, .srgb = true}, GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_COLOR_ATTACHMENT0, {.bits = 5}, GL_RGB565, GL_RGB, GL_UNSIGNED_BYTE},
    {GL_COLOR_ATTACHMENT0, {.bits = 10, 2}, GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
    {GL_COLOR_ATTACHMENT0, {.bits = 11, .floats = true}, GL_R11F_G11F_B10F, GL_RGB, GL_HALF_FLOAT},
    {GL_COLOR_ATTACHMENT0, {.bits = 16, 16, true}, GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    {GL_COLOR_ATTACHMENT0, {.bits = 16, .floats = true}, GL_RGB16F, GL_RGB, GL_HALF_FLOAT},
    {GL_COLOR_ATTACHMENT0, {.bits = 32, 32, true}, GL_RGBA32F, GL_RGBA, GL_FLOAT},
    {GL_COLOR_ATTACHMENT0, {.bits = 32, .floats = true}, GL_RGB32F, GL_RGB, GL_FLOAT},
    {GL_DEPTH_ATTACHMENT, {.bits = 24}, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
    {GL_DEPTH_ATTACHMENT, {.bits = 24, 8}, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8},
    {GL_DEPTH_ATTACHMENT, {.bits = 16}, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT},
    {GL_DEPTH_ATTACHMENT, {.bits = 32}, GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
    {GL_DEPTH_ATTACHMENT, {.bits = 32, .floats = true}, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
    {GL_DEPTH_ATTACHMENT,
     {.bits = 32, 8, true},
     GL_DEPTH32F_STENCIL8,
     GL_DEPTH_STENCIL,
     GL_FLOAT_32_UNSIGNED_INT_24_8_REV},
};

static GLint integer_of(const GladGLContext *gl, GLenum name)
{
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

/* Of the framebuffer that is drawn into; 0 if it has no such attachment. */
static GLint trait_of(const GladGLContext *gl, GLenum attachment, GLenum name)
{
    GLint value = GL_NONE;
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                            GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &value);
    if (value != GL_NONE)
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

static buffer_traits depth_traits(const squall_gpu_driver *driver)
{
    const GladGLContext *gl = &driver->gl;
    bool window = !driver->host_state.draw_framebuffer;
    GLenum depth = window ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    /* A window's two count as one buffer. Elsewhere a stencil may be part of the depth and not be attached.
     */
    return (buffer_traits){trait_of(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE),
                           trait_of(gl, window ? GL_STENCIL : depth, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE),
                           .floats =
                               trait_of(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT};
}

static buffer_traits color_traits(const squall_gpu_driver *driver, GLenum buffer)
{
    const GladGLContext *gl = &driver->gl;
    if (buffer == GL_NONE)
        return (buffer_traits){0};
    if (!driver->features.es)
        buffer = buffer == GL_BACK ? GL_BACK_LEFT : buffer == GL_FRONT ? GL_FRONT_LEFT : buffer;
    return (buffer_traits){trait_of(gl, buffer, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE),
                           trait_of(gl, buffer, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE),
                           trait_of(gl, buffer, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT,
                           trait_of(gl, buffer, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB};
}

static const buffer_format *format_like(GLenum attachment, buffer_traits traits)
{
    const buffer_format *found = NULL;
    for (const buffer_format *format = formats; format < formats + SQUALL_COUNT(formats); format++) {
        const buffer_traits *its = &format->traits;
        bool same = its->bits == traits.bits && its->other_bits == traits.other_bits &&
                    its->floats == traits.floats && its->srgb == traits.srgb;
        found = format->attachment == attachment && (same || !found) ? format : found;
    }
    return found;
}

/* Leaves it bound for drawing. */
static void ready_stage(squall_gpu *gpu, struct squall_gpu_copy_stage *stage, const buffer_format *format,
                        int width, int height)
{
    const GladGLContext *gl = &gpu->driver->gl;
    squall_gpu_texture *texture = &stage->texture;
    if (!texture->id) {
        gl->GenTextures(1, &texture->id);
        gl->GenFramebuffers(1, &stage->framebuffer);
    }
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, stage->framebuffer);
    if (stage->format == format->stored && texture->desc.width == width && texture->desc.height == height)
        return;
    stage->format = format->stored;
    texture->desc = (squall_gpu_texture_desc){.width = width, height};
    squall_gpu_bind_texture(gpu, 0, GL_TEXTURE_2D, texture->id, 0);
    gl->ActiveTexture(GL_TEXTURE0);
    bool color = format->attachment == GL_COLOR_ATTACHMENT0;
    GLint filter = color && format->type != GL_FLOAT ? GL_LINEAR : GL_NEAREST;
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format->stored, width, height, 0, format->order, format->type,
                   NULL);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, format->attachment, GL_TEXTURE_2D, texture->id, 0);
    gl->DrawBuffers(1, &(GLenum){color ? GL_COLOR_ATTACHMENT0 : GL_NONE});
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, stage->framebuffer);
    gl->ReadBuffer(color ? GL_COLOR_ATTACHMENT0 : GL_NONE);
}

/* From one buffer of a framebuffer into the one that is drawn into, at `x` and `y`. */
static void blit(const GladGLContext *gl, GLuint framebuffer, GLenum buffer, squall_rectangle part, int x,
                 int y)
{
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    bool color = buffer != GL_DEPTH;
    GLenum was_read = (GLenum)integer_of(gl, GL_READ_BUFFER);
    if (color && buffer != was_read)
        gl->ReadBuffer(buffer);
    gl->BlitFramebuffer(part.x, part.y, part.x + part.width, part.y + part.height, x, y, x + part.width,
                        y + part.height, color ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    if (color && buffer != was_read)
        gl->ReadBuffer(was_read);
}

/* Asking for errors is slow, and takes the host's own. So it is done only around the first copy of a kind. */
static bool had_error(const GladGLContext *gl)
{
    enum { MOST_ERRORS = 8 };
    int count = 0;
    while (count < MOST_ERRORS && gl->GetError() != GL_NO_ERROR)
        count++;
    return count > 0;
}

unsigned squall_gpu_copy_host(squall_gpu *gpu, squall_gpu_host_copy *copy, squall_gpu_host_buffer buffer,
                              squall_rectangle part)
{
    squall_gpu_driver *driver = gpu->driver;
    const GladGLContext *gl = &driver->gl;
    squall_gpu_set_target(gpu, &(squall_gpu_target){.viewport = part});
    squall_gpu_set_state(gpu, &(squall_gpu_state){.depth_write = true});
    bool color = buffer == SQUALL_HOST_COLOR;
    GLenum source = color ? (GLenum)integer_of(gl, GL_DRAW_BUFFER0) : GL_DEPTH;
    buffer_traits traits = color ? color_traits(driver, source) : depth_traits(driver);
    if (!traits.bits)
        return 0;
    const buffer_format *format = format_like(color ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT, traits);
    bool untried = format->stored != copy->copy.format;
    if (untried)
        had_error(gl);
    else if (copy->refused)
        return 0;

    GLuint from = (GLuint)driver->host_state.draw_framebuffer;
    if ((part.x || part.y) && integer_of(gl, GL_SAMPLE_BUFFERS)) {
        const squall_gpu_texture_desc *had =
            &copy->resolved.texture.desc; /* It only grows, for split screen. */
        int right = part.x + part.width, top = part.y + part.height;
        ready_stage(gpu, &copy->resolved, format, right > had->width ? right : had->width,
                    top > had->height ? top : had->height);
        blit(gl, from, source, part, part.x, part.y);
        from = copy->resolved.framebuffer;
        source = color ? GL_COLOR_ATTACHMENT0 : GL_DEPTH;
    }
    ready_stage(gpu, &copy->copy, format, part.width, part.height);
    blit(gl, from, source, part, 0, 0);
    driver->now.framebuffer = -1;
    driver->now.pass = NULL;
    copy->decodes_srgb = format->traits.srgb;
    copy->refused = untried && had_error(gl);
    return copy->refused ? 0 : copy->copy.texture.id;
}

void squall_gpu_host_copy_free(squall_gpu *gpu, squall_gpu_host_copy *copy)
{
    struct squall_gpu_copy_stage *stages[] = {&copy->copy, &copy->resolved};
    for (size_t i = 0; i < SQUALL_COUNT(stages); i++) {
        if (stages[i]->framebuffer)
            gpu->driver->gl.DeleteFramebuffers(1, &stages[i]->framebuffer);
        squall_gpu_texture_free(gpu, &stages[i]->texture);
    }
    *copy = (squall_gpu_host_copy){0};
}

/* ---- Its programs ---- */

unsigned squall_gpu_host_program(squall_gpu *gpu)
{
    return (unsigned)integer_of(&gpu->driver->gl, GL_CURRENT_PROGRAM);
}

int squall_gpu_host_unit_count(squall_gpu *gpu)
{
    return integer_of(&gpu->driver->gl, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS);
}

unsigned squall_gpu_host_texture(squall_gpu *gpu, int unit)
{
    const GladGLContext *gl = &gpu->driver->gl;
    GLenum active = (GLenum)integer_of(gl, GL_ACTIVE_TEXTURE);
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    GLint texture = integer_of(gl, GL_TEXTURE_BINDING_2D);
    gl->ActiveTexture(active);
    return (unsigned)texture;
}

static bool is_sampler(GLenum type)
{
    return (type >= GL_SAMPLER_1D && type <= GL_SAMPLER_2D_RECT_SHADOW) ||
           (type >= GL_SAMPLER_1D_ARRAY && type <= GL_SAMPLER_CUBE_SHADOW) ||
           (type >= GL_INT_SAMPLER_1D && type <= GL_UNSIGNED_INT_SAMPLER_BUFFER) ||
           (type >= GL_SAMPLER_2D_MULTISAMPLE && type <= GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY);
}

bool squall_gpu_find_host_sampler(squall_gpu *gpu, unsigned program, int first_unit, int count,
                                  char name[SQUALL_SAMPLER_NAME_BYTES])
{
    const GladGLContext *gl = &gpu->driver->gl;
    GLint uniforms = 0;
    gl->GetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniforms);
    for (GLuint i = 0; i < (GLuint)uniforms; i++) {
        GLint length = 0, unit = 0;
        GLenum type = 0;
        gl->GetActiveUniform(program, i, SQUALL_SAMPLER_NAME_BYTES, NULL, &length, &type, name);
        GLint location =
            is_sampler(type) && strstr(name, "squall_") != name ? gl->GetUniformLocation(program, name) : -1;
        if (location < 0)
            continue;
        gl->GetUniformiv(program, location, &unit);
        if (unit >= first_unit && unit < first_unit + count)
            return true;
    }
    return false;
}
