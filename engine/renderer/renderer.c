/* The public calls, and the order of the passes.
 *
 * The lighting is deferred. A software renderer shades pixels eight at a time, so the small triangles of
 * leaves and grass waste most of whatever shader they run. Here they run one that only stores a colour and
 * a normal, and the dear one runs once for each pixel of the screen. */
#include "renderer/color_grading.h"
#include "renderer/dynamic_resolution.h"
#include "renderer/passes.h"
#include "sky/passes.h"

#include <string.h>
#include <time.h>

static const float LARGEST_RENDER_SCALE = 4;
/* Meshes and terrain coarsen along with dynamic resolution, and in murk, down to this share. */
static const float LEAST_DETAIL = 0.5F;

static void send_frame_block(squall_render_context *context)
{
    squall_gpu_buffer_write(context->gpu, context->block_buffer, SQUALL_BUFFER_UNIFORMS, &context->block,
                            sizeof context->block);
}

static void prepare(squall_render_context *context)
{
    squall_render_textures *textures = context->textures;
    const squall_gpu_input inputs[] = {
        SQUALL_TEXTURE("noise_map", &context->scene->noise),
        SQUALL_TEXTURE("noise_without_mipmaps", &context->scene->noise_without_mipmaps),
        SQUALL_TEXTURE("cover_map", &textures->cover_map),
        SQUALL_TEXTURE("enclosure_map", &textures->enclosure_map),
        SQUALL_TEXTURE("shadow_map", &textures->shadow_map),
        SQUALL_TEXTURE("lamp_shadow_map", &textures->lamp_shadow_map),
        SQUALL_TEXTURE("environment_map", &textures->environment_map),
        SQUALL_TEXTURE("albedo_buffer", &textures->albedo),
        SQUALL_TEXTURE("normal_buffer", &textures->normal),
        SQUALL_TEXTURE("depth_buffer", &textures->depth_copy),
        SQUALL_TEXTURE("ssao_buffer", &textures->ssao),
    };
    squall_gpu_share(context->gpu, inputs, SQUALL_COUNT(inputs));
    squall_taa_prepare(context);
    context->sky.scenery_top = (float)(context->scene->top - context->view.eye.y);
    squall_sky_prepare(&context->sky);
    /* Only now, so that in a rehearsal the sky's shaders compile meanwhile. */
    squall_gpu_scene_load_textures(context->scene, &context->quality);
    context->block.glitter *= powf(1 - context->sky.uniforms.overcast, 2);
    send_frame_block(context);
}

static void draw_shadows(squall_render_context *context)
{
    size_t lagged = context->gpu->counts.lagged_draws;
    squall_lamp_shadows_update(context);
    squall_sun_shadows_update(context);
    if (context->gpu->counts.lagged_draws != lagged) {
        memset(context->keys->cascades, 0, sizeof context->keys->cascades);
        memset(context->keys->lamps, 0, sizeof context->keys->lamps);
    }
    send_frame_block(context);
}

static void draw_haze(squall_render_context *context)
{
    if (context->frame->layers[SQUALL_LAYER_HEAT_HAZE] > 0 || squall_frame_has_distortion(context->frame))
        context->sky.view.color_texture = squall_gbuffer_copy_light(context)->id;
    squall_sky_draw_haze(&context->sky, squall_render_light_target(context));
}

static void draw_effects(squall_render_context *context)
{
    squall_lines_draw(context, false);
    squall_sky_draw_far_effects(&context->sky, squall_render_light_target(context));
    squall_transparency_draw(context);
    squall_lens_flares_draw(&context->sky);
    squall_waterline_draw(context);
}

static const struct {
    const char *name;
    void (*draw)(squall_render_context *context);
} passes[] = {
    {"atmosphere", prepare},
    {"environment", squall_environment_draw},
    {"cover", squall_cover_map_update},
    {"enclosure", squall_enclosure_map_update},
    {"shadows", draw_shadows},
    {"gbuffer", squall_gbuffer_draw},
    {"motion", squall_motion_vectors_draw},
    {"ssao", squall_ssao_draw},
    {"froxels", squall_lit_air_draw},
    {"mirror", squall_mirrors_draw},
    {"sky", squall_gbuffer_draw_sky},
    {"lighting", squall_lighting_draw},
    {"ssr", squall_environment_draw_ssr},
    {"water", squall_water_draw},
    {"forward", squall_glass_draw},
    {"haze", draw_haze},
    {"taa", squall_taa_draw},
    {"effects", draw_effects},
    {"post", squall_post_draw},
};

