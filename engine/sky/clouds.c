/* The field's clouds, rain shafts and fog banks, traced into a map of the view that is smaller than the view
 * at the lower qualities. One map lies behind everything, and a second holds what is in front of the scenery.
 */
#include "sky/passes.h"

#include "base/maths.h"

static const squall_gpu_texture_desc CLOUD_NOISE = {
    .width = 512, .height = 512, .repeat_u = true, .repeat_v = true};
static const squall_gpu_texture_desc BILLOW_NOISE = {SQUALL_TEXTURE_3D, .width = 64,      .height = 64,
                                                     .layers = 64,      .repeat_u = true, .repeat_v = true};
/* That stand in for a march: under an even sky, and among clouds or with cells in sight. */
static const float FEW_SLICES = 7, MANY_SLICES = 20;
static const float PANORAMA_COARSENESS = 3;
static const float LOW_EYE = 50; /* Metres, from which no rain or fog shows below the horizon. */

void squall_clouds_need_noise(squall_sky_context *context)
{
    squall_gpu_texture *noise = &context->resources->cloud_noise;
    squall_gpu_pass pass = squall_sky_lut_pass("clouds", "sky/clouds_noise.frag", noise);
    if (squall_gpu_texture_make(context->gpu, noise, CLOUD_NOISE))
        squall_sky_draw(context, &pass, 1);
}

static void need_billows(squall_sky_context *context)
{
    squall_gpu_texture *noise = &context->resources->billow_noise;
    squall_gpu_texture_desc desc = BILLOW_NOISE;
    desc.format = context->quality->fine_noise ? SQUALL_FORMAT_RGBA16F : SQUALL_FORMAT_RGBA8;
    if (!squall_gpu_texture_make(context->gpu, noise, desc))
        return;
    for (int layer = 0; layer < BILLOW_NOISE.layers; layer++) {
        squall_gpu_pass pass = squall_sky_lut_pass("billows", "sky/clouds_noise.frag", noise);
        pass.variant = SQUALL_SKY_SOLID;
        pass.target.layer = layer;
        SQUALL_PASS_ADD(&pass, SQUALL_FLOATS("slice", ((float)layer + 0.5F) / (float)BILLOW_NOISE.layers));
        squall_sky_draw(context, &pass, 1);
    }
}

typedef enum purpose { BACKGROUND, OVERLAY, PANORAMA } purpose;

/* `distances` may be NULL. */
static void trace(squall_sky_context *context, purpose use, squall_gpu_texture *map,
                  squall_gpu_texture *distances, squall_cloud_sample *sample)
{
    const struct squall_sky_quality *quality = context->quality;
    const squall_field_uniforms *field = &context->uniforms.field;
    squall_gpu_texture_desc desc = {
        .format = SQUALL_FORMAT_RGBA16F, sample->width, sample->height, .repeat_u = use == PANORAMA};
    squall_clouds_need_noise(context);
    if (context->variant & SQUALL_SKY_MARCHED)
        need_billows(context);
    squall_gpu_texture_make(context->gpu, map, desc);
    if (distances)
        squall_gpu_texture_make(context->gpu, distances, desc);

    bool below = field->eye_height < field->lowest_cloud && field->ground_share == 0;
    squall_gpu_pass pass =
        squall_sky_pass(context, "clouds", "sky/clouds.vert", "sky/clouds.frag",
                        SQUALL_SKY_MARCHED | SQUALL_SKY_VARIED | SQUALL_SKY_CIRRUS | SQUALL_SKY_ALOFT);
    pass.variant |= use == OVERLAY ? SQUALL_SKY_ALOFT : 0U;
    pass.target = (squall_gpu_target){.colors = {map, distances}};
    squall_gpu_clear(context->gpu, &pass.target, (const float[4]){0});
    /* One state for every use, since llvmpipe would compile this long shader for each. */
    pass.state = (squall_gpu_state){.blend = SQUALL_GPU_BAKE, .clipped = true};
    sample->clipped = below && use != PANORAMA &&
                      (field->air_steps == 0 || (use == BACKGROUND && field->eye_height < LOW_EYE));
    SQUALL_PASS_ADD(
        &pass, SQUALL_FLOATS("panorama", use == PANORAMA), SQUALL_FLOATS("clipped", sample->clipped),
        SQUALL_FLOATS("over_scenery", use == OVERLAY && context->view.depth_texture),
        SQUALL_FLOATS("slices", below && !field->digest ? FEW_SLICES : MANY_SLICES),
        SQUALL_FLOATS("coarseness", use == PANORAMA ? PANORAMA_COARSENESS : quality->march_coarseness),
        SQUALL_VALUE("jitter_shift", sample->jitter), SQUALL_VALUE("window", sample->window));
    squall_sky_draw(context, &pass, 1);
}

