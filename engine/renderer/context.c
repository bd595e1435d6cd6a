#include "renderer/context.h"

#include "base/ground_weather.h"
#include "base/random.h"
#include "renderer/passes.h"

#include <string.h>

/* A sun whose exposed light is weaker than this is not worth a shadow map. */
static const float FAINTEST_SHADOW = 0.02F;
/* Things of a smaller radius than this many pixels are not drawn. */
static const float SMALLEST_PIXELS = 1;

static const squall_shader_library shaders = {
    squall_renderer_shader_files,
    (const char *const[]){"FIRST_LAYER",   "SECOND_LAYER",   "THIRD_LAYER",    "NORMAL_MAP",
                          "CUT_OUT",       "OVERLAY",        "SWAY",           "LIT",
                          "MATERIALS",     "MANY_MATERIALS", "SHADOWS",        "SECOND_SHADOW",
                          "WET",           "SNOW",           "UNDERWATER",     "SQUALL_FROXELS",
                          "LAMPS",         "FADING",         "FIRST_COMBINED", "SQUALL_FLAT_UNIFORMS",
                          "QUALITY 0",     "QUALITY 1",      "SINGLE_LAMP",    "INDOOR_SHADOWS",
                          "UNEVEN_GROUND", "MAPS",           "GLASS",          "EMISSIVE",
                          "MIRRORS",       "ROOMS",          "POSES"},
    .may_lag = SQUALL_WITH_SHADOWS | SQUALL_WITH_SECOND_SHADOW | SQUALL_WITH_INDOOR_SHADOWS |
               SQUALL_WITH_WET | SQUALL_WITH_SNOW | SQUALL_WITH_UNEVEN_GROUND | SQUALL_WITH_UNDERWATER |
               SQUALL_WITH_FROXELS | SQUALL_WITH_LAMPS | SQUALL_WITH_FADING | SQUALL_WITH_MIRRORS |
               SQUALL_WITH_ROOMS | SQUALL_WITH_SINGLE_LAMP | SQUALL_WITH_SWAY | SQUALL_WITH_NORMAL_MAP,
};

/* Whatever the host's planes are, ours are SQUALL_NEAR_METRES and infinity. */
static bool aim_camera(squall_render_context *context, squall_gl *gl, float detail)
{
    squall_view view = context->view;
    const float *turn = view.view;
    context->axes = (squall_basis){
        {turn[0], turn[4], turn[8]}, {turn[1], turn[5], turn[9]}, {turn[2], turn[6], turn[10]}};
    context->spread[0] = 1 / view.projection[0];
    context->spread[1] = 1 / view.projection[5];
    context->camera = squall_frustum_perspective(SQUALL_FRUSTUM_CAMERA, view.eye, &context->axes,
                                                 context->spread, SQUALL_NEAR_METRES, view.zero_to_one);
    context->camera.detail = detail;
    context->camera.farthest = squall_lit_air_reach(context);
    context->camera.smallest_angle = SMALLEST_PIXELS * 2 * context->spread[1] / (float)context->height;

    view.x = view.y = 0;
    view.width = context->width;
    view.height = context->height;
    view.projection[10] = -1;
    view.projection[14] = (view.zero_to_one ? -1.0F : -2.0F) * SQUALL_NEAR_METRES;
    view.reversed_depth = false;
    view.depth_texture = view.color_texture = view.shadow_texture = 0;
    view.output = SQUALL_OUTPUT_LINEAR;
    return squall_sky_context_init(&context->sky, gl, context->frame, &view);
}

/* Ground that is everywhere as it is at the camera needs no map. */
static unsigned ground_variant(const squall_render_context *context)
{
    const float WANDER_METRES = 110; /* By which shade.glsl may lower a snow line. */
    const squall_frame *frame = context->frame;
    squall_ground_survey ground = {0};
    if (frame->field && frame->field->ground) {
        double highest = fmax(context->scene->top + WANDER_METRES, frame->camera.position.y);
        ground = squall_ground_survey_of(frame->field->ground, context->view.eye, frame->fog.far,
                                         (float)highest - frame->field->ground_level);
    }
    if (!ground.varies || !(ground.wet || ground.snowy))
        ground = (squall_ground_survey){false, frame->wetness > 0, frame->snow_cover > 0};
    return (ground.varies ? SQUALL_WITH_UNEVEN_GROUND : 0U) |
           (ground.wet || frame->rain > 0 ? SQUALL_WITH_WET : 0U) | (ground.snowy ? SQUALL_WITH_SNOW : 0U);
}

