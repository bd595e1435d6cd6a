/* Frames are counted, not averaged, so that a reload or a new shader does not blur the picture. */
#include "renderer/pace.h"

#include <math.h>

/* A step adds less than a quarter to a frame, so one that was quick does not become slow by it. */
static const double SLOW_SECONDS = 1 / 17.0, QUICK_SECONDS = 1 / 22.0;
static const float THRIFT_STEP = 0.125F, MOST_THRIFT = 0.25F;
enum { ROUND_FRAMES = 7, QUICK_FRAMES = 40 };

void squall_pace_report(squall_pace *pace, double seconds)
{
    pace->quick_frames += seconds < QUICK_SECONDS ? 1 : pace->quick_frames > 0 ? -1 : 0;
    pace->slow_frames += seconds > SLOW_SECONDS;
    if (2 * pace->slow_frames > ROUND_FRAMES)
        *pace = (squall_pace){.thrift = fminf(pace->thrift + THRIFT_STEP, MOST_THRIFT)};
    else if (pace->quick_frames == QUICK_FRAMES)
        *pace = (squall_pace){.thrift = fmaxf(pace->thrift - THRIFT_STEP, 0)};
    else if (++pace->frames == ROUND_FRAMES)
        pace->frames = pace->slow_frames = 0;
}
