#include "content/prefab.h"

#include "content/read.h"
#include "content/zone.h"

#include <string.h>

#define LEAST_SCALE 0.01F
#define MOST_SCALE 100.0F

static const squall_field placed_fields[] = {
    FIELD(LINK, squall_placed_prefab, prefab, .kind = SQUALL_FILE_PREFAB, .required = true,
          .help = "The prefab to place a copy of."),
    FIELD(TEXT, squall_placed_prefab, name, .help = "What this copy is called."),
    FIELD(POINT, squall_placed_prefab, position, .help = "Where its origin is."),
    FIELD(BOOL, squall_placed_prefab, on_ground,
          .help = "Whether the position's y is a height above the terrain."),
    FIELD(VEC3, squall_placed_prefab, rotation, .help = "Degrees about X, Y and Z, applied Z, X, Y."),
    FIELD(FLOAT, squall_placed_prefab, scale, .initial = "1", .min = 0.01, .max = MOST_SCALE,
          .help = "Multiplies every size and distance in it."),
};

const squall_table squall_placed_prefab_table = {TABLE("placed prefab", squall_placed_prefab, placed_fields),
                                                 NODE(squall_placed_prefab), .shorthand = "prefab"};

/* ---- From a prefab's space to that of the file which places it ---- */

typedef struct placing {
    const squall_placed_prefab *copy;
    squall_basis turn, yaw; /* The second is for what must lie level. */
    float scale;
    squall_arena *arena;
    bool outside; /* Something has landed beyond the world. */
} placing;

static squall_vec3 carried(const placing *by, const squall_basis *turn, squall_vec3 offset)
{
    return squall_vec3_scale(squall_basis_apply(turn, offset), by->scale);
}

static void move(placing *by, squall_point *position)
{
    squall_vec3 offset = squall_point_from(*position, (squall_point){0});
    *position = squall_point_add(by->copy->position, carried(by, &by->turn, offset));
    by->outside |= !squall_point_in_world(*position);
}

/* What is on the ground stays on it, wherever it lands. The rest rises with the copy, as one rigid thing. */
static void stand(placing *by, squall_point *position, bool *on_ground, squall_vec3 *footing)
{
    const squall_placed_prefab *copy = by->copy;
    move(by, position);
    if (*on_ground) {
        *footing = carried(by, &by->yaw, *footing);
        position->y -= copy->on_ground ? 0 : copy->position.y;
    } else if (copy->on_ground) {
        *footing = squall_point_from(copy->position, *position);
        *on_ground = true;
    }
}

static squall_vec3 turned(const placing *by, squall_vec3 rotation)
{
    squall_vec3 outer = by->copy->rotation;
    if (outer.x == 0 && outer.z == 0)
        return (squall_vec3){rotation.x, rotation.y + outer.y, rotation.z};
    squall_basis inner = squall_basis_from_rotation(rotation), both = squall_basis_compose(&by->turn, &inner);
    float level = hypotf(both.z.x, both.z.z);
    bool upright = level < 1e-4F; /* Then Y and Z turn about the same axis. */
    return (squall_vec3){squall_degrees(atan2f(-both.z.y, level)),
                         squall_degrees(upright ? atan2f(-both.x.z, both.x.x) : atan2f(both.z.x, both.z.z)),
                         upright ? 0 : squall_degrees(atan2f(both.x.y, both.y.y))};
}

/* A rectangle along the axes becomes the least one that holds it. */
static void cover(const placing *by, float *width, float *depth)
{
    float along = fabsf(by->yaw.x.x) * by->scale, across = fabsf(by->yaw.x.z) * by->scale, was = *width;
    *width = was * along + *depth * across;
    *depth = was * across + *depth * along;
}

/* A copy of an item's own list, for changing. It is left empty when memory runs out. */
static void unshare(const placing *by, void *list, size_t size)
{
    squall_any_list shared;
    memcpy(&shared, list, sizeof shared);
    char *own = shared.count ? squall_arena_alloc(by->arena, shared.count, size) : NULL;
    squall_any_list made = {own ? memcpy(own, shared.items, shared.count * size) : shared.items,
                            own ? shared.count : 0};
    memcpy(list, &made, sizeof made);
}

/* ---- Each kind of item ---- */

