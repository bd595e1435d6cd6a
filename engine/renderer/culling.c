/* Scenery items and cells of scatter are the leaves of one BVH, so whatever is out of view or
 * out of range is passed over in bulk. */
#include "renderer/culling.h"

enum { KEYS_TO_A_MODEL = 32, USUAL_MOST_SIGHTINGS = 1 << 15 };

/* Scattered things of a smaller radius than this are plants and pebbles, which thin out with distance. */
static const float SMALL_RADIUS = 1.3F;
/* Models change to their second level of detail at this many radii, and again at each doubling. */
static const float DETAIL_RADII = 4;
static const float SMALLEST_DETAIL_RADIUS = 2;
/* The share of a draw range over which things fade out. */
static const float FADING_SHARE = 0.12F;

/* An instance, or else a cell of a scatter. */
typedef struct squall_culling_leaf {
    const squall_instance *instance;
    const squall_scatter_cell *cell;
    const squall_scatter *scatter;
    float draw_range;
} leaf_item;

static float range_of(float draw_range)
{
    return draw_range > 0 ? draw_range : INFINITY;
}

static float model_radius(const squall_model *model)
{
    return squall_vec3_length(squall_box_size(model->bounds)) / 2;
}

/* ---- Building the BVH ---- */

static void list_leaves(const squall_culling *culling, squall_bvh_item *items)
{
    const squall_contents *contents = culling->contents;
    uint32_t id = 0;
    for (; id < contents->instance_count; id++) {
        const squall_instance *instance = contents->instances[id];
        squall_vec3 offset = squall_point_from(instance->pose.position, culling->origin);
        items[id] = (squall_bvh_item){squall_box_move(instance->bounds, offset), id};
        culling->leaves[id] = (leaf_item){instance, .draw_range = range_of(instance->draw_range)};
    }
    for (size_t i = 0; i < contents->scatter_count; i++) {
        const squall_scatter *scatter = contents->scatters[i];
        for (size_t j = 0; j < scatter->cell_count; j++, id++) {
            const squall_scatter_cell *cell = &scatter->cells[j];
            squall_vec3 offset = squall_point_from(cell->origin, culling->origin);
            items[id] = (squall_bvh_item){squall_box_move(cell->bounds, offset), id};
            culling->leaves[id] = (leaf_item){NULL, cell, scatter, range_of(scatter->draw_range)};
        }
    }
}

static float gather_draw_ranges(squall_culling *culling, squall_bvh_branch branch)
{
    squall_bvh_branch children[2];
    return culling->draw_ranges[branch.node] =
               squall_bvh_children(&culling->bvh, branch, children)
                   ? squall_most(gather_draw_ranges(culling, children[0]),
                                 gather_draw_ranges(culling, children[1]))
                   : culling->leaves[culling->bvh.items[branch.first].id].draw_range;
}

static bool build_bvh(squall_culling *culling, size_t leaf_count)
{
    culling->leaves = squall_alloc(culling->host, leaf_count, sizeof *culling->leaves);
    squall_bvh_item *items = culling->leaves ? squall_alloc(culling->host, leaf_count, sizeof *items) : NULL;
    if (items)
        list_leaves(culling, items);
    if (squall_bvh_build(&culling->bvh, culling->host, items, leaf_count, 1))
        culling->draw_ranges = squall_alloc(culling->host, culling->bvh.node_count, sizeof(float));
    if (culling->draw_ranges)
        gather_draw_ranges(culling, squall_bvh_root(&culling->bvh));
    return culling->draw_ranges != NULL;
}

bool squall_culling_init(squall_culling *culling, const squall_host *host, const squall_contents *contents)
{
    *culling = (squall_culling){.host = host, .contents = contents};
    size_t leaf_count = contents->instance_count;
    size_t copies = contents->instance_count;
    for (size_t i = 0; i < contents->scatter_count; i++) {
        leaf_count += contents->scatters[i]->cell_count;
        copies += contents->scatters[i]->copy_count;
    }
    if (!leaf_count)
        return true;
    if (contents->instance_count)
        culling->origin = contents->instances[0]->pose.position;

    culling->batch_of_key = squall_alloc(host, contents->model_count * KEYS_TO_A_MODEL, sizeof(uint32_t));
    culling->batches = squall_alloc(host, contents->model_count * KEYS_TO_A_MODEL, sizeof(squall_batch));
    return build_bvh(culling, leaf_count) && culling->batch_of_key && culling->batches &&
           squall_reserve(host, &culling->sightings, &culling->sighting_capacity,
                          copies < USUAL_MOST_SIGHTINGS ? copies : USUAL_MOST_SIGHTINGS,
                          sizeof(squall_sighting));
}

