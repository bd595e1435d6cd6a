/* The tools that move, turn and scale the selection, by one gizmo. A handle is a chain of points in the
 * world, kept the same size on the screen, and is grabbed by passing near it there. */
#include "tools/editor/highlight.h"
#include "tools/editor/inspector.h"
#include "tools/editor/picking.h"
#include "tools/ui/ui.h"

#include <string.h>

#define HANDLE_SHARE 0.16F /* Of its distance from the eye. */
#define GRAB_REACH 9.0F
#define DOUBLING_TRAVEL 120.0F
#define LONGEST_SHIFT_METRES 500.0F
#define SNAP_METRES 0.5F
#define SNAP_DEGREES 15.0F
#define SNAP_GROWTH 0.1F
#define LEAST_GROWTH (-0.9F)

enum { WHOLE = 3, NO_HANDLE = -1, BOX = -2, LINKS = 48, NAMED_LINK = 42 };

static const char *const names[] = {"X handle", "Y handle", "Z handle", "Middle handle"};

static const squall_color colors[] = {
    {1, 0.36F, 0.33F}, {0.5F, 0.95F, 0.4F}, {0.38F, 0.62F, 1}, {1, 0.77F, 0.42F}};
static const squall_color white = {1, 1, 1};

extern const squall_tool squall_move_tool, squall_turn_tool, squall_scale_tool;

/* What the present drag holds. */
static struct {
    int axis; /* 0 to 2, WHOLE, or the BOX that selects. */
    squall_point grip;
    squall_object object; /* As it was at the press. */
    squall_selection picked;
    squall_group kept; /* What a box adds to. */
} grab;

static squall_point eye_of(const squall_editor *editor)
{
    return editor->host.viewport->camera.position;
}

/* What the gizmo stands on. Several things are one that has only a heading and one size. */
static bool find_subject(squall_editor *editor, squall_object *subject)
{
    static const squall_field number = {.type = SQUALL_FIELD_FLOAT};
    const squall_group *group = squall_editor_selected(editor);
    squall_point middle = {0};
    size_t placed = 0;
    *subject = (squall_object){0};
    for (size_t i = 0; i < group->count; i++) {
        squall_object each;
        if (!squall_object_find(&editor->file, group->items[i], &each) || !each.position)
            continue;
        *subject = each;
        middle = squall_point_mix(middle, each.origin, 1 / (double)++placed);
    }
    if (placed > 1)
        *subject =
            (squall_object){.position = &number, .heading = &number, .size = &number, .origin = middle};
    return placed;
}

static bool has_handle(const squall_object *object, const squall_tool *tool, int axis)
{
    if (tool == &squall_turn_tool)
        return axis != WHOLE &&
               (object->rotation || (axis == 0 && object->pitch) || (axis == 1 && object->heading));
    if (tool == &squall_scale_tool)
        return object->size && (axis == WHOLE || object->size->type == SQUALL_FIELD_VEC3 ||
                                (object->size->type == SQUALL_FIELD_PAIR && axis != 1));
    return true;
}

/* A handle's own axis, and with `skip` the next two. A ring lies as its angle turns the object. */
static squall_vec3 axis_of(const squall_object *object, const squall_tool *tool, int axis, int skip)
{
    squall_vec3 turn = tool == &squall_move_tool ? (squall_vec3){0} : object->turn;
    if (tool == &squall_turn_tool)
        turn = (squall_vec3){axis == 2 ? turn.x : 0, turn.y, 0};
    squall_basis basis = squall_basis_from_rotation(turn);
    return (squall_vec3[]){basis.x, basis.y, basis.z}[(axis + skip) % 3];
}

static float handle_length(const squall_editor *editor, const squall_object *object)
{
    return HANDLE_SHARE * squall_vec3_length(squall_point_from(object->origin, eye_of(editor)));
}

static squall_point handle_point(const squall_editor *editor, const squall_object *object, int axis, int link)
{
    const squall_tool *tool = editor->tool;
    float share = (float)link / LINKS;
    squall_vec3 offset =
        squall_vec3_scale(axis_of(object, tool, axis, 0), axis == WHOLE ? 0 : squall_mix(0.15F, 1, share));
    if (tool == &squall_turn_tool)
        offset =
            squall_vec3_add(squall_vec3_scale(axis_of(object, tool, axis, 1), cosf(2 * SQUALL_PI * share)),
                            squall_vec3_scale(axis_of(object, tool, axis, 2), sinf(2 * SQUALL_PI * share)));
    return squall_point_add(object->origin, squall_vec3_scale(offset, handle_length(editor, object)));
}

