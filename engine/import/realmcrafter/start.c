/* Where the walk begins. RealmCrafter drops its player from above a portal; a picture has no time to
 * fall, so the ground is found here. All of it is worked in Blitz3D's space. */
#include "import/realmcrafter/convert.h"

#define EYE_HEIGHT 1.7   /* metres */
#define DROP_HEIGHT 5.0F /* units above its portal at which the player arrives */
enum { PLACES_TO_TRY = 64 };

/* The solid surfaces under `top`, on a vertical line. */
typedef struct column {
    squall_vec3 top;
    float lowest, highest;
} column;

static void meet(column *line, float y)
{
    if (y > line->top.y || !isfinite(y))
        return;
    line->lowest = fminf(line->lowest, y);
    line->highest = fmaxf(line->highest, y);
}

static void meet_triangle(column *line, const squall_vec3 corners[3])
{
    float weights[3];
    for (size_t i = 0; i < 3; i++) {
        squall_vec3 a = squall_vec3_subtract(corners[(i + 1) % 3], line->top);
        squall_vec3 b = squall_vec3_subtract(corners[(i + 2) % 3], line->top);
        weights[i] = a.x * b.z - a.z * b.x;
    }
    float area = weights[0] + weights[1] + weights[2];
    if (area != 0 && weights[0] / area >= 0 && weights[1] / area >= 0 && weights[2] / area >= 0)
        meet(line,
             (weights[0] * corners[0].y + weights[1] * corners[1].y + weights[2] * corners[2].y) / area);
}

static void meet_scenery(column *line, const rc_placement *at, const squall_model *model)
{
    squall_basis turn = squall_basis_from_rotation(rc_rotation(at->rotation));
    squall_basis basis = {rc_vector(turn.x, at->scale.x), rc_vector(turn.y, at->scale.y),
                          rc_vector(turn.z, at->scale.z)};
    float reach =
        (squall_vec3_length(model->min) + squall_vec3_length(model->max)) * squall_vec3_length(at->scale);
    if (hypotf(line->top.x - at->position.x, line->top.z - at->position.z) > reach)
        return;
    for (size_t first = 0; first < model->index_count; first += 3) {
        squall_vec3 corners[3];
        for (size_t i = 0; i < 3; i++)
            corners[i] = squall_vec3_add(
                at->position,
                squall_basis_apply(&basis, model->vertices[model->indices[first + i]].position));
        meet_triangle(line, corners);
    }
}

static column probe(rc_project *project, const rc_zone *zone, squall_vec3 top)
{
    column line = {top, INFINITY, -INFINITY};
    for (size_t i = 0; i < zone->scenery.count; i++) {
        const rc_mesh *mesh = squall_rc_mesh(project, zone->scenery.items[i].mesh);
        if (mesh->name && (zone->scenery.items[i].collision || mesh->is_dungeon))
            meet_scenery(&line, &zone->scenery.items[i].at, &mesh->model);
    }
    for (size_t i = 0; i < zone->terrains.count; i++) {
        float y = 0;
        if (squall_rc_terrain_height(&zone->terrains.items[i], top.x, top.z, &y))
            meet(&line, y);
    }
    return line;
}

static void stand(const rc_project *project, squall_vec3 feet, float heading, squall_zone *zone)
{
    zone->start.position = rc_point(project, feet);
    zone->start.position.y += EYE_HEIGHT;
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
    column line = probe(project, &area->zone, (squall_vec3){feet.x, feet.y + 1, feet.z});
    if (!isfinite(line.highest))
        line = probe(project, &area->zone, (squall_vec3){feet.x, feet.y + DROP_HEIGHT, feet.z});
    if (isfinite(line.highest))
        feet.y = line.highest;
    stand(project, feet, rc_heading(portal->yaw), zone);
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

/* Spirals out from the middle for dry ground with nothing over it, and looks back. */
static void start_anywhere(rc_project *project, const rc_zone *stored, squall_zone *zone)
{
    const float golden_angle = 137.5F;
    squall_vec3 middle = middle_of(stored);
    int best = 0;
    stand(project, middle, 0, zone);
    for (int step = 0; step < PLACES_TO_TRY && best < 4; step++) {
        float heading = fmodf((float)step * golden_angle, 360);
        squall_vec3 feet = squall_vec3_add(
            middle, rc_vector(squall_direction(heading, 0), -(20 + (float)(step * step) / 2)));
        column line = probe(project, stored, (squall_vec3){feet.x, (float)SQUALL_WORLD_LIMIT, feet.z});
        feet.y = line.lowest;
        bool open = line.highest - line.lowest < 1 || !stored->outdoors;
        int merit = isfinite(line.lowest) ? 1 + open + 2 * !is_under_water(stored, feet) : 0;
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
