/* The aurora is two tall curtains, which the vertex shader folds. Where a fold is seen edge on its
 * layers add up, as the real ones do. */
#include "sky/passes.h"

enum { RIBBONS = 2, PANELS = 192 }; /* As in aurora.vert. */

void squall_aurora_draw(squall_dome *dome, const squall_drawing *drawing)
{
    const squall_frame *frame = drawing->frame;
    float strength =
        frame->layers[SQUALL_LAYER_AURORA] * squall_outlook_night(frame, frame->sky.day, frame->sky.stars);
    if (strength <= 0)
        return;
    squall_dome_need_noise(dome, drawing);
    GLuint program = squall_dome_use(dome, drawing, SQUALL_PROGRAM_AURORA);
    if (!program)
        return;
    squall_uniform_float(drawing->device, program, "strength", strength);
    squall_drawing_aim(drawing);
    squall_dome_draw_triangles(drawing, 2 * RIBBONS * PANELS);
}
