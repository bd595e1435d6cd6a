/* Post-processing: tone mapping, colour grading, FXAA, scaling and dithering. All the work is done at
 * the size at which the world was drawn. The view's own pixels, which may be three times as many, cost one
 * fetch each. */
#include "renderer/color_grading.h"
#include "renderer/passes.h"

static const float VIGNETTE = 0.3F;
/* With this many samples to a pixel each way, edges are smooth already. */
static const float SUPERSAMPLED = 1.5F;

enum { PRESENTED_VERTICES = 9 * 6 }; /* As in post_present.vert. */

/* Tone mapping has variants of its own. */
enum { LOW_QUALITY = 1, BLOOM = 2, NIGHT = 4 };
static const squall_shader_library tone_shaders = {squall_renderer_shader_files,
                                                   (const char *const[]){"QUALITY 0", "BLOOM", "NIGHT"},
                                                   .may_lag = BLOOM | NIGHT};

static squall_gpu_pass pass_into(squall_render_context *context, squall_gpu_texture *texture,
                                 const char *fragment)
{
    squall_render_buffer(context, texture, context->quality.tone_mapped_format, SQUALL_FILTER_LINEAR);
    return squall_render_pass(context, NULL, fragment, (squall_gpu_target){.colors = {texture}});
}

static const squall_gpu_texture *grade(squall_render_context *context, const squall_gpu_texture *picture)
{
    const squall_gpu_texture *cube =
        squall_color_grading_cube(context->grading, context->gpu, context->frame->look);
    if (!cube)
        return picture;
    squall_gpu_pass pass = pass_into(context, &context->textures->graded, "renderer/post_color_grading.frag");
    SQUALL_PASS_ADD(&pass, SQUALL_UNFILTERED("unfiltered_source", picture),
                    SQUALL_TEXTURE("color_cube", cube));
    squall_render_fullscreen(context, &pass);
    return &context->textures->graded;
}

static void tone_map(squall_render_context *context, bool blooms)
{
    squall_render_textures *textures = context->textures;
    squall_color gain = squall_color_scale(squall_look_gain(context->frame->look), context->exposure);
    float nightfall = context->outdoors ? 1 - context->frame->shown_daylight : 0;
    squall_gpu_pass pass = pass_into(context, &textures->tone_mapped, "renderer/post_tone_map.frag");
    pass.library = &tone_shaders;
    pass.vertex = "renderer/post_tone_map.vert";
    pass.variant = (context->quality.level == SQUALL_QUALITY_LOW ? LOW_QUALITY : 0U) | (blooms ? BLOOM : 0U) |
                   (nightfall > 0 ? NIGHT : 0U);
    SQUALL_PASS_ADD(&pass, SQUALL_UNFILTERED("unfiltered_source", &textures->light),
                    SQUALL_TEXTURE("bloom_map", textures->bloom),
                    SQUALL_FLOATS("vignette", context->options.panorama_face ? 0 : VIGNETTE),
                    SQUALL_FLOATS("exposure_and_nightfall", gain.r, gain.g, gain.b, nightfall));
    squall_render_fullscreen(context, &pass);
}

static const squall_gpu_texture *tone_map_and_antialias(squall_render_context *context)
{
    squall_render_textures *textures = context->textures;
    /* A rehearsal cannot tell whether anything blooms. */
    if (context->rehearsal && context->gpu->capabilities.cheap_reads)
        tone_map(context, false);
    tone_map(context, squall_bloom_draw(context));
    const squall_gpu_texture *picture = grade(context, &textures->tone_mapped);

    float scale = (float)context->height / (float)context->view.height;
    if (scale >= (context->temporal ? 1 : SUPERSAMPLED))
        return picture;
    squall_gpu_pass fxaa = pass_into(context, &textures->antialiased, "renderer/post_fxaa.frag");
    bool low = context->quality.level == SQUALL_QUALITY_LOW;
    SQUALL_PASS_ADD(&fxaa, {"source_map", .texture = picture, .unfiltered = low},
                    SQUALL_FLOATS("sharpening", squall_clamp(1 / scale - 1, 0, 1)));
    fxaa.may_lag = fxaa.deferrable = true;
    size_t missing = context->gpu->counts.missing_draws;
    squall_render_fullscreen(context, &fxaa);
    return context->gpu->counts.missing_draws == missing ? &textures->antialiased : picture;
}

static void draw_host_depth(squall_render_context *context)
{
    const squall_view *view = &context->view;
    float depths[] = {-view->projection[10],
                      view->projection[14] / SQUALL_NEAR_METRES - view->projection[10]};
    for (int i = 0; i < 2 && !view->zero_to_one; i++)
        depths[i] = (depths[i] + 1) / 2;
    squall_gpu_pass pass = squall_render_pass(context, NULL, "renderer/post_depth.frag", context->output);
    pass.state = (squall_gpu_state){
        .depth_test = SQUALL_DEPTH_ALWAYS, .depth_write = true, .keep_channels = {true, true, true, true}};
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("host_depth", depths));
    squall_render_fullscreen(context, &pass);
}

void squall_post_draw(squall_render_context *context)
{
    bool linear = context->view.output == SQUALL_OUTPUT_LINEAR;
    const squall_gpu_texture *picture = linear ? &context->textures->light : tone_map_and_antialias(context);
    squall_gpu_pass pass = squall_render_pass(context, "renderer/post_present.vert",
                                              "renderer/post_present.frag", context->output);
    if (linear) /* That variant does not dither. */
        pass.variant = SQUALL_WITH_LOW_QUALITY;
    SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("source_map", picture));
    squall_gpu_bind(context->gpu, &pass);
    squall_gpu_draw(context->gpu, &(squall_gpu_geometry){.count = PRESENTED_VERTICES});
    if (!context->output.colors[0] && squall_gpu_host_has_depth(context->gpu))
        draw_host_depth(context);
    squall_lines_draw(context, true);
}
