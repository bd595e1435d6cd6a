/* What the sky keeps between frames, and what each of its passes is handed.
 *
 *      transmittance, multiscattering ─▶ sky view ─▶ haze ─┬─▶ spheres, in the view
 *        field ─▶ weather map ─▶ shadows ─▶ clouds ◀─────┤
 *                                                          └─▶ sky map, for fog and reflections
 *
 * Nothing is made before it is needed, and no LUT is drawn again until its inputs change. */
#pragma once

#include "gpu/host.h"
#include "gpu/texture_cache.h"
#include "sky/clouds_history.h"
#include "sky/froxels.h"
#include "sky/lighting.h"
#include "sky/mistakes.h"
#include "sky/quality.h"
#include "sky/sun_shadows.h"
#include "sky/uniforms.h"

extern const squall_shader_file squall_sky_shader_files[];
extern const squall_shader_library squall_sky_shaders;

/* The bits of a variant. Each is a macro of the same name in the shaders. */
enum {
    SQUALL_SKY_VARIED = 1 << 0,
    SQUALL_SKY_MARCHED = 1 << 1,
    SQUALL_SKY_CIRRUS = 1 << 2,
    SQUALL_SKY_ALOFT = 1 << 3,
    SQUALL_SKY_CLOUDS = 1 << 4,
    SQUALL_SKY_PICTURES = 1 << 5,
    SQUALL_SKY_GALAXY = 1 << 6,
    SQUALL_SKY_LINEAR = 1 << 7,
    SQUALL_SKY_SOLID = 1 << 8,
    SQUALL_SKY_MOON = 1 << 9,
    SQUALL_SKY_PICTURED = 1 << 10,
    SQUALL_SKY_SOFT = 1 << 11,
    SQUALL_SKY_SCREENED = 1 << 12,
    SQUALL_SKY_ECLIPSED = 1 << 13,
    SQUALL_SKY_SHADOWED = 1 << 14,
    SQUALL_SKY_FROXELS = 1 << 15,
    SQUALL_SKY_IN_FOG = 1 << 16,
    SQUALL_SKY_HDR_DAY = 1 << 17,
    SQUALL_SKY_SMOOTH = 1 << 18,
    SQUALL_SKY_FRAMES_BLEND = 1 << 19,
    SQUALL_SKY_WET = 1 << 20,
    SQUALL_SKY_SNOW = 1 << 21,
    SQUALL_SKY_LAMPS = 1 << 22,
    SQUALL_SKY_IN_ROOM = 1 << 23,
    SQUALL_SKY_PANORAMA = 1 << 24,
    /* Those that matter to what shines from behind the clouds. */
    SQUALL_SKY_BEHIND_CLOUDS =
        SQUALL_SKY_CLOUDS | SQUALL_SKY_PICTURES | SQUALL_SKY_HDR_DAY | SQUALL_SKY_LINEAR,
};

typedef struct squall_sky_resources {
    squall_texture_cache pictures;
    union {
        struct {
            squall_gpu_texture transmittance_lut, multiscattering_lut, anisotropy_lut;
            squall_gpu_texture sky_view_lut, smooth_day_lut, haze_lut, sky_map;
            squall_gpu_texture galaxy_map, cloud_noise, billow_noise, panorama_clouds, spot;
            squall_gpu_texture cloud_coverage, field_table, weather_map, cloud_shadows, ground_texels;
            squall_cloud_maps fresh_clouds, overlay_clouds;
            squall_gpu_texture optics_profiles, sunlit_rain;
            squall_gpu_texture shelter_texels, host_sky_map;
            squall_gpu_texture froxel_light, froxel_media, froxel_row_sums;
            /* From the bottom: room for the clouds' shadows, for a host; then the sums of the light, and of
             * the media. */
            squall_gpu_texture froxel_map;
        };
        squall_gpu_texture textures[29];
    };
    squall_cloud_history histories[SQUALL_CLOUD_HISTORIES];
    const squall_gpu_texture *view_clouds; /* The fresh ones, or a history's. */
    squall_froxel_values froxels;
    uint64_t froxel_key; /* Of the frame and the view that they are for; 0 matches none. */
    squall_gpu_mesh stars;
    squall_sky_uniforms drawn; /* What the LUTs show, or will once they have had their turns. */
    struct squall_haze_look {
        float values[18];
    } haze_look;      /* What the haze LUT shows now. */
    bool luts_lagged; /* Their shaders are yet to be compiled. */
    struct squall_sky_turns {
        uint64_t view; /* The latest one's history. */
        squall_point eye;
        unsigned variant, owed, count;
        bool flashed;
    } turns;
    uint64_t ground_key;                     /* Of what the sky map's band of ground shows. */
    uint64_t shelter_digest, packed_shelter; /* Of what the shelter's texels and the host's sky map show. */
    struct squall_particle_pass *particles;
    squall_gpu_host_copy host_depth, host_color;
    uint64_t host_depth_key; /* Of the view that the first is good for; 0 matches none. */
} squall_sky_resources;

