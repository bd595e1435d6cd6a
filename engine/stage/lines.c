#include "stage/lines.h"

#include "base/memory.h"

/* It mirrors line.vert. */
typedef struct line_end {
    squall_vec3 position;
    float on_top;
    squall_color color;
    float alpha;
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
        gl->VertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof(line_end),
                                squall_buffer_offset(i * sizeof(float[4])));
    }
}

void squall_lines_draw(squall_lines *lines, squall_take *take, const squall_shot *shot)
{
    const GladGLContext *gl = take->gl;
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
    for (size_t i = 0; i < shot->line_count; i++) {
        const squall_line *line = &shot->lines[i];
        squall_color color = squall_color_to_srgb(line->color);
        *ends++ = (line_end){squall_point_from(line->from, take->camera.origin), line->on_top, color, 1};
        *ends++ = (line_end){squall_point_from(line->to, take->camera.origin), line->on_top, color, 1};
    }
    gl->UnmapBuffer(GL_ARRAY_BUFFER);
    gl->DrawArrays(GL_LINES, 0, (GLsizei)(2 * shot->line_count));
}

void squall_lines_free(squall_lines *lines, const squall_device *device)
{
    device->gl.DeleteVertexArrays(1, &lines->vertex_array);
    device->gl.DeleteBuffers(1, &lines->buffer);
    *lines = (squall_lines){0};
}
