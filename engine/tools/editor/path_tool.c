/* The Path tool: click a road, a river, a row or a pond onto the ground, and drag its points. */
#include "tools/authoring/transcribe.h"
#include "tools/common/debug_draw.h"
#include "tools/editor/arranging.h"
#include "tools/editor/highlight.h"
#include "tools/editor/inspector.h"
#include "tools/editor/placing.h"
#include "tools/ui/ui.h"

static const squall_color OTHER = {0.85F, 0.88F, 0.95F};
static const float POINT_RADIUS = 6, MIDDLE_RADIUS = 3.5F, GRAB_REACH = 11; /* Logical units. */
static const float RIVER_SINK = 0.5F; /* Metres by which new water lies below the ground. */
static const float POND_RISE = 0.3F;  /* And by which a new pond lies above it. */
enum { MOST_EDITS = 3 };

typedef enum kind { ROAD, RIVER, FENCE, AVENUE, POND } kind;

static const struct {
    const char *label, *keys;
} kinds[] = {[ROAD] = {"Road", "name: road, on_ground: true, flatten: true"},
             [RIVER] = {"River", "name: river, river: true, width: 8"},
             [FENCE] = {"Fence", "mesh: fence, smooth: false"},
             [AVENUE] = {"Row", "mesh: birch, spacing: 8"},
             [POND] = {"Pond", NULL}};

static kind next_kind;

/* A point or, with `is_middle`, the place where one may be put in after it. */
typedef struct handle {
    squall_selection line; /* A path or a water. */
    size_t point;
    bool is_middle, on_terrain;
    squall_point written, shown;
} handle;

static handle grab;
/* What its water was at the press: only the position, the size and the count of corners. */
static squall_zone_water grab_water;
static bool grab_has_size;

static bool is_offered(const squall_editor *editor)
{
    return editor->file.kind == SQUALL_FILE_ZONE;
}

static squall_selection item_of(const squall_editor *editor, size_t path)
{
    return (squall_selection){squall_file_list(&editor->file, "paths"), path};
}

/* ---- Handles ---- */

/* The first of each list whose items have points. */
static void first_lines(const squall_editor *editor, squall_selection lines[2])
{
    lines[0] = item_of(editor, 0);
    lines[1] = (squall_selection){squall_file_list(&editor->file, "water"), 0};
}

/* Each is NULL for an item of the other list, and past the end of its own. */
static const squall_path *path_of(const squall_editor *editor, squall_selection line)
{
    return line.list && line.list->table == &squall_path_table
               ? (const squall_path *)squall_item_at(line.list, editor->file.description, line.index)
               : NULL;
}

static const squall_zone_water *water_of(const squall_editor *editor, squall_selection line)
{
    return line.list && line.list->table == &squall_water_table
               ? (const squall_zone_water *)squall_item_at(line.list, editor->file.description, line.index)
               : NULL;
}

/* 0 past the end of its list. */
static size_t point_count(const squall_editor *editor, squall_selection line)
{
    const squall_path *path = path_of(editor, line);
    const squall_zone_water *water = water_of(editor, line);
    return path ? path->points.count : !water ? 0 : water->outline.count ? water->outline.count : 4;
}

/* A water with no outline has the corners of its rectangle. */
static squall_point corner_of(const squall_zone_water *water, size_t index)
{
    float x = water->size[0] / 2, z = water->size[1] / 2;
    const squall_vec3 rectangle[] = {{-x, 0, -z}, {x, 0, -z}, {x, 0, z}, {-x, 0, z}};
    return squall_point_add(water->position, water->outline.count
                                                 ? water->shape.corners[index % water->outline.count]
                                                 : rectangle[index % SQUALL_COUNT(rectangle)]);
}

static squall_point middle_of(const squall_path *path, size_t point)
{
    const squall_path_point *points = path->points.items;
    squall_point chord =
        squall_point_mix(points[point].position, points[(point + 1) % path->points.count].position, 0.5);
    squall_point middle = chord;
    float nearest = INFINITY;
    for (const squall_station *at = path->course.items; at < path->course.items + path->course.count; at++)
        if (squall_map_distance(at->position, chord) < nearest) {
            nearest = squall_map_distance(at->position, chord);
            middle = at->position;
        }
    return middle;
}

