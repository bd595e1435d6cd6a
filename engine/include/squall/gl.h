/** Draws a frame's environment into a host's OpenGL 3.3 core, OpenGL ES 3.0 or WebGL 2 context.
 *
 *  Each frame: the host's own scenery, and then squall_gl_draw_all() or its three parts.
 *  Squall draws into the framebuffer that is bound, never clears or swaps it, and restores all the
 *  state that it touches. Every call needs the context to be current, so an object belongs to that
 *  context's thread. No frame or view is kept after a call. Units are metres, as in host.h.
 *
 *  One object may draw any number of frames and views, of any number of worlds; a picture depends only
 *  on its frame and view. Shaders are built and pictures loaded when they are first needed. One that
 *  fails is reported once, through the host's log, and drawing goes on without it. So is each kind of
 *  mistake that can be seen in a view or in the use of the snippet. */
#ifndef SQUALL_GL_H
#define SQUALL_GL_H

#include "squall.h"

typedef struct squall_gl squall_gl;

typedef void (*squall_gl_function)(void);

typedef struct squall_gl_desc {
    size_t struct_size;
    const squall_host *host;                      /**< NULL for squall_host_default(). */
    squall_gl_function (*load)(const char *name); /**< Such as glfwGetProcAddress. */
} squall_gl_desc;

SQUALL_API void squall_gl_desc_init(squall_gl_desc *desc, size_t size);
SQUALL_DEFAULT(squall_gl_desc, squall_gl_desc_default)

/** @return NULL on failure: SQUALL_UNAVAILABLE without a current, suitable context, SQUALL_BAD_VALUE
 *          without `load`, or SQUALL_NO_MEMORY. */
SQUALL_API squall_gl *squall_gl_create(const squall_gl_desc *desc, squall_error *error);

/** NULL is allowed. */
SQUALL_API void squall_gl_destroy(squall_gl *gl);

/** What SQUALL_QUALITY_AUTO comes to here: low on a software renderer, and otherwise medium. It also suits
 *  the world's description. */
SQUALL_API squall_quality squall_gl_quality(const squall_gl *gl);

/** What a picture does about a shader that has not been compiled yet. */
typedef enum squall_compiling {
    SQUALL_COMPILE_AT_ONCE, /**< It waits, which can take tenths of a second. The default. */
    /** A view with a `history` goes on with the nearest shader that it has, or without that effect, until the
     *  right one is ready. It takes a driver with KHR_parallel_shader_compile, or a helper. */
    SQUALL_COMPILE_MEANWHILE,
    /** Nothing is drawn. It only lists the shaders that it needs, for a loading screen to compile. */
    SQUALL_COMPILE_REHEARSE,
} squall_compiling;

SQUALL_API void squall_gl_set_compiling(squall_gl *gl, squall_compiling manner);

/** How many are listed, and not yet compiled. */
SQUALL_API size_t squall_gl_shaders_left(squall_gl *gl);

/** How many of those a first picture needs. They are compiled first. Under SQUALL_COMPILE_MEANWHILE it can do
 *  without the others for a moment: those of particles and bloom, and variants that have a stand-in. */
SQUALL_API size_t squall_gl_shaders_needed(squall_gl *gl);

/** Compiles one that is listed. With no `helper`, it may instead load one that a helper has compiled.
 *  @param helper NULL, or another object, which has a thread and a context of its own on the same device. On
 *                that thread this may be called while `gl` draws, and it fills the driver's cache for `gl`.
 *  @return false when there was nothing to do. */
SQUALL_API bool squall_gl_compile_next(squall_gl *gl, squall_gl *helper);

typedef enum squall_output {
    SQUALL_OUTPUT_SRGB,   /**< Exposed, tone-mapped and encoded, for an ordinary 8-bit target. */
    SQUALL_OUTPUT_LINEAR, /**< Linear light, for a host that does its own tone mapping. */
} squall_output;

