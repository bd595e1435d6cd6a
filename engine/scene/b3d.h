/* Blitz3D's meshes. Assimp reads them too, but drops the vertex colours, texture scales, flags and
 * layers that ground and foliage are made of. */
#pragma once

#include "base/cursor.h"
#include "scene/builder.h"

/* Adds a file's geometry and animation to `builder`, in right-handed space. A fault is left in the builder.
 */
void squall_b3d_read(squall_builder *builder, const void *bytes, size_t size);

/* The numbers that the format uses, for whoever writes it. */
enum {
    SQUALL_B3D_TRANSLUCENT = 2,
    SQUALL_B3D_MASKED = 4,
    SQUALL_B3D_CLAMP_U = 16,
    SQUALL_B3D_CLAMP_V = 32,
    SQUALL_B3D_REFLECTION = 64 | 128,
    SQUALL_B3D_SECOND_UV = 65536,
};
enum {
    SQUALL_B3D_LAYER_OFF,
    SQUALL_B3D_LAYER_MIX,
    SQUALL_B3D_LAYER_MULTIPLY,
    SQUALL_B3D_LAYER_ADD,
    SQUALL_B3D_LAYER_DOT,
    SQUALL_B3D_LAYER_DOUBLE,
};
enum { SQUALL_B3D_BLEND_ALPHA = 1, SQUALL_B3D_BLEND_MULTIPLY, SQUALL_B3D_BLEND_ADD };
enum {
    SQUALL_B3D_UNLIT = 1,
    SQUALL_B3D_VERTEX_COLOR = 2,
    SQUALL_B3D_UNFOGGED = 8,
    SQUALL_B3D_TWO_SIDED = 16,
    SQUALL_B3D_VERTEX_ALPHA = 32,
};
enum { SQUALL_B3D_HAS_NORMALS = 1, SQUALL_B3D_HAS_COLORS = 2 };

/* The position, scale and quaternion of a node that changes nothing. */
static const float squall_b3d_unmoved[] = {0, 0, 0, 1, 1, 1, 1, 0, 0, 0};

/* A texture's flags, with those that Blitz3D adds for its name: `m_` anywhere in it masks the picture,
 * and `a_` makes it translucent. */
int squall_b3d_texture_flags(const char *name, int flags);

/* Steps `chunks` past the next one that has `tag`, and gives its payload. Damage sets chunks->failed. */
bool squall_b3d_next_chunk(squall_cursor *chunks, const char *tag, squall_cursor *payload);

/* Steps past a string and its zero. */
const char *squall_b3d_string(squall_cursor *payload);

/* ---- Textures and brushes, as materials ---- */

/* Start one as `{.builder = builder}`. */
typedef struct squall_b3d_brushes {
    squall_builder *builder;
    struct squall_b3d_texture *textures;
    size_t texture_count, texture_capacity;
    struct squall_b3d_brush *brushes;
    size_t brush_count, brush_capacity;
} squall_b3d_brushes;

/* Reads every TEXS and BRUS among `chunks`, whose bytes must outlive `brushes`. False for damage. */
bool squall_b3d_brushes_read(squall_b3d_brushes *brushes, squall_cursor chunks);
void squall_b3d_brushes_free(squall_b3d_brushes *brushes);

/* A number that names no brush gives a plain white one. `effects` gets its effect bits. */
squall_material squall_b3d_material(squall_b3d_brushes *brushes, int number, int *effects);

/* ---- Animation ---- */

/* Start one as `{.builder = builder}`. */
typedef struct squall_b3d_rig {
    squall_builder *builder;
    float frames, frames_a_second;                /* 0 until a node has said that the file is animated. */
    SQUALL_GROWING(struct squall_b3d_bone) bones; /* Those that wait for their mesh, a node above them. */
} squall_b3d_rig;

/* Steps past a node's position, scale and rotation, and gives them in right-handed space. */
squall_trs squall_b3d_transform(squall_cursor *payload);

/* Each takes a node's chunks. This comes before the nodes under it... */
void squall_b3d_read_keys(squall_b3d_rig *rig, squall_cursor chunks, uint32_t joint);
/* ...and this after them and its own mesh, whose vertices and bones start at these. */
void squall_b3d_bind(squall_b3d_rig *rig, squall_cursor chunks, uint32_t joint,
                     const squall_affine *placement, size_t first_vertex, size_t first_bone);

/* Makes the file's one clip, and frees the rest. */
void squall_b3d_rig_finish(squall_b3d_rig *rig);
