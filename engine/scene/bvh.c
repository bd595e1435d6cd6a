/* Each node is cut at the middle of its longest side. That makes a slightly worse tree than weighing
 * surface areas does, in a fraction of the time, and a zone is opened far more often than it is
 * searched hard. Nodes lie in the order of a depth-first walk, so a search needs no stack. */
#include "scene/bvh.h"

enum {
    LEAF_ITEMS = 6,
    UNEVEN_DEPTH = 40, /* Below this, nodes are cut by count, which bounds the depth. */
};

struct squall_bvh_node {
    squall_box bounds;
    uint32_t first_item, item_count; /* A count of 0 marks a branch, whose first child is the next node. */
    uint32_t after;                  /* The next node that is not within this one. */
};

static squall_vec3 twice_centre(const squall_bvh_item *item)
{
    return squall_vec3_add(item->bounds.min, item->bounds.max);
}

/* Moves the items on the low side of the cut to the front, and returns how many they are. */
static size_t partition(squall_bvh_item *items, size_t count)
{
    squall_box centres = squall_box_empty();
    for (size_t i = 0; i < count; i++)
        centres = squall_box_with(centres, twice_centre(&items[i]));
    squall_vec3 size = squall_vec3_subtract(centres.max, centres.min);
    squall_vec3 axis = size.x >= size.y && size.x >= size.z ? (squall_vec3){1, 0, 0}
                       : size.y >= size.z                   ? (squall_vec3){0, 1, 0}
                                                            : (squall_vec3){0, 0, 1};
    float cut = squall_vec3_dot(squall_vec3_mix(centres.min, centres.max, 0.5F), axis);
    size_t low = 0;
    for (size_t i = 0; i < count; i++)
        if (squall_vec3_dot(twice_centre(&items[i]), axis) < cut) {
            squall_bvh_item moved = items[i];
            items[i] = items[low];
            items[low++] = moved;
        }
    return low;
}

static bool add_node(const squall_host *host, squall_bvh *tree, squall_bvh_item *items, size_t first,
                     size_t count, int depth)
{
    size_t at = tree->node_count++;
    if (!squall_reserve(host, &tree->nodes, &tree->node_capacity, tree->node_count, sizeof *tree->nodes))
        return false;
    struct squall_bvh_node node = {.bounds = squall_box_empty(), .first_item = (uint32_t)first};
    if (count <= LEAF_ITEMS) {
        node.item_count = (uint32_t)count;
        for (size_t i = first; i < first + count; i++) {
            node.bounds = squall_box_join(node.bounds, items[i].bounds);
            tree->ids[i] = items[i].id;
        }
    } else {
        size_t low = depth < UNEVEN_DEPTH ? partition(items + first, count) : 0;
        if (low == 0 || low == count)
            low = count / 2;
        if (!add_node(host, tree, items, first, low, depth + 1) ||
            !add_node(host, tree, items, first + low, count - low, depth + 1))
            return false;
        const struct squall_bvh_node *child = &tree->nodes[at + 1];
        node.bounds = squall_box_join(child->bounds, tree->nodes[child->after].bounds);
    }
    node.after = (uint32_t)tree->node_count;
    tree->nodes[at] = node;
    return true;
}

bool squall_bvh_build(const squall_host *host, squall_bvh *tree, squall_bvh_item *items, size_t count)
{
    squall_bvh_free(host, tree);
    if (count == 0)
        return true;
    tree->ids = squall_alloc(host, count, sizeof *tree->ids);
    return tree->ids && add_node(host, tree, items, 0, count, 0);
}

void squall_bvh_free(const squall_host *host, squall_bvh *tree)
{
    squall_free(host, tree->nodes);
    squall_free(host, tree->ids);
    *tree = (squall_bvh){0};
}

/* Visits a node's own items if it was met, and returns the node to look at next. */
static size_t pass_node(const squall_bvh *tree, size_t at, bool met, squall_bvh_visitor *visit, void *user)
{
    const struct squall_bvh_node *node = &tree->nodes[at];
    if (!met)
        return node->after;
    for (uint32_t i = 0; i < node->item_count; i++)
        visit(user, tree->ids[node->first_item + i]);
    return at + 1;
}

void squall_bvh_visit_box(const squall_bvh *tree, const squall_box *box, squall_bvh_visitor *visit,
                          void *user)
{
    for (size_t at = 0; at < tree->node_count;)
        at = pass_node(tree, at, squall_boxes_touch(box, &tree->nodes[at].bounds), visit, user);
}

void squall_bvh_visit_ray(const squall_bvh *tree, const squall_ray *ray, squall_bvh_visitor *visit,
                          void *user)
{
    for (size_t at = 0; at < tree->node_count;)
        at = pass_node(tree, at, squall_ray_meets_box(ray, &tree->nodes[at].bounds), visit, user);
}
