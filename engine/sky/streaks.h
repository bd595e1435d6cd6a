/* Glowing lines across the sky, for bolts and shooting stars. */
#ifndef SQUALL_SKY_STREAKS_H
#define SQUALL_SKY_STREAKS_H

#include "sky/dome.h"

enum { SQUALL_STREAK_BATCH = 64 }; /* As in streaks.vert. */

typedef struct squall_streaks {
    const squall_drawing *drawing;
    GLuint program;
    size_t count;
    squall_vec4 ends[2 * SQUALL_STREAK_BATCH];
} squall_streaks;

/* They lie `metres` away, or with 0 behind the clouds. Returns false when they cannot be drawn. */
bool squall_streaks_begin(squall_streaks *streaks, squall_dome *dome, const squall_drawing *drawing,
                          squall_color color, float metres);
/* The ends are directions of any length, and `width` is in radians. */
void squall_streaks_add(squall_streaks *streaks, squall_vec3 from, squall_vec3 to, float width,
                        float brightness);
void squall_streaks_end(squall_streaks *streaks);

#endif
