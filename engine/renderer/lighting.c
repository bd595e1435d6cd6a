/* Deferred lighting, a tile at a time, each with its own lamps; and what is drawn forward, over that. */
#include "renderer/passes.h"

/* A software renderer's own tiles are 64 pixels across, so ours are a multiple of that. */
enum { TILE_PIXELS = 64, TILES_DOWN = 6 };
/* A halo is drawn when the air within a lamp's range scatters at least this share of its light. */
static const float FAINTEST_HALO = 0.012F;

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
}

/* Its halo or its beam, where the air is thick enough to show any. */
static void draw_beam(squall_render_context *context, const struct squall_lamp_in_view *item)
{
    bool spot = item->light->cone > 0;
    float strength =
        squall_smoothstep(FAINTEST_HALO, 3 * FAINTEST_HALO, item->light->range / context->frame->fog.far);
    squall_lamp lamp = item->lamp;
    lamp.color = squall_color_scale(lamp.color, strength);
    /* A halo is too faint to see beyond half of the range. */
    lamp.per_range_squared *= spot ? 1 : 4;
    squall_rectangle reach =
        spot ? item->reach : squall_lamps_reach(context, lamp.position, item->light->range / 2);
    if (strength == 0 || (lamp.indoors == 1 && context->outdoors) || !reach.width)
        return;
    squall_gpu_pass pass =
        squall_render_pass(context, NULL, "renderer/lighting_beam.frag", squall_render_light_target(context));
    pass.variant |= spot ? SQUALL_WITH_SPOT : 0U;
    pass.state = (squall_gpu_state){SQUALL_GPU_ADD, .scissor = reach};
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("lamps", lamp), SQUALL_FLOATS("lamp_count", 1));
    squall_render_fullscreen(context, &pass);
}

void squall_lighting_draw_forward(squall_render_context *context)
{
    squall_models_draw_blended(context, squall_render_light_target(context));
    for (size_t i = 0; i < context->lamps.count && i < SQUALL_MAX_LAMPS && !context->frame->camera.underwater;
         i++)
        draw_beam(context, &context->lamps.items[i]);
}
