/* Bloom: what is bright is shrunk by steps, and blurred back up into the first of the textures. */
#include "renderer/passes.h"

/* Exposed light starts to bloom at this brightness, and does so by half at twice it. */
static const float KNEE_BY_DAY = 1, KNEE_BY_NIGHT = 0.3F;
/* The share of each level of the bloom that comes from the wider ones. */
static const float SPREAD = 0.55F;
static const float UPWARD_TEXELS = 0.6F; /* From a pixel to its taps, on the way back up. */
static const float FAINTEST = 2e-5F;     /* Exposed light, in a level that has spread it thin. */

enum { SMALLEST_PIXELS = 16, MOST_READ_PIXELS = 1024 };

static void bloom_step(squall_render_context *context, const squall_gpu_texture *to,
                       const squall_gpu_texture *from, float knee, bool upward)
{
    float spacing = upward ? UPWARD_TEXELS : 1;
    squall_gpu_pass pass =
        squall_render_pass(context, NULL, "renderer/post_bloom.frag", (squall_gpu_target){.colors = {to}});
    pass.may_lag = pass.deferrable = true;
    pass.state.blend = upward ? SQUALL_GPU_MIX : SQUALL_GPU_REPLACE;
    SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("source_map", from),
                    SQUALL_FLOATS("bloom", spacing / (float)from->desc.width,
                                  spacing / (float)from->desc.height, knee, SPREAD));
    squall_render_fullscreen(context, &pass);
}

/* Whether a level is known to hold nothing that would show. By day, that is usual. */
static bool is_dark(const squall_render_context *context, const squall_gpu_texture *level)
{
    squall_vec4 texels[MOST_READ_PIXELS];
    if (!squall_gpu_peek(context->gpu, level, texels))
        return false;
    for (int i = 0; i < level->desc.width * level->desc.height; i++)
        if ((texels[i].xyz.x + texels[i].xyz.y + texels[i].xyz.z) * context->exposure > FAINTEST)
            return false;
    return true;
}

/* After a frame in which nothing bloomed, a live view need not look again in the very next. */
static bool can_skip(squall_render_context *context)
{
    const squall_view *view = &context->view;
    bool was_dark = view->history && context->keys->dark_view == view->history;
    context->keys->dark_view = 0;
    return was_dark && !view->cut && context->frame->flash == 0;
}

bool squall_bloom_draw(squall_render_context *context)
{
    if (can_skip(context))
        return false;
    squall_gpu_texture *levels = context->textures->bloom;
    const squall_gpu_texture *source = &context->textures->light;
    float knee = squall_mix(KNEE_BY_NIGHT, KNEE_BY_DAY, context->frame->shown_daylight);
    size_t lagged = context->gpu->counts.lagged_draws;
    bool to_check = context->gpu->capabilities.cheap_reads && context->view.history;
    int level = 0;
    do {
        int shrink = level ? 2 : 4;
        squall_gpu_texture_make(context->gpu, &levels[level],
                                (squall_gpu_texture_desc){.format = SQUALL_FORMAT_RGBA16F,
                                                          source->desc.width / shrink + 1,
                                                          source->desc.height / shrink + 1});
        bloom_step(context, &levels[level], source, level ? 0 : knee, false);
        source = &levels[level++];
        bool readable = source->desc.width * source->desc.height <= MOST_READ_PIXELS;
        if (to_check && readable && context->gpu->counts.lagged_draws == lagged && is_dark(context, source)) {
            context->keys->dark_view = context->view.history;
            return false;
        }
        to_check &= !readable;
    } while (level < SQUALL_MAX_BLOOM_LEVELS && source->desc.height > SMALLEST_PIXELS);
    while (--level)
        bloom_step(context, &levels[level - 1], &levels[level], 0, true);
    return true;
}
