/* Glowing lines across the sky, for bolts and shooting stars. */
#pragma once

#include "sky/context.h"

enum { SQUALL_STREAK_BATCH = 64 }; /* As in streaks.vert. */

/* Start one with its first three members, and flush it at the end. */
typedef struct squall_streaks {
    const squall_sky_context *context;
    squall_color color;
    float metres; /* How far away they lie; 0 for behind the clouds. */
    size_t count;
    squall_vec4 ends[2 * SQUALL_STREAK_BATCH];
} squall_streaks;

/* The ends are directions of any length, and `width` is in radians. */
void squall_streaks_add(squall_streaks *streaks, squall_vec3 from, squall_vec3 to, float width,
                        float brightness);
void squall_streaks_flush(squall_streaks *streaks);
