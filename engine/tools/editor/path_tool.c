/* The Path tool: click a road, a river or a row onto the ground, and drag its points. */
#include "content/zone.h"
#include "tools/authoring/transcribe.h"
#include "tools/common/debug_draw.h"
#include "tools/editor/inspector.h"
#include "tools/ui/ui.h"

static const squall_color CHOSEN = {1, 0.78F, 0.25F}, OTHER = {0.85F, 0.88F, 0.95F};
static const float POINT_RADIUS = 6, MIDDLE_RADIUS = 3.5F, GRAB_REACH = 11; /* Logical units. */
static const float RIVER_SINK = 0.5F; /* Metres by which new water lies below the ground. */
enum { MOST_OBSTACLES = 32, MOST_EDITS = 3 };

typedef enum kind { ROAD, RIVER, FENCE, AVENUE } kind;

static const struct {
    const char *label, *keys;
} kinds[] = {[ROAD] = {"Road", "name: road, on_ground: true, flatten: true"},
             [RIVER] = {"River", "name: river, river: true, width: 8"},
             [FENCE] = {"Fence", "mesh: fence, smooth: false"},
             [AVENUE] = {"Row", "mesh: birch, spacing: 8"}};

static kind next_kind;

/* A point or, with `is_middle`, the place where one may be put in after it. */
typedef struct handle {
    size_t path, point;
    bool is_middle, on_terrain;
    squall_point written, shown;
} handle;

static handle grab;

static const squall_zone *zone_of(const squall_editor *editor)
{
    return (const squall_zone *)editor->file.description;
}

static bool is_offered(const squall_editor *editor)
{
    return editor->file.kind == SQUALL_FILE_ZONE;
}

static squall_selection item_of(const squall_editor *editor, size_t path)
{
    return (squall_selection){squall_file_list(&editor->file, "paths"), path};
}

/* Those that prefabs bring are not among them. */
static size_t path_count(const squall_editor *editor)
{
    return squall_item_count(item_of(editor, 0).list, editor->file.description);
}

/* NULL when the next click starts a new one. */
static const squall_path *chosen_path(const squall_editor *editor)
{
    size_t index = editor->selection.index;
    return editor->selection.list == item_of(editor, 0).list && index < path_count(editor)
               ? &zone_of(editor)->paths.items[index]
               : NULL;
}

/* ---- Handles ---- */

/* Even places are points, and odd ones lie between them, on the chosen path only. */
static bool find_handle(const squall_editor *editor, size_t index, size_t place, handle *found,
                        squall_screen_point *seen)
{
    const squall_path *path = &zone_of(editor)->paths.items[index];
    size_t point = place / 2, count = path->points.count;
    *found = (handle){index, point, place % 2, squall_path_lies_on_terrain(path),
                      .written = path->points.items[point].position};
    if (squall_marks_of(&editor->marks, item_of(editor, index)) ||
        (found->is_middle && (path != chosen_path(editor) || (point + 1 == count && !path->closed))))
        return false;
    if (found->is_middle) {
        squall_point middle =
            squall_point_mix(found->written, path->points.items[(point + 1) % count].position, 0.5);
        float nearest = INFINITY;
        for (const squall_station *at = path->course.items; at < path->course.items + path->course.count;
             at++)
            if (squall_map_distance(at->position, middle) < nearest) {
                nearest = squall_map_distance(at->position, middle);
                found->written = at->position;
            }
    }
    found->shown = squall_path_place(editor->file.scene, path, found->written);
    return squall_viewport_project(editor->host.viewport, found->shown, seen);
}

static bool handle_at(const squall_editor *editor, squall_screen_point at, handle *nearest)
{
    float least = GRAB_REACH;
    handle each;
    squall_screen_point seen;
    for (size_t i = 0; i < path_count(editor); i++)
        for (size_t place = 0; place < 2 * zone_of(editor)->paths.items[i].points.count; place++)
            if (find_handle(editor, i, place, &each, &seen) && hypotf(seen.x - at.x, seen.y - at.y) < least) {
                least = hypotf(seen.x - at.x, seen.y - at.y);
                *nearest = each;
            }
    return least < GRAB_REACH;
}

/* ---- Edits ---- */

