/* The point and spot lights that are in view, and where on the screen each of them can reach. */
#ifndef SQUALL_RENDERER_LAMPS_H
#define SQUALL_RENDERER_LAMPS_H

#include "renderer/take.h"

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
} squall_lamps;

/* `scene`, which says what is indoors, may be NULL. */
void squall_lamps_gather(squall_lamps *lamps, const squall_take *take, const squall_scene *scene);

/* SQUALL_WITH_LAMPS if any reaches a part of the screen, and otherwise 0. */
unsigned squall_lamps_feature(const squall_lamps *lamps, squall_rectangle part);

/* Gives the program in use the lamps that reach a part of the screen. */
void squall_lamps_send(const squall_lamps *lamps, const squall_take *take, GLuint program,
                       squall_rectangle part);

/* Draws the lighting program over the view, a tile at a time, each with its own lamps. */
void squall_lamps_light_tiles(const squall_lamps *lamps, squall_take *take);

/* Adds their halos and beams, where the air is thick enough to show any. */
void squall_lamps_draw_beams(const squall_lamps *lamps, squall_take *take);

#endif
