/* The Terrain tool. A stroke changes the scene's terrain in place as it goes, and its release is an edit like
 * any other, after which what stands on the ground settles. */
#include "platform/clock.h"
#include "scene/terrain_reshape.h"
#include "tools/authoring/terrain_edits.h"
#include "tools/common/debug_draw.h"
#include "tools/editor/file_menu.h"
#include "tools/ui/ui.h"

#define FIRST_RADIUS 12.0F /* metres */
#define FIRST_STRENGTH 0.5F
#define FIRST_SECONDS 0.1F   /* that a click counts as */
#define LONGEST_SECONDS 0.2F /* that a slow frame counts as */
enum { RING_SIDES = 48, MARKS_TO_A_RADIUS = 6, TILES_ACROSS = 3, COARSE_SIDE = 513, FINE_SIDE = 1025 };

static const squall_color TAKING_RING = {0.45F, 0.8F, 1}, MARK = {0.6F, 1, 0.5F};

static const struct {
    const char *label, *hint;
} sculpting[] = {
    [SQUALL_BRUSH_RAISE] = {"Raise", "Drag over the ground. Ctrl lowers, and Shift smooths."},
    [SQUALL_BRUSH_LOWER] = {"Lower", "Drag over the ground. Ctrl raises, and Shift smooths."},
    [SQUALL_BRUSH_SMOOTH] = {"Smooth", "Evens out bumps and creases."},
    [SQUALL_BRUSH_FLATTEN] = {"Flatten", "Levels the ground to the height where you press."},
    [SQUALL_BRUSH_ERODE] = {"Erode", "Rain cuts gullies in slopes, and leaves the soil below."},
};

static bool is_offered(const squall_editor *editor)
{
    return squall_file_is_whole_zone(&editor->file);
}

static squall_edited_terrain chosen(squall_editor *editor)
{
    if (editor->terrain.terrain >= squall_editor_zone(editor)->terrain.count)
        editor->terrain.terrain = 0;
    return (squall_edited_terrain){&editor->document, squall_editor_zone(editor), editor->terrain.terrain};
}

/* This and the next are NULL in a zone with no terrain. */
static const squall_terrain_desc *chosen_item(squall_editor *editor)
{
    return squall_editor_zone(editor)->terrain.count
               ? &squall_editor_zone(editor)->terrain.items[chosen(editor).index]
               : NULL;
}

static const squall_terrain *chosen_ground(squall_editor *editor)
{
    return chosen_item(editor) ? squall_scene_contents(editor->file.scene)->terrains[chosen(editor).index]
                               : NULL;
}

/* ---- The brush ---- */

static float widest_radius(squall_editor *editor)
{
    const squall_terrain *ground = chosen_ground(editor);
    size_t middle = ground->columns / 2;
    float pixel = chosen_item(editor)->heightmap.path ? ground->x[middle] - ground->x[middle - 1]
                                                      : ground->size.x / (COARSE_SIDE - 1);
    if (editor->terrain.kind == SQUALL_BRUSH_PAINT && ground->paint.pixels)
        pixel = fminf(pixel, ground->size.x / (float)ground->paint.width);
    return SQUALL_WIDEST_BRUSH_PIXELS * pixel;
}

/* It adds and removes nothing if what was chosen has gone. */
static squall_brush paint_brush(squall_editor *editor)
{
    const squall_terrain_tool_state *tool = &editor->terrain;
    squall_brush brush = {.kind = SQUALL_BRUSH_PAINT};
    if (tool->paints_scatter && tool->painted < squall_editor_zone(editor)->scatter.count)
        brush.adds = squall_paint_bit(squall_editor_zone(editor)->scatter.items[tool->painted].paint);
    else if (!tool->paints_scatter && tool->painted < chosen_item(editor)->materials.count)
        brush = squall_material_brush(chosen_item(editor), tool->painted);
    if (tool->clears != editor->host.input->control)
        brush = (squall_brush){SQUALL_BRUSH_PAINT, .removes = brush.adds};
    return brush;
}

static squall_brush brush_in_hand(squall_editor *editor)
{
    const squall_terrain_tool_state *tool = &editor->terrain;
    const squall_input *input = editor->host.input;
    squall_brush brush = {.kind = tool->kind};
    if (tool->kind == SQUALL_BRUSH_PAINT)
        brush = paint_brush(editor);
    else if (input->shift)
        brush.kind = SQUALL_BRUSH_SMOOTH;
    else if (input->control && tool->kind <= SQUALL_BRUSH_LOWER)
        brush.kind = tool->kind == SQUALL_BRUSH_RAISE ? SQUALL_BRUSH_LOWER : SQUALL_BRUSH_RAISE;
    brush.radius = fminf(tool->radius, widest_radius(editor));
    brush.strength = tool->strength;
    return brush;
}

