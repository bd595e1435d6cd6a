/* An offscreen renderer takes pictures of worlds. It starts OpenGL only for the first one, so a run that
 * takes none needs none. Start one as `{.host = host}`. */
#pragma once

#include "gpu/headless.h"
#include "tools/common/command.h"
#include "tools/common/shot.h"
#include "tools/script/script.h"

typedef struct squall_offscreen {
    const squall_host *host;
    squall_gl_function (*load)(const char *name); /* Of a context that is current; NULL for one of its own. */
    squall_quality quality;                       /* Of the pictures that scripts take. */
    squall_headless headless;
    squall_renderer *renderer;
    const squall_scene *scene; /* What the renderer holds. */
    unsigned char *pixels;     /* The latest picture: RGB, top row first. */
    size_t capacity;
} squall_offscreen;

/* What a call's flags ask for: 1280x720 and high quality, unless they say. */
squall_shot squall_call_shot(const squall_call *call);

/* Makes the renderer ready to draw a scene, or with NULL just makes it. */
squall_status squall_offscreen_prepare(squall_offscreen *offscreen, const squall_scene *scene,
                                       squall_error *error);

/* Call it before destroying the scene that the renderer holds. */
void squall_offscreen_drop_scene(squall_offscreen *offscreen);

/* Draws into `pixels`. */
squall_status squall_offscreen_shoot(squall_offscreen *offscreen, const squall_scene *scene,
                                     const squall_frame *frame, const squall_shot *shot, squall_error *error);

/* For scripts to take pictures with. The offscreen must outlive them. */
squall_script_services squall_offscreen_services(squall_offscreen *offscreen);

void squall_offscreen_close(squall_offscreen *offscreen);