/* Even places are points, and odd ones lie between them, on what is selected only. */
static bool find_handle(const squall_editor *editor, squall_selection line, size_t place, handle *found,
                        squall_screen_point *seen)
{
    const squall_path *path = path_of(editor, line);
    const squall_zone_water *water = water_of(editor, line);
    size_t point = place / 2;
    *found = (handle){line, point, place % 2, .on_terrain = path && squall_path_lies_on_terrain(path)};
    bool ends = path && point + 1 == path->points.count && !path->closed;
    if (squall_marks_of(&editor->marks, line) ||
        (found->is_middle && (ends || !squall_same_item(line, editor->selection))))
        return false;
    if (path) {
        found->written = found->is_middle ? middle_of(path, point) : path->points.items[point].position;
        found->shown = squall_path_place(editor->file.scene, path, found->written);
    } else if (water) {
        found->written = found->shown =
            squall_point_mix(corner_of(water, point), corner_of(water, point + found->is_middle), 0.5);
    }
    return squall_viewport_project(editor->host.viewport, found->shown, seen);
}

static bool handle_at(const squall_editor *editor, squall_screen_point at, handle *nearest)
{
    float least = GRAB_REACH;
    handle each;
    squall_screen_point seen;
    squall_selection lines[2];
    first_lines(editor, lines);
    for (squall_selection *line = lines; line < lines + SQUALL_COUNT(lines); line++)
        for (; point_count(editor, *line); line->index++)
            for (size_t place = 0; place < 2 * point_count(editor, *line); place++)
                if (find_handle(editor, *line, place, &each, &seen) &&
                    hypotf(seen.x - at.x, seen.y - at.y) < least) {
                    least = hypotf(seen.x - at.x, seen.y - at.y);
                    *nearest = each;
                }
    return least < GRAB_REACH;
}

/* ---- Edits ---- */

static bool is_terrain(const void *user, const squall_hit *hit)
{
    (void)user;
    return hit->list == SQUALL_LIST_TERRAIN;
}

static bool terrain_under_pointer(const squall_editor *editor, squall_screen_point at, squall_point *place)
{
    const squall_viewport *viewport = editor->host.viewport;
    squall_hit hit;
    if (!squall_cast_until(editor->file.scene, viewport->camera.position, squall_viewport_ray(viewport, at),
                           SQUALL_WORLD_LIMIT, is_terrain, NULL, &hit))
        return false;
    *place = hit.position;
    return true;
}

