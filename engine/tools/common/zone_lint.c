#include "tools/common/zone_lint.h"

#include "base/geometry.h"
#include "content/library.h"

/* A scene may be kept from an earlier version of the zone, so the items are taken from the zone itself. */
static void check_units(const squall_contents *contents, const squall_zone *zone, squall_problems *problems)
{
    static const float doubtful_metres = 150;
    for (size_t i = 0; i < zone->scenery.count; i++) {
        const squall_scenery *item = &zone->scenery.items[i];
        squall_vec3 size = squall_box_size(contents->models[contents->instances[i]->model]->bounds);
        float across = fmaxf(size.x, fmaxf(size.y, size.z));
        if (item->mesh.path && across > doubtful_metres && !squall_node_find(item->node, "scale"))
            squall_problem_warning(
                problems, item->mesh.node,
                "this mesh is %.0f m across; give it a scale: 0.001 if it is in millimetres, "
                "0.01 in centimetres, or 1 if that is right",
                across);
    }
}

static bool is_buried(const squall_scene *scene, const squall_zone_water *water)
{
    enum { STEPS = 32 };
    for (int row = 0; row <= STEPS; row++)
        for (int column = 0; column <= STEPS; column++) {
            double x = water->position.x + water->size[0] * ((double)column / STEPS - 0.5);
            double z = water->position.z + water->size[1] * ((double)row / STEPS - 0.5);
            double ground = 0;
            if (!squall_scene_ground(scene, x, z, &ground) || ground < water->position.y)
                return false;
        }
    return true;
}

/* A region under the ground may well be a cave. */
static bool is_in_a_region(const squall_zone *zone, squall_point point)
{
    for (size_t i = 0; i < zone->regions.count; i++) {
        const squall_region *region = &zone->regions.items[i];
        squall_vec3 offset = squall_point_from(point, region->position);
        if (fabsf(offset.x) <= region->size.x / 2 && fabsf(offset.y) <= region->size.y / 2 &&
            fabsf(offset.z) <= region->size.z / 2)
            return true;
    }
    return false;
}

static void check_burials(const squall_scene *scene, const squall_zone *zone, squall_problems *problems)
{
    squall_point eye = zone->start.position;
    double ground = 0;
    if (!zone->start.on_ground && squall_scene_ground(scene, eye.x, eye.z, &ground) && eye.y < ground &&
        !is_in_a_region(zone, eye))
        squall_problem_warning(
            problems, squall_node_of_key(squall_node_of_key(zone->header.node, "start"), "position"),
            "the start point is underground: the terrain there is at y = %.2f; raise it, or add "
            "on_ground: true",
            ground);
    for (size_t i = 0; i < zone->water.count; i++)
        if (is_buried(scene, &zone->water.items[i]) && !is_in_a_region(zone, zone->water.items[i].position))
            squall_problem_warning(
                problems, squall_node_of_key(zone->water.items[i].node, "position"),
                "the terrain hides this water; raise it, or give the terrain a hole there");
}

void squall_lint_scene(const squall_scene *scene, const squall_zone *zone, squall_problems *problems)
{
    check_burials(scene, zone, problems);
    check_units(squall_scene_contents(scene), zone, problems);
}

/* The other zones' own problems are left to their own checks. */
void squall_lint_portals(const squall_host *host, const squall_zone *zone, squall_problems *problems)
{
    squall_library others;
    squall_library_init(&others, host);
    for (size_t i = 0; i < zone->portals.count; i++) {
        const squall_portal *portal = &zone->portals.items[i];
        const squall_zone *other = portal->to && portal->zone.path
                                       ? squall_library_load(&others, SQUALL_FILE_ZONE, "", portal->zone.path)
                                       : NULL;
        if (other && !squall_zone_portal(other, portal->to))
            squall_problem_warning(problems, squall_node_of_key(portal->node, "to"),
                                   "%.200s has no portal called \"%.80s\"", portal->zone.name, portal->to);
    }
    squall_library_free(&others);
}
