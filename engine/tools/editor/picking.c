/* Scenery is picked by its triangles, water and catch planes by their rectangles, and what has no
 * surface by a dot, which shows through walls and so comes first. */
#include "tools/viewer/ui.h"
#include "tools/viewer/walk_mode.h"

#define MARKER_METRES 80.0F
#define MARKER_RADIUS 5.0F
#define MARKER_REACH 10.0F

static const struct {
    const char *list;
    squall_color color;
} marked[] = {
    {"emitters", {1, 0.55F, 1}},   {"lights", {1, 0.95F, 0.6F}},       {"sounds", {0.6F, 1, 0.5F}},
    {"portals", {0.75F, 0.6F, 1}}, {"regions", {0.9F, 0.9F, 0.9F}},    {"colliders", {1, 0.35F, 0.35F}},
    {"water", {0.3F, 0.75F, 1}},   {"catch_planes", {1, 0.62F, 0.2F}},
};

static squall_choice first_of(const char *list)
{
    return (squall_choice){squall_table_find(&squall_zone_table, list), 0};
}

static bool find_marker(const squall_viewer *viewer, const squall_thing *thing, squall_spot *spot)
{
    squall_vec3 offset = squall_point_from(thing->origin, viewer->camera.position);
    return squall_vec3_length(offset) < MARKER_METRES && squall_viewer_project(viewer, thing->origin, spot);
}

/* Dots of a kind look alike, so the one that a click would choose says what it is. */
static void name_pointed_marker(const squall_viewer *viewer)
{
    squall_spot pointer = squall_window_pointer(&viewer->window);
    if (squall_ui_has_mouse() || viewer->visit->editor.drag.held)
        return;
    squall_choice pointed = squall_pick(viewer, pointer, &(squall_point){0});
    squall_thing thing;
    squall_spot spot;
    for (size_t i = 0; i < SQUALL_COUNT(marked); i++)
        if (pointed.list == first_of(marked[i].list).list && squall_thing_find(viewer, pointed, &thing) &&
            find_marker(viewer, &thing, &spot) &&
            hypotf(spot.x - pointer.x, spot.y - pointer.y) < MARKER_REACH)
            squall_ui_label(spot.x, spot.y - 2 * MARKER_REACH, marked[i].color, thing.name);
}

void squall_show_markers(const squall_viewer *viewer)
{
    squall_thing thing;
    squall_spot spot;
    for (size_t i = 0; i < SQUALL_COUNT(marked); i++)
        for (squall_choice each = first_of(marked[i].list); squall_thing_find(viewer, each, &thing);
             each.index++)
            if (find_marker(viewer, &thing, &spot)) {
                squall_ui_dot(spot.x, spot.y, MARKER_RADIUS, marked[i].color);
                squall_ui_name_spot(thing.name, spot);
            }
    name_pointed_marker(viewer);
}

/* How far along a ray it meets a thing's level rectangle; infinity if it does not. */
static float distance_to_sheet(const squall_thing *thing, squall_point eye, squall_vec3 ray)
{
    squall_vec3 from = squall_point_from(eye, thing->origin);
    float distance = -from.y / ray.y;
    bool meets = thing->max.y == 0 && distance > 0 && fabsf(from.x + ray.x * distance) < thing->max.x &&
                 fabsf(from.z + ray.z * distance) < thing->max.z;
    return meets ? distance : INFINITY;
}

squall_choice squall_pick(const squall_viewer *viewer, squall_spot spot, squall_point *grip)
{
    squall_point eye = viewer->camera.position;
    squall_vec3 ray = squall_viewer_ray(viewer, spot);
    squall_choice picked = {0};
    squall_hit hit = {.distance = INFINITY};
    if (!squall_scene_cast(viewer->session.scene, eye, ray, SQUALL_WORLD_LIMIT, SQUALL_RAY_SEEN, &hit))
        hit.distance = INFINITY;
    else if (hit.list == SQUALL_LIST_SCENERY || hit.list == SQUALL_LIST_SCATTER)
        picked =
            (squall_choice){first_of(hit.list == SQUALL_LIST_SCENERY ? "scenery" : "scatter").list, hit.item};
    *grip = hit.position;

    float nearest_marker = MARKER_REACH;
    squall_thing thing;
    squall_spot marker;
    for (size_t i = 0; i < SQUALL_COUNT(marked); i++)
        for (squall_choice each = first_of(marked[i].list); squall_thing_find(viewer, each, &thing);
             each.index++) {
            float miss = find_marker(viewer, &thing, &marker) ? hypotf(marker.x - spot.x, marker.y - spot.y)
                                                              : INFINITY;
            float distance = miss < nearest_marker ? 0 : distance_to_sheet(&thing, eye, ray);
            if (distance > hit.distance || isinf(distance))
                continue;
            picked = each;
            hit.distance = distance;
            nearest_marker = fminf(nearest_marker, miss);
            *grip = distance == 0 ? thing.origin : squall_point_add(eye, squall_vec3_scale(ray, distance));
        }
    return picked;
}
