/* What lies along the horizon: distant rain, heat haze, smog, and the town whose windows twinkle through
 * it. Each is drawn on a band around the eye, so the rest of the view costs nothing. */
#include "sky/passes.h"

#include "base/maths.h"

enum { BAND_PANELS = 24 }; /* As in band.vert. */

static const double SHEET_METRES = 300;         /* As in downpour.frag. */
static const double SHEET_DRIFT = 0.4;          /* A share of the clouds' drift. */
static const float LEAN_PER_WIND = 0.07F;       /* Metres aside in a metre's fall, for each metre a second. */
static const float OPEN_CLEAR_METRES = 4;       /* Distant rain begins here, */
static const float SHELTERED_CLEAR_METRES = 16; /* or under a roof, beyond the far wall. */

/* A software renderer pays for each pixel and each drop, so low quality keeps to the horizon, with bolder
 * streaks in place of the drops that it lacks. */
static const struct downpour {
    float bottom, top; /* Degrees above the horizon. */
    float streak_alpha;
} downpours[] = {
    [SQUALL_QUALITY_LOW] = {-11, 24, 0.62F},
    [SQUALL_QUALITY_MEDIUM] = {-28, 50, 0.45F},
    [SQUALL_QUALITY_HIGH] = {-28, 50, 0.38F},
};

typedef struct band {
    squall_dome_program program;
    float strength;
    float bottom, top; /* Degrees above the horizon. */
    bool over_scenery; /* When there is a depth texture to say how far away that is. */
} band;

/* Returns the program in use, or 0 when there is nothing to draw. */
static GLuint begin_band(squall_dome *dome, const squall_drawing *drawing, band desc)
{
    const squall_device *device = drawing->device;
    if (desc.strength <= 0)
        return 0;
    squall_dome_need_noise(dome, drawing);
    GLuint program = squall_dome_use(dome, drawing, desc.program);
    if (!program)
        return 0;
    squall_uniform_float(device, program, "strength", desc.strength);
    squall_uniform_float(device, program, "daylight", drawing->frame->shown_daylight);
    squall_uniform_vec2(device, program, "slopes", tanf(squall_radians(desc.bottom)),
                        tanf(squall_radians(desc.top)));
    squall_uniform_texture(device, program, "scenery_color", SQUALL_PICTURE_UNIT,
                           drawing->view.color_texture);
    squall_drawing_aim(drawing);
    if (desc.over_scenery && drawing->view.depth_texture)
        device->gl.Disable(GL_DEPTH_TEST);
    return program;
}

static void draw_band(squall_dome *dome, const squall_drawing *drawing, band desc)
{
    if (begin_band(dome, drawing, desc))
        squall_dome_draw_triangles(drawing, 2 * BAND_PANELS);
}

void squall_skyline_draw(squall_dome *dome, const squall_drawing *drawing)
{
    draw_band(dome, drawing,
              (band){SQUALL_PROGRAM_SKYLINE, drawing->frame->layers[SQUALL_LAYER_SMOG], 0, 14, false});
}

void squall_smog_draw(squall_dome *dome, const squall_drawing *drawing)
{
    draw_band(dome, drawing,
              (band){SQUALL_PROGRAM_SMOG, drawing->frame->layers[SQUALL_LAYER_SMOG], -14, 22, true});
}

void squall_downpour_draw(squall_dome *dome, const squall_drawing *drawing)
{
    const squall_frame *frame = drawing->frame;
    const squall_device *device = drawing->device;
    float strength = frame->outdoors ? frame->rain * (1 + frame->sky.clouds * frame->sky.storm) : 0;
    const struct downpour *effort = &downpours[drawing->view.quality];
    GLuint program = begin_band(dome, drawing,
                                (band){SQUALL_PROGRAM_DOWNPOUR, strength, effort->bottom, effort->top, true});
    if (!program)
        return;
    double east = drawing->view.eye.x - frame->sky.cloud_drift[0] * SHEET_DRIFT;
    double south = drawing->view.eye.z - frame->sky.cloud_drift[1] * SHEET_DRIFT;
    squall_uniform_vec2(device, program, "sheet_offset", (float)squall_wrap(east / SHEET_METRES, 1),
                        (float)squall_wrap(south / SHEET_METRES, 1));
    squall_uniform_vec2(device, program, "lean", frame->wind.x * LEAN_PER_WIND,
                        frame->wind.z * LEAN_PER_WIND);
    squall_uniform_float(device, program, "streak_alpha", effort->streak_alpha);
    squall_uniform_float(device, program, "clear_metres",
                         squall_mix(OPEN_CLEAR_METRES, SHELTERED_CLEAR_METRES, frame->camera.shelter));
    squall_dome_draw_triangles(drawing, 2 * BAND_PANELS);
}

void squall_heat_haze_draw(squall_dome *dome, const squall_drawing *drawing)
{
    if (drawing->view.color_texture && drawing->frame->shown_daylight > 0)
        draw_band(
            dome, drawing,
            (band){SQUALL_PROGRAM_HEAT_HAZE, drawing->frame->layers[SQUALL_LAYER_HEAT_HAZE], -5, 6, true});
}
