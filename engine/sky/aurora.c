/* The aurora is two tall curtains, which the vertex shader folds. Where a fold is seen edge on its
 * layers add up, as the real ones do. */
#include "sky/passes.h"

enum { RIBBONS = 2, PANELS = 192 }; /* As in aurora.vert. */

void squall_aurora_draw(squall_sky_context *context)
{
    const squall_frame *frame = context->frame;
    float strength =
        frame->layers[SQUALL_LAYER_AURORA] * squall_sky_night(frame, frame->sky.day, frame->sky.stars);
    if (strength <= 0)
        return;
    squall_clouds_need_noise(context);
    squall_gpu_pass pass = squall_sky_pass(context, "the aurora", "sky/aurora.vert", "sky/aurora.frag",
                                           SQUALL_SKY_BEHIND_CLOUDS);
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("strength", strength));
    squall_sky_draw(context, &pass, 2 * RIBBONS * PANELS);
}