enum { SQUALL_RELIT_SUNS = 64 + 1 }; /* As many as a zone may have, and the picture's. */

/* What squall_gl_relight() returns. */
typedef struct squall_relit_frame {
    squall_frame frame;
    squall_sun suns[SQUALL_RELIT_SUNS];
    const squall_sun *sun_list[SQUALL_RELIT_SUNS];
} squall_relit_frame;

struct squall_gl {
    squall_gpu gpu;
    squall_sky_resources resources;
    squall_relit_frame relit;
    squall_mistakes mistakes;
    squall_compiling compiling;
    squall_status reported; /* The latest failure to be logged, so that a lasting one is logged once. */
};

/* It lasts for one public call, and must not move: the shaders' inputs point into it. */
typedef struct squall_sky_context {
    squall_gpu *gpu;
    squall_sky_resources *resources;
    const squall_frame *frame;
    squall_view view;
    const struct squall_sky_quality *quality;

    /* Column-major, for positions in metres from the eye along the world's axes. */
    float clip_from_world[16], world_from_clip[16];
    squall_vec3 right, up, forward; /* The camera's axes. */
    float pixel_angle;              /* Radians that a pixel spans at the centre of the view. */
    struct squall_view_uniforms {
        float screen[4], corner[2], far_depth, lowest_depth, seconds;
    } view_uniforms;

    const squall_weather_field *field; /* The frame's, or the plain one; NULL under water. */
    squall_weather_field plain_field;
    squall_weather_column plain_column;
    squall_sky_uniforms uniforms;
    squall_snippet_values snippet;
    struct squall_shelter_values {
        squall_vec3 eye; /* From the shelter map's corner. */
        float sky_share; /* Of the height of the host's sky map; 1 when that is the plain one. */
    } shelter;
    squall_host_lights lights; /* Only for the host snippet. */
    squall_gpu_texture spheres[SQUALL_SPHERE_COUNT], scenery_depth, scenery_color;
    float scenery_top; /* Metres above the eye that no scenery reaches; infinite unless the caller knows. */
    float
        backdrop_nearness; /* The background lies this far in from the far plane, of the 1 to the near one. */
    unsigned variant; /* All that the frame and the view call for. A pass takes the bits that matter to it. */

    squall_sun_shadows sun_shadows;
    float water[2];         /* That particles are seen through, as common/water.glsl takes it. */
    bool ground_map_unread; /* The caller knows that no shader will look at it. */

    /* Into the view: with its depth test, and premultiplied blending. */
    squall_gpu_target target;
    squall_gpu_state state;
    bool panorama_face, true_suns; /* As squall_render_options describes. */
    bool temporal;                 /* The renderer runs TAA between the haze and the effects. */
} squall_sky_context;

/* As squall_gpu_begin(), with shaders compiled in the way that the host has chosen. */
void squall_sky_begin_picture(squall_gl *gl, const squall_view *view);

/* Returns false for a view that cannot be drawn. It calls no OpenGL. */
bool squall_sky_context_init(squall_sky_context *context, squall_gl *gl, const squall_frame *frame,
                             const squall_view *view);
/* Brings the LUTs up to date, and offers the snippet's inputs to every pass. */
void squall_sky_prepare(squall_sky_context *context);
void squall_sky_share_snippet(squall_sky_context *context);
/* Takes the target, and the view's textures as they now are, for the passes that follow. */
void squall_sky_aim(squall_sky_context *context, squall_gpu_target target);

/* Starts a pass into the view. `features` are the bits of the context's variant that it takes. */
squall_gpu_pass squall_sky_pass(const squall_sky_context *context, const char *effect, const char *vertex,
                                const char *fragment, unsigned features);
/* Starts one that fills a texture. */
squall_gpu_pass squall_sky_lut_pass(const char *effect, const char *fragment, const squall_gpu_texture *lut);
/* Draws triangles that the vertex shader places by gl_VertexID. */
void squall_sky_draw(const squall_sky_context *context, const squall_gpu_pass *pass, size_t triangles);

/* A soft white spot stands in for a picture that is missing, with a digest of 0. */
squall_cached_texture squall_sky_sprite(const squall_sky_context *context, squall_media media);
