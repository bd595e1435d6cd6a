#include "tools/common/debug_draw.h"

#include "base/memory.h"
#include "base/text.h"

enum { CIRCLE_SIDES = 24, MAX_GRID_CELLS = 40 };

void squall_debug_draw_clear(squall_debug_draw *sketch)
{
    sketch->line_count = sketch->label_count = 0;
}

void squall_debug_draw_free(squall_debug_draw *sketch)
{
    squall_free(sketch->host, sketch->lines);
    squall_free(sketch->host, sketch->labels);
}

void squall_debug_draw_line(squall_debug_draw *sketch, squall_point from, squall_point to)
{
    if (squall_reserve(sketch->host, &sketch->lines, &sketch->line_capacity, sketch->line_count + 1,
                       sizeof(squall_line)))
        sketch->lines[sketch->line_count++] =
            (squall_line){from, to, squall_color_from_srgb(sketch->color), sketch->on_top};
}

static void add_from(squall_debug_draw *sketch, squall_point origin, squall_vec3 from, squall_vec3 to)
{
    squall_debug_draw_line(sketch, squall_point_add(origin, from), squall_point_add(origin, to));
}

/* Lines as long as `along`, side by side over `across`. */
static void rule(squall_debug_draw *sketch, squall_point centre, squall_vec3 along, squall_vec3 across,
                 float cell)
{
    int cells = (int)squall_clamp(roundf(squall_vec3_length(across) / cell), 1, MAX_GRID_CELLS);
    for (int i = 0; i <= cells; i++)
        add_from(sketch, squall_point_add(centre, squall_vec3_scale(across, (float)i / (float)cells - 0.5F)),
                 squall_vec3_scale(along, -0.5F), squall_vec3_scale(along, 0.5F));
}

void squall_debug_draw_grid(squall_debug_draw *sketch, squall_point centre, const float size[2], float cell)
{
    squall_vec3 east = {size[0], 0, 0};
    squall_vec3 south = {0, 0, size[1]};
    rule(sketch, centre, east, south, cell);
    rule(sketch, centre, south, east, cell);
}

void squall_debug_draw_box(squall_debug_draw *sketch, squall_point centre, squall_vec3 size,
                           squall_vec3 rotation)
{
    /* A corner's number has a bit for each axis, and an edge joins two that differ in one bit. */
    squall_basis basis = squall_basis_from_rotation(rotation);
    squall_vec3 corners[8];
    for (size_t i = 0; i < SQUALL_COUNT(corners); i++) {
        corners[i] = squall_basis_apply(&basis, (squall_vec3){size.x * (i & 1 ? 0.5F : -0.5F),
                                                              size.y * (i & 2 ? 0.5F : -0.5F),
                                                              size.z * (i & 4 ? 0.5F : -0.5F)});
        for (size_t axis = 1; axis <= i; axis *= 2)
            if (i & axis)
                add_from(sketch, centre, corners[i - axis], corners[i]);
    }
}

void squall_debug_draw_ball(squall_debug_draw *sketch, squall_point centre, float radius)
{
    float last_a = radius;
    float last_b = 0;
    for (int side = 1; side <= CIRCLE_SIDES; side++) {
        float angle = 2 * SQUALL_PI * (float)side / CIRCLE_SIDES;
        float a = radius * cosf(angle);
        float b = radius * sinf(angle);
        add_from(sketch, centre, (squall_vec3){last_a, last_b, 0}, (squall_vec3){a, b, 0});
        add_from(sketch, centre, (squall_vec3){last_a, 0, last_b}, (squall_vec3){a, 0, b});
        add_from(sketch, centre, (squall_vec3){0, last_a, last_b}, (squall_vec3){0, a, b});
        last_a = a;
        last_b = b;
    }
}

void squall_debug_draw_label(squall_debug_draw *sketch, squall_point position, const char *text)
{
    if (!squall_reserve(sketch->host, &sketch->labels, &sketch->label_capacity, sketch->label_count + 1,
                        sizeof(squall_label)))
        return;
    squall_label *label = &sketch->labels[sketch->label_count++];
    *label = (squall_label){.position = position, .color = sketch->color};
    squall_format(label->text, sizeof label->text, "%s", text);
}

void squall_debug_draw_add_to_shot(const squall_debug_draw *sketch, squall_shot *shot)
{
    shot->lines = sketch->lines;
    shot->line_count = sketch->line_count;
}
