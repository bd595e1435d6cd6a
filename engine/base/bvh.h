/* A bounding volume hierarchy, which finds the few items that are near a place or along a ray. Each branch
 * is halved by count, which keeps it shallow when leaves lie among ground that is kilometres wide.
 *
 * A branch is split when a search first enters it, so the parts that nobody asks about cost nothing. What a
 * search finds does not depend on those before it. */
#pragma once

#include "base/geometry.h"
#include "base/memory.h"

enum { SQUALL_BVH_LEAF_SIZE = 8 }; /* Suits most uses. */

typedef struct squall_bvh_item {
    squall_box bounds;
    uint32_t id;
} squall_bvh_item;

typedef struct squall_bvh_node {
    squall_box bounds;
    bool split;
} squall_bvh_node;

/* All zeros is an empty one. */
typedef struct squall_bvh {
    squall_bvh_node *nodes; /* The root is 1, and node n has children 2n and 2n + 1. */
    squall_bvh_item *items;
    uint32_t node_count, item_count, leaf_size;
} squall_bvh;

/* Replaces what it held, or returns false for want of memory and changes nothing. `items`, which may be the
 * NULL of a failed allocation, are no longer the caller's either way. */
bool squall_bvh_build(squall_bvh *bvh, const squall_host *host, squall_bvh_item *items, size_t count,
                      uint32_t leaf_size);
void squall_bvh_free(squall_bvh *bvh, const squall_host *host);

/* Starts afresh from its first `count` items, which have been rewritten. It must have been built with as
 * many. */
void squall_bvh_restart(squall_bvh *bvh, size_t count);

/* After this a search changes nothing, so several threads may search at once. */
void squall_bvh_split_all(const squall_bvh *bvh);

static inline squall_box squall_bvh_bounds(const squall_bvh *bvh)
{
    return bvh->item_count ? bvh->nodes[1].bounds : squall_box_empty();
}

typedef void squall_bvh_visitor(void *user, uint32_t id);

/* Visits the items that touch a box, higher branches first. The visitor may shrink the box. */
void squall_bvh_visit_box(const squall_bvh *bvh, const squall_box *box, squall_bvh_visitor *visit,
                          void *user);
/* Visits those that a ray passes within `margin` of, nearer branches first. The visitor may shorten it. */
void squall_bvh_visit_ray(const squall_bvh *bvh, const squall_ray *ray, squall_vec3 margin,
                          squall_bvh_visitor *visit, void *user);

/* For a search of another kind: a node, and the run of `items` that it holds. */
typedef struct squall_bvh_branch {
    uint32_t node, first, count;
} squall_bvh_branch;

static inline squall_bvh_branch squall_bvh_root(const squall_bvh *bvh)
{
    return (squall_bvh_branch){1, 0, bvh->item_count};
}

/* Returns false for a leaf. */
bool squall_bvh_children(const squall_bvh *bvh, squall_bvh_branch parent, squall_bvh_branch children[2]);
