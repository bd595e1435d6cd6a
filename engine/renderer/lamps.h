/* The point and spot lights that are in view, and where on the screen each of them can reach. */
#pragma once

#include "gpu/gpu.h"

#include <squall/scene.h>

/* The nearest are kept: so many in view, and so many of those in any one draw. */
enum { SQUALL_MAX_LAMPS_IN_VIEW = 128, SQUALL_MAX_LAMPS = 24 };

/* It mirrors lamps.glsl. */
typedef struct squall_lamp {
    squall_vec3 position;
    float per_range_squared;
    squall_color color;
    float indoors;
    squall_vec3 axis;
    float cone_cosine;
    float first_map, shadowing, padding[2];
} squall_lamp;

typedef struct squall_lamps {
    struct squall_lamp_in_view {
        const squall_light *light;
        float distance; /* To the edge of its range; negative from within it. */
        squall_rectangle reach;
        squall_lamp lamp;
    } items[SQUALL_MAX_LAMPS_IN_VIEW];
    size_t count;
    squall_lamp listed[SQUALL_MAX_LAMPS]; /* For the latest pass. */
    float listed_count;
} squall_lamps;

struct squall_render_context;

/* Fills the context's. `scene`, which says what is indoors, may be NULL. */
void squall_lamps_gather(struct squall_render_context *context, const squall_scene *scene);

/* Whether the same lamps reach two parts of the view. */
bool squall_lamps_reach_alike(const squall_lamps *lamps, squall_rectangle a, squall_rectangle b);

/* Gives a pass the lamps that reach its scissor rectangle, or the whole view, and SQUALL_WITH_LAMPS if any
 * do. */
void squall_lamps_add_to_pass(squall_lamps *lamps, squall_gpu_pass *pass);
/* After that, for a fullscreen pass: a software renderer is quicker with one plain lamp as a flat input. */
void squall_lamps_add_single_to_pass(const squall_lamps *lamps, squall_gpu_pass *pass);