void squall_culling_free(squall_culling *culling)
{
    if (!culling->host)
        return;
    squall_bvh_free(&culling->bvh, culling->host);
    squall_free(culling->host, culling->leaves);
    squall_free(culling->host, culling->draw_ranges);
    squall_free(culling->host, culling->batch_of_key);
    squall_free(culling->host, culling->batches);
    squall_free(culling->host, culling->sightings);
    *culling = (squall_culling){0};
}

/* ---- Looking ---- */

typedef struct look {
    squall_culling *culling;
    const squall_lens *lens;
    const squall_renderer_quality *quality;
    squall_vec3 offset; /* Of the tree, from the lens. */
    bool failed;
} look;

static uint32_t *batch_slot(const squall_culling *culling, squall_batch_key key)
{
    return &culling->batch_of_key[key.model * KEYS_TO_A_MODEL +
                                  (size_t)(key.detail + 4 * key.mirrored + 8 * key.fading +
                                           16 * key.catches_rain)];
}

static int detail_at(const look *looking, const squall_model *model, float radius, float distance)
{
    float change = DETAIL_RADII * squall_most(radius, SMALLEST_DETAIL_RADIUS) *
                   looking->quality->detail_reach * (1 - looking->lens->thrift);
    int detail = 0;
    for (; detail + 1 < model->lod_count && squall_most(distance, looking->lens->nearest) > change; detail++)
        change *= 2.2F;
    return detail;
}

static bool too_small(const look *looking, float radius, float distance)
{
    return radius < looking->lens->smallest + looking->lens->smallest_angle * distance;
}

static void sight(look *looking, squall_batch_key key, squall_placement placement, float distance)
{
    squall_culling *culling = looking->culling;
    if (culling->sighting_count == culling->sighting_capacity &&
        !squall_reserve(culling->host, &culling->sightings, &culling->sighting_capacity,
                        culling->sighting_count + 1, sizeof *culling->sightings)) {
        looking->failed = true;
        return;
    }
    uint32_t *slot = batch_slot(culling, key);
    if (!*slot) {
        culling->batches[culling->batch_count++] = (squall_batch){.key = key};
        *slot = (uint32_t)culling->batch_count;
    }
    uint32_t rank = culling->batches[*slot - 1].count++;
    culling->sightings[culling->sighting_count++] = (squall_sighting){placement, distance, *slot - 1, rank};
}

/* A square root is near enough to sRGB for a tint, and is quick. */
static squall_placement place(const squall_basis *basis, float scale, squall_vec3 at, squall_color tint)
{
    squall_vec3 x = squall_vec3_scale(basis->x, scale);
    squall_vec3 y = squall_vec3_scale(basis->y, scale);
    squall_vec3 z = squall_vec3_scale(basis->z, scale);
    return (squall_placement){
        {{x.x, y.x, z.x, at.x}, {x.y, y.y, z.y, at.y}, {x.z, y.z, z.z, at.z}},
        {sqrtf(squall_most(tint.r, 0)), sqrtf(squall_most(tint.g, 0)), sqrtf(squall_most(tint.b, 0))},
        1};
}

/* 1 until a thing starts to fade out, and 0 or less at the end of its range. */
static float presence_at(float distance, float range)
{
    return squall_least((1 - distance / range) / FADING_SHARE, 1);
}

static void look_at_instance(look *looking, const leaf_item *leaf, float distance)
{
    const squall_instance *instance = leaf->instance;
    squall_lens_purpose purpose = looking->lens->purpose;
    float radius = squall_vec3_length(squall_box_size(instance->bounds)) / 2;
    squall_vec3 at = squall_point_from(instance->pose.position, looking->lens->origin);
    float presence = presence_at(distance, leaf->draw_range);
    if (presence <= 0 || too_small(looking, radius, distance) ||
        (squall_lens_casts(looking->lens) && !instance->casts_shadows))
        return;
    const squall_model *model = looking->culling->contents->models[instance->model];
    squall_batch_key key = {.detail = detail_at(looking, model, radius, distance + radius / 2),
                            .mirrored = instance->mirrored,
                            .fading = presence < 1 && purpose == SQUALL_LENS_CAMERA,
                            .catches_rain = instance->catch_rain && purpose == SQUALL_LENS_COVER,
                            .model = instance->model};
    squall_placement placement = place(&instance->pose.basis, 1, at, (squall_color){1, 1, 1});
    placement.tint = squall_color_to_srgb(instance->color);
    placement.presence = key.fading ? presence : 1;
    sight(looking, key, placement, distance);
}