static int handle_at(const squall_editor *editor, const squall_object *object, squall_screen_point at,
                     squall_point *grip)
{
    int found = NO_HANDLE;
    float nearest = GRAB_REACH;
    for (int axis = 0; axis <= WHOLE; axis++)
        for (int link = 0; has_handle(object, editor->tool, axis) && link <= LINKS; link++) {
            squall_point point = handle_point(editor, object, axis, link);
            squall_screen_point seen;
            float miss = squall_viewport_project(editor->host.viewport, point, &seen)
                             ? hypotf(seen.x - at.x, seen.y - at.y)
                             : INFINITY;
            if (miss >= (axis == WHOLE ? GRAB_REACH : nearest))
                continue;
            nearest = miss;
            found = axis;
            *grip = point;
        }
    return found;
}

/* ---- Dragging ---- */

/* How many steps from the grip the pointer has gone, along the way that one step goes on the screen. */
static float steps_along(const squall_editor *editor, squall_vec3 step, squall_screen_point pointer)
{
    squall_screen_point from;
    squall_screen_point to;
    if (!squall_viewport_project(editor->host.viewport, grab.grip, &from) ||
        !squall_viewport_project(editor->host.viewport, squall_point_add(grab.grip, step), &to))
        return 0;
    squall_screen_point way = {to.x - from.x, to.y - from.y};
    return ((pointer.x - editor->drag.from.x) * way.x + (pointer.y - editor->drag.from.y) * way.y) /
           fmaxf(way.x * way.x + way.y * way.y, 0.01F);
}

/* The shift that keeps the grip under the pointer, in the level plane through it. */
static squall_vec3 slide(const squall_editor *editor, squall_screen_point pointer, squall_vec3 last)
{
    squall_vec3 eye = squall_point_from(eye_of(editor), grab.grip);
    squall_vec3 ray = squall_viewport_ray(editor->host.viewport, pointer);
    float distance = -eye.y / ray.y;
    if (!(distance > 0 && distance < squall_vec3_length(eye) + LONGEST_SHIFT_METRES))
        return last;
    return (squall_vec3){eye.x + ray.x * distance, 0, eye.z + ray.z * distance};
}

static squall_vec3 snapped(squall_vec3 v, float step)
{
    return (squall_vec3){roundf(v.x / step) * step, roundf(v.y / step) * step, roundf(v.z / step) * step};
}

/* An empty box leaves what the press picked. */
static void drag_box(squall_editor *editor, squall_screen_point pointer)
{
    squall_group group = grab.kept;
    squall_pick_box(editor, editor->drag.from, pointer, &group);
    if (group.count == grab.kept.count)
        squall_group_add(&group, grab.picked);
    squall_editor_select_group(editor, &group);
    squall_ui_marquee(editor->drag.from, pointer);
}

static void drag(squall_editor *editor, squall_screen_point pointer)
{
    if (grab.axis == BOX) {
        drag_box(editor, pointer);
        return;
    }
    const squall_object object = grab.object;
    const float nudge = 0.05F; /* Of a handle's length: small enough for perspective not to matter. */
    squall_transform change = editor->pending;
    int axis = grab.axis;
    squall_vec3 only = {axis == 0 || axis == WHOLE, axis == 1 || axis == WHOLE, axis == 2 || axis == WHOLE};
    squall_vec3 way = axis_of(&object, editor->tool, axis, 0);
    float length = handle_length(editor, &object);
    if (editor->tool == &squall_turn_tool)
        way = squall_vec3_normalize(squall_vec3_cross(way, squall_point_from(grab.grip, object.origin)));
    float lengths = nudge * steps_along(editor, squall_vec3_scale(way, length * nudge), pointer);

    if (editor->tool == &squall_move_tool)
        change.shift =
            axis == WHOLE ? slide(editor, pointer, change.shift) : squall_vec3_scale(only, lengths * length);
    else if (editor->tool == &squall_turn_tool)
        change.turn = squall_vec3_scale(only, roundf(squall_degrees(lengths)));
    else
        change.growth = squall_vec3_scale(
            only,
            fmaxf(LEAST_GROWTH,
                  axis == WHOLE ? exp2f((pointer.x - editor->drag.from.x) / DOUBLING_TRAVEL) - 1 : lengths));
    if (editor->host.input->control)
        change = (squall_transform){snapped(change.shift, SNAP_METRES), snapped(change.turn, SNAP_DEGREES),
                                    snapped(change.growth, SNAP_GROWTH)};
    squall_editor_transform(editor, change);
}

