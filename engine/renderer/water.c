/* Puddles' reflections, the surfaces of a frame's waters from above and from below, and shafts of light
 * under them. The first two refract and mirror (by SSR) a copy of the picture so far. */
#include "renderer/passes.h"
#include "renderer/waters.h"

/* Water has no material, so two of a material's bits serve it. water.frag names them. */
enum { WITH_WAVES = SQUALL_WITH_SWAY, WITH_MIRROR = SQUALL_WITH_SECOND_LAYER };

static const float WHITECAPS_FROM = 4, WHITECAPS_FULL = 20; /* Metres a second of wind. */

squall_box squall_water_box(const squall_render_context *context, const squall_water *water)
{
    squall_vec3 centre = squall_point_from(water->position, context->view.eye);
    squall_vec3 half = {water->size[0] / 2, squall_waves_reach(&water->waves), water->size[1] / 2};
    half.y += water->shape ? water->shape->half_fall : 0;
    return squall_box_pad((squall_box){centre, centre}, half);
}

bool squall_water_in_view(const squall_render_context *context, const squall_water *water)
{
    squall_box box = squall_water_box(context, water);
    /* From the air, the underside of water overhead is not drawn. A river may slope into view. */
    return (box.min.y < 0 || squall_is_river(water->shape) || context->frame->camera.underwater) &&
           squall_frustum_sees_box(&context->camera, box);
}

static float whitecaps_of(const squall_waves *waves)
{
    float wind =
        (hypotf(waves->wind[0], waves->wind[1]) - WHITECAPS_FROM) / (WHITECAPS_FULL - WHITECAPS_FROM);
    return squall_clamp(wind, 0, 1) * squall_smoothstep(0.1F, 0.8F, squall_waves_height(waves));
}

static bool is_pond(const squall_water *water)
{
    const float WIDEST = 50; /* Metres. */
    return water->size[0] < WIDEST && water->size[1] < WIDEST;
}

static void draw_surface(squall_render_context *context, const squall_water *water,
                         const squall_gpu_texture *behind, bool wavy, bool may_lag)
{
    squall_point eye = context->view.eye;
    squall_cached_texture picture =
        squall_texture_cache_get_media(&context->sky.resources->pictures, water->picture, SQUALL_WRAP_REPEAT);
    const float picture_place[] = {
        (float)squall_wrap((eye.x - water->position.x) / water->tile - water->scroll[0], 1),
        (float)squall_wrap((eye.z - water->position.z) / water->tile - water->scroll[1], 1), 1 / water->tile,
        0};
    const squall_mirror *mirror = squall_mirror_of(context, water);
    bool overhead = context->frame->camera.underwater && squall_water_box(context, water).max.y >= 0;
    squall_gpu_pass pass =
        squall_render_pass(context, wavy ? "renderer/waves.vert" : "renderer/rectangle.vert",
                           "renderer/water.frag", squall_render_light_target(context));
    pass.variant |= (context->lighting & (SQUALL_WITH_SHADOWS | SQUALL_WITH_WET | SQUALL_WITH_FROXELS)) |
                    (overhead ? SQUALL_WITH_UNDERWATER : 0U) |
                    (picture.texture.id ? SQUALL_WITH_FIRST_LAYER : 0U) | (wavy ? WITH_WAVES : 0U) |
                    (mirror ? WITH_MIRROR : 0U) | (context->frame->added_cover ? SQUALL_WITH_CUT_OUT : 0U);
    pass.state = (squall_gpu_state){.depth_test = SQUALL_DEPTH_LESS_OR_EQUAL, .depth_write = true};
    pass.may_lag = may_lag;
    pass.deferrable = is_pond(water);
    SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("source_map", behind),
                    SQUALL_TEXTURE("first_layer", &picture.texture),
                    SQUALL_VALUE("picture_place", picture_place), SQUALL_VALUE("water_color", water->color),
                    SQUALL_VALUE("deep_color", water->fog_color), SQUALL_VALUE("opacity", water->opacity));
    squall_lamps_add_to_pass(&context->lamps, &pass);
    if (mirror)
        SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("mirror_map", mirror->picture),
                        SQUALL_VALUE("mirror_clip", mirror->frustum.clip));
    SQUALL_PASS_ADD(&pass, SQUALL_FLOATS("sea_look", whitecaps_of(&water->waves),
                                         context->quality.wave_pixels * context->sky.pixel_angle));
    if (wavy)
        squall_waves_draw(context, water, pass);
    else
        squall_water_draw_still(context, water, &context->camera, pass);
}

/* When a wind gets up or drops, the water stays as it was until its new shaders are compiled. A pond that has
 * yet to be seen can wait for them. */
static void draw_one(squall_render_context *context, const squall_water *water,
                     const squall_gpu_texture *behind)
{
    bool wavy = squall_waves_height(&water->waves) > 0;
    size_t missing = context->gpu->counts.missing_draws;
    draw_surface(context, water, behind, wavy, true);
    if (context->gpu->counts.missing_draws == missing)
        context->keys->water_seen = true;
    else if (context->keys->water_seen || !is_pond(water))
        draw_surface(context, water, behind, !wavy, false);
}

/* So that mist and dust thin out toward the water's surface, as they do toward the ground. */
static void copy_surface_depth(squall_render_context *context)
{
    squall_render_textures *textures = context->textures;
    squall_gpu_texture_swap(&textures->bed_depth, &textures->depth_copy);
    context->sky.view.depth_texture =
        squall_gpu_duplicate(context->gpu, &textures->depth_copy, &textures->depth)->id;
}

void squall_water_draw(squall_render_context *context)
{
    const squall_frame *frame = context->frame;
    squall_gpu_target target = squall_render_light_target(context);
    const squall_gpu_texture *behind = NULL;
    if (context->lighting & SQUALL_WITH_WET && context->quality.ssr) {
        behind = squall_gbuffer_copy_light(context);
        squall_gpu_pass pass = squall_render_pass(context, NULL, "renderer/water_puddles.frag", target);
        pass.variant |= context->lighting & (SQUALL_WITH_WET | SQUALL_WITH_SNOW | SQUALL_WITH_UNEVEN_GROUND |
                                             SQUALL_WITH_FROXELS);
        pass.state = (squall_gpu_state){SQUALL_GPU_ADD, .depth_test = SQUALL_DEPTH_GREATER};
        pass.may_lag = true;
        SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("source_map", behind));
        squall_render_fullscreen(context, &pass);
    }
    for (size_t i = 0; i < frame->water_count; i++) {
        if (!squall_water_in_view(context, frame->waters[i]))
            continue;
        behind = behind ? behind : squall_gbuffer_copy_light(context);
        draw_one(context, frame->waters[i], behind);
        context->water_drawn = true;
    }
    if (context->water_drawn)
        copy_surface_depth(context);
    if (frame->camera.underwater) {
        squall_gpu_pass pass = squall_render_pass(context, NULL, "renderer/water_shafts.frag", target);
        pass.state.blend = SQUALL_GPU_ADD;
        squall_render_fullscreen(context, &pass);
    }
}
