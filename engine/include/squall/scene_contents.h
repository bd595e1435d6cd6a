/** What a scene holds, as plain data, for whoever draws it: models, their instances, scatter and terrain.
 *
 *  The scene owns it all. Nothing changes or moves until the scene is destroyed, and until then any thread
 *  may read it. Later versions add members at the end of whatever is reached through a single pointer or a
 *  list of pointers; the items of plain arrays never change. Units are metres and degrees, as in host.h,
 *  and colours are linear unless they say otherwise. */
#ifndef SQUALL_SCENE_CONTENTS_H
#define SQUALL_SCENE_CONTENTS_H

#include "host.h"

#define SQUALL_MAX_LAYERS 3
#define SQUALL_MAX_LODS 4
#define SQUALL_MAX_TERRAIN_MATERIALS 8

/* ---- Materials ---- */

typedef enum squall_alpha_source {
    SQUALL_ALPHA_IGNORED,
    SQUALL_ALPHA_STORED,
    SQUALL_ALPHA_STORED_OR_BRIGHTNESS, /**< The mean of red, green and blue where none is stored. */
    SQUALL_ALPHA_BLACK_IS_CLEAR,
} squall_alpha_source;

typedef enum squall_texture_wrap {
    SQUALL_WRAP_REPEAT,
    SQUALL_WRAP_CLAMP,
    SQUALL_WRAP_MIRROR
} squall_texture_wrap;

/** A picture that has not been decoded. Its top left corner is at (0, 0) in texture coordinates. */
typedef struct squall_texture_source {
    const char *path;          /**< NULL for none. For a picture inside a mesh file, a unique key. */
    const unsigned char *data; /**< Such a picture's file contents; otherwise NULL. */
    size_t size;
    squall_alpha_source alpha;
    squall_texture_wrap wrap_u, wrap_v;
    bool nearest; /**< From close by its pixels are sharp squares. */
    uint32_t reserved[2];
} squall_texture_source;

/** Decodes a texture, with the alpha that it asks for. Colours come as sRGB, and a normal map as stored.
 *  @param host    Reads the file and allocates the pixels; NULL for squall_host_default().
 *  @param picture Free it with squall_picture_free(). It has no pixels after a failure.
 *  @return SQUALL_NOT_FOUND for a source with no path, or a file that is gone. */
SQUALL_API squall_status squall_texture_decode(const squall_host *host, const squall_texture_source *source,
                                               squall_picture *picture, squall_error *error);

/** @param host The one that decoded it. */
SQUALL_API void squall_picture_free(const squall_host *host, squall_picture *picture);

/** How a layer acts on the colour so far, both as sRGB. */
typedef enum squall_layer_combine {
    SQUALL_COMBINE_MULTIPLY,
    SQUALL_COMBINE_DOUBLE, /**< Multiplies, and doubles the result. */
    SQUALL_COMBINE_ADD,
    SQUALL_COMBINE_MIX, /**< Covers it, by the layer's alpha. */
} squall_layer_combine;

/** A texture, sampled at the vertex's coordinates times `scale`, turned by `rotation`, plus `offset`. */
typedef struct squall_material_layer {
    squall_texture_source texture;
    squall_layer_combine combine;
    bool second_uv; /**< It takes the vertex's second coordinates, as a lightmap does. */
    float scale[2], offset[2];
    float rotation; /**< Radians. */
    uint32_t reserved[3];
} squall_material_layer;

/** What a picture other than a colour's does. The channels are glTF's, so one picture may hold occlusion,
 *  roughness and metalness, and a grey one serves for any of them. Each multiplies its material's number. */
typedef enum squall_material_map {
    SQUALL_MAP_NORMAL,       /**< Tangent space, +Y up the picture. */
    SQUALL_MAP_OCCLUSION,    /**< Red. */
    SQUALL_MAP_ROUGHNESS,    /**< Green; but see `specular_glossiness`. */
    SQUALL_MAP_METALNESS,    /**< Blue. */
    SQUALL_MAP_TRANSMISSION, /**< Red. */
    SQUALL_MAP_EMISSIVE,     /**< sRGB. */
    SQUALL_MAP_COUNT
} squall_material_map;

