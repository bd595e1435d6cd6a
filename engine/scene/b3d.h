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
