/* Where the walk begins. RealmCrafter drops its player from above a portal; a picture has no time to
 * fall, so the ground is found here. All of it is worked in Blitz3D's space. */
#include "tools/import/realmcrafter/convert.h"

#include "scene/collision_mesh.h"

#define ELBOW_ROOM 6.0F  /* metres: a wall that is nearer than this fills the view */
#define DROP_HEIGHT 5.0F /* units above its portal at which the player arrives */
#define FAR_AWAY 8000.0F /* units: above or below anything in a zone */
enum { PLACES_TO_TRY = 64, FULL_MERIT = 8 };

static void stop_at_model(squall_ray *ray, const rc_placement *at, const squall_model *model)
{
    squall_basis turn = squall_basis_from_rotation(rc_rotation(at->rotation));
    squall_basis basis = {rc_vector(turn.x, at->scale.x), rc_vector(turn.y, at->scale.y),
                          rc_vector(turn.z, at->scale.z)};
    squall_box bounds = squall_box_transform(model->bounds, &basis, at->position);
    if (!squall_ray_meets_box(ray, &bounds))
        return;
    for (const uint32_t *corners = model->indices; corners < model->indices + model->index_count;
         corners += 3) {
        squall_triangle stored = squall_indexed_triangle(model->vertices, corners);
        squall_triangle placed = squall_triangle_transform(&stored, &basis, at->position);
        squall_ray_stop_at(ray, &placed);
    }
}

/* Infinite if the ray meets no solid scenery. */
static float distance_to_scenery(rc_project *project, const rc_zone *zone, squall_ray ray)
{
    float reach = ray.reach;
    for (size_t i = 0; i < zone->scenery.count; i++) {
        const rc_mesh *mesh = squall_rc_mesh(project, zone->scenery.items[i].mesh);
        if (mesh->model.index_count && (zone->scenery.items[i].collision || mesh->is_dungeon))
            stop_at_model(&ray, &zone->scenery.items[i].at, &mesh->model);
    }
    return ray.reach < reach ? ray.reach : INFINITY;
}

/* The height of the first solid thing straight above (`way` is 1) or below (-1). Infinite for none. */
static float level_met(rc_project *project, const rc_zone *zone, squall_vec3 from, float way)
{
    float distance = distance_to_scenery(project, zone, (squall_ray){from, {0, way, 0}, 2 * FAR_AWAY});
    for (size_t i = 0; i < zone->terrains.count; i++) {
        float y = 0;
        if (squall_rc_terrain_height(&zone->terrains.items[i], from.x, from.z, &y) && (y - from.y) * way >= 0)
            distance = fminf(distance, (y - from.y) * way);
    }
    return from.y + distance * way;
}

static bool faces_a_wall(rc_project *project, const rc_zone *zone, squall_vec3 feet, float heading)
{
    squall_ray ray = {.from = {feet.x, feet.y + (float)SQUALL_EYE_HEIGHT / project->scale, feet.z},
                      .reach = ELBOW_ROOM / project->scale};
    for (int glance = -1; glance <= 1; glance++) {
        ray.direction = rc_vector(squall_direction(heading + 25 * (float)glance, 0), 1);
        if (isinf(distance_to_scenery(project, zone, ray)))
            return false;
    }
    return true;
}

/* The middle of the scenery, or else of the first terrain. */
static squall_vec3 middle_of(const rc_zone *zone)
{
    squall_vec3 middle = {0};
    for (size_t i = 0; i < zone->scenery.count; i++)
        middle = squall_vec3_add(
            middle, squall_vec3_scale(zone->scenery.items[i].at.position, 1 / (float)zone->scenery.count));
    return zone->scenery.count || !zone->terrains.count ? middle
                                                        : squall_rc_terrain_centre(&zone->terrains.items[0]);
}