static void place_scenery(placing *by, void *value)
{
    squall_scenery *item = value;
    item->by_centre |= !item->on_ground;
    stand(by, &item->position, &item->on_ground, &item->footing);
    item->rotation = turned(by, item->rotation);
    item->scale = squall_vec3_scale(item->scale, by->scale);
}

static void place_path(placing *by, void *value)
{
    squall_path *path = value;
    const squall_placed_prefab *copy = by->copy;
    bool has_heights = path->has_on_ground || path->flatten;
    unshare(by, &path->points, sizeof *path->points.items);
    for (size_t i = 0; i < path->points.count; i++) {
        move(by, &path->points.items[i].position);
        path->points.items[i].position.y -= path->on_ground && !copy->on_ground ? copy->position.y : 0;
    }
    if (copy->on_ground && has_heights)
        path->on_ground = path->has_on_ground = true;
    float *lengths[] = {&path->width,   &path->shoulder, &path->depth,
                        &path->spacing, &path->offset,   &path->scale};
    for (size_t i = 0; i < SQUALL_COUNT(lengths); i++)
        *lengths[i] *= by->scale;
    path->longest_step = 0;
    if (path->points.count && !by->outside && squall_path_lay_course(path, by->arena) && path->river &&
        path->course.count)
        squall_path_fill_river(path, by->arena);
}

static void place_patch(placing *by, squall_patch *patch)
{
    move(by, &patch->position);
    cover(by, &patch->size[0], &patch->size[1]);
    patch->radius *= by->scale;
}

static void place_scatter(placing *by, void *value)
{
    squall_scatter_desc *rule = value;
    place_patch(by, &rule->area);
    unshare(by, &rule->clearings, sizeof *rule->clearings.items);
    for (size_t i = 0; i < rule->clearings.count; i++)
        place_patch(by, &rule->clearings.items[i]);
    rule->density /= by->scale * by->scale;
    rule->scale = (squall_range){rule->scale.min * by->scale, rule->scale.max * by->scale};
}

static void place_collider(placing *by, void *value)
{
    squall_collider *item = value;
    stand(by, &item->position, &item->on_ground, &item->footing);
    item->rotation = turned(by, item->rotation);
    item->size = squall_vec3_scale(item->size, by->scale);
}

/* A rectangle that is turned askew becomes an outline. */
static void place_water(placing *by, void *value)
{
    squall_zone_water *water = value;
    move(by, &water->position);
    water->depth *= by->scale;
    if (!water->shape.corner_count && fmodf(by->copy->rotation.y, 90) == 0) {
        cover(by, &water->size[0], &water->size[1]);
        return;
    }
    float x = water->size[0] / 2, z = water->size[1] / 2;
    const squall_vec3 rectangle[] = {{-x, 0, -z}, {x, 0, -z}, {x, 0, z}, {-x, 0, z}};
    squall_water_shape was = water->shape.corner_count
                                 ? water->shape
                                 : (squall_water_shape){.corners = rectangle, .corner_count = 4};
    squall_vec3 *corners = squall_arena_alloc(by->arena, was.corner_count, sizeof *corners);
    if (!corners)
        return;
    for (size_t i = 0; i < was.corner_count; i++)
        corners[i] = carried(by, &by->yaw, was.corners[i]);
    water->shape = (squall_water_shape){.corners = corners, .corner_count = was.corner_count};
    squall_water_fit_size(water);
}

static void place_catch_plane(placing *by, void *value)
{
    squall_catch_plane_desc *plane = value;
    move(by, &plane->position);
    cover(by, &plane->size[0], &plane->size[1]);
}

static void place_emitter(placing *by, void *value)
{
    squall_placed_emitter *item = value;
    stand(by, &item->position, &item->on_ground, &item->footing);
    item->rotation = turned(by, item->rotation);
    item->growth = (1 + item->growth) * by->scale - 1;
}

static void place_force(placing *by, void *value)
{
    squall_force *force = value;
    stand(by, &force->position, &force->on_ground, &force->footing);
    force->axis = squall_basis_apply(&by->turn, force->axis);
    force->radius *= by->scale;
}

