/* Joints, and the channels that move them. Every node of a file is a joint. So is each of a skin's inverse
 * bind matrices, as a child of its bone, and so nodes, skins and rigid parts are one mechanism. */
#pragma once

#include "base/geometry.h"
#include "base/memory.h"

#include <squall/scene_contents.h>

#define SQUALL_IDENTITY_AFFINE ((squall_affine){.basis = SQUALL_IDENTITY_BASIS})

/* Scale, then rotation, then translation. The rotation is a quaternion of any length: x, y, z and w. */
typedef struct squall_trs {
    float translation[3], rotation[4], scale[3];
} squall_trs;

#define SQUALL_IDENTITY_TRS ((squall_trs){.rotation[3] = 1, .scale = {1, 1, 1}})

typedef struct squall_joint {
    uint32_t parent;     /* An earlier one. */
    squall_affine local; /* At rest. */
    squall_trs parts;    /* Of that, for channels to replace. */
} squall_joint;

typedef enum squall_channel_path {
    SQUALL_PATH_TRANSLATION,
    SQUALL_PATH_ROTATION,
    SQUALL_PATH_SCALE,
    SQUALL_PATH_WEIGHTS,
} squall_channel_path;

typedef enum squall_interpolation {
    SQUALL_INTERPOLATE_LINEAR,
    SQUALL_INTERPOLATE_STEP,
    SQUALL_INTERPOLATE_CUBIC, /* A key's values lie between the slopes before and after it. */
} squall_interpolation;

/* A clip's channels are sorted by target, with those for weights last. */
typedef struct squall_channel {
    squall_channel_path path;
    uint32_t target; /* A joint, or the first of some weights. */
    squall_interpolation interpolation;
    size_t key_count, width; /* The width is the numbers in one value. */
    const float *times, *values;
} squall_channel;

squall_affine squall_affine_of(const squall_trs *parts);
/* `inner` first, then `outer`. */
squall_affine squall_affine_compose(const squall_affine *outer, const squall_affine *inner);

static inline squall_vec3 squall_affine_apply(const squall_affine *affine, squall_vec3 point)
{
    return squall_vec3_add(squall_basis_apply(&affine->basis, point), affine->offset);
}

static inline squall_joint squall_joint_of(uint32_t parent, squall_trs parts)
{
    return (squall_joint){parent, squall_affine_of(&parts), parts};
}

/* One that no channel moves. */
static inline squall_joint squall_fixed_joint(uint32_t parent, squall_affine local)
{
    return (squall_joint){parent, local, SQUALL_IDENTITY_TRS};
}

/* Takes the place of the joint with the least share, if this one's is larger. Shares are scaled to sum to 1
 * later. */
void squall_influence_add(squall_influence *influence, uint32_t joint, float share);

/* One of the rig's vertices in a pose. It mirrors models.glsl. */
squall_vertex squall_rig_deform(const squall_rig *rig, size_t vertex, const squall_affine *joints,
                                const float *weights);

/* Widens a model's bounds to hold every pose of its clip. */
squall_status squall_model_sweep_bounds(squall_model *model, const squall_host *host, squall_error *error);