typedef enum squall_blend_mode {
    SQUALL_BLEND_OPAQUE,
    SQUALL_BLEND_CUT_OUT, /**< At the material's `alpha_cutoff`. */
    SQUALL_BLEND_OVERLAY, /**< Lies on an earlier opaque surface of its model, and fades over it by alpha. */
    SQUALL_BLEND_ALPHA,
    SQUALL_BLEND_MULTIPLY,
    SQUALL_BLEND_ADD,
} squall_blend_mode;

/** A surface's colour is `color`, times its vertex's and its instance's, with each layer applied in turn. */
typedef struct squall_material {
    squall_color color;
    float alpha;
    squall_material_layer layers[SQUALL_MAX_LAYERS];
    size_t layer_count;
    squall_material_layer maps[SQUALL_MAP_COUNT]; /**< One with no path is absent. `combine` plays no part. */
    float roughness, metalness;                   /**< 0..1, as in glTF. */
    float transmission;                     /**< 0..1: how much of it is thin glass, tinted by its colour. */
    float normal_scale, occlusion_strength; /**< How far those maps count; 1 is as they are. */
    squall_color emissive;                  /**< Light of its own, multiplied by its map. */
    float glow;                             /**< More such light, in the surface's own colour. */
    /** glTF's older model. The colour is the diffuse one, and `metalness` plays no part. The roughness map's
     *  sRGB multiplies `specular`, and its alpha the glossiness, which is 1 - `roughness`. */
    bool specular_glossiness;
    squall_color specular;
    float alpha_cutoff;
    squall_blend_mode blend;
    bool two_sided, unlit, unfogged;
    float sway; /**< Metres by which a strong wind moves the model's top; lower parts move less. */
} squall_material;

/* ---- Models ---- */

typedef struct squall_vertex {
    squall_vec3 position, normal;
    float uv[2], second_uv[2];
    uint8_t color[4]; /**< sRGB, and alpha. */
    /** To the right in the normal map, and a sign: up it is `tangent_sign` * cross(normal, tangent). With
     *  a sign of 0 they follow from the coordinates. */
    squall_vec3 tangent;
    float tangent_sign;
} squall_vertex;

/** From the name of the node that holds a surface, or of any node above it. */
typedef enum squall_surface_role {
    SQUALL_SURFACE_ALWAYS,
    SQUALL_SURFACE_LIT,      /**< Shown while squall_frame.lamps_lit is set. */
    SQUALL_SURFACE_DAYLIT,   /**< Shown while it is not. */
    SQUALL_SURFACE_COLLIDER, /**< Never drawn. A model that has one collides by it alone. */
} squall_surface_role;

/** The triangles that one draw call takes. */
typedef struct squall_surface {
    const squall_material *material;
    size_t first_index, index_count;
    squall_surface_role role;
    int lod;    /**< The level of detail at which it shows, 0 the nearest; -1 for all of them. */
    bool moves; /**< Some clip of its model's rig moves it. */
} squall_surface;

/** A basis, and then a shift. */
typedef struct squall_affine {
    squall_basis basis;
    squall_vec3 offset;
} squall_affine;

/** What one morph target adds to one vertex, at a weight of 1. */
typedef struct squall_morph {
    squall_vec3 position, normal;
    uint32_t weight; /**< Its place among a pose's weights. */
} squall_morph;

/** What moves a vertex: its morphs, and then a blend of joints. A rigid part follows one joint alone. */
typedef struct squall_influence {
    uint32_t joints[4];
    float shares[4]; /**< They sum to 1, and the first is the largest. */
    uint32_t first_morph, morph_count;
} squall_influence;

/** One animation, which loops. */
typedef struct squall_clip {
    const char *name; /**< Where the file gives none, its number, counted from 1. */
    float seconds;
    /** Above 0, the wind drives it: this many metres of squall_frame.wind_run count as one second. */
    float wind;
    const struct squall_channel *channels; /**< Squall's own. */
    size_t channel_count;
} squall_clip;

