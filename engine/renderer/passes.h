/* The passes that make a picture, in order, and all that they keep from one picture to the next. */
#ifndef SQUALL_RENDERER_PASSES_H
#define SQUALL_RENDERER_PASSES_H

#include "renderer/cover_map.h"
#include "renderer/finish.h"
#include "renderer/lamp_shadows.h"
#include "renderer/lines.h"
#include "renderer/shadows.h"
#include "renderer/water.h"

/* Start one as zeros, and then give it a set. */
typedef struct squall_passes {
    squall_set set;
    squall_shadows shadows;
    squall_lamp_shadows lamp_shadows;
    squall_cover_map cover;
    squall_textures water_pictures;
    squall_lamps lamps;
    squall_frame_block block;
    GLuint block_buffer, unfiltered, timer;

    /* The albedo's framebuffer also holds the normal and the depth, and the light's the depth. */
    squall_canvas albedo, normal, depth, occlusion, light;
    squall_canvas depth_copy, light_copy;
    squall_finish finish;
    squall_lines lines;
} squall_passes;

void squall_passes_run(squall_passes *passes, squall_take *take);

/* Frees all that was made from the set. */
void squall_passes_forget_maps(squall_passes *passes, const squall_device *device);
void squall_passes_free(squall_passes *passes, const squall_device *device);

#endif
