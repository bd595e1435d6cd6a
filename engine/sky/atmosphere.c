/* The smooth part of the sky, as lookup tables after Hillaire (2020), which the view, the fog and
 * reflections read. The sky-view LUT is the dear one, and is drawn again only when a sun has moved. */
#include "sky/passes.h"

#include <string.h>

enum { MULTISCATTERING_ORDERS = 4 }; /* Beyond the first. */
enum { CLOUD_SHADOWS = 1, PANORAMAS = 2 };

static const float LONGEST_STEP = 2;      /* Metres in a frame. The shadows' map is around the eye. */
static const float UNSEEN_SHARE = 0.004F; /* A change in light that is under half a level of eight bits. */

static const squall_gpu_texture_desc TRANSMITTANCE_LUT = {.format = SQUALL_FORMAT_RGBA16F, 64, 48};
static const squall_gpu_texture_desc MULTISCATTERING_LUT = {.format = SQUALL_FORMAT_RGBA16F, 32, 12};

static squall_gpu_texture_desc panorama(int width, int height)
{
    return (squall_gpu_texture_desc){.format = SQUALL_FORMAT_RGBA16F, width, height, .repeat_u = true};
}

static void draw_lut(squall_sky_context *context, squall_gpu_texture *lut, const char *fragment,
                     squall_gpu_texture_desc desc)
{
    squall_gpu_texture_make(context->gpu, lut, desc);
    squall_gpu_pass pass = squall_sky_lut_pass("the atmosphere", fragment, lut);
    pass.variant = lut == &context->resources->haze_lut ? context->variant & SQUALL_SKY_HDR_DAY : 0;
    squall_sky_draw(context, &pass, 1);
}

static void draw_multiscattering(squall_sky_context *context)
{
    squall_gpu *gpu = context->gpu;
    squall_gpu_texture *luts[] = {&context->resources->multiscattering_lut,
                                  &context->resources->anisotropy_lut};
    squall_gpu_texture next[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        squall_gpu_texture_make(gpu, &next[i], MULTISCATTERING_LUT);
        squall_gpu_texture_make(gpu, luts[i], MULTISCATTERING_LUT);
        squall_gpu_clear(gpu, &(squall_gpu_target){.colors = {luts[i]}}, (const float[4]){0});
    }
    squall_gpu_pass pass = squall_sky_lut_pass("the atmosphere", "sky/atmosphere_multiscattering.frag", next);
    pass.target.colors[1] = &next[1];
    for (int order = 0; order < MULTISCATTERING_ORDERS; order++) {
        squall_sky_draw(context, &pass, 1);
        for (size_t i = 0; i < 2; i++)
            squall_gpu_copy(gpu, luts[i], &next[i]);
    }
    for (size_t i = 0; i < 2; i++)
        squall_gpu_texture_free(gpu, &next[i]);
}

/* Byte for byte: at worst, 0 against -0 costs an update. */
static bool differ(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) != 0;
}

/* A sky changes little in a few frames. So in a live view the clouds' shadows and the panoramas take turns,
 * unless something is sudden. Returns which of them are to be drawn now. */
static unsigned take_turn(squall_sky_context *context, bool stale)
{
    static const unsigned rota[] = {CLOUD_SHADOWS, 0, PANORAMAS, 0};
    struct squall_sky_turns *turns = &context->resources->turns;
    const squall_view *view = &context->view;
    bool flashes = context->frame->flash > 0;
    bool steady = !stale && view->history && view->history == turns->view && !view->cut && !flashes &&
                  !turns->flashed && context->variant == turns->variant &&
                  squall_vec3_length(squall_point_from(view->eye, turns->eye)) < LONGEST_STEP;
    unsigned due = turns->owed & (steady ? rota[turns->count % SQUALL_COUNT(rota)] : ~0U);
    *turns = (struct squall_sky_turns){
        view->history, view->eye, context->variant, turns->owed & ~due, steady ? turns->count + 1 : 0,
        flashes};
    return due;
}

/* The amounts that set the haze's colours. */
static struct squall_haze_look haze_look_of(const squall_sky_uniforms *sky)
{
    const float *shares = sky->picture_shares;
    return (struct squall_haze_look){
        {sky->fog_color.r, sky->fog_color.g, sky->fog_color.b, squall_color_luminance(sky->ambient),
         squall_color_luminance(sky->deck_color), sky->deck_zenith, sky->overcast, sky->gloom, sky->murk,
         sky->veil_falloff, sky->pallor, sky->dimming, sky->air_share, sky->night_share, sky->dusk_glow.w,
         sky->snippet.mist_per_metre, shares[SQUALL_DAY_SPHERE], shares[SQUALL_STAR_SPHERE]}};
}

/* If so it cannot wait for its turn, or a fade would go by steps. */
static bool haze_has_visibly_changed(const squall_sky_context *context)
{
    const struct squall_haze_look was = context->resources->haze_look, is = haze_look_of(&context->uniforms);
    for (size_t i = 0; i < SQUALL_COUNT(is.values); i++)
        if (fabsf(is.values[i] - was.values[i]) > UNSEEN_SHARE * fabsf(is.values[i]))
            return true;
    return false;
}

static void draw_haze(squall_sky_context *context)
{
    squall_sky_resources *kept = context->resources;
    squall_gpu_texture_desc desc = panorama(context->quality->lut_width, context->quality->lut_height);
    if (context->variant & SQUALL_SKY_HDR_DAY)
        draw_lut(context, &kept->smooth_day_lut, "sky/spheres_smooth_day.frag", desc);
    draw_lut(context, &kept->haze_lut, "sky/atmosphere_haze.frag", desc);
    kept->haze_look = haze_look_of(&context->uniforms);
}

void squall_atmosphere_update(squall_sky_context *context)
{
    squall_sky_resources *kept = context->resources;
    const squall_sky_uniforms *sky = &context->uniforms;
    int width = context->quality->lut_width, height = context->quality->lut_height;
    bool stale = kept->haze_lut.desc.width != width || kept->luts_lagged;
    if (squall_gpu_texture_make(context->gpu, &kept->transmittance_lut, TRANSMITTANCE_LUT) ||
        kept->drawn.lights.haze != sky->lights.haze) {
        draw_lut(context, &kept->transmittance_lut, "sky/atmosphere_transmittance.frag", TRANSMITTANCE_LUT);
        draw_multiscattering(context);
    }
    if (stale || differ(&kept->drawn.lights, &sky->lights, sizeof sky->lights))
        draw_lut(context, &kept->sky_view_lut, "sky/atmosphere_sky_view.frag",
                 panorama(width * 3 / 4, height));
    if (stale || differ(&kept->drawn, sky, sizeof *sky)) {
        if (sky->pallor > 0 || context->variant & SQUALL_SKY_CLOUDS)
            squall_clouds_need_noise(context);
        squall_field_draw_maps(context);
        kept->turns.owed = CLOUD_SHADOWS | PANORAMAS;
    }
    unsigned due = take_turn(context, stale);
    bool new_haze = due & PANORAMAS || haze_has_visibly_changed(context);
    if (new_haze)
        draw_haze(context);
    if (due & CLOUD_SHADOWS)
        squall_field_draw_shadows(context);
    if (due & PANORAMAS)
        squall_clouds_draw_panorama(context);
    if (new_haze)
        squall_spheres_draw_panorama(context);
    memcpy(&kept->drawn, sky, sizeof *sky);
}