/* It looks through whatever stands there. */
static bool terrain_under_pointer(const squall_editor *editor, squall_screen_point at, squall_point *place)
{
    squall_vec3 ray = squall_viewport_ray(editor->host.viewport, at);
    squall_point from = editor->host.viewport->camera.position;
    squall_hit hit;
    for (int i = 0; i < MOST_OBSTACLES && squall_scene_cast(editor->file.scene, from, ray, SQUALL_WORLD_LIMIT,
                                                            SQUALL_RAY_SEEN, &hit);
         i++) {
        *place = hit.position;
        if (hit.list == SQUALL_LIST_TERRAIN)
            return true;
        from = squall_point_add(hit.position, squall_vec3_scale(ray, 0.05F));
    }
    return false;
}

/* Names a material for a road, and lists the edits that give the terrain one if it has none. */
static const char *road_material(const squall_zone *zone, squall_edit *edits, size_t *count)
{
    static const char *const names[] = {"lane", "road", "path", "track", "dirt"};
    const squall_terrain_desc *terrain = &zone->terrain.items[0];
    for (size_t i = 0; i < SQUALL_COUNT(names); i++)
        for (size_t j = 0; j < terrain->materials.count; j++)
            if (terrain->materials.items[j].name &&
                squall_same_name(terrain->materials.items[j].name, names[i]))
                return names[i];
    if (terrain->materials.count == SQUALL_MAX_TERRAIN_MATERIALS)
        return "";
    if (terrain->materials.count == 0)
        edits[(*count)++] = (squall_edit){
            SQUALL_EDIT_APPEND, "terrain.0.materials",
            terrain->has_color || terrain->texture.name ? "{name: ground}" : "{name: grass, texture: grass}"};
    edits[(*count)++] = (squall_edit){SQUALL_EDIT_APPEND, "terrain.0.materials",
                                      "{name: lane, texture: dirt, tile: 3, only_paths: true}"};
    return names[0];
}

static void start_path(squall_editor *editor, squall_point ground)
{
    squall_edit edits[MOST_EDITS];
    size_t count = 0;
    const char *material = next_kind == ROAD ? road_material(zone_of(editor), edits, &count) : "";
    squall_buffer text = {.host = editor->document.inner};
    squall_buffer_format(&text, "{%s%s%s, points: [", kinds[next_kind].keys, *material ? ", material: " : "",
                         material);
    ground.y = next_kind == RIVER ? ground.y - RIVER_SINK : 0;
    squall_add_rounded_point(&text, ground);
    squall_buffer_add(&text, "]}");
    edits[count++] = (squall_edit){SQUALL_EDIT_APPEND, "paths", text.text};
    if (!text.failed && squall_editor_edit(editor, edits, count))
        squall_editor_select(editor, item_of(editor, path_count(editor)));
    squall_buffer_free(&text);
}

static void extend_path(squall_editor *editor, const squall_path *path, squall_point ground)
{
    double first = path->points.items[0].position.y,
           last = path->points.items[path->points.count - 1].position.y;
    ground.y = squall_path_lies_on_terrain(path) ? last : ground.y - (path->river ? RIVER_SINK : 0);
    if (path->river && first > last)
        ground.y = fmin(ground.y, last);
    char list[SQUALL_EDIT_PATH_BYTES];
    squall_selection_path(editor->selection, "points", list);
    squall_buffer text = {.host = editor->document.inner};
    squall_add_rounded_point(&text, ground);
    if (!text.failed)
        squall_editor_edit(editor, &(squall_edit){SQUALL_EDIT_APPEND, list, text.text}, 1);
    squall_buffer_free(&text);
}

static void remove_point(squall_editor *editor)
{
    char item[SQUALL_EDIT_PATH_BYTES];
    bool is_last = zone_of(editor)->paths.items[grab.path].points.count == 1;
    squall_format(item, sizeof item, is_last ? "paths.%zu" : "paths.%zu.points.%zu", grab.path, grab.point);
    if (squall_editor_edit(editor, &(squall_edit){SQUALL_EDIT_DELETE, item, NULL}, 1) && is_last)
        squall_editor_select(editor, (squall_selection){0});
}

static void preview_point(squall_editor *editor, squall_point written)
{
    char before[SQUALL_EDIT_PATH_BYTES], key[SQUALL_EDIT_PATH_BYTES];
    squall_format(before, sizeof before, "paths.%zu.points.%zu", grab.path, grab.point);
    squall_format(key, sizeof key, "paths.%zu.points.%zu.position", grab.path, grab.point + grab.is_middle);
    squall_buffer text = {.host = editor->document.inner};
    squall_add_rounded_point(&text, written);
    const squall_edit edits[] = {{SQUALL_EDIT_DUPLICATE, before, NULL}, {SQUALL_EDIT_SET, key, text.text}};
    if (!text.failed)
        squall_editor_preview(editor, edits + !grab.is_middle, 1 + grab.is_middle);
    squall_buffer_free(&text);
}

