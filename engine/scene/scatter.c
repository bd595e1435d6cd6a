/* A rule lays a grid of squares over the world, each with room for one copy. Whether a square has one,
 * and what it is like, is hashed from the rule and the square alone. So copies never crowd each other,
 * and moving a house or widening an area changes only the copies that it touches. */
#include "scene/noise.h"
#include "scene/scene_parts.h"
#include "scene/touch.h"

#include <string.h>

enum {
    MAX_SQUARES = 4000000, /* Of all a zone's rules together. */
    MAX_SOLID_COPIES = 200000,
    SQUARES_TO_A_CELL = 16, /* Along its side, within these limits in metres: */
    SMALLEST_CELL = 8,
    LARGEST_CELL = 48,
};

#define JITTER 0.85F /* The share of its square's width within which a copy may stand. */
#define LEAST_DENSITY 1e-8F
#define LEAST_CLEARANCE 0.01F /* metres */
#define OVERHEAD_REACH 200.0F /* metres above the ground, up to which scenery keeps copies out */
#define PAINT_EDGE 0.3F       /* Paint that is brighter than this keeps copies off. */

/* Squares from the first to the last, both included. */
typedef struct span {
    int64_t first, last;
} span;

/* Zeros sow nothing. */
typedef struct sower {
    const squall_scene *scene;
    const squall_scatter *item;
    squall_scattering *scattering;
    size_t copy_capacity, cell_capacity;
    uint64_t seed;
    double spacing; /* Metres across a square. */
    int64_t squares_to_a_cell;
    squall_range upward; /* The rule's slopes, as the y of a normal. */
    span columns, rows;
    bool out_of_memory;
} sower;

/* Where a copy might stand. */
typedef struct site {
    squall_point place;
    const squall_terrain *land;
    squall_terrain_spot spot;
    squall_vec3 normal;
} site;

/* ---- Where a copy may grow ---- */

static const squall_terrain_material *find_material(const squall_terrain_desc *terrain, const char *name)
{
    for (size_t i = 0; name && i < terrain->materials.count; i++)
        if (terrain->materials.items[i].name && squall_same_name(terrain->materials.items[i].name, name))
            return &terrain->materials.items[i];
    return NULL;
}

static float clump_chance(const sower *sowing, squall_point place)
{
    const squall_scatter *item = sowing->item;
    if (item->clumping == 0)
        return 1;
    double x = place.x / item->clump_size;
    double z = place.z / item->clump_size;
    const float gap = 0.45F, clump = 0.6F, fine_share = 0.25F;
    float noise = (1 - fine_share) * squall_map_noise(sowing->seed + 1, x, z);
    if (noise > gap - fine_share && noise < clump) /* Or else the finer noise could change nothing. */
        noise += fine_share * squall_map_noise(sowing->seed + 2, 3 * x, 3 * z);
    return squall_mix(1, squall_smoothstep(gap, clump, noise), item->clumping);
}

static float ground_chance(const sower *sowing, const site *at)
{
    const squall_scatter *item = sowing->item;
    if (at->normal.y > sowing->upward.max || at->normal.y < sowing->upward.min ||
        at->place.y < item->height.min || at->place.y > item->height.max)
        return 0;
    float chance = item->paint ? squall_terrain_paint(at->land, item->paint, at->spot.x, at->spot.z) : 1;
    if (!item->material)
        return chance;
    const squall_terrain_material *material = find_material(at->land->item, item->material);
    float weights[SQUALL_MAX_TERRAIN_MATERIALS];
    squall_terrain_weights(at->land, &at->spot, weights);
    return material ? chance * weights[material - at->land->item->materials.items] : 0;
}

/* A place itself, and those that are a clearance away from it. */
static const float around[][2] = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};

static bool near_paint(const squall_scatter *item, const site *at)
{
    const squall_terrain_desc *terrain = at->land->item;
    const squall_terrain_material *own = find_material(terrain, item->material);
    for (size_t i = 0; i < terrain->materials.count; i++) {
        squall_paint_channel channel = terrain->materials.items[i].paint;
        if (channel == SQUALL_PAINT_NONE || channel == item->paint || (own && channel == own->paint))
            continue;
        for (size_t way = 0; way < SQUALL_COUNT(around); way++)
            if (squall_terrain_paint(at->land, channel, at->spot.x + around[way][0] * item->clearance,
                                     at->spot.z + around[way][1] * item->clearance) > PAINT_EDGE)
                return true;
    }
    return false;
}