static void stand(const rc_project *project, squall_vec3 feet, float heading, squall_zone *zone)
{
    zone->start.position = rc_point(project, feet);
    zone->start.position.y += SQUALL_EYE_HEIGHT;
    zone->start.on_ground = false;
    zone->start.heading = heading;
}

/* No portal is marked as the start. Its name may say so, and one that leads nowhere is for arriving. */
static const rc_portal *start_portal(const rc_server_zone *server)
{
    static const char *const names[] = {"start", "begin", "enter"};
    for (size_t name = 0; name < SQUALL_COUNT(names); name++)
        for (size_t i = 0; i < server->portal_count; i++)
            if (squall_same_name(server->portals[i].name, names[name]))
                return &server->portals[i];
    for (size_t i = 0; i < server->portal_count; i++)
        if (!*server->portals[i].zone)
            return &server->portals[i];
    return server->portal_count ? &server->portals[0] : NULL;
}

static void start_at_portal(rc_project *project, const rc_area *area, const rc_portal *portal,
                            squall_zone *zone)
{
    squall_vec3 feet = portal->position;
    /* A portal may be a little sunk, but it is never meant to lead onto the lintel above it. */
    float ground = level_met(project, &area->zone, (squall_vec3){feet.x, feet.y + 1, feet.z}, -1);
    if (!isfinite(ground))
        ground = level_met(project, &area->zone, (squall_vec3){feet.x, feet.y + DROP_HEIGHT, feet.z}, -1);
    if (isfinite(ground))
        feet.y = ground;
    /* RealmCrafter's camera is well behind its player, who may stand facing a door. Ours is the eye. */
    static const float turns[] = {0, 180, 270, 90};
    size_t turn = 0;
    while (turn < SQUALL_COUNT(turns) &&
           faces_a_wall(project, &area->zone, feet, rc_heading(portal->yaw - turns[turn])))
        turn++;
    stand(project, feet, rc_heading(portal->yaw - turns[turn % SQUALL_COUNT(turns)]), zone);
}

static bool is_under_water(const rc_zone *zone, squall_vec3 place)
{
    for (size_t i = 0; i < zone->water.count; i++) {
        const rc_water *water = &zone->water.items[i];
        if (place.y < water->centre.y && 2 * fabsf(place.x - water->centre.x) < water->size[0] &&
            2 * fabsf(place.z - water->centre.z) < water->size[1])
            return true;
    }
    return false;
}

/* Spirals out from the middle, and looks back. It wants dry ground most, then open sky, then a view. */
static void start_anywhere(rc_project *project, const rc_zone *stored, squall_zone *zone)
{
    const float golden_angle = 137.5F;
    squall_vec3 middle = middle_of(stored);
    int best = 0;
    stand(project, middle, 0, zone);
    for (int step = 0; step < PLACES_TO_TRY && best < FULL_MERIT; step++) {
        float heading = fmodf((float)step * golden_angle, 360);
        squall_vec3 feet = squall_vec3_add(
            middle, rc_vector(squall_direction(heading, 0), -(20 + (float)(step * step) / 2)));
        float top = level_met(project, stored, (squall_vec3){feet.x, middle.y + FAR_AWAY, feet.z}, -1);
        feet.y = level_met(project, stored, (squall_vec3){feet.x, middle.y - FAR_AWAY, feet.z}, 1);
        bool open = top - feet.y < 1 || !stored->outdoors;
        if (!isfinite(feet.y))
            continue;
        int merit =
            1 + 4 * !is_under_water(stored, feet) + 2 * open + !faces_a_wall(project, stored, feet, heading);
        if (merit > best) {
            best = merit;
            stand(project, feet, heading, zone);
        }
    }
}

void squall_rc_convert_start(rc_project *project, const rc_area *area, squall_zone *zone)
{
    const rc_portal *portal = start_portal(&area->server);
    if (portal)
        start_at_portal(project, area, portal, zone);
    else
        start_anywhere(project, &area->zone, zone);
}
