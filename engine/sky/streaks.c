/* There are a few hundred at most, and seldom, so they go in batches of uniforms and need no buffer. */
#include "sky/passes.h"

#include "base/maths.h"

void squall_streaks_add(squall_streaks *streaks, squall_vec3 from, squall_vec3 to, float width,
                        float brightness)
{
    if (streaks->count == SQUALL_STREAK_BATCH)
        squall_streaks_flush(streaks);
    streaks->ends[2 * streaks->count] = (squall_vec4){squall_vec3_normalize(from), width};
    streaks->ends[2 * streaks->count + 1] = (squall_vec4){squall_vec3_normalize(to), brightness};
    streaks->count++;
}

void squall_streaks_flush(squall_streaks *streaks)
{
    squall_gpu_pass pass = squall_sky_pass(streaks->context, "bolts and shooting stars", "sky/streaks.vert",
                                           "sky/streaks.frag", SQUALL_SKY_BEHIND_CLOUDS);
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("color", streaks->color), SQUALL_VALUE("metres", streaks->metres),
                    SQUALL_ARRAY("ends", streaks->ends, 2 * streaks->count));
    squall_sky_draw(streaks->context, &pass, 2 * streaks->count);
    streaks->count = 0;
}
