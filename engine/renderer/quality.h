/* What each level of quality means to the stage. The shaders count their own taps and steps. */
#ifndef SQUALL_RENDERER_QUALITY_H
#define SQUALL_RENDERER_QUALITY_H

#include <squall/squall.h>

enum { SQUALL_MAX_CASCADES = 4, SQUALL_MAX_SHADOWED_SUNS = 2, SQUALL_MAX_SHADOWED_LAMPS = 8 };

typedef struct squall_cascade {
    float reach;    /* Metres from the eye. */
    float sun_step; /* Degrees that a sun moves between redrawings. */
} squall_cascade;

typedef struct squall_renderer_quality {
    squall_quality level;
    float render_scale;
    int most_pixels; /* The scale is lowered, unless the shot sets it, to draw no more than this. */

    int texture_side;
    float detail_reach;  /* Multiplies the distances at which models change their level of detail. */
    float plant_reach;   /* Multiplies the draw ranges of small scattered things. */
    float plant_density; /* The share of those that is drawn close by. */
    float land_error;    /* Radians by which terrain may be off. */

    int shadow_side, shadowed_suns, shadowed_lamps, cascade_count;
    squall_cascade cascades[SQUALL_MAX_CASCADES];
    int cover_side;
    float cover_metres;
} squall_renderer_quality;

const squall_renderer_quality *squall_renderer_quality_of(squall_quality level);

#endif