struct squall_renderer {
    squall_gl *gl;
    squall_gpu_scene scene;
    union {
        squall_render_textures named;
        squall_gpu_texture all[sizeof(squall_render_textures) / sizeof(squall_gpu_texture)];
    } textures;
    squall_map_keys keys;
    squall_histories histories;
    squall_color_grading grading;
    squall_gpu_mesh line_mesh;
    squall_gpu_buffer block_buffer;
    squall_dynamic_resolution resolution;
    squall_pass_time times[SQUALL_COUNT(passes)];
    squall_pass_counts counts[SQUALL_COUNT(passes)];
    squall_render_stats stats;
    squall_render_context context, under_water; /* Too large for a small stack. */
};

void squall_render_options_init(squall_render_options *options, size_t size)
{
    static const squall_render_options usual = {.struct_size = sizeof(squall_render_options)};
    squall_desc_fill(options, size, &usual);
}

squall_renderer *squall_renderer_create(const squall_gl_desc *desc, squall_error *error)
{
    squall_gl *gl = squall_gl_create(desc, error);
    squall_renderer *renderer = gl ? squall_alloc(&gl->gpu.host, 1, sizeof *renderer) : NULL;
    if (!renderer) {
        (void)squall_fail_memory(gl ? error : NULL);
        squall_gl_destroy(gl);
        return NULL;
    }
    renderer->gl = gl;
    renderer->scene = squall_gpu_scene_empty(&gl->gpu);
    renderer->stats.passes = renderer->times;
    renderer->stats.counts = renderer->counts;
    return renderer;
}

void squall_renderer_destroy(squall_renderer *renderer)
{
    if (!renderer)
        return;
    squall_gl *gl = renderer->gl;
    for (size_t i = 0; i < SQUALL_COUNT(renderer->textures.all); i++)
        squall_gpu_texture_free(&gl->gpu, &renderer->textures.all[i]);
    for (size_t i = 0; i < SQUALL_MAX_HISTORIES; i++)
        squall_gpu_texture_free(&gl->gpu, &renderer->histories.slots[i].light);
    squall_color_grading_free(&renderer->grading, &gl->gpu);
    squall_gpu_scene_free(&renderer->scene);
    squall_gpu_mesh_free(&gl->gpu, &renderer->line_mesh);
    squall_gpu_buffer_free(&gl->gpu, &renderer->block_buffer);
    squall_free(&gl->gpu.host, renderer);
    squall_gl_destroy(gl);
}

static void forget_pictures(squall_renderer *renderer)
{
    renderer->keys = (squall_map_keys){0};
    for (size_t i = 0; i < SQUALL_MAX_HISTORIES; i++)
        renderer->histories.slots[i].frames = 0;
}

squall_status squall_renderer_update_scene(squall_renderer *renderer, const squall_scene *scene,
                                           squall_error *error)
{
    squall_gpu *gpu = &renderer->gl->gpu;
    forget_pictures(renderer);
    squall_gpu_begin(gpu);
    if (scene && !squall_gpu_scene_update(&renderer->scene, scene))
        squall_gpu_fail_memory(gpu);
    if (!scene || gpu->error.status)
        squall_gpu_scene_free(&renderer->scene);
    return squall_gpu_end(gpu, error);
}

squall_status squall_renderer_update_terrain(squall_renderer *renderer, size_t terrain, squall_vec3 low,
                                             squall_vec3 high, squall_error *error)
{
    squall_gpu *gpu = &renderer->gl->gpu;
    if (terrain >= renderer->scene.terrain_count || !(low.x <= high.x && low.z <= high.z))
        return squall_fail(error, SQUALL_BAD_VALUE, "there is no such part of terrain %zu", terrain);
    for (size_t i = 0; i < SQUALL_COUNT(renderer->keys.cascades); i++)
        renderer->keys.cascades[i] = 0;
    squall_gpu_begin(gpu);
    if (!squall_gpu_terrain_update(&renderer->scene.terrains[terrain], gpu, &(squall_box){low, high}, false))
        squall_gpu_fail_memory(gpu);
    return squall_gpu_end(gpu, error);
}

squall_status squall_renderer_set_scene(squall_renderer *renderer, const squall_scene *scene,
                                        squall_error *error)
{
    squall_gpu_scene_free(&renderer->scene);
    squall_renderer_reload_pictures(renderer);
    return squall_renderer_update_scene(renderer, scene, error);
}