/* The share of small things that is drawn at a distance. */
static float density_at(const look *looking, float distance, float range)
{
    float gone = squall_least(distance / range, 1);
    return looking->quality->plant_density * squall_least(1.6F * (1 - gone) * (1 - gone), 1);
}

/* Scattered things shrink away instead of fading, which looks calmer and costs nothing. */
static void look_at_cell(look *looking, const leaf_item *leaf, float nearest)
{
    const squall_scatter *scatter = leaf->scatter;
    const squall_model *model = looking->culling->contents->models[leaf->scatter->model];
    const squall_scatter_copy *copies = leaf->scatter->copies + leaf->cell->first_copy;
    squall_lens_purpose purpose = looking->lens->purpose;
    float unscaled = model_radius(model);
    bool small = unscaled * scatter->max_scale < SMALL_RADIUS;
    if ((squall_lens_casts(looking->lens) && !scatter->casts_shadows) ||
        (purpose == SQUALL_LENS_COVER && small) || too_small(looking, unscaled * scatter->max_scale, nearest))
        return;

    float range = leaf->draw_range * (small ? looking->quality->plant_reach : 1);
    float count = (float)leaf->cell->copy_count;
    size_t candidates =
        small ? (size_t)ceilf(count * density_at(looking, nearest, range)) : leaf->cell->copy_count;
    squall_vec3 origin = squall_point_from(leaf->cell->origin, looking->lens->origin);
    squall_vec3 middle = squall_box_centre(model->bounds);
    for (size_t i = 0; i < candidates; i++) {
        const squall_scatter_copy *copy = &copies[i];
        squall_vec3 at = squall_vec3_add(origin, copy->offset);
        float distance = squall_vec3_length(at);
        float size =
            small ? squall_least((density_at(looking, distance, range) * count - (float)i) * 10 / count, 1)
                  : presence_at(distance, range);
        float radius = unscaled * squall_vec3_length(copy->basis.y);
        if (size <= 0 || too_small(looking, radius * size, distance) ||
            !squall_lens_sees_sphere(looking->lens,
                                     squall_vec3_add(at, squall_basis_apply(&copy->basis, middle)), radius))
            continue;
        squall_batch_key key = {.detail = detail_at(looking, model, radius, distance),
                                .catches_rain = scatter->catch_rain && purpose == SQUALL_LENS_COVER,
                                .model = leaf->scatter->model};
        sight(looking, key, place(&copy->basis, size, at, copy->color), distance);
    }
}

static squall_box box_from_lens(const look *looking, squall_bvh_branch branch)
{
    return squall_box_move(looking->culling->bvh.nodes[branch.node].bounds, looking->offset);
}

static void visit(look *looking, squall_bvh_branch branch, float distance)
{
    const squall_culling *culling = looking->culling;
    if (distance >
            squall_least(culling->draw_ranges[branch.node] * squall_most(looking->quality->plant_reach, 1),
                         looking->lens->farthest) ||
        !squall_lens_sees_box(looking->lens, box_from_lens(looking, branch)))
        return;
    squall_bvh_branch children[2];
    if (!squall_bvh_children(&culling->bvh, branch, children)) {
        const leaf_item *leaf = &culling->leaves[culling->bvh.items[branch.first].id];
        (leaf->instance ? look_at_instance : look_at_cell)(looking, leaf, distance);
        return;
    }
    float distances[] = {squall_lens_distance(box_from_lens(looking, children[0])),
                         squall_lens_distance(box_from_lens(looking, children[1]))};
    int nearer = distances[1] < distances[0];
    visit(looking, children[nearer], distances[nearer]);
    visit(looking, children[!nearer], distances[!nearer]);
}

bool squall_culling_look(squall_culling *culling, const squall_lens *lens,
                         const squall_renderer_quality *quality)
{
    culling->sighting_count = culling->batch_count = 0;
    if (!culling->draw_ranges)
        return true;
    look looking = {culling, lens, quality, squall_point_from(culling->origin, lens->origin), false};
    squall_bvh_branch root = squall_bvh_root(&culling->bvh);
    visit(&looking, root, squall_lens_distance(box_from_lens(&looking, root)));

    uint32_t first = 0;
    for (size_t i = 0; i < culling->batch_count; i++) {
        squall_batch *batch = &culling->batches[i];
        batch->first = first;
        first += batch->count;
        *batch_slot(culling, batch->key) = 0;
    }
    return !looking.failed;
}