/** How a model can move. squall_model_pose() gives its joints and weights at any time. */
typedef struct squall_rig {
    const squall_vertex *vertices;      /**< The model's, before any morph or joint has moved them. */
    const squall_influence *influences; /**< One to each of those. */
    const squall_morph *morphs;
    size_t morph_count;
    const squall_clip *const *clips;
    size_t clip_count;
    const struct squall_joint *joints; /**< Squall's own. */
    const float *weights;              /**< Of the morph targets, at rest. */
    size_t joint_count, weight_count;
} squall_rig;

/** A point or spot light that comes with a model. */
typedef struct squall_model_light {
    squall_vec3 position, direction;
    squall_color color; /**< This and the next two are as in squall_light. */
    float range, cone;
    squall_surface_role role;
} squall_model_light;

/** A mesh file or a shape, at rest, with every node's transform baked in. Front faces wind anticlockwise.
 * Models that differ only in their materials or their clip have the same `vertices` and `indices` pointers.
 */
typedef struct squall_model {
    const squall_vertex *vertices;
    size_t vertex_count;
    const uint32_t *indices; /**< Three to a triangle. */
    size_t index_count;
    const squall_surface *const *surfaces; /**< In drawing order. */
    size_t surface_count;
    int lod_count;           /**< 1 to SQUALL_MAX_LODS. */
    squall_box bounds;       /**< Of every pose that `clip` takes, too. */
    const squall_rig *rig;   /**< NULL if it has no animation. */
    const squall_clip *clip; /**< The one of the rig's that it plays; or NULL. */
    bool back_and_forth;     /**< Every other loop of that runs backward. */
    const squall_model_light *const *lights;
    size_t light_count;
} squall_model;

/** The pose that a model with a rig has `seconds` into its clip, or at rest if it plays none. Any thread may
 *  call it.
 *  @param joints  Room for the rig's `joint_count`. Each leads from the rig's vertices to the model's space.
 *  @param weights Room for its `weight_count`. */
SQUALL_API void squall_model_pose(const squall_model *model, double seconds, squall_affine *joints,
                                  float *weights);

/** One item of the zone's `scenery` or, after all of those, one copy in a path's row. What it says of
 *  materials is in its model. */
typedef struct squall_instance {
    const char *name;   /**< Or NULL. */
    size_t model;       /**< Its place in squall_contents.models. */
    squall_pose pose;   /**< The basis includes the scale, which may be uneven. */
    bool mirrored;      /**< The basis turns front faces into back faces. */
    squall_box bounds;  /**< Along the world's axes, from `pose.position`. */
    squall_color color; /**< Multiplies the model's. */
    float draw_range;   /**< Metres beyond which it has faded out; 0 for never. */
    bool casts_shadows, catch_rain;
    bool floats; /**< It rides the waves; `pose` is how it lies on still water. */
} squall_instance;

/* ---- Scatter ---- */

typedef struct squall_scatter_copy {
    squall_vec3 offset; /**< From its cell's origin. */
    squall_basis basis; /**< Includes the scale, which is even. */
    squall_color color; /**< Multiplies the model's. */
} squall_scatter_copy;

/** Neighbouring copies, in a random order: the first few of them are an even thinning of them all. */
typedef struct squall_scatter_cell {
    squall_point origin;
    squall_box bounds;             /**< Of the copies' whole models, from `origin`. */
    size_t first_copy, copy_count; /**< In its scatter's `copies`. */
} squall_scatter_cell;

/** What one item of the zone's `scatter` has placed. */
typedef struct squall_scatter {
    const char *name; /**< Or NULL. */
    size_t model;     /**< Its place in squall_contents.models. */
    const squall_scatter_copy *copies;
    size_t copy_count;
    const squall_scatter_cell *cells;
    size_t cell_count;
    float max_scale;  /**< No copy's is larger. */
    float draw_range; /**< Metres beyond which a copy has faded out; 0 for never. */
    bool casts_shadows, catch_rain;
    float spacing; /**< Metres between copies where nothing holds them back. */
} squall_scatter;

/* ---- Terrain ---- */

