/* The G-buffer, which gbuffer_write.glsl describes, and the sky behind it. */
#include "renderer/passes.h"
#include "sky/passes.h"

void squall_gbuffer_draw(squall_render_context *context)
{
    squall_render_textures *textures = context->textures;
    squall_gpu_target target = {
        .colors = {squall_render_buffer(context, &textures->albedo, SQUALL_FORMAT_RGBA8,
                                        SQUALL_FILTER_NEAREST),
                   squall_render_buffer(context, &textures->normal, context->quality.normal_format,
                                        SQUALL_FILTER_NEAREST)},
        .depth =
            squall_render_buffer(context, &textures->depth, SQUALL_FORMAT_DEPTH24, SQUALL_FILTER_NEAREST)};
    squall_gpu_clear(context->gpu, &target, NULL);
    squall_gpu_scene_draw(context, &context->camera, target);
    target.colors[1] = NULL;
    squall_models_draw(context, &context->camera, SQUALL_PASS_OVERLAY, target);

    context->sky.view.depth_texture =
        squall_gpu_duplicate(context->gpu, &textures->depth_copy, &textures->depth)->id;
}

/* It goes where there is no scenery, and behind what is dissolving in fog, whose depth is set aside. */
void squall_gbuffer_draw_sky(squall_render_context *context)
{
    squall_render_textures *textures = context->textures;
    squall_gpu_pass mask = squall_render_pass(context, NULL, "renderer/gbuffer_sky_mask.frag",
                                              (squall_gpu_target){.depth = &textures->depth});
    mask.state = (squall_gpu_state){.depth_test = SQUALL_DEPTH_GREATER, .depth_write = true};
    squall_render_fullscreen(context, &mask);

    squall_render_buffer(context, &textures->light, SQUALL_FORMAT_RGBA16F, SQUALL_FILTER_LINEAR);
    squall_gpu_clear(context->gpu, &(squall_gpu_target){.colors = {&textures->light}},
                     (const float[]){0, 0, 0, 1});
    squall_sky_draw_background(&context->sky, squall_render_light_target(context));
    squall_gpu_copy(context->gpu, &textures->depth, &textures->depth_copy);
}

const squall_gpu_texture *squall_gbuffer_copy_light(squall_render_context *context)
{
    return squall_gpu_duplicate(context->gpu, &context->textures->light_copy, &context->textures->light);
}
