/* Deferred lighting, a tile at a time, each with its own lamps; and what is unlit or glows. */
#include "renderer/passes.h"

/* A software renderer's own tiles are 64 pixels across, so ours are a multiple of that. */
enum { TILE_PIXELS = 64, TILES_DOWN = 6 };

void squall_lighting_draw(squall_render_context *context)
{
    squall_gpu_target target = squall_render_light_target(context);
    int width = context->width, height = context->height;
    int side =
        context->lamps.count ? TILE_PIXELS * (height / (TILES_DOWN * TILE_PIXELS) + 1) : width + height;
    for (int y = 0; y < height; y += side) {
        for (int x = 0; x < width; x += side) {
            squall_gpu_pass pass = squall_render_pass(context, NULL, "renderer/lighting.frag", target);
            pass.variant |= context->lighting;
            pass.state = (squall_gpu_state){SQUALL_GPU_PREMULTIPLIED, SQUALL_DEPTH_GREATER,
                                            .scissor = {x, y, side, side}};
            squall_lamps_add_to_pass(&context->lamps, &pass);
            squall_render_fullscreen(context, &pass);
        }
    }
    squall_models_draw(context, &context->camera, SQUALL_PASS_UNLIT, target);
    squall_models_draw(context, &context->camera, SQUALL_PASS_EMISSIVE, target);
    for (size_t i = 0; i < context->scene->terrain_count; i++)
        squall_gpu_terrain_draw_emissive(&context->scene->terrains[i], context, target);
}
