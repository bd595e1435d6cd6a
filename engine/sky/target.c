#include "sky/target.h"

static void make(squall_target *target, const GladGLContext *gl, squall_target_desc desc)
{
    gl->GenTextures(1, &target->texture);
    gl->BindTexture(GL_TEXTURE_2D, target->texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, desc.repeats_across ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, desc.repeats_down ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
}

void squall_target_aim(squall_target *target, const squall_device *device, squall_target_desc desc)
{
    const GladGLContext *gl = &device->gl;
    if (!target->texture)
        make(target, gl, desc);
    /* It keeps its name, because a host may still have it bound. */
    if (target->width != desc.width || target->height != desc.height) {
        target->width = desc.width;
        target->height = desc.height;
        gl->BindTexture(GL_TEXTURE_2D, target->texture);
        gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)desc.format, desc.width, desc.height, 0, GL_RGBA,
                       GL_UNSIGNED_BYTE, NULL);
    }
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    gl->Viewport(0, 0, desc.width, desc.height);
    gl->Disable(GL_DEPTH_TEST);
    gl->Disable(GL_BLEND);
}

void squall_target_free(squall_target *target, const squall_device *device)
{
    device->gl.DeleteFramebuffers(1, &target->framebuffer);
    device->gl.DeleteTextures(1, &target->texture);
    *target = (squall_target){0};
}
