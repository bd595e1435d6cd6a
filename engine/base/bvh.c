#include "base/bvh.h"

#include "base/assert.h"

enum { AXIS_SAMPLES = 16, MAX_DEPTH = 33 };

static squall_vec3 twice_centre(const squall_box *box)
{
    return squall_vec3_add(box->min, box->max);
}

static float place_along(const squall_bvh_item *item, int axis)
{
    squall_vec3 centre = twice_centre(&item->bounds);
    return axis == 0 ? centre.x : axis == 1 ? centre.y : centre.z;
}

/* The axis along which the items' centres are most spread, judged from a sample. */
static int longest_axis(const squall_bvh_item *items, size_t count)
{
    squall_box centres = squall_box_empty();
    for (size_t i = 0; i < count; i += count / AXIS_SAMPLES + 1)
        centres = squall_box_with(centres, twice_centre(&items[i].bounds));
    squall_vec3 size = squall_vec3_subtract(centres.max, centres.min);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y > size.z ? 1 : 2;
}

/* Hoare's selection: leaves the lower half of the items before the upper half. */
static void partition(squall_bvh_item *items, size_t count, int axis)
{
    ptrdiff_t low = 0, high = (ptrdiff_t)count - 1, median = (ptrdiff_t)count / 2;
    while (low < high) {
        float pivot = place_along(&items[low + (high - low) / 2], axis);
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (place_along(&items[left], axis) < pivot)
                left++;
            while (place_along(&items[right], axis) > pivot)
                right--;
            if (left > right)
                break;
            squall_bvh_item held = items[left];
            items[left++] = items[right];
            items[right--] = held;
        }
        if (right < median)
            low = left;
        if (median < left)
            high = right;
    }
}

static void enclose(const squall_bvh *bvh, squall_bvh_branch branch)
{
    SQUALL_ASSERT(branch.node < bvh->node_count);
    squall_box bounds = squall_box_empty();
    for (uint32_t i = branch.first; i < branch.first + branch.count; i++)
        bounds = squall_box_join(bounds, bvh->items[i].bounds);
    bvh->nodes[branch.node].bounds = bounds;
}

static inline bool children_of(const squall_bvh *bvh, squall_bvh_branch parent, squall_bvh_branch children[2])
{
    if (parent.count <= bvh->leaf_size)
        return false;
    uint32_t half = parent.count / 2;
    children[0] = (squall_bvh_branch){2 * parent.node, parent.first, half};
    children[1] = (squall_bvh_branch){2 * parent.node + 1, parent.first + half, parent.count - half};
    if (!bvh->nodes[parent.node].split) {
        squall_bvh_item *items = bvh->items + parent.first;
        partition(items, parent.count, longest_axis(items, parent.count));
        enclose(bvh, children[0]);
        enclose(bvh, children[1]);
        bvh->nodes[parent.node].split = true;
    }
    return true;
}

bool squall_bvh_children(const squall_bvh *bvh, squall_bvh_branch parent, squall_bvh_branch children[2])
{
    return children_of(bvh, parent, children);
}

bool squall_bvh_build(squall_bvh *bvh, const squall_host *host, squall_bvh_item *items, size_t count,
                      uint32_t leaf_size)
{
    SQUALL_ASSERT(leaf_size > 0 && count <= UINT32_MAX / 4);
    uint32_t leaves = 1;
    while (leaves * leaf_size < count)
        leaves *= 2;
    squall_bvh built = {items ? squall_alloc(host, leaves, 2 * sizeof *built.nodes) : NULL, items, 2 * leaves,
                        (uint32_t)count, leaf_size};
    if (!built.nodes) {
        squall_free(host, items);
        return false;
    }
    enclose(&built, squall_bvh_root(&built));
    squall_bvh_free(bvh, host);
    *bvh = built;
    return true;
}

void squall_bvh_restart(squall_bvh *bvh, size_t count)
{
    for (uint32_t i = 0; i < bvh->node_count; i++)
        bvh->nodes[i].split = false;
    bvh->item_count = (uint32_t)count;
    enclose(bvh, squall_bvh_root(bvh));
}

