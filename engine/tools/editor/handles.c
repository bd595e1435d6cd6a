/* The chosen thing's outline and handles. A handle is a chain of points in the world, kept the same
 * size on the screen, and is grabbed by passing near it there. */
#include "tools/viewer/ui.h"
#include "tools/viewer/walk_mode.h"

#define HANDLE_SHARE 0.16F /* Of its distance from the eye. */
#define GRAB_REACH 9.0F
#define CLICK_SLACK 4.0F
#define DOUBLING_TRAVEL 120.0F
#define LONGEST_SHIFT_METRES 500.0F
#define SNAP_METRES 0.5F
#define SNAP_DEGREES 15.0F
#define SNAP_GROWTH 0.1F
#define LEAST_GROWTH (-0.9F)

enum { WHOLE = 3, NO_HANDLE = -1, LINKS = 48, NAMED_LINK = 42 };

static const char *const names[] = {"X handle", "Y handle", "Z handle", "Middle handle"};

static const squall_color colors[] = {
    {1, 0.36F, 0.33F}, {0.5F, 0.95F, 0.4F}, {0.38F, 0.62F, 1}, {1, 0.77F, 0.42F}};
static const squall_color white = {1, 1, 1};

static squall_point eye_of(const squall_viewer *viewer)
{
    return viewer->camera.position;
}

static bool has_handle(const squall_thing *thing, squall_tool tool, int axis)
{
    if (tool == SQUALL_TOOL_TURN)
        return axis != WHOLE &&
               (thing->rotation || (axis == 0 && thing->pitch) || (axis == 1 && thing->heading));
    if (tool == SQUALL_TOOL_SCALE)
        return thing->size && (axis == WHOLE || thing->size->type == SQUALL_FIELD_VEC3 ||
                               (thing->size->type == SQUALL_FIELD_PAIR && axis != 1));
    return true;
}

/* A handle's own axis, and with `skip` the next two. A ring lies as its angle turns the thing. */
static squall_vec3 axis_of(const squall_thing *thing, squall_tool tool, int axis, int skip)
{
    squall_vec3 turn = tool == SQUALL_TOOL_MOVE ? (squall_vec3){0} : thing->turn;
    if (tool == SQUALL_TOOL_TURN)
        turn = (squall_vec3){axis == 2 ? turn.x : 0, turn.y, 0};
    squall_basis basis = squall_basis_from_rotation(turn);
    return (squall_vec3[]){basis.x, basis.y, basis.z}[(axis + skip) % 3];
}

static float handle_length(const squall_viewer *viewer, const squall_thing *thing)
{
    return HANDLE_SHARE * squall_vec3_length(squall_point_from(thing->origin, eye_of(viewer)));
}

static squall_point handle_point(const squall_viewer *viewer, const squall_thing *thing, int axis, int link)
{
    squall_tool tool = viewer->visit->editor.tool;
    float share = (float)link / LINKS;
    squall_vec3 offset =
        squall_vec3_scale(axis_of(thing, tool, axis, 0), axis == WHOLE ? 0 : squall_mix(0.15F, 1, share));
    if (tool == SQUALL_TOOL_TURN)
        offset =
            squall_vec3_add(squall_vec3_scale(axis_of(thing, tool, axis, 1), cosf(2 * SQUALL_PI * share)),
                            squall_vec3_scale(axis_of(thing, tool, axis, 2), sinf(2 * SQUALL_PI * share)));
    return squall_point_add(thing->origin, squall_vec3_scale(offset, handle_length(viewer, thing)));
}

