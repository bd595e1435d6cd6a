#include "sky/context.h"

#include "base/maths.h"

#include <string.h>

static const float MOST_KEPT = 0.88F;
/* Seconds of the field's age. More is a skip, after which the clouds are others. */
static const double LONGEST_GAP = 20;
/* Radians by which the nearest cloud may pass in a frame, before old texels no longer fit beside new ones. */
static const float MOST_PARALLAX = 0.006F;

static const float TURNS[4][2] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}};

squall_cloud_history *squall_cloud_history_of(const squall_sky_context *context, bool overlay)
{
    uint64_t id = context->view.history, latest = 0;
    if (!id || (overlay && context->variant & SQUALL_SKY_MARCHED))
        return NULL;
    squall_cloud_history *histories = context->resources->histories, *own = NULL, *idlest = histories;
    for (squall_cloud_history *each = histories; each < histories + SQUALL_CLOUD_HISTORIES; each++) {
        latest = each->last_used > latest ? each->last_used : latest;
        own = each->id == id && each->overlay == overlay ? each : own;
        idlest = each->last_used < idlest->last_used ? each : idlest;
    }
    squall_cloud_history *found = own ? own : idlest;
    if (!own || context->view.cut || fabs(context->field->age - found->age) > LONGEST_GAP)
        found->frames = 0;
    found->id = id;
    found->overlay = overlay;
    found->age = context->field->age;
    found->last_used = latest + 1;
    return found;
}

void squall_cloud_history_free(squall_cloud_history *history, squall_gpu *gpu)
{
    for (size_t i = 0; i < SQUALL_COUNT(history->maps); i++) {
        squall_gpu_texture_free(gpu, &history->maps[i].light);
        squall_gpu_texture_free(gpu, &history->maps[i].distances);
    }
}

static squall_point drifting_eye(const squall_sky_context *context)
{
    squall_point eye = context->view.eye;
    return (squall_point){eye.x - context->field->drift[0], eye.y, eye.z - context->field->drift[1]};
}

static squall_vec3 parallax_of(const squall_sky_context *context, const squall_cloud_history *history)
{
    const squall_field_uniforms *field = &context->uniforms.field;
    float gap = fmaxf(field->slab_count > 0 ? field->slabs[0].w : INFINITY, 1);
    return squall_vec3_scale(squall_point_from(drifting_eye(context), history->eye),
                             (field->slabs[0].xyz.y > field->eye_height ? 1 : -1) / gap);
}

squall_cloud_sample squall_cloud_history_sample(const squall_sky_context *context,
                                                squall_cloud_history *history, int width, int height)
{
    const squall_gpu_texture_desc *earlier = &history->maps[0].light.desc;
    /* Lightning is over before old texels could follow it. */
    if (earlier->width != width || earlier->height != height || context->frame->flash > 0)
        history->frames = 0;
    squall_cloud_sample sample = squall_cloud_sample_all(width, height);
    sample.jitter = (float)(history->frames * 55 % 89) / 89;
    if (!history->frames || context->variant & SQUALL_SKY_MARCHED ||
        squall_vec3_length(parallax_of(context, history)) > MOST_PARALLAX)
        return sample;
    const float *turn = TURNS[history->frames % 4];
    int across = (width + 1) / 2, up = (height + 1) / 2;
    return (squall_cloud_sample){across,
                                 up,
                                 {2 * (float)across / (float)width, 2 * (float)up / (float)height,
                                  (turn[0] - 0.5F) / (float)width, (turn[1] - 0.5F) / (float)height},
                                 .interleaved = true};
}

static void blend(squall_sky_context *context, const squall_cloud_history *history,
                  const squall_cloud_maps *fresh)
{
    squall_vec3 travel = squall_point_from(drifting_eye(context), history->eye);
    squall_gpu_pass pass =
        squall_sky_lut_pass("clean clouds", "sky/clouds_history.frag", &history->maps[1].light);
    pass.state.depth_clamp = true;
    SQUALL_PASS_ADD(
        &pass, SQUALL_TEXTURE("fresh_map", &fresh->light),
        SQUALL_TEXTURE("fresh_distances", &fresh->distances),
        SQUALL_TEXTURE("earlier_map", &history->maps[0].light),
        SQUALL_VALUE("earlier_clip_from_world", history->clip_from_world), SQUALL_VALUE("travel", travel),
        SQUALL_FLOATS("kept", fminf((float)history->frames / (float)(history->frames + 1), MOST_KEPT)));
    squall_sky_draw(context, &pass, 1);
}

static void interleave(squall_sky_context *context, const squall_cloud_history *history,
                       const squall_cloud_sample *sample, const squall_gpu_texture *fresh,
                       const squall_gpu_texture *earlier, squall_gpu_texture *whole)
{
    squall_vec3 parallax = parallax_of(context, history);
    squall_gpu_texture_make(context->gpu, whole, earlier->desc);
    squall_gpu_pass pass = squall_sky_lut_pass("clouds", "sky/clouds_interleave.frag", whole);
    pass.vertex = "sky/clouds_interleave.vert";
    pass.state = (squall_gpu_state){.blend = SQUALL_GPU_REPLACE, .clipped = true};
    squall_gpu_clear(context->gpu, &pass.target, (const float[4]){0});
    SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("fresh_map", fresh), SQUALL_TEXTURE("earlier_map", earlier),
                    SQUALL_VALUE("earlier_clip_from_world", history->clip_from_world),
                    SQUALL_VALUE("parallax", parallax), SQUALL_VALUE("window", sample->window),
                    SQUALL_FLOATS("clipped", sample->clipped),
                    SQUALL_VALUE("fresh_texel", TURNS[history->frames % 4]));
    squall_sky_draw(context, &pass, 1);
}

const squall_cloud_maps *squall_cloud_history_add(squall_sky_context *context, squall_cloud_history *history,
                                                  const squall_cloud_sample *sample, squall_cloud_maps *fresh)
{
    squall_cloud_maps *earlier = &history->maps[0], *next = &history->maps[1];
    if (sample->interleaved) {
        interleave(context, history, sample, &fresh->light, &earlier->light, &next->light);
        if (history->overlay)
            interleave(context, history, sample, &fresh->distances, &earlier->distances, &next->distances);
    } else if (history->frames && context->variant & SQUALL_SKY_MARCHED) {
        squall_gpu_texture_make(context->gpu, &next->light, fresh->light.desc);
        blend(context, history, fresh);
    } else {
        next = fresh;
    }
    squall_gpu_texture_swap(&earlier->light, &next->light);
    if (history->overlay)
        squall_gpu_texture_swap(&earlier->distances, &next->distances);
    memcpy(history->clip_from_world, context->clip_from_world, sizeof history->clip_from_world);
    history->eye = drifting_eye(context);
    history->frames = context->frame->flash > 0 ? 0 : history->frames + 1;
    return earlier;
}