static const squall_cloud_maps *trace_view(squall_sky_context *context, purpose use, squall_cloud_maps *fresh)
{
    float width = (float)context->view.width, height = (float)context->view.height;
    float scale = fminf(sqrtf(context->quality->cloud_pixels / (width * height)), 1);
    squall_cloud_sample sample =
        squall_cloud_sample_all((int)ceilf(width * scale), (int)ceilf(height * scale));
    squall_cloud_history *history = squall_cloud_history_of(context, use == OVERLAY);
    if (history)
        sample = squall_cloud_history_sample(context, history, sample.width, sample.height);
    bool measured = use == OVERLAY || (history && context->variant & SQUALL_SKY_MARCHED);
    trace(context, use, &fresh->light, measured ? &fresh->distances : NULL, &sample);
    size_t missing = context->gpu->counts.missing_draws;
    const squall_cloud_maps *maps =
        history ? squall_cloud_history_add(context, history, &sample, fresh) : fresh;
    if (!history || context->gpu->counts.missing_draws == missing)
        return maps;
    history->frames = 0; /* Its shader is still being compiled. */
    return trace_view(context, use, fresh);
}

void squall_clouds_draw_panorama(squall_sky_context *context)
{
    const int *size = context->quality->cloud_panorama;
    squall_cloud_sample sample = squall_cloud_sample_all(size[0], size[1]);
    if (context->variant & SQUALL_SKY_CLOUDS)
        trace(context, PANORAMA, &context->resources->panorama_clouds, NULL, &sample);
}

void squall_clouds_draw_view(squall_sky_context *context)
{
    squall_sky_resources *kept = context->resources;
    if (!(context->variant & SQUALL_SKY_CLOUDS))
        return;
    kept->view_clouds = &trace_view(context, BACKGROUND, &kept->fresh_clouds)->light;
    SQUALL_SHARE(context->gpu, SQUALL_TEXTURE("cloud_map", kept->view_clouds));
}

/* Whether any scenery may lie behind cloud, or behind rain or fog other than the frame's own. */
static bool may_hide_scenery(const squall_sky_context *context)
{
    const squall_field_uniforms *field = &context->uniforms.field;
    float reach = context->frame->fog.far,
          top = field->eye_height + squall_clamp(context->scenery_top, 0, reach);
    const squall_vec3 *air = &field->air_circle.xyz;
    bool clouds = false;
    for (int i = 0; i < (int)field->slab_count; i++) {
        const squall_vec3 *circle = &field->slab_circles[i].xyz;
        clouds |= field->slabs[i].w < reach && field->slabs[i].xyz.y < top &&
                  hypotf(circle->x, circle->y) < circle->z + reach;
    }
    return clouds || (field->air_steps > 0 && hypotf(air->x, air->y) < air->z + reach);
}

void squall_clouds_draw_overlay(squall_sky_context *context)
{
    if (!(context->variant & SQUALL_SKY_CLOUDS) || !may_hide_scenery(context))
        return;
    const squall_cloud_maps *maps = trace_view(context, OVERLAY, &context->resources->overlay_clouds);
    squall_gpu_pass pass = squall_sky_pass(context, "clouds over scenery", "sky/fullscreen.vert",
                                           "sky/clouds_overlay.frag", SQUALL_SKY_LINEAR);
    pass.state.depth_clamp = true;
    if (context->view.depth_texture) {
        pass.variant |= SQUALL_SKY_SOFT;
        /* A host's target may have no depths. Ours has, and they spare the sky. */
        pass.state.depth_test = context->target.depth ? SQUALL_DEPTH_GREATER : SQUALL_DEPTH_OFF;
    }
    SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("overlay_map", &maps->light),
                    SQUALL_TEXTURE("overlay_distances", &maps->distances));
    squall_sky_draw(context, &pass, 1);
}
