/* Buffers, and drawing from them. */
#include "gpu/driver.h"

/* OpenGL takes an offset into a buffer in the guise of a pointer. */
static const void *offset(size_t bytes)
{
    union {
        size_t bytes;
        const void *pointer;
    } disguised = {bytes};
    return disguised.pointer;
}

static void bind_vertex_array(squall_gpu_driver *driver, GLuint vertex_array)
{
    if (vertex_array != driver->now.vertex_array)
        driver->gl.BindVertexArray(vertex_array);
    driver->now.vertex_array = vertex_array;
}

static GLenum bind_buffer(squall_gpu_driver *driver, const squall_gpu_buffer *buffer)
{
    static const GLenum points[] = {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER,
                                    GL_UNIFORM_BUFFER};
    SQUALL_ASSERT(driver->now.active);
    /* Indices are bound to a vertex array, which must not be a mesh's or the host's. */
    if (buffer->kind == SQUALL_BUFFER_INDICES)
        bind_vertex_array(driver, driver->no_vertices);
    if (buffer->kind == SQUALL_BUFFER_UNIFORMS)
        driver->gl.BindBufferBase(GL_UNIFORM_BUFFER, 0, buffer->id);
    driver->gl.BindBuffer(points[buffer->kind], buffer->id);
    return points[buffer->kind];
}

void squall_gpu_buffer_write(squall_gpu *gpu, squall_gpu_buffer *buffer, squall_gpu_buffer_kind kind,
                             const void *data, size_t bytes)
{
    if (!buffer->id)
        gpu->driver->gl.GenBuffers(1, &buffer->id);
    buffer->kind = kind;
    gpu->counts.uploaded_bytes += bytes;
    bool streamed = kind == SQUALL_BUFFER_STREAM || kind == SQUALL_BUFFER_UNIFORMS;
    gpu->driver->gl.BufferData(bind_buffer(gpu->driver, buffer), (GLsizeiptr)bytes, data,
                               streamed ? GL_STREAM_DRAW : GL_STATIC_DRAW);
}

void *squall_gpu_buffer_map(squall_gpu *gpu, squall_gpu_buffer *buffer, squall_gpu_buffer_kind kind,
                            size_t bytes)
{
    void *mapping;
    if (gpu->driver->features.mapping) {
        squall_gpu_buffer_write(gpu, buffer, kind, NULL, bytes);
        mapping = gpu->driver->gl.MapBufferRange(bind_buffer(gpu->driver, buffer), 0, (GLsizeiptr)bytes,
                                                 GL_MAP_WRITE_BIT);
    } else {
        buffer->kind = kind;
        buffer->staged_bytes = bytes;
        mapping = buffer->staged = squall_alloc(&gpu->host, bytes, 1);
    }
    if (!mapping)
        squall_gpu_fail_memory(gpu);
    return mapping;
}

void squall_gpu_buffer_unmap(squall_gpu *gpu, squall_gpu_buffer *buffer)
{
    if (buffer->staged) {
        squall_gpu_buffer_write(gpu, buffer, buffer->kind, buffer->staged, buffer->staged_bytes);
        squall_free(&gpu->host, buffer->staged);
        buffer->staged = NULL;
    } else if (!gpu->driver->gl.UnmapBuffer(bind_buffer(gpu->driver, buffer))) {
        squall_gpu_fail_memory(gpu);
    }
}

void squall_gpu_buffer_free(squall_gpu *gpu, squall_gpu_buffer *buffer)
{
    if (buffer->id)
        gpu->driver->gl.DeleteBuffers(1, &buffer->id);
    *buffer = (squall_gpu_buffer){0};
}

void squall_gpu_mesh_free(squall_gpu *gpu, squall_gpu_mesh *mesh)
{
    squall_gpu_buffer_free(gpu, &mesh->vertices);
    squall_gpu_buffer_free(gpu, &mesh->indices);
    if (mesh->vertex_array) {
        gpu->driver->gl.DeleteVertexArrays(1, &mesh->vertex_array);
        gpu->driver->now.vertex_array = 0;
    }
    mesh->vertex_array = 0;
}

static void point_at_instance(const GladGLContext *gl, const squall_gpu_layout *layout, GLuint first_location,
                              size_t instance)
{
    size_t stride = layout->instance_vectors * sizeof(float[4]);
    for (GLuint i = 0; i < layout->instance_vectors; i++)
        gl->VertexAttribPointer(first_location + i, 4, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                                offset(instance * stride + i * sizeof(float[4])));
}