/* Where a place in the window meets the terrain, in its own space. Whatever stands on it is looked through.
 */
static bool aim(squall_editor *editor, squall_screen_point at, squall_vec3 *place)
{
    const squall_terrain *ground = chosen_ground(editor);
    const squall_viewport *viewport = editor->host.viewport;
    if (!ground)
        return false;
    const squall_basis *basis = &ground->pose.basis;
    squall_ray ray = {squall_basis_apply_transposed(
                          basis, squall_point_from(viewport->camera.position, ground->pose.position)),
                      squall_basis_apply_transposed(basis, squall_viewport_ray(viewport, at)),
                      SQUALL_WORLD_LIMIT};
    if (!squall_terrain_stop_ray(ground, &ray, &(squall_triangle){0}))
        return false;
    *place = squall_vec3_add(ray.from, squall_vec3_scale(ray.direction, ray.reach));
    float reach = fminf(editor->terrain.radius, widest_radius(editor));
    return fabsf(place->x) < ground->size.x / 2 + reach && fabsf(place->z) < ground->size.z / 2 + reach;
}

/* ---- Strokes ---- */

void squall_editor_drop_stroke(squall_editor *editor)
{
    if (!editor->terrain.stroke.canvas.levels || editor->drag.held)
        return;
    squall_stroke_free(&editor->terrain.stroke);
    editor->document.pictures.changed = true;
    squall_editor_end_edit(editor, SQUALL_OK, NULL);
}

static void sweep(squall_editor *editor, squall_screen_point to)
{
    squall_terrain_tool_state *tool = &editor->terrain;
    squall_stroke *stroke = &tool->stroke;
    double now = squall_wall_seconds();
    float seconds = stroke->begun ? fminf((float)(now - tool->moved_at), LONGEST_SECONDS) : FIRST_SECONDS;
    tool->moved_at = now;
    squall_vec3 place;
    if (!aim(editor, to, &place) || !squall_stroke_move(stroke, place.x, place.z, seconds))
        return;
    squall_pixel_area area = stroke->swept;
    squall_terrain_change change = {
        stroke->canvas.width, stroke->canvas.height, area.left,      area.top,
        area.right,           area.bottom,           stroke->before, stroke->canvas.levels};
    squall_terrain *ground = (squall_terrain *)chosen_ground(editor);
    (stroke->brush.kind == SQUALL_BRUSH_PAINT ? squall_terrain_repaint : squall_terrain_reshape)(ground,
                                                                                                 &change);
    squall_box bounds = squall_terrain_change_bounds(ground, &change);
    editor->host.reshaped(editor->host.user, tool->terrain, bounds.min, bounds.max);
}

static bool press(squall_editor *editor, squall_screen_point at)
{
    squall_editor_drop_stroke(editor);
    if (editor->reload_due || !aim(editor, at, &(squall_vec3){0}) || !squall_editor_begin_edit(editor))
        return false;
    squall_brush brush = brush_in_hand(editor);
    if (brush.kind == SQUALL_BRUSH_PAINT ? !(brush.adds | brush.removes)
                                         : !chosen_item(editor)->heightmap.path) {
        squall_notify(editor->host.messages, brush.kind == SQUALL_BRUSH_PAINT
                                                 ? "Choose a material or a scatter to paint"
                                                 : "Start the terrain first: flat, or from hills");
        return false;
    }
    squall_error error;
    squall_status status =
        squall_terrain_begin_stroke(chosen(editor), brush, &editor->terrain.stroke, &error);
    if (status) {
        squall_stroke_free(&editor->terrain.stroke);
        return squall_editor_end_edit(editor, status, &error);
    }
    sweep(editor, at);
    return true;
}

/* A brush works while the pointer rests too, so draw() moves it. */
static void drag(squall_editor *editor, squall_screen_point to)
{
    if (!editor->host.input->left_held)
        sweep(editor, to);
}

static void release(squall_editor *editor)
{
    squall_error error;
    if (chosen_item(editor))
        squall_editor_end_edit(
            editor, squall_terrain_end_stroke(chosen(editor), &editor->terrain.stroke, &error), &error);
    squall_editor_drop_stroke(editor);
}

/* ---- In the picture ---- */

static squall_point on_ground(const squall_terrain *ground, float x, float z)
{
    squall_terrain_point point = {.x = x, .z = z};
    squall_terrain_point_at(ground, x, z, &point);
    return squall_point_add(ground->pose.position,
                            squall_basis_apply(&ground->pose.basis, (squall_vec3){x, point.height, z}));
}

