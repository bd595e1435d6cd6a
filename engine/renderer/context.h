/* What each of the renderer's passes is handed: all that follows from one frame and view, worked out once. */
#pragma once

#include "renderer/frame_block.h"
#include "renderer/frustum.h"
#include "renderer/lamps.h"
#include "renderer/taa.h"
#include "sky/context.h"

#include <squall/renderer.h>

extern const squall_shader_file squall_renderer_shader_files[];

/* The bits of a variant. Each is a macro of the same name in the shaders. */
enum {
    SQUALL_WITH_FIRST_LAYER = 1 << 0,
    SQUALL_WITH_SECOND_LAYER = 1 << 1,
    SQUALL_WITH_THIRD_LAYER = 1 << 2,
    SQUALL_WITH_NORMAL_MAP = 1 << 3,
    SQUALL_WITH_CUT_OUT = 1 << 4,
    SQUALL_WITH_OVERLAY = 1 << 5,
    SQUALL_WITH_SWAY = 1 << 6,
    SQUALL_WITH_LIT = 1 << 7,
    SQUALL_WITH_MATERIALS = 1 << 8,
    SQUALL_WITH_MANY_MATERIALS = 1 << 9,
    SQUALL_WITH_SHADOWS = 1 << 10,
    SQUALL_WITH_SECOND_SHADOW = 1 << 11,
    SQUALL_WITH_WET = 1 << 12,
    SQUALL_WITH_SNOW = 1 << 13,
    SQUALL_WITH_UNDERWATER = 1 << 14,
    SQUALL_WITH_FROXELS = 1 << 15,
    SQUALL_WITH_LAMPS = 1 << 16,
    SQUALL_WITH_FADING = 1 << 17,
    SQUALL_WITH_FIRST_COMBINED = 1 << 18, /* Otherwise than by multiplying. */
    SQUALL_WITH_FLAT_UNIFORMS = 1 << 19,
    SQUALL_WITH_LOW_QUALITY = 1 << 20,
    SQUALL_WITH_MEDIUM_QUALITY = 1 << 21,
    SQUALL_WITH_SINGLE_LAMP = 1 << 22,
    SQUALL_WITH_INDOOR_SHADOWS = 1 << 23,
    SQUALL_WITH_UNEVEN_GROUND = 1 << 24, /* Wetness or snow differs from place to place. */
    SQUALL_WITH_MAPS = 1 << 25,          /* Of roughness, metalness and occlusion. */
    SQUALL_WITH_GLASS = 1 << 26,
    SQUALL_WITH_EMISSIVE = 1 << 27,
    SQUALL_WITH_MIRRORS = 1 << 28, /* There is an environment map. */
    SQUALL_WITH_ROOMS = 1 << 29,
    SQUALL_WITH_POSES = 1 << 30,
};

enum { SQUALL_MAX_BLOOM_LEVELS = 8 };

/* Smaller twins of those below, for the reflection in water. */
typedef struct squall_mirror_textures {
    squall_gpu_texture albedo, normal, depth, depth_copy, light_copy, pictures[SQUALL_MAX_MIRRORS];
} squall_mirror_textures;

/* What passes draw into. It holds nothing but textures, and they last from one picture to the next. */
typedef struct squall_render_textures {
    squall_gpu_texture cover_heights, cover_map, added_cover_map, enclosure_map, shadow_map, lamp_shadow_map,
        environment_map;
    /* What moving shadows hide. */
    squall_gpu_texture shadow_patches[SQUALL_MAX_SHADOW_LAYERS],
        lamp_shadow_patches[SQUALL_MAX_SHADOWED_LAMPS][6];
    squall_gpu_texture albedo, normal, depth; /* The G-buffer. */
    squall_gpu_texture motion, ssao, light;
    squall_gpu_texture depth_copy, light_copy; /* To read, while drawing into the originals. */
    squall_gpu_texture resolved;               /* Changes places with a history's light. */
    squall_mirror_textures mirror;
    squall_gpu_texture seabed, under_water;
    squall_gpu_texture bed_depth, glass_depth; /* Without the water; and with it and the nearest glass. */
    squall_gpu_texture bloom[SQUALL_MAX_BLOOM_LEVELS], tone_mapped, graded, antialiased, captured;
} squall_render_textures;