/* ---- The mouse ---- */

static bool press(squall_editor *editor, squall_screen_point at)
{
    squall_point ground;
    if (handle_at(editor, at, &grab)) {
        squall_editor_select(editor, item_of(editor, grab.path));
        if (grab.is_middle)
            preview_point(editor, grab.written);
        else if (editor->host.input->shift)
            remove_point(editor);
        return grab.is_middle || !editor->host.input->shift;
    }
    if (!terrain_under_pointer(editor, at, &ground))
        squall_notify(editor->host.messages, "Click on the terrain");
    else if (chosen_path(editor))
        extend_path(editor, chosen_path(editor), ground);
    else
        start_path(editor, ground);
    return false;
}

/* A point with a height of its own keeps to that level, because the ground that it digs moves with it. */
static void drag(squall_editor *editor, squall_screen_point to)
{
    squall_point eye = editor->host.viewport->camera.position, place = grab.written;
    squall_vec3 ray = squall_viewport_ray(editor->host.viewport, to);
    float rise = (float)(grab.shown.y - eye.y);
    if (editor->host.input->control) {
        place.y += ray.y * squall_map_distance(eye, grab.shown) / hypotf(ray.x, ray.z) - rise;
    } else {
        if (!grab.on_terrain || !terrain_under_pointer(editor, to, &place)) {
            if (rise * ray.y <= 0)
                return;
            place = squall_point_add(eye, squall_vec3_scale(ray, rise / ray.y));
        }
        place.y = grab.written.y;
    }
    if (squall_point_in_world(place))
        preview_point(editor, place);
}

/* ---- Drawing ---- */

static void draw_path(const squall_editor *editor, size_t index)
{
    const squall_path *path = &zone_of(editor)->paths.items[index];
    squall_debug_draw *lines = editor->host.debug_draw;
    lines->on_top = true;
    lines->color = squall_same_item(editor->selection, item_of(editor, index)) ? CHOSEN : OTHER;
    for (size_t i = 1; i < path->course.count; i++)
        squall_debug_draw_line(
            lines, squall_path_place(editor->file.scene, path, path->course.items[i - 1].position),
            squall_path_place(editor->file.scene, path, path->course.items[i].position));
    handle each;
    squall_screen_point seen;
    for (size_t place = 0; place < 2 * path->points.count; place++) {
        if (!find_handle(editor, index, place, &each, &seen))
            continue;
        char name[SQUALL_EDIT_PATH_BYTES];
        squall_format(name, sizeof name, "paths.%zu.%s.%zu", index, each.is_middle ? "middle" : "point",
                      each.point);
        squall_ui_dot(seen.x, seen.y, each.is_middle ? MIDDLE_RADIUS : POINT_RADIUS, lines->color);
        squall_ui_name_point(name, seen);
    }
}

static void draw(squall_editor *editor)
{
    for (size_t i = 0; i < path_count(editor); i++)
        draw_path(editor, i);
}

static void show_page(squall_editor *editor)
{
    const squall_path *path = chosen_path(editor);
    squall_ui_heading("New path");
    for (size_t i = 0; i < SQUALL_COUNT(kinds); i++)
        if (squall_ui_tile(kinds[i].label, !path && i == next_kind, i, SQUALL_COUNT(kinds))) {
            next_kind = (kind)i;
            squall_editor_select(editor, (squall_selection){0});
        }
    if (!chosen_path(editor)) {
        squall_ui_text(SQUALL_UI_QUIET, "Click the ground to start one, or a dot to change its path.");
        return;
    }
    squall_ui_text(SQUALL_UI_QUIET,
                   "Click the ground to go on; Esc ends it. Drag a dot to move it, with Ctrl up "
                   "and down. Shift+click removes one.");
    squall_show_inspector(editor);
}

const squall_tool squall_path_tool = {.is_offered = is_offered,
                                      .press = press,
                                      .drag = drag,
                                      .release = squall_editor_settle,
                                      .draw = draw,
                                      .show_page = show_page};
