/* From linear light to the finished picture: bloom, tone mapping, anti-aliasing, scaling, dithering. */
#ifndef SQUALL_RENDERER_FINISH_H
#define SQUALL_RENDERER_FINISH_H

#include "renderer/canvas.h"

enum { SQUALL_MAX_BLOOM_LEVELS = 8 };

/* Start one as zeros. */
typedef struct squall_finish {
    squall_canvas blooms[SQUALL_MAX_BLOOM_LEVELS];
    squall_canvas toned, smoothed;
} squall_finish;

/* Leaves the shot's framebuffer bound. */
void squall_finish_draw(squall_finish *finish, squall_take *take, const squall_canvas *light,
                        const squall_shot *shot);
void squall_finish_free(squall_finish *finish, const squall_device *device);

#endif
