/* The dome is what the sky's passes keep between frames: programs, tables and panoramas.
 *
 *      transmittance, scattering ─▶ air ─▶ haze ─┬─▶ backdrop, in the view
 *                         noise ─▶ clouds ◀──────┤
 *                                                └─▶ sky map, for fog and reflections
 *
 * Nothing is made before it is needed, and nothing is drawn again until its inputs change. */
#ifndef SQUALL_SKY_DOME_H
#define SQUALL_SKY_DOME_H

#include "sky/outlook.h"
#include "sky/target.h"

typedef enum squall_dome_program {
    SQUALL_PROGRAM_TRANSMITTANCE,
    SQUALL_PROGRAM_SCATTERING,
    SQUALL_PROGRAM_AIR,
    SQUALL_PROGRAM_HAZE,
    SQUALL_PROGRAM_NOISE,
    SQUALL_PROGRAM_SOLID_NOISE,
    SQUALL_PROGRAM_GALAXY,
    SQUALL_PROGRAM_CLOUDS,
    SQUALL_PROGRAM_BACKDROP,
    SQUALL_PROGRAM_STARS,
    SQUALL_PROGRAM_SUN,
    SQUALL_PROGRAM_MOON,
    SQUALL_PROGRAM_STREAKS,
    SQUALL_PROGRAM_AURORA,
    SQUALL_PROGRAM_SKYLINE,
    SQUALL_PROGRAM_SMOG,
    SQUALL_PROGRAM_DOWNPOUR,
    SQUALL_PROGRAM_HEAT_HAZE,
    SQUALL_PROGRAM_SUN_RAYS,
    SQUALL_PROGRAM_FLARE,
    SQUALL_PROGRAM_COUNT,
} squall_dome_program;

typedef enum squall_dome_map {
    SQUALL_MAP_TRANSMITTANCE,
    SQUALL_MAP_SCATTERING,
    SQUALL_MAP_AIR,
    SQUALL_MAP_HAZE,
    SQUALL_MAP_NOISE,
    SQUALL_MAP_GALAXY,
    SQUALL_MAP_SKY, /* The snippet's. Shaders read those above by their own names. */
    SQUALL_MAP_VIEW_CLOUDS,
    SQUALL_MAP_PANORAMA_CLOUDS,
    SQUALL_MAP_COUNT,
} squall_dome_map;

enum {
    SQUALL_PICTURE_UNIT = SQUALL_DEPTH_UNIT - 1, /* For a pass's own picture. */
    SQUALL_VARIANTS = 16,
};

/* Start one as zeros. */
typedef struct squall_dome {
    squall_program programs[SQUALL_PROGRAM_COUNT][SQUALL_VARIANTS];
    squall_target maps[SQUALL_MAP_COUNT];
    squall_dome_map cloud_map; /* Whichever map of clouds was drawn last. */
    GLuint billow_noise, star_buffer, star_array;
    squall_outlook outlook;
} squall_dome;

/* Brings the panoramas up to date with the drawing's frame, and fills in its snippet. */
void squall_dome_refresh(squall_dome *dome, squall_drawing *drawing);
void squall_dome_free(squall_dome *dome, const squall_device *device);

/* Puts in use the variant of a program that suits the outlook, with all the sky's uniforms and maps.
 * Returns 0 when it cannot be built. */
GLuint squall_dome_use(squall_dome *dome, const squall_drawing *drawing, squall_dome_program program);

/* Draws one of the maps, all over, with `program`. */
void squall_dome_paint(squall_dome *dome, const squall_drawing *drawing, squall_dome_map map,
                       squall_target_desc desc, squall_dome_program program);

/* Draws triangles that the program in use places by gl_VertexID. */
void squall_dome_draw_triangles(const squall_drawing *drawing, int count);

/* Whether there is any procedural cloud. */
bool squall_dome_has_clouds(const squall_dome *dome);

/* Makes the map of noise, unless it is there already. */
void squall_dome_need_noise(squall_dome *dome, const squall_drawing *drawing);

#endif
