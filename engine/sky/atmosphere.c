/* The smooth part of the sky, as lookup tables after Hillaire (2020), which the view, the fog and
 * reflections read. The sky-view LUT is the dear one, and is drawn again only when a sun has moved. */
#include "sky/passes.h"

#include <string.h>

static void draw_lut(squall_sky_context *context, squall_gpu_texture *lut, const char *fragment, int width,
                     int height, bool panorama)
{
    squall_gpu_texture_make(
        context->gpu, lut,
        (squall_gpu_texture_desc){.format = SQUALL_FORMAT_RGBA16F, width, height, .repeat_u = panorama});
    squall_gpu_pass pass = squall_sky_lut_pass("the atmosphere", fragment, lut);
    squall_sky_draw(context, &pass, 1);
}

/* Byte for byte: at worst, 0 against -0 costs an update. */
static bool differ(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) != 0;
}

void squall_atmosphere_update(squall_sky_context *context)
{
    squall_sky_resources *kept = context->resources;
    const squall_sky_uniforms *sky = &context->uniforms;
    int width = context->quality->lut_width, height = context->quality->lut_height;
    bool resized = kept->haze_lut.desc.width != width;
    if (!kept->transmittance_lut.id) {
        draw_lut(context, &kept->transmittance_lut, "sky/atmosphere_transmittance.frag", 128, 32, false);
        draw_lut(context, &kept->multiscattering_lut, "sky/atmosphere_multiscattering.frag", 64, 8, false);
    }
    if (resized || differ(&kept->drawn.lights, &sky->lights, sizeof sky->lights))
        draw_lut(context, &kept->sky_view_lut, "sky/atmosphere_sky_view.frag", width * 3 / 4, height, true);
    if (resized || differ(&kept->drawn, sky, sizeof *sky)) {
        if (sky->pallor > 0)
            squall_clouds_need_noise(context);
        draw_lut(context, &kept->haze_lut, "sky/atmosphere_haze.frag", width, height, true);
        squall_field_draw_maps(context);
        squall_clouds_draw_panorama(context);
        squall_spheres_draw_panorama(context);
    }
    memcpy(&kept->drawn, sky, sizeof *sky);
}
