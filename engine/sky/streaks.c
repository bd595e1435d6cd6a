/* There are a few hundred at most, and seldom, so they go in batches of uniforms and need no buffer. */
#include "sky/streaks.h"

#include "base/maths.h"

bool squall_streaks_begin(squall_streaks *streaks, squall_dome *dome, const squall_drawing *drawing,
                          squall_color color, float metres)
{
    streaks->drawing = drawing;
    streaks->count = 0;
    streaks->program = squall_dome_use(dome, drawing, SQUALL_PROGRAM_STREAKS);
    if (!streaks->program)
        return false;
    squall_uniform_color(drawing->device, streaks->program, "color", color);
    squall_uniform_float(drawing->device, streaks->program, "metres", metres);
    squall_drawing_aim(drawing);
    return true;
}

void squall_streaks_add(squall_streaks *streaks, squall_vec3 from, squall_vec3 to, float width,
                        float brightness)
{
    if (streaks->count == SQUALL_STREAK_BATCH)
        squall_streaks_end(streaks);
    streaks->ends[2 * streaks->count] = (squall_vec4){squall_vec3_normalize(from), width};
    streaks->ends[2 * streaks->count + 1] = (squall_vec4){squall_vec3_normalize(to), brightness};
    streaks->count++;
}

void squall_streaks_end(squall_streaks *streaks)
{
    squall_uniform_vec4s(streaks->drawing->device, streaks->program, "ends", streaks->ends,
                         2 * streaks->count);
    squall_dome_draw_triangles(streaks->drawing, 2 * (int)streaks->count);
    streaks->count = 0;
}