void squall_renderer_reload_pictures(squall_renderer *renderer)
{
    squall_texture_cache_mark_stale(&renderer->gl->resources.pictures);
    squall_texture_cache_mark_stale(&renderer->scene.textures);
    renderer->scene.textures_loaded = false;
    squall_color_grading_forget(&renderer->grading, &renderer->gl->gpu.host);
    forget_pictures(renderer);
}

static squall_status check_request(const squall_render_context *context, squall_error *error)
{
    const squall_view *view = &context->view;
    const float *projection = view->projection;
    if (view->width < 1 || view->height < 1)
        return squall_fail(error, SQUALL_BAD_VALUE, "a picture cannot be %dx%d pixels", view->width,
                           view->height);
    if (!(context->options.render_scale >= 0 && context->options.render_scale <= LARGEST_RENDER_SCALE))
        return squall_fail(error, SQUALL_BAD_VALUE, "the render scale must be above 0 and at most %d",
                           (int)LARGEST_RENDER_SCALE);
    if (!(projection[0] > 0 && projection[5] > 0) || projection[8] != 0 || projection[9] != 0 ||
        projection[11] != -1)
        return squall_fail(error, SQUALL_BAD_VALUE,
                           "the projection must be a centred, right-handed perspective in column-major "
                           "order, with a field of view under 180 degrees");
    return squall_view_check(view, error);
}

static float full_scale(const squall_render_quality *quality, float pixels)
{
    float fitting = sqrtf((float)quality->most_pixels / pixels);
    /* However large the picture, the highest quality does not stretch it. */
    return fminf(quality->render_scale, quality->render_scale > 1 ? fmaxf(fitting, 1) : fitting);
}

/* Only a live picture is subject to dynamic resolution, and may have a history. */
static squall_status begin(squall_renderer *renderer, const squall_frame *frame, const squall_view *view,
                           const squall_render_options *options, bool live, squall_error *error)
{
    squall_gpu *gpu = &renderer->gl->gpu;
    squall_render_context *context = &renderer->context;
    *context = (squall_render_context){
        gpu,
        &renderer->scene,
        &renderer->grading,
        &renderer->textures.named,
        &renderer->keys,
        &renderer->histories,
        &renderer->line_mesh,
        &renderer->block_buffer,
        squall_gl_relight(renderer->gl, frame),
        squall_view_default(),
        squall_render_options_default(),
        .outdoors = renderer->scene.source ? renderer->scene.contents->outdoors : frame->outdoors,
        .rehearsal = live && renderer->gl->compiling == SQUALL_COMPILE_REHEARSE};
    squall_status status = squall_desc_adopt(&context->view, view, error);
    status = status ? status : squall_desc_adopt(&context->options, options, error);
    status = status ? status : check_request(context, error);
    if (status)
        return status;

    if (context->view.quality == SQUALL_QUALITY_AUTO)
        context->view.quality = squall_gl_quality(renderer->gl);
    context->view.history = live ? context->view.history : 0;
    context->quality = squall_render_quality_for(context->view.quality, &gpu->capabilities);
    float width = (float)context->view.width, height = (float)context->view.height;
    float scale = context->options.render_scale, share = 1;
    if (scale == 0) {
        scale = full_scale(&context->quality, width * height);
        share =
            live ? squall_dynamic_resolution_share(&renderer->resolution, width * height * scale * scale) : 1;
    }
    float largest = fmaxf(scale * share, 1);
    if (fmaxf(width, height) * largest > (float)gpu->capabilities.largest_side)
        return squall_fail(error, SQUALL_TOO_BIG,
                           "cannot draw %.0fx%.0f pixels: OpenGL here stops at %d to a side", width * largest,
                           height * largest, gpu->capabilities.largest_side);
    context->width = (int)fmaxf(roundf(width * scale * share), 1);
    context->height = (int)fmaxf(roundf(height * scale * share), 1);
    bool split = squall_waterline_split(context, &renderer->under_water);
    float detail = fmaxf(share * squall_mix(1, context->quality.murky_detail, frame->fog.murk), LEAST_DETAIL);
    if (!squall_render_context_compose(context, renderer->gl, detail) ||
        (split && !squall_render_context_compose(&renderer->under_water, renderer->gl, detail)))
        return squall_fail(error, SQUALL_BAD_VALUE, "the view's matrix is no rotation");
    context->sky.panorama_face = context->options.panorama_face;
    context->sky.true_suns = context->sky.panorama_face && context->view.output == SQUALL_OUTPUT_LINEAR;
    if (live)
        squall_sky_begin_picture(renderer->gl, &context->view);
    else
        squall_gpu_begin(gpu);
    if (context->options.count_fetches)
        squall_gpu_count_fetches(gpu);
    return SQUALL_OK;
}

