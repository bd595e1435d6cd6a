/* What each level of quality means to the renderer, on the driver at hand. No pass asks about either of
 * those itself. The shaders count their own taps and steps. */
#pragma once

#include "gpu/gpu.h"

enum { SQUALL_MAX_CASCADES = 5, SQUALL_MAX_SHADOWED_SUNS = 2, SQUALL_MAX_SHADOWED_LAMPS = 8 };
/* A sun's last cascade has up to this many more layers, each of which reaches four times as far. */
enum { SQUALL_EXTRA_SHADOW_LAYERS = 4 };
enum {
    SQUALL_MAX_SHADOW_LAYERS = SQUALL_MAX_SHADOWED_SUNS * (SQUALL_MAX_CASCADES + SQUALL_EXTRA_SHADOW_LAYERS)
};
enum { SQUALL_MOST_IMPOSTOR_RADII = 48, SQUALL_MAX_MIRRORS = 4 };

typedef struct squall_cascade {
    float reach;    /* Metres from the eye. */
    float sun_step; /* Degrees that a sun moves between redrawings. */
} squall_cascade;

typedef struct squall_render_quality {
    squall_quality level;
    float render_scale;
    int most_pixels; /* The scale is lowered, unless the host sets it, to draw no more than this. */
    int texture_side;
    enum squall_gpu_filter texture_filter;
    enum squall_gpu_format color_format, normal_format, tone_mapped_format; /* Of pictures, and of buffers. */
    bool normal_maps, ssao, ssr, taa;
    bool flat_uniforms;     /* See flat_uniforms.glsl. */
    bool occlusion_culling; /* See occlusion.h. */
    float lod_reach;        /* Multiplies the distances at which models change their level of detail. */
    float murky_detail;     /* Multiplies a frustum's `detail` in murk, which costs more and shows less. */
    float plant_reach;      /* Multiplies the draw ranges of small scattered things. */
    float plant_density;    /* The share of those that is drawn close by. */
    float terrain_error;    /* Radians by which terrain may be off. */
    float impostor_radii;   /* Trees are impostors from so many of their radii away. */
    float impostor_gap;     /* Radians between them, under which they are thinned out. */
    int impostor_side;      /* Texels across each view of one. */
    float wooded_error;     /* Radians by which terrain may be off under them. */
    float mirror_roughness; /* Unless some metal is this smooth, metal mirrors only the ambient light. */
    int environment_side;
    int shadow_side, shadowed_suns, shadowed_lamps, cascade_count;
    const squall_cascade *cascades;
    bool lamp_shadows_on_scenery; /* Otherwise they cut only halos and beams. */
    float faintest_halo;   /* The least share of a lamp's light that the air in its range must scatter. */
    int mirrors;           /* Levels of water that get a planar reflection. */
    bool mirrored_scenery; /* Otherwise those have only particles, over SSR. */
    int wave_spokes;       /* Around the eye, in the web that waves lift. */
    float wave_pixels;     /* Waves that are shorter than this on the screen only make the water rough. */
    int cover_side;
    float cover_metres;
    bool rooms_from_outside; /* The enclosure map is used even by an eye that is in the open. */
} squall_render_quality;

squall_render_quality squall_render_quality_for(squall_quality level, const squall_gpu_capabilities *driver);
