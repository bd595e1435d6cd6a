/* What lies along the horizon: distant rain, heat haze, smog, and the town whose windows twinkle through
 * it. Each is drawn on a band around the eye, so the rest of the view costs nothing. */
#include "sky/passes.h"

#include "base/maths.h"

enum { BAND_PANELS = 24 }; /* As in horizon_band.glsl. */

static const double SHEET_METRES = 300;         /* As in horizon_rain.frag. */
static const double SHEET_DRIFT = 0.4;          /* A share of the clouds' drift. */
static const float FALL_SPEED = 8;              /* Metres a second. */
static const float WIND_SHARE = 0.55F;          /* That the drops take up. */
static const float MOST_LEAN = 4;               /* Metres aside in a metre's fall. */
static const float OPEN_CLEAR_METRES = 4;       /* Distant rain begins here, */
static const float SHELTERED_CLEAR_METRES = 16; /* or under a roof, beyond the far wall. */

typedef struct band {
    const char *effect, *vertex, *fragment;
    float strength;
    float bottom, top; /* Degrees above the horizon. */
    bool over_scenery; /* When there is a depth texture to say how far away that is. */
    float lean[2];
    squall_gpu_input inputs[5];
} band;

static void draw_band(squall_sky_context *context, const band *desc)
{
    if (desc->strength <= 0)
        return;
    squall_clouds_need_noise(context);
    squall_gpu_pass pass =
        squall_sky_pass(context, desc->effect, desc->vertex, desc->fragment, SQUALL_SKY_LINEAR);
    if (desc->over_scenery && context->view.depth_texture)
        pass.state.depth_test = SQUALL_DEPTH_OFF;
    SQUALL_PASS_ADD(
        &pass, SQUALL_VALUE("strength", desc->strength), SQUALL_VALUE("lean", desc->lean),
        SQUALL_VALUE("daylight", context->frame->shown_daylight),
        SQUALL_FLOATS("slopes", tanf(squall_radians(desc->bottom)), tanf(squall_radians(desc->top))));
    squall_gpu_pass_add(&pass, desc->inputs);
    squall_sky_draw(context, &pass, 2 * BAND_PANELS);
}

void squall_skyline_draw(squall_sky_context *context)
{
    draw_band(context, &(band){"the skyline", "sky/horizon.vert", "sky/horizon_skyline.frag",
                               context->frame->layers[SQUALL_LAYER_SMOG], .bottom = 0, .top = 14});
}

void squall_smog_draw(squall_sky_context *context)
{
    draw_band(context, &(band){"smog", "sky/horizon.vert", "sky/horizon_smog.frag",
                               context->frame->layers[SQUALL_LAYER_SMOG], .bottom = -14, .top = 22,
                               .over_scenery = true});
}

/* Metres aside in a metre's fall, as the camera sees it. */
static squall_vec3 rain_lean(const squall_frame *frame)
{
    squall_vec3 aside =
        squall_vec3_subtract(squall_vec3_scale(frame->wind, WIND_SHARE), frame->camera_velocity);
    float fall = fmaxf(FALL_SPEED + frame->camera_velocity.y, hypotf(aside.x, aside.z) / MOST_LEAN);
    return squall_vec3_scale(aside, 1 / fmaxf(fall, 1));
}

static void draw_distant_rain(squall_sky_context *context, float sheet_alpha, float streak_alpha)
{
    const squall_frame *frame = context->frame;
    const float *degrees = context->quality->rain_degrees;
    float strength = frame->outdoors ? frame->rain * (1 + frame->sky.clouds * frame->sky.storm) : 0;
    double east = context->view.eye.x - frame->sky.cloud_drift[0] * SHEET_DRIFT;
    double south = context->view.eye.z - frame->sky.cloud_drift[1] * SHEET_DRIFT;
    const float offset[] = {(float)squall_wrap(east / SHEET_METRES, 1),
                            (float)squall_wrap(south / SHEET_METRES, 1)};
    float clear_metres = squall_mix(OPEN_CLEAR_METRES, SHELTERED_CLEAR_METRES, frame->camera.shelter);
    squall_vec3 lean = rain_lean(frame);
    draw_band(context, &(band){"distant rain", "sky/horizon_rain.vert", "sky/horizon_rain.frag", strength,
                               degrees[0], degrees[1], .over_scenery = true, .lean = {lean.x, lean.z},
                               .inputs = {SQUALL_VALUE("sheet_offset", offset),
                                          SQUALL_VALUE("clear_metres", clear_metres),
                                          SQUALL_FLOATS("alphas", sheet_alpha, streak_alpha),
                                          {"sheet_noise", .texture = &context->resources->cloud_noise,
                                           .unfiltered = !context->quality->fine_noise}}});
}

/* TAA would average the streaks away, so where there is any they wait until after it. */
void squall_distant_rain_draw(squall_sky_context *context)
{
    draw_distant_rain(context, 1, context->temporal ? 0 : context->quality->rain_streak_alpha);
}

void squall_distant_streaks_draw(squall_sky_context *context)
{
    if (context->temporal)
        draw_distant_rain(context, 0, context->quality->rain_streak_alpha);
}

void squall_heat_haze_draw(squall_sky_context *context)
{
    if (context->view.color_texture && context->frame->shown_daylight > 0)
        draw_band(context, &(band){"heat haze", "sky/horizon.vert", "sky/horizon_heat_haze.frag",
                                   context->frame->layers[SQUALL_LAYER_HEAT_HAZE], .bottom = -5, .top = 6,
                                   .over_scenery = true});
}