static void draw_ring(squall_debug_draw *lines, const squall_terrain *ground, squall_vec3 centre,
                      float radius)
{
    squall_point from = on_ground(ground, centre.x, centre.z - radius);
    for (int i = 1; i <= RING_SIDES; i++) {
        squall_vec3 way = squall_direction(360.0F * (float)i / RING_SIDES, 0);
        squall_point to = on_ground(ground, centre.x + way.x * radius, centre.z + way.z * radius);
        squall_debug_draw_line(lines, from, to);
        from = to;
    }
}

/* Scatter is placed on release. Until then, stalks around the brush show where it may grow. */
static void draw_marks(squall_debug_draw *lines, const squall_terrain *ground, squall_vec3 centre,
                       float radius, squall_paint_channel channel)
{
    float gap = radius / MARKS_TO_A_RADIUS;
    lines->color = MARK;
    for (int row = -3 * MARKS_TO_A_RADIUS; row <= 3 * MARKS_TO_A_RADIUS; row++)
        for (int column = -3 * MARKS_TO_A_RADIUS; column <= 3 * MARKS_TO_A_RADIUS; column++) {
            float x = gap * (roundf(centre.x / gap) + (float)column),
                  z = gap * (roundf(centre.z / gap) + (float)row);
            float share = squall_terrain_paint(ground, channel, x, z);
            if (share == 0)
                continue;
            squall_point foot = on_ground(ground, x, z);
            squall_debug_draw_line(lines, foot, squall_point_add(foot, (squall_vec3){0, share * gap / 2, 0}));
        }
}

static void draw(squall_editor *editor)
{
    const squall_terrain_tool_state *tool = &editor->terrain;
    squall_screen_point pointer = editor->host.input->pointer;
    bool stroking = editor->drag.held && tool->stroke.canvas.levels;
    if (stroking)
        sweep(editor, pointer);
    squall_vec3 centre;
    if ((!stroking && squall_ui_has_mouse()) || !aim(editor, pointer, &centre))
        return;
    squall_brush brush = stroking ? tool->stroke.brush : brush_in_hand(editor);
    squall_debug_draw *lines = editor->host.debug_draw;
    lines->on_top = true;
    bool takes = brush.kind == SQUALL_BRUSH_LOWER || (brush.removes && !brush.adds);
    lines->color = takes ? TAKING_RING : SQUALL_CHOSEN_COLOR;
    draw_ring(lines, chosen_ground(editor), centre, brush.radius);
    draw_ring(lines, chosen_ground(editor), centre, brush.radius / 2);
    if (stroking && brush.kind == SQUALL_BRUSH_PAINT && tool->paints_scatter &&
        tool->painted < squall_editor_zone(editor)->scatter.count)
        draw_marks(lines, chosen_ground(editor), centre, brush.radius,
                   squall_editor_zone(editor)->scatter.items[tool->painted].paint);
}

/* ---- The page ---- */

/* Items need have no name, and may share one. */
static bool show_tile(const char *name, const char *kind, size_t index, bool selected, size_t place)
{
    char label[64], scope[64];
    squall_format(scope, sizeof scope, "%s %zu", kind, index + 1);
    squall_path_stem(label, sizeof label, name ? name : scope);
    squall_ui_begin_scope(scope);
    bool used = squall_ui_tile(label, selected, place, TILES_ACROSS);
    squall_ui_end_scope();
    return used;
}

static void show_starting(squall_editor *editor)
{
    squall_terrain_tool_state *tool = &editor->terrain;
    squall_error error;
    squall_ui_text(SQUALL_UI_QUIET, "To shape the ground, give it a heightmap.");
    for (size_t hilly = 0; hilly < 2; hilly++)
        if (squall_ui_tile(hilly ? "Start from hills" : "Start flat", false, hilly, 2) &&
            squall_editor_begin_edit(editor))
            squall_editor_end_edit(editor,
                                   squall_terrain_start(chosen(editor), tool->fine ? FINE_SIDE : COARSE_SIDE,
                                                        hilly ? squall_hash(++tool->hills_made) : 0, &error),
                                   &error);
    squall_ui_checkbox("Fine detail", &tool->fine);
}

static void show_sculpting(squall_terrain_tool_state *tool)
{
    for (size_t kind = 0; kind < SQUALL_COUNT(sculpting); kind++)
        if (squall_ui_tile(sculpting[kind].label, tool->kind == kind, kind, TILES_ACROSS))
            tool->kind = (squall_brush_kind)kind;
}

