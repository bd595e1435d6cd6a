#include "tools/editor/highlight.h"

#include "tools/common/debug_draw.h"

static void draw_bounds(squall_debug_draw *lines, const squall_object *object)
{
    squall_basis basis = squall_basis_from_rotation(object->turn);
    if (object->is_ball)
        squall_debug_draw_ball(lines, object->origin, object->max.x);
    else
        squall_debug_draw_box(lines, squall_object_centre(object),
                              squall_vec3_subtract(object->max, object->min), object->turn);
    if (object->heading)
        squall_debug_draw_line(lines, object->origin,
                               squall_point_add(object->origin, squall_vec3_scale(basis.z, object->min.z)));
}

static void draw_course(squall_debug_draw *lines, const squall_scene *scene, const squall_path *path)
{
    const squall_station *course = path->course.items;
    for (size_t i = 1; i < path->course.count; i++)
        squall_debug_draw_line(lines, squall_path_place(scene, path, course[i - 1].position),
                               squall_path_place(scene, path, course[i].position));
}

void squall_highlight(const squall_editor *editor, squall_selection item, squall_color color)
{
    squall_debug_draw *lines = editor->host.debug_draw;
    squall_object object;
    if (!squall_object_find(&editor->file, item, &object))
        return;
    lines->color = color;
    lines->on_top = true;
    if (object.points)
        draw_course(lines, editor->file.scene, (const squall_path *)object.item);
    else if (object.position)
        draw_bounds(lines, &object);
}