static void place_light(placing *by, void *value)
{
    squall_placed_light *light = value;
    stand(by, &light->position, &light->on_ground, &light->footing);
    squall_vec3 rotation = turned(by, (squall_vec3){light->pitch, -light->heading, 0});
    light->heading = -rotation.y;
    light->pitch = rotation.x;
    light->range *= by->scale;
}

static void place_sound(placing *by, void *value)
{
    squall_placed_sound *sound = value;
    stand(by, &sound->position, &sound->on_ground, &sound->footing);
    sound->radius *= by->scale;
}

static void place_portal(placing *by, void *value)
{
    squall_portal *portal = value;
    stand(by, &portal->position, &portal->on_ground, &portal->footing);
    portal->heading = fmodf(portal->heading - by->copy->rotation.y, 360);
    portal->radius *= by->scale;
}

static void place_region(placing *by, void *value)
{
    squall_region *region = value;
    move(by, &region->position);
    cover(by, &region->size.x, &region->size.z);
    region->size.y *= by->scale;
    region->blend *= by->scale;
}

static void (*const placers[SQUALL_PREFAB_LISTS])(placing *by, void *item) = {
    [SQUALL_PREFAB_SCENERY] = place_scenery,  [SQUALL_PREFAB_PATHS] = place_path,
    [SQUALL_PREFAB_SCATTER] = place_scatter,  [SQUALL_PREFAB_COLLIDERS] = place_collider,
    [SQUALL_PREFAB_WATER] = place_water,      [SQUALL_PREFAB_CATCH_PLANES] = place_catch_plane,
    [SQUALL_PREFAB_EMITTERS] = place_emitter, [SQUALL_PREFAB_FORCES] = place_force,
    [SQUALL_PREFAB_LIGHTS] = place_light,     [SQUALL_PREFAB_SOUNDS] = place_sound,
    [SQUALL_PREFAB_PORTALS] = place_portal,   [SQUALL_PREFAB_REGIONS] = place_region,
};

/* ---- Expansion ---- */

static squall_any_list whole_list(const squall_zone *zone, squall_prefab_list list)
{
    squall_any_list items;
    memcpy(&items, (const char *)zone + squall_prefab_table.fields[list].offset, sizeof items);
    return items;
}

const char *squall_prefab_fixed_part(const squall_zone *prefab)
{
    for (size_t i = 0; i < prefab->paths.count; i++)
        if (prefab->paths.items[i].river)
            return "a river";
    return prefab->water.count          ? "water"
           : prefab->catch_planes.count ? "a catch plane"
           : prefab->regions.count      ? "a region"
                                        : NULL;
}

/* Everything is counted before anything is copied, and each prefab has been through this itself. So a few
 * lines that would nest into millions of things are refused at once. */
static bool count_copy(squall_zone *zone, squall_placed_prefab *copy, squall_problems *problems)
{
    const squall_zone *prefab = copy->prefab.prefab;
    squall_expansion *expansion = &zone->expansion;
    for (squall_prefab_list list = 0; list < SQUALL_PREFAB_LISTS; list++) {
        const squall_field *field = &squall_prefab_table.fields[list];
        squall_item_span *span = &copy->items[list];
        *span = (squall_item_span){whole_list(zone, list).count + expansion->added[list],
                                   whole_list(prefab, list).count};
        expansion->added[list] += span->count;
        if ((double)(span->first + span->count) > field->max) {
            squall_problem_add(problems, SQUALL_TOO_BIG, copy->node,
                               "with this copy, %s is over the limit of %.0f items", field->name, field->max);
            return false;
        }
    }
    expansion->least_scale = fminf(expansion->least_scale, copy->scale * prefab->expansion.least_scale);
    expansion->most_scale = fmaxf(expansion->most_scale, copy->scale * prefab->expansion.most_scale);
    if (expansion->least_scale < LEAST_SCALE || expansion->most_scale > MOST_SCALE) {
        squall_problem_error(problems, squall_node_of_key(copy->node, "scale"),
                             "with those of the prefabs inside it, scale must stay within %g to %g",
                             LEAST_SCALE, MOST_SCALE);
        return false;
    }
    const char *fixed = copy->on_ground ? squall_prefab_fixed_part(prefab) : NULL;
    if (fixed)
        squall_problem_error(problems, squall_node_of_key(copy->node, "on_ground"),
                             "this prefab holds %s, which cannot follow the ground: give the copy its own y",
                             fixed);
    return !fixed;
}

