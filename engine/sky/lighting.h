/* A frame's light, as scenery is shaded by it: the renderer's, and a host's. */
#pragma once

#include "sky/uniforms.h"

enum { SQUALL_SHADED_SUNS = 4, SQUALL_HOST_LAMPS = 8 };

typedef struct squall_directional_light {
    squall_vec3 direction; /* Toward it. */
    squall_color color;
    float disc; /* The share of it that can be mirrored. */
} squall_directional_light;

float squall_light_strength(squall_directional_light light);

/* The suns, strongest first, and last the default light with the lightning's. `flash` is over the exposure.
 */
void squall_gather_suns(squall_directional_light suns[SQUALL_SHADED_SUNS], const squall_frame *frame,
                        squall_point eye, float flash);

typedef struct squall_ambient_light {
    squall_color sky, ground; /* From above, and from below. */
    squall_color room;
} squall_ambient_light;

squall_ambient_light squall_ambient_of(const squall_frame *frame, const squall_directional_light *suns,
                                       bool outdoors, float exposure);

/* It mirrors `squall_lights` in host_lighting.glsl. */
typedef struct squall_host_lights {
    squall_color sky;
    float enclosure; /* How far what is under cover is taken to be in a room. */
    squall_color ground;
    float lamp_count;
    squall_color room;
    float outdoors;
    struct {
        squall_vec3 direction;
        float disc;
        squall_color color;
        float unused;
    } suns[SQUALL_SHADED_SUNS];
    struct squall_host_lamp {
        squall_vec3 position;
        float per_range_squared;
        squall_color color;
        float distance; /* From the eye to its reach. */
        squall_vec3 axis;
        float cone_cosine;
    } lamps[SQUALL_HOST_LAMPS];
} squall_host_lights;

/* With the lamps that come nearest to the eye. */
squall_host_lights squall_host_lights_of(const squall_frame *frame, squall_point eye, float exposure);
