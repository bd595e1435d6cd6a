/* Scenery items and cells of scatter are the leaves of one tree of boxes, so whatever is out of view or
 * out of range is passed over in bulk. */
#include "renderer/culling.h"

#include <stdlib.h>

enum { KEYS_TO_A_MODEL = 32, USUAL_MOST_SIGHTINGS = 1 << 15 };

/* Scattered things of a smaller radius than this are plants and pebbles, which thin out with distance. */
static const float SMALL_RADIUS = 1.3F;
/* Models change to their second level of detail at this many radii, and again at each doubling. */
static const float DETAIL_RADII = 4;
static const float SMALLEST_DETAIL_RADIUS = 2;
/* The share of a draw range over which things fade out. */
static const float FADING_SHARE = 0.12F;

typedef struct squall_culling_node {
    squall_box box;
    float draw_range;
    uint32_t second_child; /* The first follows its parent. 0 in a leaf, which holds one of the next two. */
    const squall_instance *instance;
    const squall_scatter_cell *cell;
    const squall_scattering *scattering;
} node;

static squall_box box_at(squall_vec3 min, squall_vec3 max, squall_vec3 offset)
{
    return (squall_box){squall_vec3_add(min, offset), squall_vec3_add(max, offset)};
}

static float range_of(float draw_range)
{
    return draw_range > 0 ? draw_range : INFINITY;
}

static float model_radius(const squall_model *model)
{
    return squall_vec3_length(squall_vec3_subtract(model->max, model->min)) / 2;
}

/* ---- Building the tree ---- */

static int by_x(const void *a, const void *b)
{
    float gap = ((const node *)a)->box.min.x - ((const node *)b)->box.min.x;
    return (gap > 0) - (gap < 0);
}

static int by_z(const void *a, const void *b)
{
    float gap = ((const node *)a)->box.min.z - ((const node *)b)->box.min.z;
    return (gap > 0) - (gap < 0);
}

static void grow(node *nodes, uint32_t at, node *leaves, uint32_t count)
{
    node *branch = &nodes[at];
    *branch = leaves[0];
    if (count == 1)
        return;
    for (uint32_t i = 1; i < count; i++) {
        branch->box = squall_box_join(branch->box, leaves[i].box);
        branch->draw_range = squall_most(branch->draw_range, leaves[i].draw_range);
    }
    squall_vec3 size = squall_vec3_subtract(branch->box.max, branch->box.min);
    qsort(leaves, count, sizeof *leaves, size.x > size.z ? by_x : by_z);
    uint32_t half = count / 2;
    branch->second_child = at + 2 * half;
    grow(nodes, at + 1, leaves, half);
    grow(nodes, branch->second_child, leaves + half, count - half);
}

static void list_leaves(const squall_culling *culling, node *leaf)
{
    const squall_contents *contents = culling->contents;
    for (size_t i = 0; i < contents->instance_count; i++) {
        const squall_instance *instance = &contents->instances[i];
        squall_vec3 offset = squall_point_from(instance->pose.position, culling->origin);
        *leaf++ = (node){.box = box_at(instance->min, instance->max, offset),
                         .draw_range = range_of(instance->item->draw_range),
                         .instance = instance};
    }
    for (size_t i = 0; i < contents->scattering_count; i++) {
        const squall_scattering *scattering = &contents->scatterings[i];
        for (size_t j = 0; j < scattering->cell_count; j++) {
            const squall_scatter_cell *cell = &scattering->cells[j];
            *leaf++ =
                (node){.box = box_at(cell->min, cell->max, squall_point_from(cell->origin, culling->origin)),
                       .draw_range = range_of(scattering->item->draw_range),
                       .cell = cell,
                       .scattering = scattering};
        }
    }
}

bool squall_culling_init(squall_culling *culling, const squall_host *host, const squall_contents *contents)
{
    *culling = (squall_culling){.host = host, .contents = contents};
    size_t leaf_count = contents->instance_count;
    size_t copies = contents->instance_count;
    for (size_t i = 0; i < contents->scattering_count; i++) {
        leaf_count += contents->scatterings[i].cell_count;
        copies += contents->scatterings[i].copy_count;
    }
    if (!leaf_count)
        return true;
    if (contents->instance_count)
        culling->origin = contents->instances[0].pose.position;

    node *leaves = squall_alloc(host, leaf_count, sizeof *leaves);
    culling->nodes = squall_alloc(host, 2 * leaf_count, sizeof *culling->nodes);
    culling->batch_of_key = squall_alloc(host, contents->model_count * KEYS_TO_A_MODEL, sizeof(uint32_t));
    culling->batches = squall_alloc(host, contents->model_count * KEYS_TO_A_MODEL, sizeof(squall_batch));
    bool room = leaves && culling->nodes && culling->batch_of_key && culling->batches &&
                squall_reserve(host, &culling->sightings, &culling->sighting_capacity,
                               copies < USUAL_MOST_SIGHTINGS ? copies : USUAL_MOST_SIGHTINGS,
                               sizeof(squall_sighting));
    if (room) {
        list_leaves(culling, leaves);
        grow(culling->nodes, 0, leaves, (uint32_t)leaf_count);
    }
    squall_free(host, leaves);
    return room;
}

