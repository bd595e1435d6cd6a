/* A take is the drawing of one picture: all that its passes need to know, worked out once.
 *
 * Between passes, blending, culling and the scissor and depth tests are off, and depth is not written.
 * A failure is kept in the take and the remaining draws do nothing, so that passes need not check. */
#ifndef SQUALL_RENDERER_TAKE_H
#define SQUALL_RENDERER_TAKE_H

#include "base/random.h"
#include "renderer/lens.h"
#include "renderer/programs.h"
#include "renderer/quality.h"
#include "renderer/stage.h"

enum { SQUALL_SHADED_SUNS = 4 };

typedef struct squall_directional_light {
    squall_vec3 direction;
    squall_color color;
} squall_directional_light;

typedef struct squall_take {
    const squall_device *device;
    const GladGLContext *gl;
    squall_gl *environment;
    squall_programs *programs;
    uint64_t serial;
    bool anisotropic; /* Textures are filtered so. */

    const squall_frame *frame;
    const squall_shot *shot;
    bool outdoors; /* The zone's. A frame's flips on entering a cave, where the cover map knows better. */
    const squall_renderer_quality *quality;
    squall_view view;  /* Its size is that at which the world is drawn. */
    squall_basis axes; /* The camera's right, up and back. */
    float spread[2];   /* Tangents of half the view's width and height. */
    squall_lens camera;
    float exposure;

    /* The strongest first; the weakest are merged to fit, and unused ones are black. The last is the
     * default light, which stands for a bright patch of overcast and so casts no shadows. */
    squall_directional_light suns[SQUALL_SHADED_SUNS];
    int shadowed_suns;
    unsigned lighting_features;

    size_t triangles;
    squall_error error;
} squall_take;

/* Fills in all that follows from the frame and the shot, which must be valid. */
void squall_take_compose(squall_take *take, const squall_frame *frame, const squall_shot *shot);

/* Pixels, from the bottom left of the view. */
typedef struct squall_rectangle {
    int left, bottom, right, top;
} squall_rectangle;

static inline squall_rectangle squall_take_whole_view(const squall_take *take)
{
    return (squall_rectangle){0, 0, take->view.width, take->view.height};
}

/* A hash of all that decides what the scene looks like through a lens. A map is kept with its key, and
 * redrawn when that changes. */
uint64_t squall_take_key(const squall_take *take, const squall_lens *lens);

/* Puts a program in use, looking through `lens`, which may be NULL. @return 0 on failure. */
GLuint squall_take_use(squall_take *take, squall_program_kind kind, unsigned features,
                       const squall_lens *lens);

/* Runs a program that needs no uniforms of its own over the whole viewport. */
void squall_take_fill(squall_take *take, squall_program_kind kind, unsigned features);

/* Draws a level rectangle with a program of sheet.vert that is in use. */
void squall_take_draw_sheet(const squall_take *take, GLuint program, const squall_lens *lens,
                            squall_point centre, const float size[2]);

#endif
