/* Post-processing: bloom, tone mapping, colour grading, FXAA, scaling and dithering. All the work is done at
 * the size at which the world was drawn. The view's own pixels, which may be three times as many, cost one
 * fetch each. */
#include "renderer/color_grading.h"
#include "renderer/passes.h"

/* Exposed light starts to bloom at this brightness, and does so by half at twice it. */
static const float BLOOM_KNEE_BY_DAY = 1, BLOOM_KNEE_BY_NIGHT = 0.3F;
/* The share of each level of the bloom that comes from the wider ones. */
static const float BLOOM_SPREAD = 0.55F;
static const float BLOOM_UPWARD_TEXELS = 0.6F; /* From a pixel to its taps, on the way back up. */
static const float VIGNETTE = 0.3F;
static const int SMALLEST_BLOOM_PIXELS = 16;
/* With this many samples to a pixel each way, edges are smooth already. */
static const float SUPERSAMPLED = 1.5F;

enum { PRESENTED_VERTICES = 9 * 6 }; /* As in post_present.vert. */

static void bloom_step(squall_render_context *context, const squall_gpu_texture *to,
                       const squall_gpu_texture *from, float knee, bool upward)
{
    float spacing = upward ? BLOOM_UPWARD_TEXELS : 1;
    squall_gpu_pass pass =
        squall_render_pass(context, NULL, "renderer/post_bloom.frag", (squall_gpu_target){.colors = {to}});
    pass.may_lag = true;
    pass.state.blend = upward ? SQUALL_GPU_MIX : SQUALL_GPU_REPLACE;
    SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("source_map", from),
                    SQUALL_FLOATS("bloom", spacing / (float)from->desc.width,
                                  spacing / (float)from->desc.height, knee, BLOOM_SPREAD));
    squall_render_fullscreen(context, &pass);
}

static void draw_bloom(squall_render_context *context)
{
    squall_gpu_texture *levels = context->textures->bloom;
    const squall_gpu_texture *source = &context->textures->light;
    float knee = squall_mix(BLOOM_KNEE_BY_NIGHT, BLOOM_KNEE_BY_DAY, context->frame->shown_daylight);
    int level = 0;
    do {
        int shrink = level ? 2 : 4;
        squall_gpu_texture_make(context->gpu, &levels[level],
                                (squall_gpu_texture_desc){.format = SQUALL_FORMAT_RGBA16F,
                                                          source->desc.width / shrink + 1,
                                                          source->desc.height / shrink + 1});
        bloom_step(context, &levels[level], source, level ? 0 : knee, false);
        source = &levels[level++];
    } while (level < SQUALL_MAX_BLOOM_LEVELS && source->desc.height > SMALLEST_BLOOM_PIXELS);
    while (--level)
        bloom_step(context, &levels[level - 1], &levels[level], 0, true);
}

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

static const squall_gpu_texture *tone_map_and_antialias(squall_render_context *context)
{
    squall_render_textures *textures = context->textures;
    draw_bloom(context);
    squall_color gain = squall_color_scale(squall_look_gain(context->frame->look), context->exposure);
    squall_gpu_pass tone = pass_into(context, &textures->tone_mapped, "renderer/post_tone_map.frag");
    tone.vertex = "renderer/post_tone_map.vert";
    tone.variant &= ~(unsigned)SQUALL_WITH_FLAT_UNIFORMS;
    SQUALL_PASS_ADD(&tone, SQUALL_UNFILTERED("unfiltered_source", &textures->light),
                    SQUALL_TEXTURE("bloom_map", textures->bloom),
                    SQUALL_FLOATS("vignette", context->options.panorama_face ? 0 : VIGNETTE),
                    SQUALL_FLOATS("exposure_and_nightfall", gain.r, gain.g, gain.b,
                                  context->outdoors ? 1 - context->frame->shown_daylight : 0));
    squall_render_fullscreen(context, &tone);
    const squall_gpu_texture *picture = grade(context, &textures->tone_mapped);

    float scale = (float)context->height / (float)context->view.height;
    if (scale >= (context->temporal ? 1 : SUPERSAMPLED))
        return picture;
    squall_gpu_pass fxaa = pass_into(context, &textures->antialiased, "renderer/post_fxaa.frag");
    bool low = context->quality.level == SQUALL_QUALITY_LOW;
    SQUALL_PASS_ADD(&fxaa, {"source_map", .texture = picture, .unfiltered = low},
                    SQUALL_FLOATS("sharpening", squall_clamp(1 / scale - 1, 0, 1)));
    squall_render_fullscreen(context, &fxaa);
    return &textures->antialiased;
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
    squall_gpu_pass pass = squall_render_pass(context, "renderer/post_present.vert", "renderer/post_present.frag", context->output);
    if (linear) /* That variant does not dither. */
        pass.variant = SQUALL_WITH_LOW_QUALITY;
    SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("source_map", picture));
    squall_gpu_bind(context->gpu, &pass);
    squall_gpu_draw(context->gpu, &(squall_gpu_geometry){.count = PRESENTED_VERTICES});
    if (!context->output.colors[0] && squall_gpu_host_has_depth(context->gpu))
        draw_host_depth(context);
    squall_lines_draw(context, true);
}
