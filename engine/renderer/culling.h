/* Frustum culling: choosing what a frustum sees of a scene's scenery and scatter, and in how much detail. */
#pragma once

#include "base/bvh.h"
#include "renderer/frustum.h"
#include "renderer/quality.h"

#include <squall/scene.h>

/* One copy of a model, as models.vert takes it. */
typedef struct squall_gpu_instance {
    float rows[3][4];
    squall_color tint; /* sRGB. */
    float opacity;
} squall_gpu_instance;

static inline squall_gpu_instance squall_gpu_instance_at(const squall_basis *basis, squall_vec3 at)
{
    squall_vec3 x = basis->x, y = basis->y, z = basis->z;
    return (squall_gpu_instance){
        {{x.x, y.x, z.x, at.x}, {x.y, y.y, z.y, at.y}, {x.z, y.z, z.z, at.z}}, {1, 1, 1}, 1};
}

/* What copies must share to be drawn by one call. */
typedef struct squall_batch_key {
    size_t model;
    int lod;
    bool mirrored, fading, floats;
    bool catch_rain; /* Set for a cover frustum alone. */
} squall_batch_key;

typedef struct squall_visible {
    squall_gpu_instance instance;
    float distance;
    uint32_t batch, rank; /* Which batch it is in, and its place there. */
    uint32_t copy;        /* Its place in its scatter; or if it floats, among the scenery. */
} squall_visible;

typedef struct squall_batch {
    squall_batch_key key;
    uint32_t first, count; /* Its place, were the visible ones sorted by batch. */
    uint32_t first_posed;  /* The same among those whose model plays a clip. */
} squall_batch;

typedef struct squall_culling {
    const squall_host *host;
    const squall_contents *contents;
    squall_point origin;
    squall_bvh bvh; /* Of the leaves, from `origin`. */
    struct squall_culling_leaf *leaves;
    struct squall_draw_range *draw_ranges; /* The longest under each of the BVH's nodes. */
    uint32_t *batch_of_key;                /* Plus one; 0 for a key that has not been seen. */

    /* What the latest frustum saw. Both lists run roughly from near to far. */
    squall_visible *visible;
    size_t visible_count, visible_capacity;
    squall_batch *batches;
    size_t batch_count;
    size_t posed_count; /* Of the visible ones whose model plays a clip. */
} squall_culling;

static inline squall_batch squall_batch_of_one(const squall_culling *culling, const squall_visible *visible)
{
    squall_batch batch = culling->batches[visible->batch];
    return (squall_batch){batch.key, batch.first + visible->rank, 1, batch.first_posed + visible->rank};
}

/* The radius of a scatter's trees; or infinity if they are no trees, and so have no impostors. */
float squall_impostor_radius(const squall_contents *contents, const squall_scatter *scatter);

/* The metres from a camera between which impostors take the place of meshes. */
typedef struct squall_handover {
    float start, end;
} squall_handover;

squall_handover squall_impostor_handover(float radius, const squall_frustum *camera,
                                         const squall_render_quality *quality);

/* Each returns false when out of memory. Free it either way. */
bool squall_culling_init(squall_culling *culling, const squall_host *host, const squall_contents *contents);
bool squall_culling_run(squall_culling *culling, const squall_frustum *frustum, const squall_frustum *camera,
                        const squall_frame *frame, const squall_render_quality *quality);
void squall_culling_free(squall_culling *culling);
