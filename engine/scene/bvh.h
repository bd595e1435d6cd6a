/* A tree of boxes within boxes, which finds the few items that are near a place or along a ray. The
 * same tree holds a model's triangles and a scene's solids. */
#ifndef SQUALL_SCENE_BVH_H
#define SQUALL_SCENE_BVH_H

#include "base/geometry.h"
#include "base/memory.h"

typedef struct squall_bvh_item {
    squall_box bounds;
    uint32_t id;
} squall_bvh_item;

/* All zeros is an empty tree. */
typedef struct squall_bvh {
    struct squall_bvh_node *nodes;
    size_t node_count, node_capacity;
    uint32_t *ids;
} squall_bvh;

/* Replaces what the tree held, and leaves `items` in another order. Returns false when out of memory. */
bool squall_bvh_build(const squall_host *host, squall_bvh *tree, squall_bvh_item *items, size_t count);
void squall_bvh_free(const squall_host *host, squall_bvh *tree);

typedef void squall_bvh_visitor(void *user, uint32_t id);

/* Both also visit a few items that are merely close. The visitor may shorten the ray. */
void squall_bvh_visit_box(const squall_bvh *tree, const squall_box *box, squall_bvh_visitor *visit,
                          void *user);
void squall_bvh_visit_ray(const squall_bvh *tree, const squall_ray *ray, squall_bvh_visitor *visit,
                          void *user);

#endif
