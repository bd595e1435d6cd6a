#include "sky/program.h"

#include <string.h>

enum { DRIVER_MESSAGE_BYTES = 768 };

static const char *find_text(const squall_shader_file *files, const char *name)
{
    for (; files && files->name; files++)
        if (strcmp(files->name, name) == 0)
            return files->text;
    return NULL;
}

const char *squall_shader_text(const squall_shader_file *files, const char *name)
{
    const char *text = find_text(files, name);
    return text ? text : find_text(squall_shader_files, name);
}

static squall_status attach_shader(const GladGLContext *gl, GLuint program, GLenum stage, const char *name,
                                   const squall_program_desc *desc, squall_error *error)
{
    const char *text = squall_shader_text(desc->files, name);
    const char *version = text ? strstr(text, "#version") : NULL;
    if (!version)
        return squall_fail(error, SQUALL_NOT_FOUND, "there is no shader called %s", name);
    const char *body = version + strcspn(version, "\n");
    const char *parts[] = {version, "\n", desc->defines ? desc->defines : "", body};
    const GLint lengths[] = {(GLint)(body - version), -1, -1, -1};

    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 4, parts, lengths);
    gl->CompileShader(shader);
    GLint compiled = 0;
    char message[DRIVER_MESSAGE_BYTES] = "";
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof message, NULL, message);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled ? SQUALL_OK
                    : squall_fail(error, SQUALL_UNAVAILABLE, "%s does not compile: %s", name, message);
}

static squall_status link_shaders(const GladGLContext *gl, GLuint program, const squall_program_desc *desc,
                                  squall_error *error)
{
    gl->LinkProgram(program);
    GLint linked = 0;
    char message[DRIVER_MESSAGE_BYTES] = "";
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(program, sizeof message, NULL, message);
    return linked ? SQUALL_OK
                  : squall_fail(error, SQUALL_UNAVAILABLE, "%s and %s do not link: %s", desc->vertex,
                                desc->fragment, message);
}

GLuint squall_program_build(const squall_device *device, const squall_program_desc *desc, squall_error *error)
{
    const GladGLContext *gl = &device->gl;
    GLuint program = gl->CreateProgram();
    if (attach_shader(gl, program, GL_VERTEX_SHADER, desc->vertex, desc, error) == SQUALL_OK &&
        attach_shader(gl, program, GL_FRAGMENT_SHADER, desc->fragment, desc, error) == SQUALL_OK &&
        link_shaders(gl, program, desc, error) == SQUALL_OK)
        return program;
    gl->DeleteProgram(program);
    return 0;
}

bool squall_program_use(const squall_device *device, squall_program *program, const squall_program_desc *desc)
{
    if (!program->id && !program->failed) {
        squall_error error;
        program->id = squall_program_build(device, desc, &error);
        program->failed = !program->id;
        if (program->failed)
            squall_log(&device->host, SQUALL_LOG_WARNING, "going on without %s: %s", desc->effect,
                       error.message);
    }
    if (program->id)
        device->gl.UseProgram(program->id);
    return program->id != 0;
}

void squall_program_free(const squall_device *device, squall_program *program)
{
    if (program->id)
        device->gl.DeleteProgram(program->id);
    *program = (squall_program){0};
}

void squall_uniform_int(const squall_device *device, GLuint program, const char *name, int value)
{
    device->gl.Uniform1i(device->gl.GetUniformLocation(program, name), value);
}

void squall_uniform_float(const squall_device *device, GLuint program, const char *name, float value)
{
    device->gl.Uniform1f(device->gl.GetUniformLocation(program, name), value);
}

void squall_uniform_vec2(const squall_device *device, GLuint program, const char *name, float x, float y)
{
    device->gl.Uniform2f(device->gl.GetUniformLocation(program, name), x, y);
}

void squall_uniform_vec3(const squall_device *device, GLuint program, const char *name, squall_vec3 value)
{
    device->gl.Uniform3f(device->gl.GetUniformLocation(program, name), value.x, value.y, value.z);
}

void squall_uniform_color(const squall_device *device, GLuint program, const char *name, squall_color value)
{
    device->gl.Uniform3f(device->gl.GetUniformLocation(program, name), value.r, value.g, value.b);
}

void squall_uniform_vec4s(const squall_device *device, GLuint program, const char *name, const void *values,
                          size_t count)
{
    device->gl.Uniform4fv(device->gl.GetUniformLocation(program, name), (GLsizei)count, values);
}

void squall_uniform_mat3(const squall_device *device, GLuint program, const char *name, const float value[9])
{
    device->gl.UniformMatrix3fv(device->gl.GetUniformLocation(program, name), 1, GL_FALSE, value);
}

void squall_uniform_mat4(const squall_device *device, GLuint program, const char *name, const float value[16])
{
    device->gl.UniformMatrix4fv(device->gl.GetUniformLocation(program, name), 1, GL_FALSE, value);
}

void squall_uniform_texture(const squall_device *device, GLuint program, const char *name, int unit,
                            GLuint texture)
{
    squall_device_bind_texture(device, unit, texture);
    squall_uniform_int(device, program, name, unit);
}
