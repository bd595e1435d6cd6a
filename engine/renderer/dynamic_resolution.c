/* Frames are counted, not averaged, so that a reload or a new shader does not blur the picture. */
#include "renderer/dynamic_resolution.h"

#include <math.h>

/* A step up adds less than the gap between these, so a frame that was quick does not become slow by it. */
static const double SLOW_SECONDS = 1 / 17.0, QUICK_SECONDS = 1 / 22.0;
static const float STEP = 0.885F; /* Of the width and the height. */
static const float FEWEST_PIXELS = 320 * 180;
enum { ROUND_FRAMES = 7, QUICK_FRAMES = 40 };

float squall_dynamic_resolution_share(squall_dynamic_resolution *resolution, float full_pixels)
{
    resolution->most_steps = (int)fmaxf(logf(FEWEST_PIXELS / full_pixels) / logf(STEP * STEP), 0);
    if (resolution->steps > resolution->most_steps)
        resolution->steps = resolution->most_steps;
    return powf(STEP, (float)resolution->steps);
}

float squall_dynamic_resolution_report(squall_dynamic_resolution *resolution, double seconds)
{
    int steps = resolution->steps, most = resolution->most_steps;
    resolution->quick_frames += seconds < QUICK_SECONDS ? 1 : resolution->quick_frames > 0 ? -1 : 0;
    resolution->slow_frames += seconds > SLOW_SECONDS;
    if (2 * resolution->slow_frames > ROUND_FRAMES)
        *resolution = (squall_dynamic_resolution){.steps = steps + (steps < most), .most_steps = most};
    else if (resolution->quick_frames == QUICK_FRAMES)
        *resolution = (squall_dynamic_resolution){.steps = steps - (steps > 0), .most_steps = most};
    else if (++resolution->frames == ROUND_FRAMES)
        resolution->frames = resolution->slow_frames = 0;
    return powf(STEP, (float)resolution->steps);
}
