/* The stage is the program's own renderer, and an ordinary host of the library: it draws a scene's
 * solid things and water, lit and shadowed, between the library's sky and its effects. */
#ifndef SQUALL_RENDERER_STAGE_H
#define SQUALL_RENDERER_STAGE_H

#include <squall/gl.h>
#include <squall/scene.h>

typedef struct squall_renderer squall_renderer;

/* A thin line in the world, which neither light nor fog changes. */
typedef struct squall_line {
    squall_point from, to;
    squall_color color;
    bool on_top; /* It shows through scenery. */
} squall_line;

enum { SQUALL_RENDERER_PASSES = 10 };

/* What the passes of one picture took, in the order in which they ran. */
typedef struct squall_renderer_costs {
    struct {
        const char *name;
        double cpu_milliseconds; /* Summed over all threads, and so a software renderer's too. */
        double gl_milliseconds;  /* By a timer query. */
    } passes[SQUALL_RENDERER_PASSES];
    size_t triangles; /* Of scenery and terrain, in the maps that were redrawn too. */
} squall_renderer_costs;

typedef struct squall_shot {
    int width, height;
    unsigned framebuffer; /* Receives the finished sRGB picture. */
    squall_quality quality;
    float render_scale; /* Of the picture's size at which the world is drawn; 0 leaves it to the quality. */
    float thrift;       /* Where that is 0, the share by which to cut the width, height and detail allowed. */
    float field_of_view; /* Degrees, from top to bottom; 0 for 60. */
    const squall_line *lines;
    size_t line_count;
    squall_renderer_costs *costs; /* Optional. Measuring waits for each pass to finish, which slows a GPU. */
} squall_shot;

/* Needs a current OpenGL 3.3 context. */
squall_renderer *squall_renderer_create(const squall_host *host, squall_gl_function (*load)(const char *name),
                                        squall_error *error);
void squall_renderer_destroy(squall_renderer *stage);

/* Takes a scene in place of the last, which may then be destroyed. NULL, or a failure, leaves none. */
squall_status squall_renderer_set_scene(squall_renderer *stage, const squall_scene *scene,
                                        squall_error *error);
/* The same, but quicker, for an edited copy of the last scene: it keeps the pictures, and any
 * terrain that is as it was. */
squall_status squall_renderer_rearrange(squall_renderer *stage, const squall_scene *scene,
                                        squall_error *error);
/* Makes the next picture show any picture file that has changed. */
void squall_renderer_doubt_pictures(squall_renderer *stage);

/* Draws from the frame's camera. The picture depends only on the scene, the frame and the shot.
 * The shot's framebuffer is left bound. */
squall_status squall_renderer_draw(squall_renderer *stage, const squall_frame *frame, const squall_shot *shot,
                                   squall_error *error);

/* Draws, in a framebuffer of its own, into `pixels`: RGB, three bytes each, top row first. */
squall_status squall_renderer_capture(squall_renderer *stage, const squall_frame *frame,
                                      const squall_shot *shot, unsigned char *pixels, squall_error *error);

/* Whether OpenGL runs on the CPU here. */
bool squall_renderer_is_software(const squall_renderer *stage);

#endif
