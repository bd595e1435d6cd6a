#include "renderer/canvas.h"

void squall_texture_set_reading(const GladGLContext *gl, GLenum kind, GLint shrinking, GLint wrap)
{
    gl->TexParameteri(kind, GL_TEXTURE_MIN_FILTER, shrinking);
    gl->TexParameteri(kind, GL_TEXTURE_MAG_FILTER, shrinking == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    gl->TexParameteri(kind, GL_TEXTURE_WRAP_S, wrap);
    gl->TexParameteri(kind, GL_TEXTURE_WRAP_T, wrap);
}

static void make(squall_canvas *canvas, squall_take *take, GLenum format, int width, int height)
{
    const GladGLContext *gl = take->gl;
    bool depth = format == GL_DEPTH_COMPONENT24;
    squall_canvas_free(canvas, take->device);
    gl->GenTextures(1, &canvas->texture);
    squall_device_bind_texture(take->device, SQUALL_UNIT_SOURCE, canvas->texture);
    GLenum order = depth ? GL_DEPTH_COMPONENT : format == GL_BGRA ? GL_BGRA : GL_RGBA;
    gl->TexImage2D(GL_TEXTURE_2D, 0, format == GL_BGRA ? GL_RGBA : (GLint)format, width, height, 0, order,
                   GL_UNSIGNED_BYTE, NULL);
    squall_texture_set_reading(gl, GL_TEXTURE_2D, depth ? GL_NEAREST : GL_LINEAR, GL_CLAMP_TO_EDGE);

    gl->GenFramebuffers(1, &canvas->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                             GL_TEXTURE_2D, canvas->texture, 0);
    gl->DrawBuffer(depth ? GL_NONE : GL_COLOR_ATTACHMENT0);
    gl->ReadBuffer(depth ? GL_NONE : GL_COLOR_ATTACHMENT0);
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        squall_error_set(&take->error, SQUALL_UNAVAILABLE, "OpenGL has no room to draw %dx%d pixels", width,
                         height);
        return;
    }
    canvas->width = width;
    canvas->height = height;
    canvas->format = format;
}

bool squall_canvas_enter(squall_canvas *canvas, squall_take *take, GLenum format, int width, int height)
{
    bool anew = canvas->width != width || canvas->height != height || canvas->format != format;
    if (anew)
        make(canvas, take, format, width, height);
    take->gl->BindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    take->gl->Viewport(0, 0, width, height);
    return anew;
}

void squall_canvas_copy(squall_canvas *copy, const squall_canvas *source, squall_take *take, GLenum format)
{
    const GladGLContext *gl = take->gl;
    squall_canvas_enter(copy, take, format, source->width, source->height);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, source->framebuffer);
    gl->BlitFramebuffer(0, 0, source->width, source->height, 0, 0, source->width, source->height,
                        format == GL_DEPTH_COMPONENT24 ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT,
                        GL_NEAREST);
    gl->BindFramebuffer(GL_FRAMEBUFFER, source->framebuffer);
}

void squall_canvas_free(squall_canvas *canvas, const squall_device *device)
{
    device->gl.DeleteFramebuffers(1, &canvas->framebuffer);
    device->gl.DeleteTextures(1, &canvas->texture);
    *canvas = (squall_canvas){0};
}