/** One camera's look at a frame. An effect that needs a texture which is absent turns itself off.
 *  The textures have the viewport's size, and are read with their own filters. A view with no size
 *  or no projection draws nothing. */
typedef struct squall_view { /* NOLINT(*.Padding): released members keep their places. */
    size_t struct_size;
    squall_point eye;
    float view[16];         /**< Column-major. Only its rotation is used: drawing is relative to `eye`. */
    float projection[16];   /**< Column-major, in perspective. The far plane may be infinite. */
    int x, y;               /**< The viewport's bottom left corner, in pixels. */
    int width, height;      /**< Its size. Nothing outside it is touched. */
    bool reversed_depth;    /**< Nearer is greater. */
    bool zero_to_one;       /**< Clip-space depth runs 0..1 rather than -1..1. */
    unsigned depth_texture; /**< A copy of the scenery's depth, or 0. Soft particles and flares use it. */
    unsigned color_texture; /**< A copy of the scenery's colour, or 0. Haze and hot air bend it. */
    squall_output output;
    squall_quality quality; /**< SQUALL_QUALITY_AUTO by default. */
    /** Any number but 0 names a live view, whose earlier frames may be reused for a cleaner picture. With 0,
     *  a picture depends on nothing but its frame and view. */
    uint64_t history;
    bool cut; /**< This frame has nothing to do with the last of that history. */
    /** A 2D depth texture of the scenery as the strongest sun sees it, or 0. With it, scenery casts shafts
     *  in fog and mist. Fill it before a picture's first call: it is read then, and not again until after
     *  squall_gl_draw_effects() or for another frame or view. Its filters and compare mode do not matter. */
    unsigned shadow_texture;
    /** Column-major and orthographic: from metres from the eye to that texture's coordinates and depth,
     *  each 0..1. Depth may run either way. */
    float shadow_matrix[16];
    /** The host has lit its scenery for the hour and the weather. Otherwise squall_gl_draw_on_scenery() takes
     *  it to stand in plain daylight, and brings it to the frame's light. */
    bool scenery_is_lit;
} squall_view;

SQUALL_API void squall_view_init(squall_view *view, size_t size);
SQUALL_DEFAULT(squall_view, squall_view_default)

/** Metres to the near plane of squall_view_look(). */
#define SQUALL_NEAR_METRES 0.1F

/** For a host with no matrices of its own: sets the eye, the rotation and a projection with no far plane.
 *  Set the view's width and height first.
 *  @param camera        Such as a frame's.
 *  @param field_of_view Degrees from top to bottom, above 0 and under 180. */
SQUALL_API void squall_view_look(squall_view *view, const squall_camera *camera, float field_of_view);

/** For a host with matrices: sets them, the size, and the eye and `reversed_depth` that they imply.
 *  @param view_matrix From the world to the eye, with its translation. Both are 16 floats, column-major. */
SQUALL_API void squall_view_set(squall_view *view, const float *view_matrix, const float *projection,
                                int width, int height);

/** @return SQUALL_BAD_VALUE, and why, for a view that cannot be drawn, such as one whose matrices are
 *          row-major or have changed places. One with no size passes. */
SQUALL_API squall_status squall_view_check(const squall_view *view, squall_error *error);

/** Puts a world's camera at a view's eye, facing as that does. Call it before squall_world_update().
 *  @param camera 0 for the first.
 *  @return As squall_camera_move(), or else as squall_view_check(). */
SQUALL_API squall_status squall_camera_follow_view(squall_world *world, squall_camera_id camera,
                                                   const squall_view *view);

/** The next three, in their order. */
SQUALL_API void squall_gl_draw_all(squall_gl *gl, const squall_frame *frame, const squall_view *view);

/** Light, cloud shadows, wetness, snow, fog and aerial perspective, on opaque scenery whose shaders know
 *  nothing of Squall. It reads the view's depth and colour textures, or else copies them from the
 * framebuffer; that copy of the depth then also serves the next squall_gl_draw_effects() of the same view. */
