/* The one way in which anything changes gradually: a value on its way from where it is now to a
 * target. There are no modes, so any change can interrupt any other without a jump. */
#pragma once

#include "base/maths.h"

#define SQUALL_LONGEST_FADE_SECONDS 86400.0F

typedef struct squall_fade {
    float value;
    float target;
    float seconds_left;
} squall_fade;

/* Sets off for a new target; with 0 seconds it is there at once. */
static inline void squall_fade_to(squall_fade *fade, float target, float seconds)
{
    fade->target = target;
    fade->seconds_left = seconds;
    if (seconds <= 0)
        fade->value = target;
}

/* The same, unless it is already heading there. For a target that is restated every tick. */
static inline void squall_fade_follow(squall_fade *fade, float target, float seconds)
{
    if (target != fade->target || seconds <= 0)
        squall_fade_to(fade, target, seconds);
}

static inline void squall_fade_advance(squall_fade *fade, float seconds)
{
    /* The margin absorbs rounding, so that a fade of a whole number of ticks ends on the last one. */
    if (fade->seconds_left <= seconds * 1.05F) {
        squall_fade_to(fade, fade->target, 0);
        return;
    }
    fade->value = squall_mix(fade->value, fade->target, seconds / fade->seconds_left);
    fade->seconds_left -= seconds;
}
