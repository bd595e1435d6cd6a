/* A texture that is drawn into, such as a table or a panorama. */
#ifndef SQUALL_SKY_TARGET_H
#define SQUALL_SKY_TARGET_H

#include "sky/device.h"

/* Start one as zeros. */
typedef struct squall_target {
    GLuint texture, framebuffer;
    int width, height;
} squall_target;

typedef struct squall_target_desc {
    int width, height;
    GLenum format;
    bool repeats_across, repeats_down;
} squall_target_desc;

/* Makes or resizes it as needed, and aims at the whole of it, with no depth test or blending. This
 * changes the active unit's 2D texture. */
void squall_target_aim(squall_target *target, const squall_device *device, squall_target_desc desc);
void squall_target_free(squall_target *target, const squall_device *device);

#endif