static bool near_water(const squall_zone_water *water, float clearance, const site *at)
{
    squall_patch surface = {.position = water->position, .size = {water->size[0], water->size[1]}};
    if (!squall_patch_holds(&surface, at->place.x, at->place.z, clearance))
        return false;
    for (size_t way = 0; way < SQUALL_COUNT(around); way++) {
        squall_point place = squall_point_add(
            at->place, (squall_vec3){around[way][0] * clearance, 0, around[way][1] * clearance});
        squall_terrain_spot_under(at->land, &place, &(squall_terrain_spot){0});
        if (place.y < water->position.y)
            return true;
    }
    return false;
}

static bool is_kept_out(const sower *sowing, const site *at)
{
    const squall_scatter *item = sowing->item;
    const squall_zone *zone = sowing->scene->contents.zone;
    for (size_t i = 0; item->avoid_water && i < zone->water.count; i++)
        if (near_water(&zone->water.items[i], item->clearance, at))
            return true;
    if (item->avoid_paint && near_paint(item, at))
        return true;
    squall_capsule column = {0, OVERHEAD_REACH, squall_most(item->clearance, LEAST_CLEARANCE)};
    return item->avoid_scenery && squall_deepest_contact(&sowing->scene->solids, at->place, column).depth > 0;
}

/* `luck` runs 0..1, and must be under the chance that the place gives. */
static bool find_site(const sower *sowing, float luck, site *at)
{
    const squall_scatter *item = sowing->item;
    if (item->has_area && !squall_patch_holds(&item->area, at->place.x, at->place.z, 0))
        return false;
    for (size_t i = 0; i < item->clearings.count; i++)
        if (squall_patch_holds(&item->clearings.items[i], at->place.x, at->place.z, 0))
            return false;
    float chance = clump_chance(sowing, at->place);
    at->land = luck < chance ? squall_scene_terrain_under(sowing->scene, &at->place, false, &at->spot) : NULL;
    if (!at->land)
        return false;
    squall_vec3 size = at->land->item->size;
    bool on_first = at->land == sowing->scene->contents.lands && fabsf(at->spot.x) <= size.x / 2 &&
                    fabsf(at->spot.z) <= size.z / 2;
    if (!item->has_area && !on_first)
        return false;
    at->normal = squall_basis_apply(&at->land->pose.basis, at->spot.normal);
    return luck < chance * ground_chance(sowing, at) && !is_kept_out(sowing, at);
}

/* ---- What a copy is like ---- */

static squall_basis draw_basis(const squall_scatter *item, squall_vec3 normal, squall_random *random)
{
    float scale = squall_range_draw(item->scale, random);
    squall_vec3 facing = squall_direction(squall_random_between(random, 0, 360), 0);
    squall_vec3 up = squall_vec3_mix((squall_vec3){0, 1, 0}, normal, item->follow_slope);
    if (item->lean > 0) {
        float heading = squall_random_between(random, 0, 360);
        squall_vec3 leaning = squall_direction(heading, 90 - item->lean * squall_random_unit(random));
        up = squall_vec3_add(leaning, (squall_vec3){up.x / up.y, 0, up.z / up.y});
    }
    up = squall_vec3_normalize(up);
    squall_vec3 right = squall_vec3_normalize(squall_vec3_cross(up, facing));
    return (squall_basis){squall_vec3_scale(right, scale), squall_vec3_scale(up, scale),
                          squall_vec3_scale(squall_vec3_cross(right, up), scale)};
}

/* Half of the variation is a copy's own, and half is shared with its neighbours, as in a real meadow. */
static squall_color draw_color(const sower *sowing, squall_point place, squall_random *random)
{
    const squall_scatter *item = sowing->item;
    float shared = squall_map_noise(sowing->seed + 3, place.x / item->clump_size, place.z / item->clump_size);
    float brightness = 1 + item->color_variation * squall_random_between(random, -1, 1);
    float warmth = item->color_variation * (shared + squall_random_unit(random) - 1);
    return squall_color_multiply(item->color,
                                 squall_color_scale((squall_color){1 + warmth, 1, 1 - warmth}, brightness));
}

/* ---- Squares and cells ---- */

static bool sow_square(sower *sowing, squall_scatter_cell *cell, int64_t column, int64_t row)
{
    squall_random random = {squall_square_hash(sowing->seed, column, row)};
    site at = {0};
    at.place.x = ((double)column + 0.5 + JITTER * (squall_random_unit(&random) - 0.5)) * sowing->spacing;
    at.place.z = ((double)row + 0.5 + JITTER * (squall_random_unit(&random) - 0.5)) * sowing->spacing;
    if (!find_site(sowing, squall_random_unit(&random), &at))
        return true;
    squall_scattering *scattering = sowing->scattering;
    if (!squall_reserve(&sowing->scene->host, &scattering->copies, &sowing->copy_capacity,
                        scattering->copy_count + 1, sizeof *scattering->copies))
        return false;
    if (cell->copy_count == 0)
        cell->origin = at.place;
    squall_copy copy = {.offset = squall_point_from(at.place, cell->origin),
                        .color = draw_color(sowing, at.place, &random)};
    copy.basis = draw_basis(sowing->item, at.normal, &random);
    copy.offset.y -= sowing->item->sink * squall_vec3_length(copy.basis.y);

    /* It changes places with one of those before it, which shuffles the cell as it fills. */
    squall_copy *copies = scattering->copies + cell->first_copy;
    size_t other = squall_random_bits(&random) % (cell->copy_count + 1);
    copies[cell->copy_count++] = copies[other];
    copies[other] = copy;
    scattering->copy_count++;
    return true;
}

