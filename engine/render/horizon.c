/* What lies along the horizon: heat haze, smog, and the distant town whose windows twinkle through
 * it. Each is drawn on a band around the eye, so the rest of the view costs nothing. */
#include "render/passes.h"

#include "base/maths.h"

enum { BAND_PANELS = 24 }; /* As in band.vert. */

typedef struct band {
    squall_dome_program program;
    squall_sky_layer layer;
    float bottom, top; /* Degrees above the horizon. */
    bool over_scenery; /* When there is a depth texture to say how far away that is. */
} band;

static void draw_band(squall_dome *dome, const squall_drawing *drawing, band desc)
{
    const squall_device *device = drawing->device;
    float strength = drawing->frame->layers[desc.layer];
    if (strength <= 0)
        return;
    squall_dome_need_noise(dome, drawing);
    GLuint program = squall_dome_use(dome, drawing, desc.program);
    if (!program)
        return;
    squall_uniform_float(device, program, "strength", strength);
    squall_uniform_float(device, program, "daylight", drawing->frame->daylight);
    squall_uniform_vec2(device, program, "slopes", tanf(squall_radians(desc.bottom)),
                        tanf(squall_radians(desc.top)));
    squall_uniform_texture(device, program, "scenery_color", SQUALL_PICTURE_UNIT,
                           drawing->view.color_texture);
    squall_drawing_aim(drawing);
    if (desc.over_scenery && drawing->view.depth_texture)
        device->gl.Disable(GL_DEPTH_TEST);
    squall_dome_draw_triangles(drawing, 2 * BAND_PANELS);
}

void squall_skyline_draw(squall_dome *dome, const squall_drawing *drawing)
{
    draw_band(dome, drawing, (band){SQUALL_PROGRAM_SKYLINE, SQUALL_LAYER_SMOG, 0, 11, false});
}

void squall_smog_draw(squall_dome *dome, const squall_drawing *drawing)
{
    draw_band(dome, drawing, (band){SQUALL_PROGRAM_SMOG, SQUALL_LAYER_SMOG, -14, 22, true});
}

void squall_heat_haze_draw(squall_dome *dome, const squall_drawing *drawing)
{
    if (drawing->view.color_texture && drawing->frame->daylight > 0)
        draw_band(dome, drawing, (band){SQUALL_PROGRAM_HEAT_HAZE, SQUALL_LAYER_HEAT_HAZE, -5, 6, true});
}
