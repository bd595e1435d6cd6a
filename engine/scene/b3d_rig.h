/* A B3D file's animation: its keys and bones. Its vertices are read into the model's space at rest, so what
 * they follow is a joint under their node that undoes the node's place at rest. */
#pragma once

#include "base/cursor.h"
#include "scene/builder.h"

/* Start one as `{.builder = builder}`. */
typedef struct squall_b3d_rig {
    squall_builder *builder;
    float frames, frames_a_second; /* 0 until a node has said that the file is animated. */
    SQUALL_GROWING(struct squall_b3d_bone)
    bones; /* Those that wait for their mesh, which is a node above them. */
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
