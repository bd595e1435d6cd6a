/* The weather on a host's scenery, from its depth and colour alone. */
#include "base/ground_weather.h"
#include "base/random.h"
#include "sky/passes.h"

/* The light on things at large on a clear afternoon, by which a host is taken to have drawn. */
static const squall_color DAYLIGHT = {1.2F, 1.2F, 1.2F};
/* The share of a sun's light that things at large get when it is on the horizon, since they have sides. */
static const float LOW_SUN_SHARE = 0.45F;
static const double PATTERN_METRES = 32; /* Within which the blotches and the ripples repeat. */
static const float FAINTEST_LIGHT = 1e-3F;
static const float HIGHEST_SCENERY = 3000; /* Metres above the eye. */

static uint64_t key_of(const squall_sky_context *context)
{
    const squall_view *view = &context->view;
    const double place[] = {view->eye.x, view->eye.y, view->eye.z, view->x,
                            view->y,     view->width, view->height};
    return squall_hash_bytes(squall_hash_bytes(0, place, sizeof place), context->clip_from_world,
                             sizeof context->clip_from_world) |
           1;
}

void squall_scenery_lend_depth(squall_sky_context *context)
{
    squall_sky_resources *kept = context->resources;
    if (!context->view.depth_texture && kept->host_depth_key == key_of(context))
        context->view.depth_texture = kept->host_depth.copy.texture.id;
    kept->host_depth_key = 0;
}

static bool find_textures(squall_sky_context *context)
{
    squall_sky_resources *kept = context->resources;
    squall_view *view = &context->view;
    squall_rectangle part = {view->x, view->y, view->width, view->height};
    if (!view->depth_texture) {
        view->depth_texture = squall_gpu_copy_host(context->gpu, &kept->host_depth, SQUALL_HOST_DEPTH, part);
        kept->host_depth_key = view->depth_texture ? key_of(context) : 0;
    }
    if (view->depth_texture && !view->color_texture)
        view->color_texture = squall_gpu_copy_host(context->gpu, &kept->host_color, SQUALL_HOST_COLOR, part);
    return view->depth_texture && view->color_texture;
}

static unsigned ground_variant(const squall_sky_context *context)
{
    const squall_frame *frame = context->frame;
    squall_ground_survey ground = {0};
    if (frame->field && frame->field->ground)
        ground =
            squall_ground_survey_of(frame->field->ground, context->view.eye, frame->fog.far,
                                    context->snippet.eye_height + fminf(frame->fog.far, HIGHEST_SCENERY));
    return (ground.wet || frame->wetness > 0 ? SQUALL_SKY_WET : 0U) |
           (ground.snowy || frame->snow_cover > 0 ? SQUALL_SKY_SNOW : 0U);
}

static squall_color direct_light(const squall_host_lights *lights)
{
    squall_color sum = {0};
    for (int i = 0; i < SQUALL_SHADED_SUNS; i++)
        sum = squall_color_add(
            sum, squall_color_scale(lights->suns[i].color,
                                    squall_mix(LOW_SUN_SHARE, 1, fmaxf(lights->suns[i].direction.y, 0))));
    return sum;
}

bool squall_scenery_draw(squall_sky_context *context)
{
    const squall_view *view = &context->view;
    bool copies_color = !view->color_texture;
    if (!find_textures(context))
        return false;
    squall_clouds_need_noise(context);
    squall_snippet_prepare(context);
    squall_sky_aim(context, (squall_gpu_target){0});

    squall_color direct = direct_light(&context->lights), drawn = DAYLIGHT;
    if (view->scenery_is_lit) {
        drawn = squall_color_add(context->lights.sky, direct);
        drawn = (squall_color){fmaxf(drawn.r, FAINTEST_LIGHT), fmaxf(drawn.g, FAINTEST_LIGHT),
                               fmaxf(drawn.b, FAINTEST_LIGHT)};
    }
    squall_gpu_pass pass = squall_sky_pass(context, "weather on the scenery", "sky/scenery.vert",
                                           "sky/scenery.frag", SQUALL_SKY_LINEAR | SQUALL_SKY_FROXELS);
    pass.variant |= ground_variant(context) |
                    (context->lights.lamp_count > 0 && !view->scenery_is_lit ? SQUALL_SKY_LAMPS : 0U);
    if (!(pass.variant & (SQUALL_SKY_WET | SQUALL_SKY_SNOW | SQUALL_SKY_LAMPS)) &&
        context->lights.enclosure > 0)
        pass.variant |= SQUALL_SKY_IN_ROOM; /* The others find the cover anyway. */
    pass.state.depth_test = view->reversed_depth ? SQUALL_DEPTH_LESS : SQUALL_DEPTH_GREATER;
    pass.state.depth_clamp = pass.state.keep_channels[3] = true;
    squall_gpu_input snippet[SQUALL_SNIPPET_INPUTS];
    squall_snippet_list(context, snippet);
    squall_gpu_share(context->gpu, snippet, SQUALL_COUNT(snippet));
    SQUALL_PASS_ADD(&pass, SQUALL_FLOATS("drawn_light", drawn.r, drawn.g, drawn.b, view->scenery_is_lit),
                    SQUALL_FLOATS("scenery_light", direct.r, direct.g, direct.b,
                                  copies_color && context->resources->host_color.decodes_srgb),
                    SQUALL_FLOATS("ground_marks", (float)squall_wrap(view->eye.x, PATTERN_METRES),
                                  (float)squall_wrap(view->eye.z, PATTERN_METRES),
                                  context->view_uniforms.seconds, context->frame->rain));
    squall_sky_draw(context, &pass, 1);
    squall_sky_share_snippet(context); /* The sky's own passes take its textures unpacked. */
    return true;
}

void squall_scenery_copy_for_haze(squall_sky_context *context)
{
    squall_view *view = &context->view;
    squall_gpu_host_copy *copy = &context->resources->host_color;
    bool bends =
        context->frame->layers[SQUALL_LAYER_HEAT_HAZE] > 0 || squall_frame_has_distortion(context->frame);
    squall_rectangle part = {view->x, view->y, view->width, view->height};
    view->color_texture = bends ? squall_gpu_copy_host(context->gpu, copy, SQUALL_HOST_COLOR, part) : 0;
    /* Those passes write what they read, so they cannot take decoded colours to an encoded output. */
    if (copy->decodes_srgb && view->output == SQUALL_OUTPUT_SRGB)
        view->color_texture = 0;
}
