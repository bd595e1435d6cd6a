#include "sky/context.h"

#include "base/maths.h"
#include "sky/passes.h"

#include <cglm/mat4.h>
#include <float.h>
#include <string.h>

/* Every motion in the shaders repeats within this time, so a float stays exact for ever. */
static const double SECONDS_PERIOD = 3600;
enum { SPOT_SIDE = 32 };

const squall_shader_library squall_sky_shaders = {
    squall_sky_shader_files,
    (const char *const[]){"VARIED",   "MARCHED",      "CIRRUS",   "ALOFT",          "CLOUDS",   "PICTURES",
                          "GALAXY",   "LINEAR",       "SOLID",    "MOON",           "PICTURED", "SOFT",
                          "SCREENED", "ECLIPSED",     "SHADOWED", "SQUALL_FROXELS", "IN_FOG",   "HDR_DAY",
                          "SMOOTH",   "FRAMES_BLEND", "WET",      "SNOW",           "LAMPS",    "IN_ROOM",
                          "PANORAMA"},
    .may_lag = SQUALL_SKY_VARIED | SQUALL_SKY_MARCHED | SQUALL_SKY_CIRRUS | SQUALL_SKY_ALOFT |
               SQUALL_SKY_CLOUDS | SQUALL_SKY_PICTURES | SQUALL_SKY_GALAXY | SQUALL_SKY_ECLIPSED |
               SQUALL_SKY_SHADOWED | SQUALL_SKY_FROXELS | SQUALL_SKY_IN_FOG | SQUALL_SKY_HDR_DAY |
               SQUALL_SKY_WET | SQUALL_SKY_SNOW | SQUALL_SKY_LAMPS | SQUALL_SKY_IN_ROOM,
};

bool squall_sky_context_init(squall_sky_context *context, squall_gl *gl, const squall_frame *frame,
                             const squall_view *given)
{
    *context = (squall_sky_context){.gpu = &gl->gpu,
                                    .resources = &gl->resources,
                                    .frame = frame,
                                    .view = squall_view_default(),
                                    .water = {-FLT_MAX},
                                    .scenery_top = INFINITY};
    squall_view *view = &context->view;
    squall_desc_adopt(view, given, NULL);
    view->quality = view->quality == SQUALL_QUALITY_AUTO ? squall_gl_quality(gl) : view->quality;
    if ((unsigned)view->quality > SQUALL_QUALITY_HIGH || view->width < 1 || view->height < 1)
        return false;
    context->quality = &squall_sky_qualities[view->quality];

    mat4 rotation, projection, forward, backward;
    memcpy(rotation, view->view, sizeof rotation);
    memcpy(projection, view->projection, sizeof projection);
    glm_vec4_copy((vec4){0, 0, 0, 1}, rotation[3]);
    glm_mat4_mul(projection, rotation, forward);
    glm_mat4_inv(forward, backward);
    memcpy(context->clip_from_world, forward, sizeof forward);
    memcpy(context->world_from_clip, backward, sizeof backward);
    context->right = (squall_vec3){rotation[0][0], rotation[1][0], rotation[2][0]};
    context->up = (squall_vec3){rotation[0][1], rotation[1][1], rotation[2][1]};
    context->forward = (squall_vec3){-rotation[0][2], -rotation[1][2], -rotation[2][2]};
    context->pixel_angle = 2 / (fabsf(projection[1][1]) * (float)view->height);
    return isnormal(glm_mat4_det(forward));
}