/* Hashes of what those maps show. A map is redrawn when its key changes, and 0 matches none. */
typedef struct squall_map_keys {
    uint64_t cover, cascades[SQUALL_MAX_SHADOW_LAYERS], lamps[SQUALL_MAX_SHADOWED_LAMPS];
    uint64_t added_cover, enclosure;
    bool has_rooms; /* The enclosure map shows any. */
    uint64_t seabed;
    /* Where things that move were last drawn into each layer. */
    squall_rectangle cascade_patches[SQUALL_MAX_SHADOW_LAYERS], lamp_patches[SQUALL_MAX_SHADOWED_LAMPS][6];
    bool water_seen;
    uint64_t dark_view; /* The history of the last picture, if nothing in it bloomed. */
} squall_map_keys;

/* The planar reflection in a water, and in any others at its level. */
typedef struct squall_mirror {
    const squall_water *water;
    squall_frustum frustum;
    squall_gpu_texture *picture;
} squall_mirror;

/* It must not move: the shaders' inputs point into it. */
typedef struct squall_render_context {
    squall_gpu *gpu;
    struct squall_gpu_scene *scene;
    struct squall_color_grading *grading;
    squall_render_textures *textures;
    squall_map_keys *keys;
    squall_histories *histories;
    squall_gpu_mesh *line_mesh;
    squall_gpu_buffer *block_buffer;

    const squall_frame *frame;
    squall_view view;
    squall_render_options options;
    squall_render_quality quality;
    squall_gpu_target output;
    bool outdoors; /* The zone is, wherever the camera stands. */

    int width, height; /* At which the world is drawn. */
    squall_basis axes; /* The camera's right, up and back. */
    float spread[2];   /* Tangents of half the view's width and height. */
    squall_frustum camera;
    squall_sky_context sky;
    float exposure;

    /* The strongest first; the weakest are merged to fit, and unused ones are black. The last is the
     * default light, which stands for a bright patch of overcast and so casts no shadows. */
    squall_directional_light suns[SQUALL_SHADED_SUNS];
    int shadowed_suns;
    unsigned lighting; /* The variant for lit surfaces. */
    squall_lamps lamps;
    squall_frame_block block;
    size_t triangles;

    squall_mirror mirrors[SQUALL_MAX_MIRRORS];
    int mirror_count;
    bool rehearsal; /* It only lists its shaders. */
    bool water_drawn;
    bool glass_waits;              /* Until the particles behind it are drawn. */
    float sunk_in[3];              /* As material.glsl has it. */
    const squall_water *waterline; /* The one whose surface crosses the lens, or NULL. */
    squall_frame own_frame;        /* What `frame` points to, if the lens is not in the camera's element. */

    squall_history *history; /* NULL unless the view is live. */
    bool temporal;           /* This picture is blended with earlier ones. */
    bool has_motion;         /* It has motion vectors. */
    float jitter[2];         /* Pixels by which its scenery is then shifted. */
} squall_render_context;

/* Fills in all that follows from the members up to `height`, unless the view cannot be drawn.
 * @param detail The share of the quality's distances at which meshes and terrain coarsen. */
bool squall_render_context_compose(squall_render_context *context, squall_gl *gl, float detail);

/* Starts a pass into a target. With no `vertex` shader, one triangle covers it on the far plane. */
squall_gpu_pass squall_render_pass(const squall_render_context *context, const char *vertex,
                                   const char *fragment, squall_gpu_target target);
void squall_render_fullscreen(const squall_render_context *context, const squall_gpu_pass *pass);
/* Draws a level rectangle, as a frustum sees it, with a pass of rectangle.vert. */
void squall_render_rectangle(const squall_render_context *context, squall_gpu_pass pass,
                             const squall_frustum *frustum, squall_point centre, const float size[2]);

/* Makes a texture of the size at which the world is drawn, and returns it. */
const squall_gpu_texture *squall_render_buffer(const squall_render_context *context,
                                               squall_gpu_texture *texture, enum squall_gpu_format format,
                                               enum squall_gpu_filter filter);
/* The linear light so far, with the scenery's depth to test against. */
squall_gpu_target squall_render_light_target(const squall_render_context *context);

/* Of all that decides what the scene looks like through a frustum. */
uint64_t squall_render_key(const squall_render_context *context, const squall_frustum *frustum);