void squall_bvh_free(squall_bvh *bvh, const squall_host *host)
{
    squall_free(host, bvh->nodes);
    squall_free(host, bvh->items);
    *bvh = (squall_bvh){0};
}

static void split_below(const squall_bvh *bvh, squall_bvh_branch branch)
{
    squall_bvh_branch children[2];
    for (; squall_bvh_children(bvh, branch, children); branch = children[1])
        split_below(bvh, children[0]);
}

void squall_bvh_split_all(const squall_bvh *bvh)
{
    split_below(bvh, squall_bvh_root(bvh));
}

/* ---- Searching ---- */

/* A box or, without one, a ray. */
typedef struct query {
    const squall_box *box;
    const squall_ray *ray;
    squall_vec3 margin, per_direction;
} query;

/* So that a ray which runs along a side of a box, and has only a huge reciprocal that way, still meets it. */
static const float HAIR = 1e-15F, HUGE_RECIPROCAL = 1e28F;

static float reciprocal(float value)
{
    return fabsf(value) * HUGE_RECIPROCAL > 1 ? 1 / value : HUGE_RECIPROCAL;
}

/* Narrows `span` to the part of a ray that lies between two planes, given from its start. */
static inline void clip(float low, float high, float margin, float per_direction, float span[2])
{
    float first = (low - (margin + HAIR)) * per_direction, second = (high + (margin + HAIR)) * per_direction;
    span[0] = squall_max(span[0], squall_min(first, second));
    span[1] = squall_min(span[1], squall_max(first, second));
}

static inline bool meets(query asked, const squall_box *bounds)
{
    if (asked.box)
        return squall_boxes_overlap(asked.box, bounds);
    squall_box box = squall_box_move(*bounds, squall_vec3_scale(asked.ray->from, -1));
    float span[2] = {0, asked.ray->reach};
    clip(box.min.x, box.max.x, asked.margin.x, asked.per_direction.x, span);
    clip(box.min.y, box.max.y, asked.margin.y, asked.per_direction.y, span);
    clip(box.min.z, box.max.z, asked.margin.z, asked.per_direction.z, span);
    return span[0] <= span[1] * 1.00001F; /* A flat box is not missed. */
}

static inline bool comes_before(query asked, const squall_box *a, const squall_box *b)
{
    if (asked.box)
        return a->max.y > b->max.y;
    return squall_vec3_dot(squall_vec3_subtract(twice_centre(a), twice_centre(b)), asked.ray->direction) < 0;
}

/* Inlined, so that each kind of query is compiled with its own tests. */
static SQUALL_INLINED void search(const squall_bvh *bvh, query asked, squall_bvh_visitor *visit, void *user)
{
    squall_bvh_branch waiting[MAX_DEPTH];
    size_t depth = 0;
    if (bvh->item_count)
        waiting[depth++] = squall_bvh_root(bvh);
    while (depth) {
        squall_bvh_branch at = waiting[--depth], children[2];
        if (!meets(asked, &bvh->nodes[at.node].bounds))
            continue;
        if (children_of(bvh, at, children)) {
            const squall_bvh_node *pair = &bvh->nodes[children[0].node];
            bool reversed = comes_before(asked, &pair[1].bounds, &pair[0].bounds);
            waiting[depth++] = reversed ? children[0] : children[1];
            waiting[depth++] = reversed ? children[1] : children[0];
            continue;
        }
        for (const squall_bvh_item *item = bvh->items + at.first, *end = item + at.count; item < end; item++)
            if (meets(asked, &item->bounds))
                visit(user, item->id);
    }
}

void squall_bvh_visit_box(const squall_bvh *bvh, const squall_box *box, squall_bvh_visitor *visit, void *user)
{
    search(bvh, (query){.box = box}, visit, user);
}

void squall_bvh_visit_ray(const squall_bvh *bvh, const squall_ray *ray, squall_vec3 margin,
                          squall_bvh_visitor *visit, void *user)
{
    squall_vec3 per = {reciprocal(ray->direction.x), reciprocal(ray->direction.y),
                       reciprocal(ray->direction.z)};
    search(bvh, (query){.ray = ray, margin, per}, visit, user);
}
