#include "sim/cover/bounds_tree.h"

#include <math.h>

enum { LEAF_ITEMS = 8, MAX_DEPTH = 64 };

typedef struct branch {
    size_t node, first, count;
} branch;

static branch lower_half(branch whole)
{
    return (branch){whole.node * 2, whole.first, whole.count / 2};
}

static branch upper_half(branch whole)
{
    return (branch){whole.node * 2 + 1, whole.first + whole.count / 2, whole.count - whole.count / 2};
}

static squall_bounds merge(squall_bounds a, const squall_bounds *b)
{
    for (int axis = 0; axis < 2; axis++) {
        a.min[axis] = b->min[axis] < a.min[axis] ? b->min[axis] : a.min[axis];
        a.max[axis] = b->max[axis] > a.max[axis] ? b->max[axis] : a.max[axis];
    }
    a.top = b->top > a.top ? b->top : a.top;
    return a;
}

static float twice_middle(const squall_bounded *item, int axis)
{
    return item->bounds.min[axis] + item->bounds.max[axis];
}

/* The axis along which the items' middles are most spread, judged from a sample. */
static int longer_axis(const squall_bounded *items, size_t count)
{
    float spread[2] = {0, 0};
    for (size_t i = 0; i < count; i += count / 16 + 1) {
        for (int axis = 0; axis < 2; axis++) {
            float apart = twice_middle(&items[i], axis) - twice_middle(&items[count / 2], axis);
            spread[axis] += apart < 0 ? -apart : apart;
        }
    }
    return spread[1] > spread[0];
}

/* Hoare's selection: leaves the lower half of the items before the upper half. */
static void split(squall_bounded *items, size_t count, int axis)
{
    ptrdiff_t low = 0, high = (ptrdiff_t)count - 1, median = (ptrdiff_t)count / 2;
    while (low < high) {
        float pivot = twice_middle(&items[low + (high - low) / 2], axis);
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (twice_middle(&items[left], axis) < pivot)
                left++;
            while (twice_middle(&items[right], axis) > pivot)
                right--;
            if (left > right)
                break;
            squall_bounded held = items[left];
            items[left++] = items[right];
            items[right--] = held;
        }
        if (right < median)
            low = left;
        if (median < left)
            high = right;
    }
}

static void enclose(const squall_bounds_tree *tree, branch at)
{
    squall_bounds bounds = tree->items[at.first].bounds;
    for (size_t i = at.first + 1; i < at.first + at.count; i++)
        bounds = merge(bounds, &tree->items[i].bounds);
    tree->nodes[at.node] = (squall_bounds_node){bounds, false};
}

static void fork_branch(const squall_bounds_tree *tree, branch at)
{
    split(tree->items + at.first, at.count, longer_axis(tree->items + at.first, at.count));
    enclose(tree, lower_half(at));
    enclose(tree, upper_half(at));
    tree->nodes[at.node].forked = true;
}

bool squall_bounds_tree_plant(squall_bounds_tree *tree, const squall_host *host, squall_bounded *items,
                              size_t count)
{
    size_t leaves = 1;
    while (leaves * LEAF_ITEMS < count)
        leaves *= 2;
    *tree = (squall_bounds_tree){squall_alloc(host, leaves * 2, sizeof *tree->nodes), items, count};
    if (!tree->nodes) {
        squall_bounds_tree_free(tree, host);
        return false;
    }
    if (count)
        enclose(tree, (branch){1, 0, count});
    return true;
}

void squall_bounds_tree_free(squall_bounds_tree *tree, const squall_host *host)
{
    squall_free(host, tree->nodes);
    squall_free(host, tree->items);
    *tree = (squall_bounds_tree){0};
}

float squall_bounds_tree_top(const squall_bounds_tree *tree)
{
    return tree->count ? tree->nodes[1].bounds.top : -INFINITY;
}

static bool reaches(const squall_bounds *bounds, const squall_bounds *area)
{
    return (bounds->top >= area->top) & (bounds->min[0] <= area->max[0]) & (bounds->max[0] >= area->min[0]) &
           (bounds->min[1] <= area->max[1]) & (bounds->max[1] >= area->min[1]);
}

void squall_bounds_tree_search(const squall_bounds_tree *tree, const squall_bounds *area,
                               void (*visit)(void *user, uint32_t id), void *user)
{
    branch waiting[MAX_DEPTH];
    size_t depth = 0;
    if (tree->count)
        waiting[depth++] = (branch){1, 0, tree->count};
    while (depth) {
        branch at = waiting[--depth];
        if (!reaches(&tree->nodes[at.node].bounds, area))
            continue;
        if (at.count <= LEAF_ITEMS) {
            for (size_t i = at.first; i < at.first + at.count; i++)
                if (reaches(&tree->items[i].bounds, area))
                    visit(user, tree->items[i].id);
            continue;
        }
        if (!tree->nodes[at.node].forked)
            fork_branch(tree, at);
        branch lower = lower_half(at), upper = upper_half(at);
        bool upper_first = tree->nodes[upper.node].bounds.top > tree->nodes[lower.node].bounds.top;
        waiting[depth++] = upper_first ? lower : upper;
        waiting[depth++] = upper_first ? upper : lower;
    }
}