void squall_culling_free(squall_culling *culling)
{
    if (!culling->host)
        return;
    squall_free(culling->host, culling->nodes);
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
    for (; detail + 1 < model->detail_levels && squall_most(distance, looking->lens->nearest) > change;
         detail++)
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

static void look_at_instance(look *looking, const node *leaf, float distance)
{
    const squall_instance *instance = leaf->instance;
    squall_lens_purpose purpose = looking->lens->purpose;
    float radius = squall_vec3_length(squall_vec3_subtract(instance->max, instance->min)) / 2;
    squall_vec3 at = squall_point_from(instance->pose.position, looking->lens->origin);
    float presence = presence_at(distance, leaf->draw_range);
    if (presence <= 0 || too_small(looking, radius, distance) ||
        (squall_lens_casts(looking->lens) && !instance->item->casts_shadows))
        return;
    const squall_model *model = &looking->culling->contents->models[instance->model];
    squall_batch_key key = {.detail = detail_at(looking, model, radius, distance + radius / 2),
                            .mirrored = instance->mirrored,
                            .fading = presence < 1 && purpose == SQUALL_LENS_CAMERA,
                            .catches_rain = instance->item->catch_rain && purpose == SQUALL_LENS_COVER,
                            .model = instance->model};
    squall_placement placement = place(&instance->pose.basis, 1, at, (squall_color){1, 1, 1});
    placement.tint = squall_color_to_srgb(instance->item->color);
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
static void look_at_cell(look *looking, const node *leaf, float nearest)
{
    const squall_scatter *item = leaf->scattering->item;
    const squall_model *model = &looking->culling->contents->models[leaf->scattering->model];
    const squall_copy *copies = leaf->scattering->copies + leaf->cell->first_copy;
    squall_lens_purpose purpose = looking->lens->purpose;
    float unscaled = model_radius(model);
    bool small = unscaled * item->scale.max < SMALL_RADIUS;
    if ((squall_lens_casts(looking->lens) && !item->casts_shadows) ||
        (purpose == SQUALL_LENS_COVER && small) || too_small(looking, unscaled * item->scale.max, nearest))
        return;

    float range = leaf->draw_range * (small ? looking->quality->plant_reach : 1);
    float count = (float)leaf->cell->copy_count;
    size_t candidates =
        small ? (size_t)ceilf(count * density_at(looking, nearest, range)) : leaf->cell->copy_count;
    squall_vec3 origin = squall_point_from(leaf->cell->origin, looking->lens->origin);
    squall_vec3 middle = squall_vec3_mix(model->min, model->max, 0.5F);
    for (size_t i = 0; i < candidates; i++) {
        const squall_copy *copy = &copies[i];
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
                                .catches_rain = item->catch_rain && purpose == SQUALL_LENS_COVER,
                                .model = leaf->scattering->model};
        sight(looking, key, place(&copy->basis, size, at, copy->color), distance);
    }
}

static squall_box box_from_lens(const look *looking, const node *branch)
{
    return box_at(branch->box.min, branch->box.max, looking->offset);
}

static void visit(look *looking, const node *branch, float distance)
{
    if (distance > squall_least(branch->draw_range * squall_most(looking->quality->plant_reach, 1),
                                looking->lens->farthest) ||
        !squall_lens_sees_box(looking->lens, box_from_lens(looking, branch)))
        return;
    if (!branch->second_child) {
        (branch->instance ? look_at_instance : look_at_cell)(looking, branch, distance);
        return;
    }
    const node *children[] = {branch + 1, &looking->culling->nodes[branch->second_child]};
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
    if (!culling->nodes)
        return true;
    look looking = {culling, lens, quality, squall_point_from(culling->origin, lens->origin), false};
    visit(&looking, culling->nodes, squall_lens_distance(box_from_lens(&looking, culling->nodes)));

    uint32_t first = 0;
    for (size_t i = 0; i < culling->batch_count; i++) {
        squall_batch *batch = &culling->batches[i];
        batch->first = first;
        first += batch->count;
        *batch_slot(culling, batch->key) = 0;
    }
    return !looking.failed;
}
