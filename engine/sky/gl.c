/* The public calls, and the order of the passes. */
#include "base/assert.h"
#include "base/maths.h"
#include "sky/passes.h"

#include <string.h>

static const float NOON_LIGHT = 0.75F; /* On the ground, with exposure 1. */
/* The share of any darkening, in stops, that exposure makes up. By day it is small, so that a storm is dark.
 */
static const float DAY_ADAPTATION = 0.18F;
static const float NIGHT_ADAPTATION = 0.42F;
static const float MOST_EXPOSURE = 3;

void squall_gl_desc_init(squall_gl_desc *desc, size_t size)
{
    static const squall_gl_desc usual = {.struct_size = sizeof(squall_gl_desc)};
    squall_desc_fill(desc, size, &usual);
}

void squall_view_init(squall_view *view, size_t size)
{
    static const squall_view usual = {
        .struct_size = sizeof(squall_view),
        .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
        .quality = SQUALL_QUALITY_MEDIUM,
    };
    squall_desc_fill(view, size, &usual);
}

void squall_view_look(squall_view *view, const squall_camera *camera, float field_of_view)
{
    squall_vec3 right = squall_direction(camera->heading + 90, 0);
    squall_vec3 back = squall_vec3_scale(squall_direction(camera->heading, camera->pitch), -1);
    squall_vec3 up = squall_vec3_cross(back, right);
    float slope = tanf(squall_radians(field_of_view) / 2);
    const float turn[4][4] = {
        {right.x, up.x, back.x}, {right.y, up.y, back.y}, {right.z, up.z, back.z}, {[3] = 1}};
    const float projection[16] = {[0] = 1 / (slope * (float)view->width / (float)view->height),
                                  [5] = 1 / slope,
                                  [10] = -1,
                                  [11] = -1,
                                  [14] = -2 * SQUALL_NEAR_METRES};
    view->eye = camera->position;
    view->reversed_depth = view->zero_to_one = false;
    memcpy(view->view, turn, sizeof turn);
    memcpy(view->projection, projection, sizeof projection);
}

squall_gl *squall_gl_create(const squall_gl_desc *desc, squall_error *error)
{
    squall_gl_desc settings = squall_gl_desc_default();
    if (squall_desc_adopt(&settings, desc, error) || squall_host_check(settings.host, error))
        return NULL;
    squall_host host = squall_host_adopt(settings.host);
    squall_gl *gl = squall_alloc(&host, 1, sizeof *gl);
    if (!gl) {
        (void)squall_fail_memory(error);
        return NULL;
    }
    gl->resources.pictures.gpu = &gl->gpu;
    gl->resources.view_clouds = &gl->resources.fresh_clouds;
    if (squall_gpu_open(&gl->gpu, &settings, error) == SQUALL_OK) {
        if ((gl->resources.particles = squall_particle_pass_create(&host)))
            return gl;
        (void)squall_fail_memory(error);
    }
    squall_gl_destroy(gl);
    return NULL;
}

void squall_gl_destroy(squall_gl *gl)
{
    if (!gl)
        return;
    squall_sky_resources *kept = &gl->resources;
    for (size_t i = 0; i < SQUALL_COUNT(kept->textures); i++)
        squall_gpu_texture_free(&gl->gpu, &kept->textures[i]);
    for (size_t i = 0; i < 2 * SQUALL_COUNT(kept->histories); i++)
        squall_gpu_texture_free(&gl->gpu, &kept->histories[i / 2].maps[i % 2]);
    squall_gpu_mesh_free(&gl->gpu, &kept->stars);
    squall_particle_pass_destroy(kept->particles, &gl->gpu);
    squall_texture_cache_free(&kept->pictures);
    squall_gpu_close(&gl->gpu);
    squall_host host = gl->gpu.host;
    squall_free(&host, gl);
}

float squall_gl_exposure(const squall_frame *frame)
{
    float light = squall_color_luminance(frame->ambient);
    float direct = squall_color_luminance(frame->default_light);
    for (size_t i = 0; i < frame->sun_count; i++)
        direct += squall_color_luminance(frame->suns[i]->light);
    light += 0.45F * fmaxf(direct, 0);
    float adaptation = squall_mix(NIGHT_ADAPTATION, DAY_ADAPTATION, frame->shown_daylight);
    return squall_clamp(powf(NOON_LIGHT / fmaxf(light, 1e-4F), adaptation), 0.7F, MOST_EXPOSURE);
}