static void draw_under_waterline(squall_render_context *under)
{
    for (size_t i = 0; passes[i].draw != squall_post_draw && !under->gpu->error.status; i++)
        passes[i].draw(under);
    squall_gpu_duplicate(under->gpu, &under->textures->under_water, &under->textures->light);
}

static squall_pass_counts counts_since(const char *name, const squall_gpu_counts *then,
                                       const squall_gpu_counts *now)
{
    return (squall_pass_counts){name,
                                now->draws - then->draws,
                                now->state_changes - then->state_changes,
                                now->uploaded_bytes - then->uploaded_bytes,
                                now->read_backs - then->read_backs,
                                now->fetches - then->fetches};
}

static void run_passes(squall_renderer *renderer)
{
    squall_render_context *context = &renderer->context;
    if (context->waterline)
        draw_under_waterline(&renderer->under_water);
    bool timed = context->options.time_passes;
    size_t ran = 0;
    for (; ran < SQUALL_COUNT(passes) && !context->gpu->error.status; ran++) {
        clock_t start = timed ? clock() : 0;
        if (timed)
            squall_gpu_start_timer(context->gpu);
        squall_gpu_counts before = context->gpu->counts;
        passes[ran].draw(context);
        renderer->counts[ran] = counts_since(passes[ran].name, &before, &context->gpu->counts);
        if (timed) {
            double gpu_milliseconds = squall_gpu_stop_timer(context->gpu);
            renderer->times[ran] = (squall_pass_time){
                passes[ran].name, 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC, gpu_milliseconds};
        }
    }
    renderer->stats.pass_count = timed ? ran : 0;
    renderer->stats.counted_passes = ran;
    renderer->stats.triangles = context->triangles;
    if (context->gpu->error.status)
        forget_pictures(renderer);
}

squall_status squall_renderer_draw(squall_renderer *renderer, const squall_frame *frame,
                                   const squall_view *view, const squall_render_options *options,
                                   squall_error *error)
{
    squall_render_context *context = &renderer->context;
    squall_status status = begin(renderer, frame, view, options, true, error);
    if (status)
        return status;
    context->output.viewport =
        (squall_rectangle){context->view.x, context->view.y, context->view.width, context->view.height};
    context->output.encodes_srgb = context->view.output == SQUALL_OUTPUT_LINEAR;
    run_passes(renderer);
    if (context->rehearsal) {
        forget_pictures(renderer);
        squall_impostors_drop_atlases(&renderer->scene.impostors, context->gpu);
    }
    return squall_gpu_end(context->gpu, error);
}

static squall_status capture(squall_renderer *renderer, const squall_frame *frame, const squall_view *view,
                             const squall_render_options *options, enum squall_gpu_format format,
                             void *pixels, squall_error *error)
{
    squall_render_context *context = &renderer->context;
    squall_status status = begin(renderer, frame, view, options, false, error);
    if (status)
        return status;
    squall_gpu_texture *captured = &context->textures->captured;
    squall_gpu_texture_make(
        context->gpu, captured,
        (squall_gpu_texture_desc){.format = format, context->view.width, context->view.height});
    context->output.colors[0] = captured;
    run_passes(renderer);
    squall_gpu_read(context->gpu, captured, pixels);
    return squall_gpu_end(context->gpu, error);
}

squall_status squall_renderer_capture(squall_renderer *renderer, const squall_frame *frame,
                                      const squall_view *view, const squall_render_options *options,
                                      unsigned char *pixels, squall_error *error)
{
    return capture(renderer, frame, view, options, SQUALL_FORMAT_RGBA8, pixels, error);
}

squall_status squall_renderer_capture_floats(squall_renderer *renderer, const squall_frame *frame,
                                             const squall_view *view, const squall_render_options *options,
                                             float *pixels, squall_error *error)
{
    return capture(renderer, frame, view, options, SQUALL_FORMAT_RGBA32F, pixels, error);
}

float squall_renderer_report_frame(squall_renderer *renderer, double work_seconds)
{
    return squall_dynamic_resolution_report(&renderer->resolution, work_seconds);
}

squall_gl *squall_renderer_gl(squall_renderer *renderer)
{
    return renderer->gl;
}

bool squall_renderer_is_software(const squall_renderer *renderer)
{
    return renderer->gl->gpu.capabilities.software;
}

const squall_render_stats *squall_renderer_stats(const squall_renderer *renderer)
{
    return &renderer->stats;
}
