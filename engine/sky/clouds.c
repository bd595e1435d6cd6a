/* Procedural clouds are drawn afresh each frame into a map of the view, smaller than the view at the
 * lower qualities. Nothing is carried over from earlier frames, so they never smear or pop. */
#include "sky/passes.h"

#include "base/maths.h"

static const squall_gpu_texture_desc CLOUD_NOISE = {
    .width = 512, .height = 512, .repeat_u = true, .repeat_v = true};
static const squall_gpu_texture_desc BILLOW_NOISE = {SQUALL_TEXTURE_3D, .width = 64,      .height = 64,
                                                     .layers = 64,      .repeat_u = true, .repeat_v = true};
static const float SLICES = 7; /* That stand in for a march through cumulus. */
static const float PANORAMA_COARSENESS = 2;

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
    if (!squall_gpu_texture_make(context->gpu, noise, BILLOW_NOISE))
        return;
    for (int layer = 0; layer < BILLOW_NOISE.layers; layer++) {
        squall_gpu_pass pass = squall_sky_lut_pass("billows", "sky/clouds_noise.frag", noise);
        pass.variant = SQUALL_SKY_SOLID;
        pass.target.layer = layer;
        SQUALL_PASS_ADD(&pass, SQUALL_FLOATS("slice", ((float)layer + 0.5F) / (float)BILLOW_NOISE.layers));
        squall_sky_draw(context, &pass, 1);
    }
}

static void draw(squall_sky_context *context, squall_gpu_texture *map, int width, int height, bool panorama)
{
    if (!(context->variant & SQUALL_SKY_CLOUDS))
        return;
    squall_clouds_need_noise(context);
    if (context->variant & SQUALL_SKY_MARCHED)
        need_billows(context);
    squall_gpu_texture_make(
        context->gpu, map,
        (squall_gpu_texture_desc){.format = SQUALL_FORMAT_RGBA16F, width, height, .repeat_u = panorama});
    squall_gpu_pass pass =
        squall_sky_pass(context, "clouds", "sky/clouds.vert", "sky/clouds.frag",
                        SQUALL_SKY_CUMULUS | SQUALL_SKY_MARCHED | SQUALL_SKY_CIRRUS | SQUALL_SKY_SCUD);
    pass.target = (squall_gpu_target){.colors = {map}};
    pass.state = (squall_gpu_state){.clipped = true};
    SQUALL_PASS_ADD(
        &pass, SQUALL_VALUE("slices", SLICES), SQUALL_FLOATS("panorama", panorama),
        SQUALL_FLOATS("coarseness", panorama ? PANORAMA_COARSENESS : context->quality->march_coarseness));
    squall_gpu_clear(context->gpu, &pass.target, (const float[4]){0});
    squall_sky_draw(context, &pass, 1);
    squall_gpu_share(context->gpu, &(squall_gpu_input)SQUALL_TEXTURE("cloud_map", map), 1);
}

void squall_clouds_draw_panorama(squall_sky_context *context)
{
    draw(context, &context->resources->panorama_clouds, context->quality->lut_width,
         context->quality->lut_height, true);
}

void squall_clouds_draw_view(squall_sky_context *context)
{
    float width = (float)context->view.width, height = (float)context->view.height;
    float scale = fminf(sqrtf(context->quality->cloud_pixels / (width * height)), 1);
    draw(context, &context->resources->view_clouds, (int)ceilf(width * scale), (int)ceilf(height * scale),
         false);
}