void squall_sky_aim(squall_sky_context *context, squall_gpu_target target)
{
    const squall_view *view = &context->view;
    context->target = target;
    context->target.viewport = (squall_rectangle){view->x, view->y, view->width, view->height};
    context->target.encodes_srgb = view->output == SQUALL_OUTPUT_LINEAR;
    context->state = (squall_gpu_state){.blend = SQUALL_GPU_PREMULTIPLIED,
                                        .depth_test = view->reversed_depth ? SQUALL_DEPTH_GREATER_OR_EQUAL
                                                                           : SQUALL_DEPTH_LESS_OR_EQUAL};
    context->scenery_depth.id = view->depth_texture;
    context->scenery_color.id = view->color_texture;

    float lowest = view->zero_to_one ? 0 : -1;
    context->view_uniforms = (struct squall_view_uniforms){
        .screen = {(float)view->width, (float)view->height, context->pixel_angle, view->depth_texture != 0},
        .corner = {(float)view->x, (float)view->y},
        .far_depth = view->reversed_depth ? lowest : 1,
        .lowest_depth = lowest,
        .seconds = (float)squall_wrap(context->frame->seconds, SECONDS_PERIOD)};
    const squall_gpu_input inputs[] = {
        SQUALL_VALUE("clip_from_world", context->clip_from_world),
        SQUALL_VALUE("world_from_clip", context->world_from_clip),
        SQUALL_VALUE("view_screen", context->view_uniforms.screen),
        SQUALL_VALUE("view_corner", context->view_uniforms.corner),
        SQUALL_VALUE("far_depth", context->view_uniforms.far_depth),
        SQUALL_VALUE("lowest_depth", context->view_uniforms.lowest_depth),
        SQUALL_VALUE("seconds", context->view_uniforms.seconds),
        SQUALL_VALUE("water_in_front", context->water),
        SQUALL_TEXTURE("scenery_depth", &context->scenery_depth),
        SQUALL_TEXTURE("scenery_color", &context->scenery_color),
    };
    squall_gpu_share(context->gpu, inputs, SQUALL_COUNT(inputs));
}

void squall_sky_share_snippet(squall_sky_context *context)
{
    SQUALL_SHARE(context->gpu, SQUALL_VALUE("squall_values", context->snippet),
                 SQUALL_TEXTURE("squall_sky_map", &context->resources->sky_map),
                 SQUALL_TEXTURE("squall_shadow_map", &context->resources->cloud_shadows));
}

static void share_textures(squall_sky_context *context)
{
#define RESOURCE(name) SQUALL_TEXTURE(#name, &context->resources->name)
    const squall_gpu_input inputs[] = {
        RESOURCE(transmittance_lut),
        RESOURCE(multiscattering_lut),
        RESOURCE(anisotropy_lut),
        RESOURCE(sky_view_lut),
        RESOURCE(smooth_day_lut),
        RESOURCE(haze_lut),
        RESOURCE(galaxy_map),
        RESOURCE(cloud_noise),
        RESOURCE(billow_noise),
        SQUALL_TEXTURE("day_picture", &context->spheres[SQUALL_DAY_SPHERE]),
        SQUALL_TEXTURE("star_picture", &context->spheres[SQUALL_STAR_SPHERE]),
        SQUALL_TEXTURE("cloud_picture", &context->spheres[SQUALL_CLOUD_SPHERE]),
        SQUALL_TEXTURE("storm_picture", &context->spheres[SQUALL_STORM_SPHERE]),
    };
    squall_gpu_share(context->gpu, inputs, SQUALL_COUNT(inputs));
}

static unsigned variant_of(const squall_sky_context *context)
{
    const squall_sky_uniforms *sky = &context->uniforms;
    const float *shares = sky->picture_shares;
    const squall_field_uniforms *field = &sky->field;
    /* The march is slow to compile and the rest costs little beside it, so it has one variant. */
    bool marched = field->slab_count > 0 && context->quality->march_coarseness > 0;
    unsigned clouds =
        (marched ? SQUALL_SKY_MARCHED | SQUALL_SKY_CIRRUS | SQUALL_SKY_VARIED | SQUALL_SKY_ALOFT : 0U) |
        (field->digest || field->air_steps > 0 || field->towers ? SQUALL_SKY_VARIED : 0U) |
        (field->cirrus_height > 0 && sky->overcast < 1 ? SQUALL_SKY_CIRRUS : 0U) |
        (field->ground_share > 0 ? SQUALL_SKY_ALOFT : 0U);
    return clouds | (clouds || field->slab_count > 0 ? SQUALL_SKY_CLOUDS : 0U) |
           (shares[0] + shares[1] + shares[2] + shares[3] > 0 ? SQUALL_SKY_PICTURES : 0U) |
           (sky->hdr_day.present > 0 ? SQUALL_SKY_HDR_DAY : 0U) |
           (sky->milky_way > 0 && sky->overcast < 1 ? SQUALL_SKY_GALAXY : 0U) |
           (context->view.output == SQUALL_OUTPUT_LINEAR ? SQUALL_SKY_LINEAR : 0U);
}