/* A new duplicate lies just where its original does, and is the one that is meant. */
static squall_selection or_selected_twin(squall_editor *editor, squall_selection picked)
{
    const squall_group *group = squall_editor_selected(editor);
    squall_object original, twin;
    if (!squall_object_find(&editor->file, picked, &original) || !original.position ||
        squall_group_has(group, picked))
        return picked;
    for (const squall_selection *item = group->items; item < group->items + group->count; item++)
        if (item->list == picked.list && squall_object_find(&editor->file, *item, &twin) &&
            strcmp(twin.name, original.name) == 0 &&
            squall_vec3_length(squall_point_from(twin.origin, original.origin)) == 0 &&
            squall_vec3_length(squall_vec3_subtract(twin.max, original.max)) == 0)
            return *item;
    return picked;
}

static bool press(squall_editor *editor, squall_screen_point at)
{
    bool adds = editor->host.input->shift;
    bool placed = find_subject(editor, &grab.object) && !adds;
    grab.picked = (squall_selection){0};
    grab.axis = placed ? handle_at(editor, &grab.object, at, &grab.grip) : NO_HANDLE;
    if (grab.axis != NO_HANDLE)
        return true;
    /* The first press only selects: water or a floor can fill the view, and takes every stray drag. */
    grab.picked = or_selected_twin(editor, squall_pick(editor, at, &grab.grip));
    grab.axis = WHOLE;
    if (placed && squall_group_has(squall_editor_selected(editor), grab.picked) &&
        has_handle(&grab.object, editor->tool, WHOLE))
        return true;
    grab.axis = BOX;
    grab.kept = adds ? *squall_editor_selected(editor) : (squall_group){0};
    (adds ? squall_editor_toggle : squall_editor_select)(editor, grab.picked);
    return true;
}

/* A mere click on one of several selects just that. */
static void release(squall_editor *editor)
{
    if (!editor->drag.begun && grab.axis == WHOLE && grab.picked.list)
        squall_editor_select(editor, grab.picked);
    squall_editor_settle(editor);
}

/* ---- Drawing ---- */

static void draw_handle(const squall_editor *editor, const squall_object *object, int axis,
                        squall_color color)
{
    squall_screen_point last = {0};
    bool joined = false;
    for (int link = 0; link <= LINKS; link++) {
        squall_screen_point at = {0};
        bool seen =
            squall_viewport_project(editor->host.viewport, handle_point(editor, object, axis, link), &at);
        if (seen && joined)
            squall_ui_line(last.x, last.y, at.x, at.y, color);
        if (seen && link == NAMED_LINK)
            squall_ui_name_point(names[axis], at);
        last = at;
        joined = seen;
    }
    if (joined && editor->tool != &squall_turn_tool)
        squall_ui_dot(last.x, last.y, GRAB_REACH - 2, color);
}

static void draw(squall_editor *editor)
{
    squall_draw_markers(editor);
    squall_object object;
    const squall_group *group = squall_editor_selected(editor);
    for (size_t i = 0; i < group->count; i++)
        squall_highlight(editor, group->items[i], colors[WHOLE]);
    if (!find_subject(editor, &object) || (editor->drag.held && editor->drag.begun && grab.axis == BOX))
        return;
    int lit = editor->drag.held ? grab.axis
                                : handle_at(editor, &object, editor->host.input->pointer, &(squall_point){0});
    for (int axis = 0; axis <= WHOLE; axis++)
        if (has_handle(&object, editor->tool, axis))
            draw_handle(editor, &object, axis, axis == lit ? white : colors[axis]);
}

static bool is_offered(const squall_editor *editor)
{
    return editor->file.scene;
}

#define GIZMO is_offered, press, drag, release, draw, squall_show_inspector

const squall_tool squall_move_tool = {GIZMO}, squall_turn_tool = {GIZMO}, squall_scale_tool = {GIZMO};
