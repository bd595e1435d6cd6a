/* Scenery is picked by its triangles, water and catch planes by their rectangles, and what has no
 * surface by a dot, which shows through walls and so comes first. */
#include "tools/editor/picking.h"

#include "tools/ui/ui.h"

#define MARKER_METRES 80.0F
#define MARKER_RADIUS 5.0F
#define MARKER_REACH 10.0F

static const struct {
    const char *list;
    squall_color color;
} marked[] = {
    {"emitters", {1, 0.55F, 1}},   {"lights", {1, 0.95F, 0.6F}},       {"sounds", {0.6F, 1, 0.5F}},
    {"portals", {0.75F, 0.6F, 1}}, {"regions", {0.9F, 0.9F, 0.9F}},    {"colliders", {1, 0.35F, 0.35F}},
    {"water", {0.3F, 0.75F, 1}},   {"catch_planes", {1, 0.62F, 0.2F}}, {"prefabs", {0.35F, 1, 0.85F}},
};

static const squall_prefab_list hit_lists[] = {[SQUALL_LIST_SCENERY] = SQUALL_PREFAB_SCENERY,
                                               [SQUALL_LIST_SCATTER] = SQUALL_PREFAB_SCATTER,
                                               [SQUALL_LIST_COLLIDERS] = SQUALL_PREFAB_COLLIDERS,
                                               [SQUALL_LIST_PATHS] = SQUALL_PREFAB_PATHS};

static squall_selection first_of(const squall_editor *editor, const char *list)
{
    return (squall_selection){squall_file_list(&editor->file, list), 0};
}

static bool find_marker(const squall_editor *editor, const squall_object *object, squall_screen_point *at)
{
    squall_vec3 offset = squall_point_from(object->origin, editor->host.viewport->camera.position);
    return squall_vec3_length(offset) < MARKER_METRES &&
           squall_viewport_project(editor->host.viewport, object->origin, at);
}

/* Dots of a kind look alike, so the one that a click would select says what it is. */
static void name_pointed_marker(const squall_editor *editor)
{
    squall_screen_point pointer = editor->host.input->pointer;
    if (squall_ui_has_mouse() || editor->drag.held)
        return;
    squall_selection pointed = squall_pick(editor, pointer, &(squall_point){0});
    squall_object object;
    squall_screen_point at;
    for (size_t i = 0; i < SQUALL_COUNT(marked); i++)
        if (pointed.list == first_of(editor, marked[i].list).list &&
            squall_object_find(&editor->file, pointed, &object) && find_marker(editor, &object, &at) &&
            hypotf(at.x - pointer.x, at.y - pointer.y) < MARKER_REACH)
            squall_ui_label(at.x, at.y - 2 * MARKER_REACH, marked[i].color, object.name);
}

void squall_draw_markers(const squall_editor *editor)
{
    squall_object object;
    squall_screen_point at;
    for (size_t i = 0; i < SQUALL_COUNT(marked); i++)
        for (squall_selection each = first_of(editor, marked[i].list);
             squall_object_find(&editor->file, each, &object); each.index++)
            if (!(squall_marks_of(&editor->marks, each) & SQUALL_HIDDEN) &&
                find_marker(editor, &object, &at)) {
                squall_ui_dot(at.x, at.y, MARKER_RADIUS, marked[i].color);
                squall_ui_name_point(object.name, at);
            }
    name_pointed_marker(editor);
}

/* How far along a ray it meets an object's level rectangle; infinity if it does not. */
static float distance_to_sheet(const squall_object *object, squall_point eye, squall_vec3 ray)
{
    squall_vec3 from = squall_point_from(eye, object->origin);
    float distance = -from.y / ray.y;
    bool meets = object->max.y == 0 && distance > 0 && fabsf(from.x + ray.x * distance) < object->max.x &&
                 fabsf(from.z + ray.z * distance) < object->max.z;
    return meets ? distance : INFINITY;
}

squall_selection squall_pick(const squall_editor *editor, squall_screen_point at, squall_point *grip)
{
    squall_point eye = editor->host.viewport->camera.position;
    squall_vec3 ray = squall_viewport_ray(editor->host.viewport, at);
    squall_selection picked = {0};
    squall_hit hit = {.distance = INFINITY};
    if (!squall_scene_cast(editor->file.scene, eye, ray, SQUALL_WORLD_LIMIT, SQUALL_RAY_SEEN, &hit))
        hit.distance = INFINITY;
    else if (hit.list != SQUALL_LIST_TERRAIN)
        picked = squall_owner_of(&editor->file, hit_lists[hit.list], hit.item);
    if (squall_marks_of(&editor->marks, picked))
        picked = (squall_selection){0};
    *grip = hit.position;

    float nearest_marker = MARKER_REACH;
    squall_object object;
    squall_screen_point marker;
    for (size_t i = 0; i < SQUALL_COUNT(marked); i++)
        for (squall_selection each = first_of(editor, marked[i].list);
             squall_object_find(&editor->file, each, &object); each.index++) {
            float miss =
                find_marker(editor, &object, &marker) ? hypotf(marker.x - at.x, marker.y - at.y) : INFINITY;
            float distance = miss < nearest_marker ? 0 : distance_to_sheet(&object, eye, ray);
            if (distance > hit.distance || isinf(distance) || squall_marks_of(&editor->marks, each))
                continue;
            picked = each;
            hit.distance = distance;
            nearest_marker = fminf(nearest_marker, miss);
            *grip = distance == 0 ? object.origin : squall_point_add(eye, squall_vec3_scale(ray, distance));
        }
    return picked;
}

static bool is_between(squall_screen_point at, squall_screen_point from, squall_screen_point to)
{
    return (at.x < from.x) != (at.x < to.x) && (at.y < from.y) != (at.y < to.y);
}

/* A road that only passes through is left out. */
static bool is_all_between(const squall_editor *editor, const squall_path *path, squall_screen_point from,
                           squall_screen_point to)
{
    squall_screen_point at;
    for (size_t i = 0; i < path->points.count; i++)
        if (!squall_viewport_project(
                editor->host.viewport,
                squall_path_place(editor->file.scene, path, path->points.items[i].position), &at) ||
            !is_between(at, from, to))
            return false;
    return true;
}

void squall_pick_box(const squall_editor *editor, squall_screen_point from, squall_screen_point to,
                     squall_group *group)
{
    squall_object object;
    squall_screen_point at;
    for (size_t i = 0; i <= SQUALL_COUNT(marked); i++)
        for (squall_selection each = first_of(editor, i ? marked[i - 1].list : "scenery");
             squall_object_find(&editor->file, each, &object); each.index++) {
            bool seen =
                i ? find_marker(editor, &object, &at)
                  : squall_viewport_project(editor->host.viewport, squall_object_centre(&object), &at);
            if (seen && is_between(at, from, to) && !squall_marks_of(&editor->marks, each))
                squall_group_add(group, each);
        }
    for (squall_selection each = first_of(editor, "paths"); squall_object_find(&editor->file, each, &object);
         each.index++)
        if (is_all_between(editor, (const squall_path *)object.item, from, to) &&
            !squall_marks_of(&editor->marks, each))
            squall_group_add(group, each);
}
