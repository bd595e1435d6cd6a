#include "renderer/lines.h"

#include "base/memory.h"
#include "sky/buffer_offset.h"

/* It mirrors line.vert. */
typedef struct line_end {
    squall_vec3 position;
    squall_color color;
} line_end;

static void bind(squall_lines *lines, const GladGLContext *gl)
{
    if (!lines->vertex_array) {
        gl->GenVertexArrays(1, &lines->vertex_array);
        gl->GenBuffers(1, &lines->buffer);
    }
    gl->BindVertexArray(lines->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, lines->buffer);
    for (GLuint i = 0; i < 2; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof(line_end),
                                squall_buffer_offset(i * sizeof(float[3])));
    }
}

void squall_lines_draw(squall_lines *lines, squall_take *take, bool on_top)
{
    const GladGLContext *gl = take->gl;
    const squall_shot *shot = take->shot;
    if (!shot->line_count || !squall_take_use(take, SQUALL_PROGRAM_LINE, 0, NULL))
        return;
    bind(lines, gl);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(2 * shot->line_count * sizeof(line_end)), NULL,
                   GL_STREAM_DRAW);
    line_end *ends = gl->MapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY);
    if (!ends) {
        (void)squall_fail_memory(&take->error);
        return;
    }
    GLsizei count = 0;
    for (size_t i = 0; i < shot->line_count; i++) {
        const squall_line *line = &shot->lines[i];
        if (line->on_top != on_top)
            continue;
        squall_color color =
            on_top ? squall_color_to_srgb(line->color) : squall_color_scale(line->color, 1 / take->exposure);
        ends[count++] = (line_end){squall_point_from(line->from, take->camera.origin), color};
        ends[count++] = (line_end){squall_point_from(line->to, take->camera.origin), color};
    }
    gl->UnmapBuffer(GL_ARRAY_BUFFER);
    bool will_shrink = !on_top && take->view.height > shot->height;
    gl->DrawArraysInstanced(GL_LINES, 0, count, will_shrink ? 3 : 1);
}

void squall_lines_free(squall_lines *lines, const squall_device *device)
{
    device->gl.DeleteVertexArrays(1, &lines->vertex_array);
    device->gl.DeleteBuffers(1, &lines->buffer);
    *lines = (squall_lines){0};
}