static void gather_light(squall_render_context *context)
{
    const squall_frame *frame = context->frame;
    squall_gather_suns(context->suns, frame, context->view.eye,
                       context->outdoors ? frame->flash / context->exposure : 0);

    context->shadowed_suns = 0;
    while (context->shadowed_suns < context->quality.shadowed_suns &&
           squall_light_strength(context->suns[context->shadowed_suns]) * context->exposure >
               3 * FAINTEST_SHADOW)
        context->shadowed_suns++;

    context->lighting = (context->shadowed_suns > 0 ? SQUALL_WITH_SHADOWS : 0U) |
                        (context->shadowed_suns > 1 ? SQUALL_WITH_SECOND_SHADOW : 0U) |
                        (context->outdoors ? ground_variant(context) : 0U) |
                        (frame->camera.underwater ? SQUALL_WITH_UNDERWATER : 0U);
}

bool squall_render_context_compose(squall_render_context *context, squall_gl *gl, float detail)
{
    context->exposure = squall_gl_exposure(context->frame);
    if (!aim_camera(context, gl, detail))
        return false;
    gather_light(context);
    context->sky.ground_map_unread = !(context->lighting & SQUALL_WITH_UNEVEN_GROUND);
    squall_lamps_gather(context, context->scene->source);
    context->block = squall_frame_block_of(context);
    return true;
}

uint64_t squall_render_key(const squall_render_context *context, const squall_frustum *frustum)
{
    uint64_t key = squall_hash(1 + 2 * context->quality.level + context->frame->lamps_lit);
    key = squall_hash_bytes(key, &frustum->origin, sizeof frustum->origin);
    key = squall_hash_bytes(key, &frustum->farthest, sizeof frustum->farthest);
    return squall_hash_bytes(key, frustum->clip, sizeof frustum->clip);
}

squall_gpu_pass squall_render_pass(const squall_render_context *context, const char *vertex,
                                   const char *fragment, squall_gpu_target target)
{
    static const unsigned qualities[] = {SQUALL_WITH_LOW_QUALITY, SQUALL_WITH_MEDIUM_QUALITY, 0};
    /* Only vertex shaders that cover many pixels pass their uniforms on. */
    bool flat = context->quality.flat_uniforms && (!vertex || strcmp(vertex, "renderer/rectangle.vert") == 0);
    return (squall_gpu_pass){.library = &shaders,
                             vertex ? vertex : "renderer/fullscreen.vert",
                             fragment,
                             qualities[context->quality.level] | (flat ? SQUALL_WITH_FLAT_UNIFORMS : 0U),
                             target};
}

void squall_render_fullscreen(const squall_render_context *context, const squall_gpu_pass *pass)
{
    squall_gpu_bind(context->gpu, pass);
    squall_gpu_draw(context->gpu, &(squall_gpu_geometry){.count = 3});
}

void squall_render_rectangle(const squall_render_context *context, squall_gpu_pass pass,
                             const squall_frustum *frustum, squall_point centre, const float size[2])
{
    double east = centre.x - frustum->origin.x, south = centre.z - frustum->origin.z;
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("clip_from_scene", frustum->drawn_clip),
                    SQUALL_FLOATS("edges", (float)(east - size[0] / 2), (float)(south - size[1] / 2),
                                  (float)(east + size[0] / 2), (float)(south + size[1] / 2)),
                    SQUALL_FLOATS("height", (float)(centre.y - frustum->origin.y)));
    squall_gpu_bind(context->gpu, &pass);
    squall_gpu_draw(context->gpu, &(squall_gpu_geometry){SQUALL_TRIANGLE_STRIP, .count = 4});
}

const squall_gpu_texture *squall_render_buffer(const squall_render_context *context,
                                               squall_gpu_texture *texture, enum squall_gpu_format format,
                                               enum squall_gpu_filter filter)
{
    squall_gpu_texture_make(
        context->gpu, texture,
        (squall_gpu_texture_desc){.format = format, context->width, context->height, .filter = filter});
    return texture;
}

squall_gpu_target squall_render_light_target(const squall_render_context *context)
{
    return (squall_gpu_target){.colors = {&context->textures->light}, .depth = &context->textures->depth};
}