SQUALL_API void squall_gl_draw_on_scenery(squall_gl *gl, const squall_frame *frame, const squall_view *view);

/** Stars, day sky, suns and clouds, at the far plane, with the depth test on and no depth
 *  written. So it may come before the scenery or, more cheaply, after its opaque parts. */
SQUALL_API void squall_gl_draw_sky(squall_gl *gl, const squall_frame *frame, const squall_view *view);

/** Particles, distant rain, bolts, haze and lens flares, over the scenery. Of these, only
 *  particles that are meshes write depth. */
SQUALL_API void squall_gl_draw_effects(squall_gl *gl, const squall_frame *frame, const squall_view *view);

/** GLSL 330 that makes a host's geometry match the sky. Put it after the `#version` line. Positions
 *  are in metres from the eye, along the world's axes; colours are linear.
 *
 *      vec3  squall_shade(vec3 albedo, vec3 position, vec3 normal);   all that follows, as the view's output
 *      vec3  squall_apply_light(vec3 albedo, vec3 position, vec3 normal);  suns, sky, lightning and lamps
 *      vec4  squall_fog_at(vec3 position);            the lit air's colour, and in alpha its share
 *      vec3  squall_apply_fog(vec3 color, vec3 position);
 *      vec3  squall_sky_color(vec3 direction);        sky and clouds, softly, for reflections
 *      float squall_cloud_shadow(vec3 position);      1 in full sun
 *      float squall_shelter(vec3 position);           1 under cover, within 46 m of the world's camera
 *      vec2  squall_ground_at(vec3 position);         its wetness and snow cover, each 0..1
 *      vec3  squall_apply_wetness(vec3 albedo, vec3 position, vec3 normal);  leaves what is sheltered dry
 *      vec3  squall_apply_snow(vec3 albedo, vec3 position, vec3 normal);     likewise
 *      vec3  squall_apply_sheen(vec3 color, vec3 position, vec3 normal);     likewise, after lighting
 *      vec3  squall_present(vec3 color);              from linear light to the view's output
 *      vec3  squall_tone_map(vec3 color);             from exposed light to sRGB; needs no uniforms
 *
 *  The first two may be given a fourth argument, `float sunlit`, from the host's own shadow map; without it,
 *  what is under cover is in shade. Wetness and snow may also be called without `position`, to take open
 * ground at the camera. All work in any shader stage. Every name in the text starts with `squall_`. It is
 * never freed. */
SQUALL_API const char *squall_gl_snippet(void);

/** Sets the snippet's uniforms in `program`, which must be in use, and binds its textures to
 *  SQUALL_GL_SNIPPET_UNITS units from `first_unit`. Those bindings are left in place, and are
 *  good until the next call with another frame or view. Call it once for each program, not each mesh.
 *  @param first_unit One that the host leaves alone until it has drawn, such as SQUALL_GL_SPARE_UNIT. */
SQUALL_API void squall_gl_bind_snippet(squall_gl *gl, const squall_frame *frame, const squall_view *view,
                                       unsigned program, int first_unit);

#define SQUALL_GL_SNIPPET_UNITS 2
/** The first of the last two units that every context has. Engines count theirs up from 0. */
#define SQUALL_GL_SPARE_UNIT 14

/** An HDR picture of the day sky lights the scene, but a world decodes no pictures. This gives the frame with
 *  that light in its `ambient`, `default_light` and `suns`, for a host to light its own scenery from.
 * Squall's own drawing needs no such call.
 *  @return `frame` itself if no such picture shows; otherwise a copy, which lasts as long as `frame` does and
 *          until this object is given another frame. */
SQUALL_API const squall_frame *squall_gl_relight(squall_gl *gl, const squall_frame *frame);

/** The factor by which to multiply linear light before tone mapping. It derives from the frame alone. */
SQUALL_API float squall_gl_exposure(const squall_frame *frame);

#endif
