/* A portal is a ball that takes whoever steps into it to another zone. */
#include "tools/viewer/walk_mode.h"

static squall_point centre_of(const squall_scene *scene, const squall_portal *portal)
{
    squall_point foot = portal->position;
    foot.x += portal->footing.x;
    foot.z += portal->footing.z;
    return (squall_point){portal->position.x, squall_item_position(scene, foot, portal->on_ground).y,
                          portal->position.z};
}

void squall_portal_arrive(const squall_session *session, const char *name)
{
    const squall_zone *zone = squall_world_zone(session->world);
    const squall_portal *portal = squall_zone_portal(zone, name);
    if (!portal) {
        squall_log(squall_world_host(session->world), SQUALL_LOG_WARNING,
                   "warning: %s has no portal named \"%s\", so you arrive at its start", zone->header.name,
                   name);
        return;
    }
    /* Its centre may lie on the floor, or anywhere up to its radius above it. */
    squall_point eye = centre_of(session->scene, portal);
    eye.y += SQUALL_EYE_HEIGHT / 2;
    squall_hit floor;
    if (squall_scene_cast(session->scene, eye, (squall_vec3){0, -1, 0}, portal->radius + SQUALL_EYE_HEIGHT,
                          SQUALL_RAY_SOLID, &floor))
        eye.y = floor.position.y + SQUALL_EYE_HEIGHT;
    squall_world_move_camera(session->world, eye, portal->heading, 0);
}

/* Any part of the body will do, from the feet to the eye. */
static bool touches(const squall_scene *scene, const squall_portal *portal, squall_point eye)
{
    squall_vec3 offset = squall_point_from(centre_of(scene, portal), eye);
    offset.y -= squall_clamp(offset.y, -(float)SQUALL_EYE_HEIGHT, 0);
    return squall_vec3_length(offset) < portal->radius;
}

const squall_portal *squall_portal_entered(squall_viewer *viewer)
{
    squall_walk_mode *walk = viewer->walk;
    const squall_zone *zone = squall_world_zone(viewer->session.world);
    const squall_portal *portal = NULL;
    for (size_t i = 0; i < zone->portals.count && !portal; i++)
        if (zone->portals.items[i].zone.name &&
            touches(viewer->session.scene, &zone->portals.items[i], walk->placed.position))
            portal = &zone->portals.items[i];
    bool entered = portal && !walk->in_portal;
    walk->in_portal = portal != NULL;
    return entered ? portal : NULL;
}
