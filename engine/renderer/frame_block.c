#include "renderer/context.h"

#include "base/gusts.h"
#include "base/water_shape.h"
#include "base/waves.h"

#include <string.h>

static const double PATTERN_METRES = 1024;
static const double MOTION_SECONDS = 1000;
static const float STRONG_WIND = 12; /* Metres a second. */
static const float STRONGEST_SWAY = 1.7F;

static void set_ambient(squall_frame_block *block, const squall_render_context *context)
{
    squall_ambient_light ambient =
        squall_ambient_of(context->frame, context->suns, context->outdoors, context->exposure);
    block->ambient_sky = ambient.sky;
    block->ambient_ground = ambient.ground;
    block->ambient_room = ambient.room;
}

static float open_sky(const squall_frame *frame)
{
    return (1 - frame->fog.murk) * (1 - squall_smoothstep(0.5F, 1, frame->sky.clouds));
}

static void set_afterglow(squall_frame_block *block, const squall_render_context *context)
{
    const squall_frame *frame = context->frame;
    for (size_t i = 0; context->outdoors && i < frame->sun_count; i++) {
        const squall_sun *sun = frame->suns[i];
        float strength = sun->intensity * squall_linear_from_srgb(frame->brightness) * open_sky(frame) *
                         squall_smoothstep(-0.1F, 0.02F, sun->direction.y) *
                         squall_smoothstep(0.36F, 0.1F, sun->direction.y);
        if (sun->moon || strength <= block->afterglow)
            continue;
        block->afterglow = fminf(strength, 1);
        block->toward_afterglow = sun->direction;
    }
}

/* Even still air stirs the leaves. */
static squall_vec3 sway_of(const squall_render_context *context)
{
    const squall_frame *frame = context->frame;
    squall_vec3 steady =
        squall_gust_remove(squall_gust_at(&frame->gusts, frame->camera.position), frame->wind);
    squall_vec3 wind = {steady.x + 0.6F, 0, steady.z + 0.3F};
    float strength = fminf(squall_vec3_length(wind) / STRONG_WIND, STRONGEST_SWAY);
    return squall_vec3_scale(squall_vec3_normalize(wind), context->outdoors ? strength : 0);
}

static float surface_above(const squall_frame *frame, squall_point eye)
{
    float nearest = INFINITY;
    for (size_t i = 0; frame->camera.underwater && i < frame->water_count; i++) {
        const squall_water *water = frame->waters[i];
        double level = squall_water_level(water, eye);
        if (isinf(level))
            continue;
        double above = squall_waves_surface(&water->waves, level, frame->seconds, eye) - eye.y;
        if (above > -SQUALL_NEAR_METRES) /* The lens may be under it, though the eye is not. */
            nearest = fminf(nearest, fmaxf((float)above, 0));
    }
    return isinf(nearest) ? 0 : nearest;
}

squall_frame_block squall_frame_block_of(const squall_render_context *context)
{
    const squall_frame *frame = context->frame;
    squall_point eye = context->view.eye;
    squall_frame_block block = {
        .ray_right = squall_vec3_scale(context->axes.x, context->spread[0]),
        .ray_up = squall_vec3_scale(context->axes.y, context->spread[1]),
        .ray_forward = squall_vec3_scale(context->axes.z, -1),
        .rain = frame->rain,
        .wrapped_eye = {(float)squall_wrap(eye.x, PATTERN_METRES), 0,
                        (float)squall_wrap(eye.z, PATTERN_METRES)},
        .wrapped_seconds = (float)squall_wrap(frame->seconds, MOTION_SECONDS),
        .all_indoors = context->outdoors ? 0 : 1,
        .exposure = context->exposure,
        .surface_above = surface_above(frame, eye),
        .wind = sway_of(context),
        .gust_strength = frame->gusts.strength,
        .sun_discs = {context->suns[0].disc, context->suns[1].disc},
        .glitter = open_sky(frame),
        .haze = 1 / fmaxf(context->camera.farthest, 1),
        .screen = {(float)context->width, (float)context->height},
        .pixel = {1 / (float)context->width, 1 / (float)context->height},
    };
    memcpy(block.gust_phases, frame->gusts.phases, sizeof block.gust_phases);
    memcpy(block.view_projection, context->camera.clip, sizeof block.view_projection);
    for (int i = 0; i < SQUALL_SHADED_SUNS; i++) {
        block.sun_direction[i].toward = context->suns[i].direction;
        block.sun_color[i].light = context->suns[i].color;
    }
    set_ambient(&block, context);
    set_afterglow(&block, context);
    return block;
}
