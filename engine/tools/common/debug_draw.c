#include "tools/common/debug_draw.h"

#include "base/memory.h"
#include "base/text.h"

enum { CIRCLE_SIDES = 24, MAX_GRID_CELLS = 40 };

void squall_debug_draw_clear(squall_debug_draw *debug_draw)
{
    debug_draw->line_count = debug_draw->label_count = 0;
}

void squall_debug_draw_free(squall_debug_draw *debug_draw)
{
    squall_free(debug_draw->host, debug_draw->lines);
    squall_free(debug_draw->host, debug_draw->labels);
}

void squall_debug_draw_line(squall_debug_draw *debug_draw, squall_point from, squall_point to)
{
    if (SQUALL_RESERVE(debug_draw->host, debug_draw->lines, debug_draw->line_capacity,
                       debug_draw->line_count + 1))
        debug_draw->lines[debug_draw->line_count++] =
            (squall_line){from, to, squall_color_from_srgb(debug_draw->color), debug_draw->on_top};
}

static void add_from(squall_debug_draw *debug_draw, squall_point origin, squall_vec3 from, squall_vec3 to)
{
    squall_debug_draw_line(debug_draw, squall_point_add(origin, from), squall_point_add(origin, to));
}

/* Lines as long as `along`, side by side over `across`. */
static void rule(squall_debug_draw *debug_draw, squall_point centre, squall_vec3 along, squall_vec3 across,
                 float cell)
{
    int cells = (int)squall_clamp(roundf(squall_vec3_length(across) / cell), 1, MAX_GRID_CELLS);
    for (int i = 0; i <= cells; i++)
        add_from(debug_draw,
                 squall_point_add(centre, squall_vec3_scale(across, (float)i / (float)cells - 0.5F)),
                 squall_vec3_scale(along, -0.5F), squall_vec3_scale(along, 0.5F));
}

void squall_debug_draw_grid(squall_debug_draw *debug_draw, squall_point centre, const float size[2],
                            float cell)
{
    squall_vec3 east = {size[0], 0, 0};
    squall_vec3 south = {0, 0, size[1]};
    rule(debug_draw, centre, east, south, cell);
    rule(debug_draw, centre, south, east, cell);
}

void squall_debug_draw_box(squall_debug_draw *debug_draw, squall_point centre, squall_vec3 size,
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
                add_from(debug_draw, centre, corners[i - axis], corners[i]);
    }
}

void squall_debug_draw_ball(squall_debug_draw *debug_draw, squall_point centre, float radius)
{
    float last_a = radius;
    float last_b = 0;
    for (int side = 1; side <= CIRCLE_SIDES; side++) {
        float angle = 2 * SQUALL_PI * (float)side / CIRCLE_SIDES;
        float a = radius * cosf(angle);
        float b = radius * sinf(angle);
        add_from(debug_draw, centre, (squall_vec3){last_a, last_b, 0}, (squall_vec3){a, b, 0});
        add_from(debug_draw, centre, (squall_vec3){last_a, 0, last_b}, (squall_vec3){a, 0, b});
        add_from(debug_draw, centre, (squall_vec3){0, last_a, last_b}, (squall_vec3){0, a, b});
        last_a = a;
        last_b = b;
    }
}

void squall_debug_draw_label(squall_debug_draw *debug_draw, squall_point position, const char *text)
{
    if (!SQUALL_RESERVE(debug_draw->host, debug_draw->labels, debug_draw->label_capacity,
                        debug_draw->label_count + 1))
        return;
    squall_label *label = &debug_draw->labels[debug_draw->label_count++];
    *label = (squall_label){.position = position, .color = debug_draw->color};
    squall_format(label->text, sizeof label->text, "%s", text);
}

void squall_debug_draw_add_to_shot(const squall_debug_draw *debug_draw, squall_shot *shot)
{
    shot->lines = debug_draw->lines;
    shot->line_count = debug_draw->line_count;
}
