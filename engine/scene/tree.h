/* A tree of boxes within boxes, which finds the few items that are near a place or along a ray. The
 * same tree holds a model's triangles and a scene's solids. */
#ifndef SQUALL_SCENE_TREE_H
#define SQUALL_SCENE_TREE_H

#include "base/memory.h"
#include "scene/geometry.h"

typedef struct squall_tree_item {
    squall_box bounds;
    uint32_t id;
} squall_tree_item;

/* All zeros is an empty tree. */
typedef struct squall_tree {
    struct squall_tree_node *nodes;
    size_t node_count, node_capacity;
    uint32_t *ids;
} squall_tree;

/* Replaces what the tree held, and leaves `items` in another order. Returns false when out of memory. */
bool squall_tree_build(const squall_host *host, squall_tree *tree, squall_tree_item *items, size_t count);
void squall_tree_free(const squall_host *host, squall_tree *tree);

typedef void squall_tree_visitor(void *user, uint32_t id);

/* Both also visit a few items that are merely close. The visitor may shorten the ray. */
void squall_tree_visit_box(const squall_tree *tree, const squall_box *box, squall_tree_visitor *visit,
                           void *user);
void squall_tree_visit_ray(const squall_tree *tree, const squall_ray *ray, squall_tree_visitor *visit,
                           void *user);

#endif