static void bind_mesh(squall_gpu *gpu, const squall_gpu_geometry *geometry)
{
    enum { SETTLING_CHANGES = 5 };
    squall_gpu_driver *driver = gpu->driver;
    static const GLenum types[] = {GL_FLOAT, GL_UNSIGNED_BYTE, GL_SHORT};
    const GladGLContext *gl = &driver->gl;
    const squall_gpu_layout *layout = geometry->layout;
    squall_gpu_mesh *mesh = geometry->mesh;
    bool anew = !mesh->vertex_array;
    if (anew)
        gl->GenVertexArrays(1, &mesh->vertex_array);
    bind_vertex_array(driver, mesh->vertex_array);
    /* ES 3.0 adds no base to indices, so there the attributes move instead. */
    size_t first_vertex = gl->DrawElementsBaseVertex ? 0 : geometry->base_vertex;
    bool moved = anew || first_vertex != mesh->first_vertex;
    mesh->first_vertex = first_vertex;
    if (anew)
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices.id);
    if (moved)
        gl->BindBuffer(GL_ARRAY_BUFFER, mesh->vertices.id);
    GLuint location = 0;
    for (; layout->attributes[location].components; location++) {
        if (!moved)
            continue;
        GLenum type = types[layout->attributes[location].type];
        gl->EnableVertexAttribArray(location);
        gl->VertexAttribPointer(location, layout->attributes[location].components, type,
                                type == GL_UNSIGNED_BYTE, (GLsizei)layout->stride,
                                offset(first_vertex * layout->stride + layout->attributes[location].offset));
    }
    if (!layout->instance_vectors)
        return;
    gl->BindBuffer(GL_ARRAY_BUFFER, geometry->instances->id);
    for (GLuint i = 0; anew && i < layout->instance_vectors; i++) {
        gl->EnableVertexAttribArray(location + i);
        gl->VertexAttribDivisor(location + i, 1);
    }
    /* Mesa lays a vertex array out afresh once it has changed a few times, and llvmpipe would then compile
     * each of its vertex shaders a second time. So those changes are got over with, by drawing nothing. */
    for (size_t change = 1; anew && gpu->capabilities.software && change <= SETTLING_CHANGES; change++) {
        point_at_instance(gl, layout, location, geometry->first_instance + change);
        gl->DrawArrays(GL_TRIANGLES, 0, 0);
    }
    point_at_instance(gl, layout, location, geometry->first_instance);
}

void squall_gpu_issue_draw(const squall_gpu_driver *driver, const squall_gpu_geometry *geometry)
{
    static const GLenum primitives[] = {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINES, GL_POINTS};
    GLenum primitive = primitives[geometry->primitive];
    GLsizei count = (GLsizei)geometry->count, copies = (GLsizei)geometry->instance_count;
    size_t index_bytes = geometry->mesh ? geometry->layout->index_bytes : 0;
    GLenum type = index_bytes == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    const void *indices = offset(geometry->first * index_bytes);
    SQUALL_ASSERT(!copies || !geometry->base_vertex);
    if (index_bytes && copies)
        driver->gl.DrawElementsInstanced(primitive, count, type, indices, copies);
    else if (index_bytes && driver->gl.DrawElementsBaseVertex)
        driver->gl.DrawElementsBaseVertex(primitive, count, type, indices, (GLint)geometry->base_vertex);
    else if (index_bytes)
        driver->gl.DrawElements(primitive, count, type, indices);
    else
        driver->gl.DrawArraysInstanced(primitive, (GLint)geometry->first, count, copies ? copies : 1);
}

/* In a long run of draws, a software renderer's threads start on those so far while the rest are made. */
static void hand_over(squall_gpu *gpu, const squall_gpu_geometry *drawn)
{
    enum { WORTH_HANDING_OVER = 3 * 8000 };
    size_t *vertices = &gpu->driver->now.waiting_vertices;
    *vertices += drawn->count * (drawn->instance_count ? drawn->instance_count : 1);
    if (*vertices < WORTH_HANDING_OVER || !gpu->capabilities.software)
        return;
    gpu->driver->gl.Flush();
    *vertices = 0;
}

void squall_gpu_draw(squall_gpu *gpu, const squall_gpu_geometry *geometry)
{
    squall_gpu_driver *driver = gpu->driver;
    if (driver->now.lagging)
        squall_gpu_note_lag(gpu, geometry);
    if (gpu->error.status || !driver->now.pass)
        return;
    GLuint vertex_array = driver->now.vertex_array;
    if (geometry->mesh)
        bind_mesh(gpu, geometry);
    else
        bind_vertex_array(driver, driver->no_vertices);
    gpu->counts.state_changes += vertex_array != driver->now.vertex_array || geometry->instances;
    gpu->counts.draws++;
    if (driver->now.counts_fetches)
        squall_gpu_tally_fetches(gpu, geometry);
    squall_gpu_issue_draw(driver, geometry);
    squall_gpu_check(gpu, driver->now.pass);
    hand_over(gpu, geometry);
}
