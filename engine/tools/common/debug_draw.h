/* Lines and labels in the world, drawn over one picture. Start one as `{.host = host}`. It keeps its
 * memory from frame to frame, and leaves out what does not fit in it. */
#pragma once

#include "base/maths.h"
#include "tools/common/shot.h"

typedef struct squall_label {
    squall_point position;
    squall_color color;
    char text[48];
} squall_label;

typedef struct squall_debug_draw {
    const squall_host *host;
    squall_color color; /* sRGB, of what is added next. */
    bool on_top;        /* What is added next shows through scenery. */
    squall_line *lines;
    size_t line_count, line_capacity;
    squall_label *labels;
    size_t label_count, label_capacity;
} squall_debug_draw;

void squall_debug_draw_clear(squall_debug_draw *debug_draw);
void squall_debug_draw_free(squall_debug_draw *debug_draw);

void squall_debug_draw_line(squall_debug_draw *debug_draw, squall_point from, squall_point to);
/* A level rectangle, ruled into cells of about `cell` metres. */
void squall_debug_draw_grid(squall_debug_draw *debug_draw, squall_point centre, const float size[2],
                            float cell);
void squall_debug_draw_box(squall_debug_draw *debug_draw, squall_point centre, squall_vec3 size,
                           squall_vec3 rotation);
/* As three circles. */
void squall_debug_draw_ball(squall_debug_draw *debug_draw, squall_point centre, float radius);
void squall_debug_draw_label(squall_debug_draw *debug_draw, squall_point position, const char *text);

void squall_debug_draw_add_to_shot(const squall_debug_draw *debug_draw, squall_shot *shot);