static bool make_room(squall_zone *zone, squall_prefab_list list, squall_arena *arena)
{
    const squall_field *field = &squall_prefab_table.fields[list];
    squall_any_list own = whole_list(zone, list), all = {NULL, own.count + zone->expansion.added[list]};
    if (all.count == own.count)
        return true;
    all.items = squall_arena_alloc(arena, all.count, field->table->size);
    if (!all.items)
        return false;
    memcpy(all.items, own.items, own.count * field->table->size);
    memcpy((char *)zone + field->offset, &all, sizeof all);
    return true;
}

static void add_copy(squall_zone *zone, const squall_placed_prefab *copy, squall_problems *problems)
{
    placing by = {copy,
                  squall_basis_from_rotation(copy->rotation),
                  squall_basis_from_rotation((squall_vec3){0, copy->rotation.y, 0}),
                  copy->scale,
                  problems->arena,
                  false};
    for (squall_prefab_list list = 0; list < SQUALL_PREFAB_LISTS; list++) {
        size_t size = squall_prefab_table.fields[list].table->size;
        squall_any_list from = whole_list(copy->prefab.prefab, list);
        char *to = whole_list(zone, list).items + copy->items[list].first * size;
        for (size_t i = 0; i < from.count; i++)
            placers[list](&by, memcpy(to + i * size, from.items + i * size, size));
    }
    if (by.outside)
        squall_problem_error(problems, squall_node_of_key(copy->node, "position"),
                             "part of this copy would lie beyond the edge of the world");
}

void squall_expand_prefabs(squall_zone *zone, squall_problems *problems)
{
    zone->expansion = (squall_expansion){.least_scale = 1, .most_scale = 1};
    for (size_t i = 0; i < zone->prefabs.count; i++)
        if (!count_copy(zone, &zone->prefabs.items[i], problems))
            return;
    for (squall_prefab_list list = 0; list < SQUALL_PREFAB_LISTS; list++)
        if (!make_room(zone, list, problems->arena))
            return;
    for (size_t i = 0; i < zone->prefabs.count; i++)
        add_copy(zone, &zone->prefabs.items[i], problems);
}

void squall_finish_prefab(void *value, const squall_node *node, squall_problems *problems)
{
    squall_zone *prefab = value;
    for (size_t i = 0; i < prefab->scatter.count; i++)
        if (!prefab->scatter.items[i].has_area)
            squall_problem_error(problems, prefab->scatter.items[i].node,
                                 "in a prefab a scatter needs an `area`, such as {radius: 10}");
    squall_expand_prefabs(prefab, problems);
    uint64_t hash = squall_node_hash(node, squall_random_stream(0, node->source->path, 0).state);
    for (size_t i = 0; i < prefab->prefabs.count; i++)
        hash = squall_hash(hash + prefab->prefabs.items[i].prefab.prefab->expansion.hash);
    prefab->expansion.hash = hash;
}

/* ---- For tools ---- */

const squall_placed_prefab *squall_prefab_holding(const squall_zone *zone, squall_prefab_list list,
                                                  size_t item)
{
    for (size_t i = 0; i < zone->prefabs.count; i++)
        if (item - zone->prefabs.items[i].items[list].first < zone->prefabs.items[i].items[list].count)
            return &zone->prefabs.items[i];
    return NULL;
}

void squall_prefab_stage(squall_zone *zone)
{
    const float margin = 8, steps_back = 1.3F; /* metres; for each that it reaches from its origin */
    const float pitch = -28;
    float reach = 0;
    for (size_t i = 0; i < zone->scenery.count; i++)
        reach = fmaxf(reach, squall_map_distance(zone->scenery.items[i].position, (squall_point){0}));
    for (const squall_path *path = zone->paths.items; path < zone->paths.items + zone->paths.count; path++)
        for (size_t i = 0; i < path->points.count; i++)
            reach = fmaxf(reach, squall_map_distance(path->points.items[i].position, (squall_point){0}));
    double back = fmin(margin + steps_back * reach, SQUALL_WORLD_LIMIT);
    zone->start = (squall_start){{0, back * tanf(squall_radians(-pitch)), back}, .pitch = pitch};
    zone->expansion.is_staged = true;
}
