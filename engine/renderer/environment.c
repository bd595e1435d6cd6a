/* The sky, blurred for metals of each roughness. It is so small that it is made afresh for every picture. */
#include "renderer/passes.h"

enum { LAYERS = 5 }; /* As in environment.glsl. */

void squall_environment_draw(squall_render_context *context)
{
    if (context->scene->smoothest_metal > context->quality.mirror_roughness)
        return;
    squall_gpu_texture *map = &context->textures->environment_map;
    int side = context->quality.environment_side;
    squall_gpu_texture_make(
        context->gpu, map,
        (squall_gpu_texture_desc){SQUALL_TEXTURE_ARRAY, SQUALL_FORMAT_RGBA16F, side, side, .layers = LAYERS});
    for (int layer = 0; layer < LAYERS; layer++) {
        squall_gpu_pass pass = squall_render_pass(context, NULL, "renderer/environment.frag",
                                                  (squall_gpu_target){.colors = {map}, .layer = layer});
        SQUALL_PASS_ADD(&pass, SQUALL_FLOATS("roughness", (float)(layer + 1) / LAYERS));
        squall_render_fullscreen(context, &pass);
    }
    context->lighting |= SQUALL_WITH_MIRRORS;
}