static int handle_at(const squall_viewer *viewer, const squall_thing *thing, squall_spot spot,
                     squall_point *grip)
{
    int found = NO_HANDLE;
    float nearest = GRAB_REACH;
    for (int axis = 0; thing->position && axis <= WHOLE; axis++)
        for (int link = 0; has_handle(thing, viewer->visit->editor.tool, axis) && link <= LINKS; link++) {
            squall_point point = handle_point(viewer, thing, axis, link);
            squall_spot seen;
            float miss = squall_viewer_project(viewer, point, &seen)
                             ? hypotf(seen.x - spot.x, seen.y - spot.y)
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
static float steps_along(const squall_viewer *viewer, squall_vec3 step, squall_spot pointer)
{
    const squall_drag *drag = &viewer->visit->editor.drag;
    squall_spot from;
    squall_spot to;
    if (!squall_viewer_project(viewer, drag->grip, &from) ||
        !squall_viewer_project(viewer, squall_point_add(drag->grip, step), &to))
        return 0;
    squall_spot way = {to.x - from.x, to.y - from.y};
    return ((pointer.x - drag->from.x) * way.x + (pointer.y - drag->from.y) * way.y) /
           fmaxf(way.x * way.x + way.y * way.y, 0.01F);
}

/* The shift that keeps the grip under the pointer, in the level plane through it. */
static squall_vec3 slide(const squall_viewer *viewer, squall_spot pointer, squall_vec3 last)
{
    squall_vec3 eye = squall_point_from(eye_of(viewer), viewer->visit->editor.drag.grip);
    squall_vec3 ray = squall_viewer_ray(viewer, pointer);
    float distance = -eye.y / ray.y;
    if (!(distance > 0 && distance < squall_vec3_length(eye) + LONGEST_SHIFT_METRES))
        return last;
    return (squall_vec3){eye.x + ray.x * distance, 0, eye.z + ray.z * distance};
}

static squall_vec3 snapped(squall_vec3 v, float step)
{
    return (squall_vec3){roundf(v.x / step) * step, roundf(v.y / step) * step, roundf(v.z / step) * step};
}

static void follow_drag(squall_viewer *viewer, const squall_thing *thing, squall_spot pointer)
{
    const float nudge = 0.05F; /* Of a handle's length: small enough for perspective not to matter. */
    squall_editor *editor = &viewer->visit->editor;
    squall_draft *draft = &editor->draft;
    int axis = editor->drag.axis;
    squall_vec3 only = {axis == 0 || axis == WHOLE, axis == 1 || axis == WHOLE, axis == 2 || axis == WHOLE};
    squall_vec3 way = axis_of(thing, editor->tool, axis, 0);
    float length = handle_length(viewer, thing);
    if (editor->tool == SQUALL_TOOL_TURN)
        way = squall_vec3_normalize(
            squall_vec3_cross(way, squall_point_from(editor->drag.grip, thing->origin)));
    float lengths = nudge * steps_along(viewer, squall_vec3_scale(way, length * nudge), pointer);

    if (editor->tool == SQUALL_TOOL_MOVE)
        draft->shift =
            axis == WHOLE ? slide(viewer, pointer, draft->shift) : squall_vec3_scale(only, lengths * length);
    else if (editor->tool == SQUALL_TOOL_TURN)
        draft->turn = squall_vec3_scale(only, roundf(squall_degrees(lengths)));
    else
        draft->growth = squall_vec3_scale(
            only,
            fmaxf(LEAST_GROWTH,
                  axis == WHOLE ? exp2f((pointer.x - editor->drag.from.x) / DOUBLING_TRAVEL) - 1 : lengths));
    if (viewer->window.input.control)
        *draft = (squall_draft){snapped(draft->shift, SNAP_METRES), snapped(draft->turn, SNAP_DEGREES),
                                snapped(draft->growth, SNAP_GROWTH)};
}

static void press(squall_viewer *viewer, squall_spot spot)
{
    squall_editor *editor = &viewer->visit->editor;
    squall_editor_settle(viewer);
    squall_thing thing;
    squall_drag drag = {.held = true, .axis = NO_HANDLE, .from = spot};
    if (squall_thing_find(viewer, editor->chosen, &thing))
        drag.axis = handle_at(viewer, &thing, spot, &drag.grip);
    if (drag.axis == NO_HANDLE) {
        /* The first press only chooses: water or a floor can fill the view, and takes every stray drag. */
        squall_choice before = editor->chosen;
        editor->chosen = squall_pick(viewer, spot, &drag.grip);
        drag.axis = WHOLE;
        drag.held = editor->chosen.list == before.list && editor->chosen.index == before.index &&
                    squall_thing_find(viewer, editor->chosen, &thing) && thing.position &&
                    has_handle(&thing, editor->tool, WHOLE);
    }
    editor->drag = drag;
}

void squall_handles_follow_mouse(squall_viewer *viewer)
{
    const squall_window *window = &viewer->window;
    squall_editor *editor = &viewer->visit->editor;
    squall_drag *drag = &editor->drag;
    if (window->input.clicked && !squall_ui_has_mouse() && !squall_ui_has_keyboard())
        press(viewer, window->input.pressed_at);
    squall_thing thing;
    if (!drag->held || !squall_thing_find(viewer, editor->chosen, &thing))
        return;
    bool held = squall_window_holds_button(window, GLFW_MOUSE_BUTTON_LEFT);
    squall_spot pointer = held ? squall_window_pointer(window) : window->input.released_at;
    drag->begun |= hypotf(pointer.x - drag->from.x, pointer.y - drag->from.y) > CLICK_SLACK;
    if (drag->begun)
        follow_drag(viewer, &thing, pointer);
    if (!held)
        squall_editor_settle(viewer);
}

/* ---- Drawing ---- */

static void show_outline(squall_debug_draw *sketch, const squall_thing *thing)
{
    squall_basis basis = squall_basis_from_rotation(thing->turn);
    sketch->color = colors[WHOLE];
    sketch->on_top = true;
    if (thing->size && thing->size->type == SQUALL_FIELD_FLOAT)
        squall_debug_draw_ball(sketch, thing->origin, thing->max.x);
    else
        squall_debug_draw_box(
            sketch,
            squall_point_add(thing->origin,
                             squall_basis_apply(&basis, squall_vec3_mix(thing->min, thing->max, 0.5F))),
            squall_vec3_subtract(thing->max, thing->min), thing->turn);
    if (thing->heading)
        squall_debug_draw_line(sketch, thing->origin,
                               squall_point_add(thing->origin, squall_vec3_scale(basis.z, thing->min.z)));
}

static void show_handle(const squall_viewer *viewer, const squall_thing *thing, int axis, squall_color color)
{
    squall_spot last = {0};
    bool joined = false;
    for (int link = 0; link <= LINKS; link++) {
        squall_spot spot = {0};
        bool seen = squall_viewer_project(viewer, handle_point(viewer, thing, axis, link), &spot);
        if (seen && joined)
            squall_ui_stroke(last.x, last.y, spot.x, spot.y, color);
        if (seen && link == NAMED_LINK)
            squall_ui_name_spot(names[axis], spot);
        last = spot;
        joined = seen;
    }
    if (joined && viewer->visit->editor.tool != SQUALL_TOOL_TURN)
        squall_ui_dot(last.x, last.y, GRAB_REACH - 2, color);
}

void squall_handles_show(squall_viewer *viewer)
{
    const squall_editor *editor = &viewer->visit->editor;
    squall_thing thing;
    if (!squall_thing_find(viewer, editor->chosen, &thing) || !thing.position)
        return;
    thing = squall_thing_drafted(viewer, thing, &editor->draft);
    show_outline(&viewer->sketch, &thing);
    int lit = editor->drag.held
                  ? editor->drag.axis
                  : handle_at(viewer, &thing, squall_window_pointer(&viewer->window), &(squall_point){0});
    for (int axis = 0; axis <= WHOLE; axis++)
        if (has_handle(&thing, editor->tool, axis))
            show_handle(viewer, &thing, axis, axis == lit ? white : colors[axis]);
}