typedef enum squall_paint_channel {
    SQUALL_PAINT_NONE,
    SQUALL_PAINT_RED,
    SQUALL_PAINT_GREEN,
    SQUALL_PAINT_BLUE,
    SQUALL_PAINT_ALPHA,
} squall_paint_channel;

typedef struct squall_terrain_material {
    const char *name;                                      /**< Or NULL. */
    squall_texture_source texture, maps[SQUALL_MAP_COUNT]; /**< It has no transmission. */
    float tile;                                            /**< Metres to each repeat of those. */
    squall_color color;                                    /**< Multiplies the texture. */
    float roughness, metalness;
    float glow; /**< Light of its own, as a multiple of its emissive map, or else of its colour. */

    /** Where it may show. squall_terrain_sample_row() applies these. */
    float min_slope, max_slope, min_height, max_height;
    squall_paint_channel paint;
} squall_terrain_material;

/** A grid of heights, whose lines need not be evenly spaced: they spread out toward the horizon. Places are
 *  in its own space. A cell is two triangles, which meet between (column + 1, row) and (column, row + 1).
 *  Its colour is `color`, times `texture`, `detail` and the weighted sum of any materials. */
typedef struct squall_terrain {
    squall_pose pose; /**< A rotation, with no scale. */
    squall_vec3 size; /**< `texture` and `paint` cover this, centred on the origin, top row at -z. */

    size_t columns, rows;       /**< Of vertices; at least 2 each. */
    const float *x, *z;         /**< Of each column and of each row, rising. */
    const float *heights;       /**< [row * columns + column] */
    const squall_vec3 *normals; /**< The same. */
    const bool *holes;          /**< The same, for the cell that starts at each vertex; or NULL. */
    float lowest, highest;      /**< No height lies outside these. */

    squall_color color;
    squall_texture_source texture, detail;
    float detail_tile[2]; /**< Metres to each repeat of `detail`, from the corner of `texture`. */
    const squall_terrain_material *const *materials;
    size_t material_count;
    squall_picture paint; /**< With no pixels when there is none. Weights are no finer than it or the grid. */
    bool catch_rain;
    /** What paths lay over that: for each material NULL, or its weight from 0 to 255 at the vertices of an
     * even grid over `size`, which may be finer. squall_terrain_sample_row() applies these. */
    const uint8_t *path_paint[SQUALL_MAX_TERRAIN_MATERIALS];
    size_t path_columns, path_rows;
} squall_terrain;

typedef struct squall_terrain_sample {
    float height;
    squall_vec3 normal; /**< In the terrain's own space, blended smoothly between the vertices. */
    bool hole;
    float weights[SQUALL_MAX_TERRAIN_MATERIALS]; /**< How much of each material shows. They sum to 1. */
    uint32_t reserved[3];
} squall_terrain_sample;

/** Samples a terrain at `count` places of one `z`, in its own space, such as a row of a texture of normals
 *  and weights. Beyond the grid, its nearest edge holds. Any thread may call it. */
SQUALL_API void squall_terrain_sample_row(const squall_terrain *terrain, const float *x, size_t count,
                                          float z, squall_terrain_sample *samples);

/** Whether two terrains have the same grid, rotation and samples, so that what was made from one, before an
 *  edit, serves for the other. */
SQUALL_API bool squall_terrains_alike(const squall_terrain *a, const squall_terrain *b);

/* ---- The whole scene ---- */

/** A level rectangle that is not drawn, under which no rain or snow falls. */
typedef struct squall_catch_plane {
    squall_point position; /**< Its centre. */
    float size[2];         /**< Metres along x and z. */
} squall_catch_plane;

/** All but `models` are in the order of the zone file's lists. Water, lights and the sky are in the frame. */
typedef struct squall_contents {
    const squall_model *const *models;
    size_t model_count;
    const squall_instance *const *instances;
    size_t instance_count;
    const squall_scatter *const *scatters;
    size_t scatter_count;
    const squall_terrain *const *terrains;
    size_t terrain_count;
    const squall_catch_plane *const *catch_planes;
    size_t catch_plane_count;
    bool outdoors; /**< The zone's own setting. The frame's follows the camera into regions. */
} squall_contents;

#endif