/* Names a material for a road, and lists the edits that give the terrain one if it has none. */
static const char *road_material(const squall_zone *zone, squall_edit *edits, size_t *count)
{
    static const char *const names[] = {"lane", "road", "path", "track", "dirt"};
    const squall_terrain_desc *terrain = &zone->terrain.items[0];
    if (zone->expansion.is_staged)
        return names[0];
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
    const char *material = next_kind == ROAD ? road_material(squall_editor_zone(editor), edits, &count) : "";
    squall_buffer text = {.host = editor->document.inner};
    squall_buffer_format(&text, "{%s%s%s, points: [", kinds[next_kind].keys, *material ? ", material: " : "",
                         material);
    ground.y = next_kind == RIVER ? ground.y - RIVER_SINK : 0;
    squall_add_rounded_point(&text, ground);
    squall_buffer_add(&text, "]}");
    edits[count++] = (squall_edit){SQUALL_EDIT_APPEND, "paths", text.text};
    if (!text.failed && squall_editor_edit(editor, edits, count))
        squall_editor_select(
            editor, item_of(editor, squall_item_count(item_of(editor, 0).list, editor->file.description)));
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

/* To the centimetre, but for the numbers that have not changed. */
static void add_moved_point(squall_buffer *text, squall_point was, squall_point is)
{
    const double olds[] = {was.x, was.y, was.z};
    double numbers[] = {is.x, is.y, is.z};
    for (size_t i = 0; i < SQUALL_COUNT(numbers); i++)
        numbers[i] = numbers[i] == olds[i] ? olds[i] : round(numbers[i] * 100) / 100;
    squall_add_numbers(text, numbers, SQUALL_COUNT(numbers), true);
}

static void add_corner(squall_buffer *text, const squall_zone_water *water, squall_point place)
{
    squall_vec3 offset = squall_point_from(place, water->position);
    squall_add_numbers(text, (double[]){round(offset.x * 100.0) / 100, round(offset.z * 100.0) / 100}, 2,
                       true);
}

/* Nearly round, and just above the ground. */
static void start_pond(squall_editor *editor, squall_point ground)
{
    const squall_field *list = squall_file_list(&editor->file, "water");
    squall_buffer text = {.host = editor->document.inner};
    squall_buffer_add(&text, "{name: pond, position: ");
    squall_add_rounded_point(&text, (squall_point){ground.x, ground.y + POND_RISE, ground.z});
    squall_buffer_add(&text,
                      ", outline: [[-4, -8], [4, -8], [9, -3], [9, 3], [4, 8], [-4, 8], [-9, 3], [-9, -3]]}");
    if (!text.failed &&
        squall_editor_edit(editor, &(squall_edit){SQUALL_EDIT_APPEND, list->name, text.text}, 1))
        squall_editor_select(editor,
                             (squall_selection){list, squall_item_count(list, editor->file.description)});
    squall_buffer_free(&text);
}

/* For the held point, or the one so many after it. */
static void edit_point(squall_edit_batch *batch, squall_edit_action action, size_t after,
                       const squall_buffer *value)
{
    bool is_path = grab.line.list->table == &squall_path_table;
    char path[SQUALL_EDIT_PATH_BYTES];
    squall_format(path, sizeof path, "%s.%zu.%s.%zu%s", grab.line.list->name, grab.line.index,
                  is_path ? "points" : "outline", grab.point + after,
                  !value    ? ""
                  : is_path ? ".position"
                            : ".offset");
    squall_edit_batch_add(batch, action, path, value);
}

/* A rectangle first becomes an outline. */
static squall_edit_batch begin_batch(const squall_editor *editor)
{
    squall_edit_batch batch = {.arena.host = editor->document.inner};
    if (!water_of(editor, grab.line) || grab_water.outline.count)
        return batch;
    char path[SQUALL_EDIT_PATH_BYTES];
    squall_buffer text = {.host = editor->document.inner};
    for (size_t i = 0; i < 4; i++) {
        squall_buffer_add(&text, i ? ", " : "[");
        add_corner(&text, &grab_water, corner_of(&grab_water, i));
    }
    squall_buffer_add(&text, "]");
    squall_selection_path(grab.line, "outline", path);
    squall_edit_batch_add(&batch, SQUALL_EDIT_SET, path, &text);
    squall_selection_path(grab.line, "size", path);
    if (grab_has_size)
        squall_edit_batch_add(&batch, SQUALL_EDIT_UNSET, path, NULL);
    squall_buffer_free(&text);
    return batch;
}

static void remove_point(squall_editor *editor)
{
    if (point_count(editor, grab.line) == 1) {
        squall_editor_delete(editor);
        return;
    }
    squall_edit_batch batch = begin_batch(editor);
    edit_point(&batch, SQUALL_EDIT_DELETE, 0, NULL);
    squall_editor_edit_batch(editor, &batch);
}

static void preview_point(squall_editor *editor, squall_point written)
{
    squall_buffer text = {.host = editor->document.inner};
    if (water_of(editor, grab.line))
        add_corner(&text, &grab_water, written);
    else if (grab.is_middle)
        squall_add_rounded_point(&text, written);
    else
        add_moved_point(&text, grab.written, written);
    squall_edit_batch batch = begin_batch(editor);
    if (grab.is_middle)
        edit_point(&batch, SQUALL_EDIT_DUPLICATE, 0, NULL);
    edit_point(&batch, SQUALL_EDIT_SET, grab.is_middle, &text);
    squall_editor_preview_batch(editor, &batch);
    squall_buffer_free(&text);
}

/* Water is level, so all of it rises. */
static void preview_level(squall_editor *editor, double level)
{
    char path[SQUALL_EDIT_PATH_BYTES];
    squall_buffer text = {.host = editor->document.inner};
    squall_selection_path(grab.line, "position", path);
    add_moved_point(&text, grab_water.position,
                    (squall_point){grab_water.position.x, level, grab_water.position.z});
    if (!text.failed)
        squall_editor_preview(editor, &(squall_edit){SQUALL_EDIT_SET, path, text.text}, 1);
    squall_buffer_free(&text);
}

static void note_water(const squall_editor *editor)
{
    const squall_zone_water *water = water_of(editor, grab.line);
    if (!water)
        return;
    char path[SQUALL_EDIT_PATH_BYTES];
    squall_selection_path(grab.line, "size", path);
    grab_has_size = squall_origin_of(editor->file.kind, editor->file.description, path).removable;
    grab_water = (squall_zone_water){.position = water->position,
                                     .size = {water->size[0], water->size[1]},
                                     .outline.count = water->outline.count};
}

/* ---- The mouse ---- */

static bool press(squall_editor *editor, squall_screen_point at)
{
    squall_point ground;
    if (handle_at(editor, at, &grab)) {
        squall_editor_select(editor, grab.line);
        note_water(editor);
        if (grab.is_middle)
            preview_point(editor, grab.written);
        else if (editor->host.input->shift)
            remove_point(editor);
        return grab.is_middle || !editor->host.input->shift;
    }
    if (!terrain_under_pointer(editor, at, &ground))
        squall_notify(editor->host.messages, "Click on the terrain");
    else if (path_of(editor, editor->selection))
        extend_path(editor, path_of(editor, editor->selection), ground);
    else if (water_of(editor, editor->selection))
        squall_editor_select(editor, (squall_selection){0});
    else
        (next_kind == POND ? start_pond : start_path)(editor, ground);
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
    if (!squall_point_in_world(place))
        return;
    if (editor->host.input->control && water_of(editor, grab.line))
        preview_level(editor, place.y);
    else
        preview_point(editor, place);
}

/* ---- Drawing ---- */

static void draw_line(const squall_editor *editor, squall_selection line)
{
    const squall_zone_water *water = water_of(editor, line);
    size_t count = point_count(editor, line);
    squall_debug_draw *lines = editor->host.debug_draw;
    lines->on_top = true;
    lines->color = squall_same_item(editor->selection, line) ? SQUALL_CHOSEN_COLOR : OTHER;
    if (path_of(editor, line))
        squall_highlight(editor, line, lines->color);
    for (size_t i = 0; water && i < count; i++)
        squall_debug_draw_line(lines, corner_of(water, i), corner_of(water, i + 1));
    handle each;
    squall_screen_point seen;
    for (size_t place = 0; place < 2 * count; place++) {
        if (!find_handle(editor, line, place, &each, &seen))
            continue;
        char name[SQUALL_EDIT_PATH_BYTES];
        squall_format(name, sizeof name, "%s.%zu.%s.%zu", line.list->name, line.index,
                      each.is_middle ? "middle" : "point", each.point);
        squall_ui_dot(seen.x, seen.y, each.is_middle ? MIDDLE_RADIUS : POINT_RADIUS, lines->color);
        squall_ui_name_point(name, seen);
    }
}

static void draw(squall_editor *editor)
{
    squall_selection lines[2];
    first_lines(editor, lines);
    for (squall_selection *line = lines; line < lines + SQUALL_COUNT(lines); line++)
        for (; point_count(editor, *line); line->index++)
            if (!(squall_marks_of(&editor->marks, *line) & SQUALL_HIDDEN))
                draw_line(editor, *line);
}

static void show_page(squall_editor *editor)
{
    bool has_line = point_count(editor, editor->selection);
    squall_ui_heading("New path");
    for (size_t i = 0; i < SQUALL_COUNT(kinds); i++)
        if (squall_ui_tile(kinds[i].label, !has_line && i == next_kind, i, SQUALL_COUNT(kinds))) {
            next_kind = (kind)i;
            squall_editor_select(editor, (squall_selection){0});
        }
    if (!point_count(editor, editor->selection)) {
        squall_ui_text(SQUALL_UI_QUIET, "Click the ground to start one, or a dot to change its path.");
        return;
    }
    squall_ui_text(SQUALL_UI_QUIET,
                   "%sDrag a dot to move it, with Ctrl up and down. Shift+click removes one.",
                   path_of(editor, editor->selection) ? "Click the ground to go on; Esc ends it. " : "");
    squall_show_inspector(editor);
}

const squall_tool squall_path_tool = {.is_offered = is_offered,
                                      .press = press,
                                      .drag = drag,
                                      .release = squall_editor_settle,
                                      .draw = draw,
                                      .show_page = show_page};