static bool is_painting(const squall_terrain_tool_state *tool, bool scatter, size_t index)
{
    return tool->kind == SQUALL_BRUSH_PAINT && tool->paints_scatter == scatter && tool->painted == index;
}

static void choose_paint(squall_terrain_tool_state *tool, bool scatter, size_t index)
{
    tool->kind = SQUALL_BRUSH_PAINT;
    tool->paints_scatter = scatter;
    tool->painted = index;
}

void squall_editor_add_material(squall_editor *editor, const char *texture)
{
    size_t count = chosen_item(editor)->materials.count;
    squall_error error;
    if (squall_editor_begin_edit(editor) &&
        squall_editor_end_edit(editor, squall_terrain_add_material(chosen(editor), texture, &error), &error))
        choose_paint(&editor->terrain, false, count ? count : 1);
}

/* Those that go by slope and height alone are not the brush's to move. */
static void show_materials(squall_editor *editor)
{
    const squall_terrain_desc *item = chosen_item(editor);
    squall_ui_heading("Materials");
    for (size_t i = 0, shown = 0; i < item->materials.count; i++) {
        const squall_terrain_material_desc *material = &item->materials.items[i];
        if ((i == 0 || material->paint) &&
            show_tile(material->name ? material->name : material->texture.name, "material", i,
                      is_painting(&editor->terrain, false, i), shown++))
            choose_paint(&editor->terrain, false, i);
    }
    const char *texture = squall_choose_file(editor, "+ Material", SQUALL_FILE_TEXTURE);
    if (texture)
        squall_editor_add_material(editor, texture);
}

static void show_scatter(squall_editor *editor)
{
    const squall_zone *zone = squall_editor_zone(editor);
    squall_error error;
    size_t count = squall_item_count(squall_file_list(&editor->file, "scatter"), zone);
    squall_ui_heading("Scatter");
    for (size_t i = 0; i < count; i++) {
        const squall_scatter_desc *rule = &zone->scatter.items[i];
        if (show_tile(rule->name ? rule->name : rule->mesh.name, "rule", i,
                      is_painting(&editor->terrain, true, i), i) &&
            (rule->paint || (squall_editor_begin_edit(editor) &&
                             squall_editor_end_edit(
                                 editor, squall_terrain_paint_scatter(chosen(editor), i, &error), &error))))
            choose_paint(&editor->terrain, true, i);
    }
    const char *mesh = squall_choose_file(editor, "+ Scatter", SQUALL_FILE_MESH);
    if (mesh && squall_editor_begin_edit(editor) &&
        squall_editor_end_edit(editor, squall_terrain_add_scatter(chosen(editor), mesh, &error), &error))
        choose_paint(&editor->terrain, true, count);
}

static void show_brush(squall_editor *editor)
{
    squall_terrain_tool_state *tool = &editor->terrain;
    float widest = widest_radius(editor), radius = fminf(tool->radius, widest);
    squall_ui_heading("Brush");
    if (squall_ui_log_slider("Radius", &radius, widest / SQUALL_WIDEST_BRUSH_PIXELS, widest, "%.1f m"))
        tool->radius = radius;
    squall_ui_slider("Strength", &tool->strength, 0.05F, 1, "%.2f");
    if (tool->kind == SQUALL_BRUSH_PAINT)
        squall_ui_checkbox("Clear (Ctrl)", &tool->clears);
    else if (chosen_item(editor)->heightmap.path)
        squall_ui_text(SQUALL_UI_QUIET, "%s", sculpting[tool->kind].hint);
}

static void show_page(squall_editor *editor)
{
    squall_terrain_tool_state *tool = &editor->terrain;
    const squall_zone *zone = squall_editor_zone(editor);
    tool->radius = tool->radius > 0 ? tool->radius : FIRST_RADIUS;
    tool->strength = tool->strength > 0 ? fminf(tool->strength, 1) : FIRST_STRENGTH;
    if (zone->terrain.count > 1)
        squall_ui_heading("Terrain");
    for (size_t i = 0; zone->terrain.count > 1 && i < zone->terrain.count; i++)
        if (show_tile(zone->terrain.items[i].name, "terrain", i, i == tool->terrain, i))
            tool->terrain = i;
    const squall_terrain_desc *item = chosen_item(editor);
    squall_ui_heading("Shape");
    if (item && item->heightmap.path)
        show_sculpting(tool);
    else
        show_starting(editor);
    if (!item)
        return;
    show_materials(editor);
    show_scatter(editor);
    show_brush(editor);
}

const squall_tool squall_terrain_tool = {.is_offered = is_offered,
                                         .press = press,
                                         .drag = drag,
                                         .release = release,
                                         .draw = draw,
                                         .show_page = show_page};
