/* The light that an HDR panorama sheds on a scene, as the few lights that a frame has. Each is what a white
 * surface that faces it would show. */
#pragma once

#include "image/hdr.h"

typedef struct squall_sky_light {
    float cover; /* The share of the sky that is not clear; 0 for a picture that is not HDR. */
    squall_color ambient;
    squall_color horizon; /* The mean of the lowest degrees. */
    squall_color sun;     /* Black if it shows none. */
    squall_vec3 toward_sun;
    squall_color glow; /* From the sky's brighter side. */
    squall_vec3 toward_glow;
    float ceiling; /* The sky itself is no brighter; only suns and lamps are. */
} squall_sky_light;

/* Of its upper half: the scene has ground of its own. */
squall_sky_light squall_sky_light_of(const squall_raster *panorama);

/* Fills the floats of the smaller `blurred` with means of the panorama, each pixel held under `ceiling`. */
void squall_sky_blur(const squall_raster *panorama, float ceiling, squall_raster *blurred);
