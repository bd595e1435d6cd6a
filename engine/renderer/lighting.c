/* Deferred lighting, a tile at a time, each with its own lamps; and what is unlit or glows. */
#include "renderer/passes.h"

/* A software renderer's own tiles are 64 pixels across, so ours are a multiple of that. */
enum { TILE_PIXELS = 64, TILES_DOWN = 6 };

static void light_part(squall_render_context *context, squall_rectangle part)
{
    squall_gpu_pass pass =
        squall_render_pass(context, NULL, "renderer/lighting.frag", squall_render_light_target(context));
    pass.variant |= context->lighting;
    pass.state = (squall_gpu_state){SQUALL_GPU_PREMULTIPLIED, SQUALL_DEPTH_GREATER, .scissor = part};
    squall_lamps_add_to_pass(&context->lamps, &pass);
    squall_lamps_add_single_to_pass(&context->lamps, &pass);
    squall_render_fullscreen(context, &pass);
}

/* Tiles that have the same lamps are one draw. */
static void light_row(squall_render_context *context, int y, int side)
{
    squall_rectangle run = {0, y, 0, side};
    for (squall_rectangle tile = {0, y, side, side}; tile.x < context->width; tile.x += side) {
        if (run.width && !squall_lamps_reach_alike(&context->lamps, run, tile)) {
            light_part(context, run);
            run = (squall_rectangle){tile.x, y, 0, side};
        }
        run.width += side;
    }
    light_part(context, run);
}

void squall_lighting_draw(squall_render_context *context)
{
    squall_gpu_target target = squall_render_light_target(context);
    int width = context->width, height = context->height;
    int side =
        context->lamps.count ? TILE_PIXELS * (height / (TILES_DOWN * TILE_PIXELS) + 1) : width + height;
    /* The variant for every lamp comes first, since it can stand in for the others. */
    if (context->rehearsal)
        light_part(context, (squall_rectangle){0, 0, width, height});
    for (int y = 0; y < height; y += side)
        light_row(context, y, side);
    squall_models_draw(context, &context->camera, SQUALL_PASS_UNLIT, target);
    squall_models_draw(context, &context->camera, SQUALL_PASS_EMISSIVE, target);
    for (size_t i = 0; i < context->scene->terrain_count; i++)
        squall_gpu_terrain_draw_emissive(&context->scene->terrains[i], context, target);
}
