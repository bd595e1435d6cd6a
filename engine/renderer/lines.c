/* The host's lines. */
#include "renderer/passes.h"

typedef struct line_end {
    squall_vec3 position;
    squall_color color;
} line_end;

static const squall_gpu_layout LAYOUT = {
    sizeof(line_end), .attributes = {{.components = 3}, {3, .offset = offsetof(line_end, color)}}};

void squall_lines_draw(squall_render_context *context, bool on_top)
{
    const squall_render_options *options = &context->options;
    squall_gpu_buffer *buffer = &context->line_mesh->vertices;
    size_t bytes = 2 * options->line_count * sizeof(line_end), count = 0;
    line_end *ends = bytes ? squall_gpu_buffer_map(context->gpu, buffer, SQUALL_BUFFER_STREAM, bytes) : NULL;
    if (!ends)
        return;
    bool encoded = on_top && context->view.output == SQUALL_OUTPUT_SRGB;
    for (const squall_line *line = options->lines; line < options->lines + options->line_count; line++) {
        if (line->on_top != on_top)
            continue;
        squall_color color = encoded ? squall_color_to_srgb(line->color)
                                     : squall_color_scale(line->color, 1 / context->exposure);
        ends[count++] = (line_end){squall_point_from(line->from, context->view.eye), color};
        ends[count++] = (line_end){squall_point_from(line->to, context->view.eye), color};
    }
    squall_gpu_buffer_unmap(context->gpu, buffer);

    squall_gpu_pass pass = squall_render_pass(context, "renderer/lines.vert", "renderer/lines.frag",
                                              on_top ? context->output : squall_render_light_target(context));
    pass.state.depth_test = on_top ? SQUALL_DEPTH_OFF : SQUALL_DEPTH_LESS_OR_EQUAL;
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("clip_from_scene", context->camera.drawn_clip));
    bool will_shrink = !on_top && context->height > context->view.height;
    squall_gpu_bind(context->gpu, &pass);
    squall_gpu_draw(context->gpu,
                    &(squall_gpu_geometry){SQUALL_LINES, context->line_mesh, &LAYOUT, .count = count,
                                           .instance_count = will_shrink ? 3 : 1});
}