void squall_sky_prepare(squall_sky_context *context)
{
    squall_sky_uniforms_read(context);
    context->variant = variant_of(context);
    context->snippet = context->uniforms.snippet;
    context->snippet.wetness = context->frame->wetness;
    context->snippet.snow_cover = context->frame->snow_cover;
    context->snippet.panorama_margin = 0.5F / (float)context->quality->lut_height;
    squall_sky_uniforms_share(context);
    squall_field_share(context);
    share_textures(context);
    squall_sky_share_snippet(context);
    squall_sky_aim(context, (squall_gpu_target){0});
    size_t lagged = context->gpu->counts.lagged_draws;
    squall_atmosphere_update(context);
    squall_ground_map_update(context);
    context->resources->luts_lagged = context->gpu->counts.lagged_draws != lagged;
    if (context->resources->luts_lagged)
        context->resources->ground_key = 0;
    /* The LUTs hold linear light, whatever the view's output is. */
    if (context->view.output == SQUALL_OUTPUT_SRGB)
        context->snippet.exposure = squall_gl_exposure(context->frame);
    squall_sky_share_snippet(context);
    SQUALL_SHARE(context->gpu, SQUALL_TEXTURE("cloud_map", context->resources->view_clouds));
}

squall_gpu_pass squall_sky_pass(const squall_sky_context *context, const char *effect, const char *vertex,
                                const char *fragment, unsigned features)
{
    return (squall_gpu_pass){effect,
                             &squall_sky_shaders,
                             vertex,
                             fragment,
                             context->variant & features,
                             .target = context->target,
                             .state = context->state};
}

squall_gpu_pass squall_sky_lut_pass(const char *effect, const char *fragment, const squall_gpu_texture *lut)
{
    return (squall_gpu_pass){effect,   &squall_sky_shaders,    "sky/fullscreen.vert",
                             fragment, .target.colors = {lut}, .state.blend = SQUALL_GPU_BAKE};
}

void squall_sky_draw(const squall_sky_context *context, const squall_gpu_pass *pass, size_t triangles)
{
    squall_gpu_bind(context->gpu, pass);
    squall_gpu_draw(context->gpu, &(squall_gpu_geometry){.count = 3 * triangles});
}

static void make_spot(squall_gpu *gpu, squall_gpu_texture *spot)
{
    uint8_t pixels[SPOT_SIDE][SPOT_SIDE][4];
    memset(pixels, UINT8_MAX, sizeof pixels);
    const float radius = (SPOT_SIDE - 1) / 2.0F;
    for (int y = 0; y < SPOT_SIDE; y++)
        for (int x = 0; x < SPOT_SIDE; x++)
            pixels[y][x][3] =
                (uint8_t)(UINT8_MAX *
                          squall_smoothstep(radius, 0, hypotf((float)x - radius, (float)y - radius)));
    squall_gpu_texture_make(
        gpu, spot,
        (squall_gpu_texture_desc){
            .format = SQUALL_FORMAT_SRGBA8, SPOT_SIDE, SPOT_SIDE, .filter = SQUALL_FILTER_TRILINEAR});
    squall_texture_write_with_mipmaps(gpu, spot, (squall_picture){SPOT_SIDE, SPOT_SIDE, true, pixels[0][0]});
}

squall_cached_texture squall_sky_sprite(const squall_sky_context *context, squall_media media)
{
    squall_sky_resources *resources = context->resources;
    squall_cached_texture sprite =
        squall_texture_cache_get_media(&resources->pictures, media, SQUALL_WRAP_CLAMP);
    if (sprite.texture.id)
        return sprite;
    if (!resources->spot.id)
        make_spot(context->gpu, &resources->spot);
    return (squall_cached_texture){resources->spot, .summary = {.has_alpha = true, .lit_height = 1}};
}
