/* Screen-space ambient occlusion: creases, and the shadows of blades and pebbles, found from the depth. */
#include "renderer/passes.h"

void squall_ssao_draw(squall_render_context *context)
{
    if (!context->quality.ssao)
        return;
    squall_gpu_target target = {.colors = {squall_render_buffer(context, &context->textures->ssao,
                                                                SQUALL_FORMAT_RG8, SQUALL_FILTER_LINEAR)}};
    squall_gpu_clear(context->gpu, &target, (const float[]){1, 1, 1, 1});
    target.depth = &context->textures->depth;
    squall_gpu_pass pass = squall_render_pass(context, NULL, "renderer/ssao.frag", target);
    pass.state.depth_test = SQUALL_DEPTH_GREATER; /* From the far plane, that leaves out the sky. */
    squall_render_fullscreen(context, &pass);
}