void squall_sky_draw_background(squall_sky_context *context, squall_gpu_target target)
{
    squall_sky_aim(context, target);
    context->state.depth_clamp = true; /* Rounding must not push what lies on the far plane beyond it. */
    squall_clouds_draw_view(context);
    squall_spheres_draw(context);
    if (context->frame->camera.underwater)
        return;
    squall_stars_draw(context);
    squall_suns_draw(context);
    squall_halos_draw(context);
    squall_shooting_stars_draw(context);
    squall_aurora_draw(context);
    squall_skyline_draw(context);
}

void squall_sky_draw_haze(squall_sky_context *context, squall_gpu_target target)
{
    squall_sky_aim(context, target);
    squall_particles_draw_distortion(context);
    if (context->frame->camera.underwater)
        return;
    squall_heat_haze_draw(context);
    squall_clouds_draw_overlay(context);
    squall_smog_draw(context);
    squall_distant_rain_draw(context);
    squall_glories_draw(context);
    squall_rainbows_draw(context);
}

void squall_sky_draw_far_effects(squall_sky_context *context, squall_gpu_target target)
{
    squall_sky_aim(context, target);
    if (context->frame->camera.underwater)
        return;
    squall_distant_streaks_draw(context);
    squall_lightning_draw(context);
}

static void draw_haze_and_effects(squall_sky_context *context, squall_gpu_target target)
{
    squall_sky_draw_haze(context, target);
    squall_sky_draw_far_effects(context, target);
    squall_particles_draw(context);
    squall_lens_flares_draw(context);
}

/* Takes over the host's state, draws, and gives the state back. */
static bool run(squall_sky_context *context, squall_gl *gl, const squall_frame *frame,
                const squall_view *view, void (*draw)(squall_sky_context *context, squall_gpu_target target))
{
    if (!squall_sky_context_init(context, gl, squall_gl_relight(gl, frame), view))
        return false;
    squall_gpu_begin(&gl->gpu);
    squall_sky_prepare(context);
    squall_froxels_update(context);
    draw(context, (squall_gpu_target){0});
    squall_status status = squall_gpu_end(&gl->gpu, NULL);
    if (status && status != gl->reported) {
        squall_log(&gl->gpu.host, SQUALL_LOG_ERROR, "%s", gl->gpu.error.message);
        gl->reported = status;
    }
    SQUALL_ASSERT(status != SQUALL_BAD_VALUE);
    return true;
}

void squall_gl_draw_sky(squall_gl *gl, const squall_frame *frame, const squall_view *view)
{
    squall_sky_context context;
    run(&context, gl, frame, view, squall_sky_draw_background);
}

void squall_gl_draw_effects(squall_gl *gl, const squall_frame *frame, const squall_view *view)
{
    squall_sky_context context;
    run(&context, gl, frame, view, draw_haze_and_effects);
    /* That ends a picture, and the next may have other things in the same shadow map. */
    if (context.view.shadow_texture)
        gl->resources.froxel_key = 0;
}

const char *squall_gl_snippet(void)
{
    return squall_shader_text(&squall_sky_shaders, "common/host_snippet.glsl");
}

/* The snippet has two texture units, so the clouds' shadows share the froxels' map, and shelter the sky's. */
static void pack_for_host(squall_sky_context *context, squall_gpu_target target)
{
    (void)target;
    squall_sky_resources *kept = context->resources;
    if (context->variant & SQUALL_SKY_FROXELS)
        squall_gpu_copy(context->gpu, &kept->froxel_map, &kept->cloud_shadows);
    squall_shelter_map_pack(context);
}

void squall_gl_bind_snippet(squall_gl *gl, const squall_frame *frame, const squall_view *view,
                            unsigned program, int first_unit)
{
    squall_sky_context context;
    if (!run(&context, gl, frame, view, pack_for_host))
        return;
    const squall_sky_resources *kept = &gl->resources;
    const squall_gpu_input inputs[] = {
        SQUALL_VALUE("squall_values", context.snippet),
        SQUALL_VALUE("squall_froxel_values", kept->froxels),
        SQUALL_VALUE("squall_shelter_values", context.shelter),
        SQUALL_TEXTURE("squall_sky_map",
                       context.shelter.sky_share < 1 ? &kept->host_sky_map : &kept->sky_map),
        SQUALL_TEXTURE("squall_shadow_map",
                       context.variant & SQUALL_SKY_FROXELS ? &kept->froxel_map : &kept->cloud_shadows),
    };
    squall_gpu_feed_host_program(&gl->gpu, program, first_unit, inputs, SQUALL_COUNT(inputs));
}