static void measure_cell(const sower *sowing, squall_scatter_cell *cell)
{
    const squall_model *model = &sowing->scene->shelf.models[sowing->scattering->model];
    const squall_copy *copies = sowing->scattering->copies + cell->first_copy;
    squall_box bounds = squall_box_empty();
    for (size_t i = 0; i < cell->copy_count; i++)
        bounds = squall_box_join(bounds, squall_box_transform((squall_box){model->min, model->max},
                                                              &copies[i].basis, copies[i].offset));
    cell->min = bounds.min;
    cell->max = bounds.max;
}

static bool sow_cell(sower *sowing, span columns, span rows)
{
    squall_scattering *scattering = sowing->scattering;
    squall_scatter_cell cell = {.first_copy = scattering->copy_count};
    for (int64_t row = rows.first; row <= rows.last; row++)
        for (int64_t column = columns.first; column <= columns.last; column++)
            if (!sow_square(sowing, &cell, column, row))
                return false;
    if (cell.copy_count == 0)
        return true;
    if (!squall_reserve(&sowing->scene->host, &scattering->cells, &sowing->cell_capacity,
                        scattering->cell_count + 1, sizeof cell))
        return false;
    measure_cell(sowing, &cell);
    scattering->cells[scattering->cell_count++] = cell;
    return true;
}

static span cell_from(const sower *sowing, int64_t first, span whole)
{
    int64_t last = first + sowing->squares_to_a_cell - 1;
    return (span){first, last < whole.last ? last : whole.last};
}

static bool sow_cells(sower *sowing)
{
    span columns = sowing->columns, rows = sowing->rows;
    for (int64_t row = rows.first; row <= rows.last; row += sowing->squares_to_a_cell)
        for (int64_t column = columns.first; column <= columns.last; column += sowing->squares_to_a_cell)
            if (!sow_cell(sowing, cell_from(sowing, column, columns), cell_from(sowing, row, rows)))
                return false;
    return true;
}

/* No rule's copies depend on another's. */
static void sow_rules(void *sowers, size_t first, size_t end)
{
    for (sower *sowing = (sower *)sowers + first; sowing < (sower *)sowers + end; sowing++)
        sowing->out_of_memory = sowing->item && !sow_cells(sowing);
}

/* ---- Rules ---- */

static squall_box reach_of(const squall_scene *scene, const squall_scatter *item)
{
    if (item->has_area) {
        const squall_patch *area = &item->area;
        squall_vec3 half = area->radius > 0 ? (squall_vec3){area->radius, 0, area->radius}
                                            : (squall_vec3){area->size[0] / 2, 0, area->size[1] / 2};
        squall_vec3 centre = squall_point_from(area->position, (squall_point){0});
        return (squall_box){squall_vec3_subtract(centre, half), squall_vec3_add(centre, half)};
    }
    const squall_terrain *land = &scene->contents.lands[0];
    squall_vec3 size = land->item->size;
    squall_box own = {{-size.x / 2, 0, -size.z / 2}, {size.x / 2, size.y, size.z / 2}};
    return squall_box_transform(own, &land->pose.basis,
                                squall_point_from(land->pose.position, (squall_point){0}));
}

static const char *label_of(const squall_scatter *item)
{
    return item->name ? item->name : item->mesh.name;
}

/* From the rule's name, not its place in the list, so that adding a rule leaves the others as they were. */
static uint64_t seed_of(const squall_zone *zone, const squall_scatter *item)
{
    int64_t namesakes = 0;
    for (const squall_scatter *earlier = zone->scatter.items; earlier < item; earlier++)
        namesakes += strcmp(label_of(earlier), label_of(item)) == 0;
    return squall_random_stream(squall_hash((uint64_t)zone->seed) + (uint64_t)item->seed, label_of(item),
                                namesakes)
        .state;
}

static void warn_if_barren(const squall_scene *scene, const squall_scatter *item)
{
    bool known = !item->material;
    for (size_t i = 0; i < scene->contents.zone->terrain.count; i++)
        known |= find_material(&scene->contents.zone->terrain.items[i], item->material) != NULL;
    if (!known)
        squall_node_warn(&scene->host, squall_node_of_key(item->node, "material"),
                         "no terrain has a material named \"%s\", so nothing grows", item->material);
    if (scene->contents.land_count == 0)
        squall_node_warn(&scene->host, item->node, "scatter grows on terrain, and this zone has none");
}

