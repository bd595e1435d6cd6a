/* The day, star and cloud spheres, put together: for the view, and as a panorama for fog and reflections. */
#include "sky/passes.h"

static const squall_gpu_texture_desc GALAXY_MAP = {.width = 2048, .height = 400, .repeat_u = true};

static squall_gpu_pass spheres_pass(const squall_sky_context *context)
{
    squall_gpu_pass pass = squall_sky_pass(context, "the sky", "sky/fullscreen.vert", "sky/spheres.frag",
                                           SQUALL_SKY_BEHIND_CLOUDS | SQUALL_SKY_GALAXY | SQUALL_SKY_FROXELS);
    pass.state.blend = SQUALL_GPU_REPLACE;
    return pass;
}

void squall_spheres_draw(squall_sky_context *context)
{
    squall_gpu_pass pass = spheres_pass(context);
    squall_sky_draw(context, &pass, 1);
}

/* A host lends the snippet few texture units, so the haze LUT, this panorama and the ground share one map. */
void squall_spheres_draw_panorama(squall_sky_context *context)
{
    squall_sky_resources *kept = context->resources;
    if (context->uniforms.milky_way > 0 &&
        squall_gpu_texture_make(context->gpu, &kept->galaxy_map, GALAXY_MAP)) {
        squall_clouds_need_noise(context);
        squall_gpu_pass galaxy =
            squall_sky_lut_pass("the Milky Way", "sky/spheres_galaxy.frag", &kept->galaxy_map);
        squall_sky_draw(context, &galaxy, 1);
    }
    squall_gpu_texture_desc band = kept->haze_lut.desc, atlas = band;
    atlas.height *= 3;
    squall_gpu_texture_make(context->gpu, &kept->sky_map, atlas);
    squall_gpu_copy(context->gpu, &kept->sky_map, &kept->haze_lut);

    squall_gpu_pass pass = spheres_pass(context);
    pass.target =
        (squall_gpu_target){{&kept->sky_map}, .viewport = {0, band.height, band.width, band.height}};
    pass.state = (squall_gpu_state){.blend = SQUALL_GPU_BAKE};
    pass.variant |= SQUALL_SKY_PANORAMA;
    SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("cloud_map", &kept->panorama_clouds));
    squall_sky_draw(context, &pass, 1);
}
