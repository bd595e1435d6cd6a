#include "renderer/context.h"

#include "base/gusts.h"
#include "base/water_shape.h"
#include "base/waves.h"

#include <string.h>

static const double PATTERN_METRES = 1024;
static const double MOTION_SECONDS = 1000;
static const float STRONG_WIND = 12; /* Metres a second. */
static const float STRONGEST_SWAY = 1.7F;
/* The colour of the ground at large, which lights things from below. */
static const squall_color GROUND = {0.26F, 0.25F, 0.17F};
/* What a full flash of lightning adds to the sky's light, once exposed. The rest comes from the bolt. */
static const squall_color FLASH = {0.14F, 0.2F, 0.42F};
static const float WHITEOUT = 1.1F;
/* The share of the indoor ambient light that is left once the walls have hidden the rest. */
static const float ROOM_SHARE_BY_DAY = 0.55F, ROOM_SHARE_BY_NIGHT = 0.3F;

static void set_ambient(squall_frame_block *block, const squall_render_context *context)
{
    const squall_frame *frame = context->frame;
    squall_color flash = squall_color_scale(FLASH, context->outdoors ? frame->flash / context->exposure : 0);
    /* Snow under a zone's warm ambient light would look like mud, so it cools that light. */
    squall_color sky = frame->ambient;
    sky.g = fmaxf(sky.g, 1.14F * sky.r * frame->snow_cover);
    sky.b = fmaxf(sky.b, 1.3F * sky.r * frame->snow_cover);
    /* Under a white sky, snow is nearly as bright as that is. */
    float whiteout =
        WHITEOUT * frame->snow_cover * frame->fog.murk * squall_color_luminance(frame->fog.color);
    sky = squall_color_scale(sky, fmaxf(whiteout / fmaxf(squall_color_luminance(sky), 1e-4F), 1));
    block->ambient_sky = squall_color_add(sky, flash);
    float room = squall_mix(ROOM_SHARE_BY_NIGHT, ROOM_SHARE_BY_DAY, frame->shown_daylight);
    block->ambient_room = squall_color_scale(frame->ambient_indoors, context->outdoors ? room : 1);

    squall_color falling = block->ambient_sky;
    for (int i = 0; i < SQUALL_SHADED_SUNS; i++)
        falling = squall_color_add(
            falling, squall_color_scale(context->suns[i].color, fmaxf(context->suns[i].direction.y, 0)));
    squall_color ground = squall_color_mix(GROUND, (squall_color){0.7F, 0.72F, 0.75F}, frame->snow_cover);
    block->ambient_ground = squall_color_multiply(falling, ground);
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
