/* A studio takes pictures of worlds. It starts OpenGL only for the first one, so a run that takes
 * none needs none. Start one as `{.host = host}`. */
#ifndef SQUALL_APP_STUDIO_H
#define SQUALL_APP_STUDIO_H

#include "app/command.h"
#include "script/script.h"
#include "stage/headless.h"
#include "stage/stage.h"

typedef struct squall_studio {
    const squall_host *host;
    squall_gl_function (*load)(const char *name); /* Of a context that is current; NULL for one of its own. */
    squall_quality quality;                       /* Of the pictures that scripts take. */
    squall_headless headless;
    squall_stage *stage;
    const squall_scene *scene; /* What the stage holds. */
    unsigned char *pixels;     /* The latest picture: RGB, top row first. */
    size_t capacity;
} squall_studio;

/* What a call's flags ask for: 1280x720 and high quality, unless they say. */
squall_shot squall_call_shot(const squall_call *call);

/* Makes the stage ready to draw a scene, or with NULL just makes it. */
squall_status squall_studio_prepare(squall_studio *studio, const squall_scene *scene, squall_error *error);

/* Call it before destroying the scene that the stage holds. */
void squall_studio_drop_scene(squall_studio *studio);
/* Or this, if the scene that takes its place is an edited copy of it. */
void squall_studio_rearrange(squall_studio *studio, const squall_scene *scene);

/* Draws into `pixels`. */
squall_status squall_studio_shoot(squall_studio *studio, const squall_scene *scene, const squall_frame *frame,
                                  const squall_shot *shot, squall_error *error);

/* For scripts to take pictures with. The studio must outlive them. */
squall_script_services squall_studio_services(squall_studio *studio);

void squall_studio_close(squall_studio *studio);

#endif