static squall_status plan(const squall_scene *scene, squall_scattering *scattering, sower *sowing,
                          double *square_count, squall_error *error)
{
    const squall_scatter *item = scattering->item;
    warn_if_barren(scene, item);
    if (!item->mesh.path || item->density < LEAST_DENSITY || scene->contents.land_count == 0)
        return SQUALL_OK;
    double spacing = 1 / sqrt((double)item->density);
    double cell = fmin(fmax(SQUARES_TO_A_CELL * spacing, SMALLEST_CELL), LARGEST_CELL);
    *sowing = (sower){scene,
                      item,
                      scattering,
                      .seed = seed_of(scene->contents.zone, item),
                      .spacing = spacing,
                      .squares_to_a_cell = (int64_t)fmax(round(cell / spacing), 1),
                      .upward = {cosf(squall_radians(item->slope.max)),
                                 item->slope.min > 0 ? cosf(squall_radians(item->slope.min)) : INFINITY}};
    squall_box reach = reach_of(scene, item);
    span columns = sowing->columns =
        (span){(int64_t)floor(reach.min.x / spacing), (int64_t)floor(reach.max.x / spacing)};
    span rows = sowing->rows =
        (span){(int64_t)floor(reach.min.z / spacing), (int64_t)floor(reach.max.z / spacing)};
    *square_count += (double)(columns.last - columns.first + 1) * (double)(rows.last - rows.first + 1);
    if (*square_count > MAX_SQUARES)
        return squall_fail(error, SQUALL_TOO_BIG,
                           "density times area is over the limit of %d for all of a zone's scatter; lower "
                           "the density, or give a smaller area",
                           MAX_SQUARES);
    return SQUALL_OK;
}

static squall_status make_solid(squall_scene *scene, size_t rule, size_t *solid_count, squall_error *error)
{
    const squall_scattering *scattering = &scene->contents.scatterings[rule];
    if (scattering->item->collision == SQUALL_COLLISION_NONE)
        return SQUALL_OK;
    *solid_count += scattering->copy_count;
    if (*solid_count > MAX_SOLID_COPIES)
        return squall_fail(error, SQUALL_TOO_BIG, "the scatter is over the limit of %d copies with collision",
                           MAX_SOLID_COPIES);
    squall_status status = SQUALL_OK;
    for (size_t i = 0; i < scattering->cell_count; i++) {
        const squall_scatter_cell *cell = &scattering->cells[i];
        for (size_t copy = 0; status == SQUALL_OK && copy < cell->copy_count; copy++) {
            squall_pose pose = squall_copy_pose(scattering, cell, copy);
            status = squall_scene_add_solid(scene, scattering->model, &pose, scattering->item->collision,
                                            SQUALL_LIST_SCATTER, rule, error);
        }
    }
    return status;
}

static squall_status plan_rules(squall_scene *scene, sower *sowers, squall_error *error)
{
    squall_contents *contents = &scene->contents;
    squall_status status = SQUALL_OK;
    double square_count = 0;
    for (size_t rule = 0; status == SQUALL_OK && rule < contents->zone->scatter.count; rule++) {
        squall_scattering *scattering = &contents->scatterings[contents->scattering_count++];
        scattering->item = &contents->zone->scatter.items[rule];
        status = squall_model_cache_mesh(&scene->shelf, &scattering->item->mesh, &scattering->model, error);
        if (status == SQUALL_OK)
            status = plan(scene, scattering, &sowers[rule], &square_count, error);
        squall_blame(scattering->item->node, status, error);
    }
    return status;
}

squall_status squall_scene_scatter(squall_scene *scene, squall_error *error)
{
    squall_contents *contents = &scene->contents;
    size_t count = contents->zone->scatter.count;
    contents->scatterings = squall_alloc(&scene->host, count, sizeof *contents->scatterings);
    sower *sowers = contents->scatterings ? squall_alloc(&scene->host, count, sizeof *sowers) : NULL;
    if (!sowers)
        return squall_fail_memory(error);
    squall_status status = plan_rules(scene, sowers, error);
    if (status == SQUALL_OK && scene->crew)
        scene->crew(sow_rules, sowers, count);
    else if (status == SQUALL_OK)
        sow_rules(sowers, 0, count);
    size_t solid_count = 0;
    for (size_t rule = 0; status == SQUALL_OK && rule < count; rule++) {
        status = sowers[rule].out_of_memory ? squall_fail_memory(error)
                                            : make_solid(scene, rule, &solid_count, error);
        squall_blame(contents->scatterings[rule].item->node, status, error);
    }
    squall_free(&scene->host, sowers);
    return status;
}
