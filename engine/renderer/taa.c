/* Temporal anti-aliasing, after Karis, "High Quality Temporal Supersampling" (2014). Each frame of a live
 * view samples the scenery at another place within its pixels, and taa.frag blends it with those before.
 *
 * Only what has a depth can be followed from frame to frame. So the sky is neither jittered nor blended, and
 * particles, bolts and lines are drawn afterwards. */
#include "renderer/passes.h"

#include <string.h>

enum { JITTER_FRAMES = 8 };
/* A history is freed once this many live pictures have been drawn without it. */
enum { IDLE_DRAWS = 240 };
/* The newest frame's share of a settled picture. */
static const float LEAST_WEIGHT = 0.08F;
/* A flash is over in a few frames. A change of this much in one leaves nothing of the history. */
static const float FLASH_CHANGE = 0.1F;
/* Metres a second at which leaves typically move in a strong wind. */
static const float SWAY_SPEED = 0.3F;

/* The view's own slot, or else the one that has waited longest. */
static squall_history *slot_for(squall_histories *histories, squall_gpu *gpu, uint64_t id)
{
    squall_history *found = histories->slots;
    for (squall_history *slot = histories->slots; slot < histories->slots + SQUALL_MAX_HISTORIES; slot++) {
        if (slot->id && histories->draws - slot->drawn_at > IDLE_DRAWS) {
            squall_gpu_texture_free(gpu, &slot->light);
            *slot = (squall_history){0};
        }
        if (slot->id == id || (found->id != id && slot->drawn_at < found->drawn_at))
            found = slot;
    }
    found->drawn_at = ++histories->draws;
    return found;
}

static float halton(unsigned index, unsigned base)
{
    float sum = 0;
    for (float digit = 1; index; index /= base) {
        digit /= (float)base;
        sum += digit * (float)(index % base);
    }
    return sum;
}

/* Moves the scenery on the screen by so many pixels. */
static void shift_camera(squall_render_context *context, float right, float up)
{
    squall_frame_block *block = &context->block;
    const float shift[] = {2 * right * block->pixel[0], 2 * up * block->pixel[1]};
    for (int column = 0; column < 16; column += 4) {
        for (int row = 0; row < 2; row++) {
            context->camera.drawn_clip[column + row] += shift[row] * context->camera.clip[column + 3];
            block->view_projection[column + row] += shift[row] * context->camera.clip[column + 3];
        }
    }
    squall_vec3 aside = squall_vec3_add(squall_vec3_scale(block->ray_right, shift[0]),
                                        squall_vec3_scale(block->ray_up, shift[1]));
    block->ray_forward = squall_vec3_subtract(block->ray_forward, aside);
}

void squall_taa_prepare(squall_render_context *context)
{
    const squall_view *view = &context->view;
    if (!view->history)
        return;
    squall_history *history = slot_for(context->histories, context->gpu, view->history);
    if (view->cut || history->id != view->history || history->quality != view->quality ||
        history->width != context->width || history->height != context->height)
        history->frames = 0;
    history->id = view->history;
    history->quality = view->quality;
    history->width = context->width;
    history->height = context->height;
    context->history = history;
    context->sky.view.cut = history->frames == 0;
    context->temporal = context->sky.temporal = context->quality.taa && history->frames > 0;
    if (!context->temporal)
        return;
    unsigned index = (unsigned)(history->frames % JITTER_FRAMES) + 1;
    context->jitter[0] = halton(index, 2) - 0.5F;
    context->jitter[1] = halton(index, 3) - 0.5F;
    shift_camera(context, context->jitter[0], context->jitter[1]);
}

static void resolve(squall_render_context *context)
{
    squall_render_textures *textures = context->textures;
    squall_history *history = context->history;
    const squall_frame *frame = context->frame;
    squall_gpu_texture_make(context->gpu, &textures->light_copy, textures->light.desc);
    squall_gpu_texture_make(context->gpu, &textures->resolved, textures->light.desc);
    squall_gpu_target target = {.colors = {&textures->light_copy, &textures->resolved}};
    float weight = fmaxf(fmaxf(LEAST_WEIGHT, 1 / (float)(history->frames + 1)),
                         fabsf(frame->flash - history->flash) / FLASH_CHANGE);
    float swayed =
        SWAY_SPEED * squall_vec3_length(context->block.wind) * (float)fabs(frame->seconds - history->seconds);
    squall_vec3 moved = squall_point_from(context->view.eye, history->eye);

    squall_gpu_pass pass = squall_render_pass(context, NULL, "renderer/taa.frag", target);
    SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("source_map", &textures->light),
                    SQUALL_TEXTURE("history_map", &history->light), SQUALL_VALUE("last_clip", history->clip),
                    SQUALL_TEXTURE("motion_map", context->has_motion ? &textures->motion : &textures->normal),
                    SQUALL_FLOATS("has_motion", context->has_motion), SQUALL_VALUE("eye_moved", moved),
                    SQUALL_VALUE("jitter", context->jitter), SQUALL_FLOATS("least_weight", fminf(weight, 1)),
                    SQUALL_FLOATS("sway_pixels", swayed / context->sky.pixel_angle));
    squall_render_fullscreen(context, &pass);
    squall_gpu_texture_swap(&textures->light, &textures->light_copy);
    squall_gpu_texture_swap(&history->light, &textures->resolved);
    shift_camera(context, -context->jitter[0], -context->jitter[1]);
}

void squall_taa_draw(squall_render_context *context)
{
    squall_history *history = context->history;
    if (!history)
        return;
    if (context->temporal)
        resolve(context);
    else if (context->quality.taa)
        squall_gpu_duplicate(context->gpu, &history->light, &context->textures->light);
    history->frames++;
    history->eye = context->view.eye;
    history->flash = context->frame->flash;
    history->seconds = context->frame->seconds;
    history->wind_run = context->frame->wind_run;
    memcpy(history->clip, context->camera.clip, sizeof history->clip);
}
