/* A tree of bounds seen from above, for finding the few things that stand over a spot among hundreds
 * of thousands. Halving by count rather than by space keeps it shallow when a scene mixes leaves with
 * a ground that is kilometres wide.
 *
 * A branch forks when a search first enters it. Rain only ever asks about a small part of a zone, so most
 * of the tree is never made. What a search finds does not depend on those before it. */
#ifndef SQUALL_SIM_COVER_BOUNDS_TREE_H
#define SQUALL_SIM_COVER_BOUNDS_TREE_H

#include "base/memory.h"

typedef struct squall_bounds {
    float min[2], max[2]; /* Along x and z. */
    float top;
} squall_bounds;

typedef struct squall_bounded {
    squall_bounds bounds;
    uint32_t id;
} squall_bounded;

typedef struct squall_bounds_node {
    squall_bounds bounds;
    bool forked;
} squall_bounds_node;

/* All zeros is an empty one. */
typedef struct squall_bounds_tree {
    squall_bounds_node *nodes; /* Node n has children 2n and 2n + 1, each with half of its items. */
    squall_bounded *items;
    size_t count;
} squall_bounds_tree;

/* `items` are the tree's to free, even when it returns false for want of memory. */
bool squall_bounds_tree_plant(squall_bounds_tree *tree, const squall_host *host, squall_bounded *items,
                              size_t count);
void squall_bounds_tree_free(squall_bounds_tree *tree, const squall_host *host);

/* Of the highest item; -INFINITY with none. */
float squall_bounds_tree_top(const squall_bounds_tree *tree);

/* Visits at least every item that overlaps `area` and is as high as `area->top`, higher branches
 * first. A visitor may raise that height as it learns more. */
void squall_bounds_tree_search(const squall_bounds_tree *tree, const squall_bounds *area,
                               void (*visit)(void *user, uint32_t id), void *user);

#endif
