/* A mesh file, or a shape, on the CPU: surfaces of triangles with their materials, in metres, with
 * every node's transform baked in. Front faces wind anticlockwise; v = 0 is a picture's top row. */
#ifndef SQUALL_SCENE_MODEL_H
#define SQUALL_SCENE_MODEL_H

#include "base/maths.h"
#include "base/memory.h"

enum { SQUALL_MAX_LAYERS = 3, SQUALL_MAX_DETAIL_LEVELS = 4 };

typedef struct squall_vertex {
    squall_vec3 position, normal;
    float uv[2], second_uv[2];
    uint8_t color[4]; /* sRGB; multiplies the material's. */
} squall_vertex;

/* A picture that a material uses. Whoever draws it decodes it, so a scene holds no pixels. */
typedef struct squall_texture_source {
    const char *path;          /* NULL for none. For a picture inside a mesh file, a unique key. */
    const unsigned char *data; /* Such a picture's file contents; otherwise NULL. */
    size_t size;
    enum {
        SQUALL_ALPHA_IGNORED,
        SQUALL_ALPHA_STORED,
        SQUALL_ALPHA_STORED_OR_BRIGHTNESS, /* The mean of red, green and blue where none is stored. */
        SQUALL_ALPHA_BLACK_IS_CLEAR,
    } alpha;
    bool clamp_u, clamp_v;
} squall_texture_source;

typedef struct squall_material_layer {
    squall_texture_source texture;
    enum { SQUALL_COMBINE_MULTIPLY, SQUALL_COMBINE_DOUBLE, SQUALL_COMBINE_ADD, SQUALL_COMBINE_MIX } combine;
    bool second_uv;
    float scale[2], offset[2], rotation; /* Sampled at uv * scale, turned by radians, plus offset. */
} squall_material_layer;

typedef struct squall_material {
    squall_color color;
    float alpha;
    squall_material_layer layers[SQUALL_MAX_LAYERS];
    size_t layer_count;
    squall_texture_source normal_map; /* Tangent space, +Y up the picture; the first layer's coordinates. */
    float roughness;
    squall_color glow; /* Light of its own, multiplied by the layers. */
    enum {
        SQUALL_BLEND_OPAQUE,
        SQUALL_BLEND_CUT_OUT, /* At an alpha of one half. */
        SQUALL_BLEND_OVERLAY, /* Lies on an earlier opaque surface of the model, and fades over it by alpha.
                               */
        SQUALL_BLEND_ALPHA,
        SQUALL_BLEND_MULTIPLY,
        SQUALL_BLEND_ADD,
    } blend;
    bool two_sided, unlit, unfogged;
    float sway; /* Metres by which a strong wind moves the model's top; lower parts move less. */
} squall_material;

/* From the name of the node that holds a surface, or of any node above it. */
typedef enum squall_surface_role {
    SQUALL_SURFACE_ALWAYS,
    SQUALL_SURFACE_LIT,      /* `lit`: shown while the lamps are lit. */
    SQUALL_SURFACE_DAYLIT,   /* `daylit`: shown while they are not. */
    SQUALL_SURFACE_COLLIDER, /* `collider`: never drawn. A model that has one collides by it alone. */
} squall_surface_role;

typedef struct squall_surface {
    squall_material material;
    size_t first_index, index_count;
    squall_surface_role role;
    int detail; /* From a node named `lod0` (nearest) to `lod3`; -1 shows at every distance. */
} squall_surface;

typedef struct squall_model {
    squall_vertex *vertices;
    size_t vertex_count;
    uint32_t *indices;
    size_t index_count;
    squall_surface *surfaces; /* In drawing order. */
    size_t surface_count;
    int detail_levels; /* At least 1. */
    squall_vec3 min, max;
} squall_model;

#endif
