#include "renderer/depth_maps.h"

#include "renderer/canvas.h"

bool squall_depth_maps_bind(squall_depth_maps *maps, const squall_device *device, squall_unit unit, int side,
                            int layer_count)
{
    const GladGLContext *gl = &device->gl;
    if (!maps->texture) {
        gl->GenTextures(1, &maps->texture);
        gl->GenFramebuffers(1, &maps->framebuffer);
    }
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, maps->texture);
    if (maps->side == side && maps->layer_count >= layer_count)
        return false;
    maps->side = side;
    maps->layer_count = layer_count;
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, side, side, layer_count, 0,
                   GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    squall_texture_set_reading(gl, GL_TEXTURE_2D_ARRAY, GL_LINEAR, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return true;
}

void squall_depth_maps_draw(const squall_depth_maps *maps, squall_take *take, squall_set *set, int layer,
                            const squall_lens *lens)
{
    const GladGLContext *gl = take->gl;
    gl->BindFramebuffer(GL_FRAMEBUFFER, maps->framebuffer);
    gl->FramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps->texture, 0, layer);
    gl->DrawBuffer(GL_NONE);
    gl->ReadBuffer(GL_NONE);
    gl->Viewport(0, 0, maps->side, maps->side);
    gl->DepthMask(GL_TRUE);
    gl->Clear(GL_DEPTH_BUFFER_BIT);
    gl->Enable(GL_DEPTH_TEST);
    squall_set_draw(set, take, lens);
    gl->Disable(GL_DEPTH_TEST);
    gl->DepthMask(GL_FALSE);
}

void squall_depth_maps_free(squall_depth_maps *maps, const squall_device *device)
{
    device->gl.DeleteTextures(1, &maps->texture);
    device->gl.DeleteFramebuffers(1, &maps->framebuffer);
    *maps = (squall_depth_maps){0};
}
