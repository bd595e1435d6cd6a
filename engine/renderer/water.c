/* Puddles' reflections, the surfaces of a frame's waters from above and from below, and shafts of light
 * under them. The first two refract and mirror (by SSR) a copy of the picture so far. */
#include "renderer/passes.h"

static bool in_view(const squall_render_context *context, const squall_water *water)
{
    squall_vec3 centre = squall_point_from(water->position, context->view.eye);
    squall_vec3 half = {water->size[0] / 2, 0, water->size[1] / 2};
    /* From the air, the underside of water overhead is not drawn. */
    return (centre.y < 0 || context->frame->camera.underwater) &&
           squall_frustum_sees_box(&context->camera, (squall_box){squall_vec3_subtract(centre, half),
                                                                  squall_vec3_add(centre, half)});
}

static void draw_surface(squall_render_context *context, const squall_water *water,
                         const squall_gpu_texture *behind)
{
    squall_point eye = context->view.eye;
    squall_cached_texture picture =
        squall_texture_cache_get_media(&context->sky.resources->pictures, water->picture, SQUALL_WRAP_REPEAT);
    const float picture_place[] = {
        (float)squall_wrap((eye.x - water->position.x) / water->tile - water->scroll[0], 1),
        (float)squall_wrap((eye.z - water->position.z) / water->tile - water->scroll[1], 1), 1 / water->tile,
        0};
    squall_gpu_pass pass = squall_render_pass(context, "renderer/rectangle.vert", "renderer/water.frag",
                                              squall_render_light_target(context));
    pass.variant |= (context->lighting & (SQUALL_WITH_SHADOWS | SQUALL_WITH_TERRAIN_SHADOW | SQUALL_WITH_WET |
                                          SQUALL_WITH_FROXELS)) |
                    (water->position.y >= eye.y ? SQUALL_WITH_UNDERWATER : 0U) |
                    (picture.texture.id ? SQUALL_WITH_FIRST_LAYER : 0U);
    pass.state = (squall_gpu_state){.depth_test = SQUALL_DEPTH_LESS_OR_EQUAL, .depth_write = true};
    SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("source_map", behind),
                    SQUALL_TEXTURE("first_layer", &picture.texture),
                    SQUALL_VALUE("picture_place", picture_place), SQUALL_VALUE("water_color", water->color),
                    SQUALL_VALUE("deep_color", water->fog_color), SQUALL_VALUE("opacity", water->opacity));
    squall_lamps_add_to_pass(&context->lamps, &pass);
    squall_render_rectangle(context, pass, &context->camera, water->position, water->size);
}

void squall_water_draw(squall_render_context *context)
{
    const squall_frame *frame = context->frame;
    squall_gpu_target target = squall_render_light_target(context);
    const squall_gpu_texture *behind = NULL;
    if (context->lighting & SQUALL_WITH_WET && context->quality.puddle_ssr) {
        behind = squall_gbuffer_copy_light(context);
        squall_gpu_pass pass = squall_render_pass(context, NULL, "renderer/water_puddles.frag", target);
        pass.variant |= context->lighting & (SQUALL_WITH_WET | SQUALL_WITH_SNOW | SQUALL_WITH_UNEVEN_GROUND |
                                             SQUALL_WITH_FROXELS);
        pass.state = (squall_gpu_state){SQUALL_GPU_ADD, .depth_test = SQUALL_DEPTH_GREATER};
        SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("source_map", behind));
        squall_render_fullscreen(context, &pass);
    }
    bool drawn = false;
    for (size_t i = 0; i < frame->water_count; i++) {
        if (!in_view(context, frame->waters[i]))
            continue;
        behind = behind ? behind : squall_gbuffer_copy_light(context);
        draw_surface(context, frame->waters[i], behind);
        drawn = true;
    }
    /* So that mist and dust thin out toward the water's surface, as they do toward the ground. */
    if (drawn)
        squall_gpu_copy(context->gpu, &context->textures->depth_copy, &context->textures->depth);
    if (frame->camera.underwater) {
        squall_gpu_pass pass = squall_render_pass(context, NULL, "renderer/water_shafts.frag", target);
        pass.state.blend = SQUALL_GPU_ADD;
        squall_render_fullscreen(context, &pass);
    }
}
