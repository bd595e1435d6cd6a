/* What metal mirrors: the sky, blurred for each roughness in a map so small that it is made afresh for every
 * picture; and the scenery on the screen. */
#include "renderer/passes.h"

enum { LAYERS = 5 };                    /* As in environment.glsl. */
static const float ROUGHEST_SSR = 0.4F; /* As in environment_ssr.frag. */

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

void squall_environment_draw_ssr(squall_render_context *context)
{
    if (!context->quality.ssr || context->scene->smoothest_metal >= ROUGHEST_SSR)
        return;
    squall_gpu_pass pass = squall_render_pass(context, NULL, "renderer/environment_ssr.frag",
                                              squall_render_light_target(context));
    pass.variant |= context->lighting;
    pass.state = (squall_gpu_state){SQUALL_GPU_ADD, .depth_test = SQUALL_DEPTH_GREATER};
    SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("source_map", squall_gbuffer_copy_light(context)));
    squall_render_fullscreen(context, &pass);
}
