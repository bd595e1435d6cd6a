/* A rigged model on the GPU. Each frame its joints and weights are worked out on the CPU, for a few phases of
 * its clip that all its copies share, and models.glsl moves the vertices by them. */
#pragma once

#include "gpu/gpu.h"
#include "renderer/culling.h"

/* Those of a squall_vertex, as models.glsl takes them. */
#define SQUALL_VERTEX_ATTRIBUTES                                                                      \
    {3, .offset = offsetof(squall_vertex, position)}, {3, .offset = offsetof(squall_vertex, normal)}, \
        {4, .offset = offsetof(squall_vertex, uv)},                                                   \
        {4, offsetof(squall_vertex, color), SQUALL_ATTRIBUTE_UNORM8},                                 \
    {                                                                                                 \
        4, .offset = offsetof(squall_vertex, tangent)                                                 \
    }

/* One copy of such a model, as models.glsl takes it. */
typedef struct squall_posed_instance {
    squall_gpu_instance instance;
    float first_joint, first_weight, first_morph, padding; /* Texels of its poses. */
} squall_posed_instance;

extern const squall_gpu_layout squall_posed_layout;

/* The earlier is that of a live view's last frame. */
typedef enum squall_pose_time { SQUALL_POSE_NOW, SQUALL_POSE_EARLIER, SQUALL_POSE_TIMES } squall_pose_time;

/* Start one as zeros. All but its texture lies in an arena. */
typedef struct squall_poses {
    const squall_model *model;
    size_t phases;
    /* For each time, each phase's joints and weights; and in the rows after those, the morphs. */
    squall_gpu_texture texture;
    size_t pose_texels, pose_rows;
    double seconds[SQUALL_POSE_TIMES]; /* Into the clip, of the first phase as the texture has it. */
    float *texels;
    squall_affine *joints;
} squall_poses;

/* Each returns false when out of memory. */
bool squall_posed_mesh_make(squall_gpu_mesh *mesh, squall_gpu *gpu, const squall_model *model);
/* @param scattered Its copies are out of step. */
bool squall_poses_init(squall_poses *poses, squall_gpu *gpu, squall_arena *arena, const squall_model *model,
                       bool scattered);

/* Unless they are already those of the frame's time. */
void squall_poses_update(squall_poses *poses, squall_gpu *gpu, const squall_frame *frame,
                         squall_pose_time time);
squall_posed_instance squall_poses_instance(const squall_poses *poses, const squall_visible *visible,
                                            bool scattered);
