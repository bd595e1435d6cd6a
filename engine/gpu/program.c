/* Programs, and the inputs that they take. Each name has one slot, where its latest input lies. A program
 * asks OpenGL once what it needs, and from then on takes whatever has changed in those slots. */
#include "gpu/driver.h"

#include "base/random.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { DRIVER_MESSAGE_BYTES = 768, MOST_UNIFORMS = 64 };

typedef struct uniform {
    const squall_input_slot *slot;
    uint64_t sent_at;
    GLint location, length; /* The location of a sampler is its texture unit. */
    GLenum type;
    bool array; /* A driver may have cut it to a length of 1. */
} uniform;

typedef struct squall_program {
    const char *vertex, *fragment;
    unsigned variant;
    bool pancakes;
    GLuint id; /* 0 for one that could not be built. */
    size_t uniform_count;
    uniform uniforms[MOST_UNIFORMS];
} program;

const char *squall_shader_text(const squall_shader_library *library, const char *name)
{
    const squall_shader_file *file = library->files;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    return file->text;
}

/* ---- Inputs ---- */

static squall_input_slot *slot_of(squall_gpu_driver *driver, const char *name)
{
    size_t length = strlen(name);
    SQUALL_ASSERT(length < sizeof driver->slots[0].name);
    for (uint64_t i = squall_hash_bytes(0, name, length);; i++) {
        squall_input_slot *slot = &driver->slots[i % SQUALL_INPUT_SLOTS];
        if (!slot->name[0])
            squall_format(slot->name, sizeof slot->name, "%s", name);
        if (strncmp(slot->name, name, sizeof slot->name - 1) == 0)
            return slot;
    }
}

static squall_input_slot *offer(squall_gpu_driver *driver, const squall_gpu_input *input, bool shared)
{
    squall_input_slot *slot = slot_of(driver, input->name);
    slot->input = *input;
    slot->set_at = ++driver->clock;
    slot->shared = shared;
    return slot;
}

void squall_gpu_share(squall_gpu *gpu, const squall_gpu_input *inputs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        offer(gpu->driver, &inputs[i], true);
}

/* OpenGL forgets the uniforms that a variant does not use, so only the text can tell a misspelt one. */
static bool is_declared(const squall_shader_library *library, const char *name)
{
    for (const squall_shader_file *file = library->files; file->name; file++) {
        for (const char *line = file->text; (line = strstr(line, "\nuniform ")); line++) {
            const char *end = strchr(line, ';');
            for (const char *at = line; (at = strstr(at + 1, name)) && at < end;)
                if (isspace((unsigned char)at[-1]) && strchr(",;[", at[strlen(name)]))
                    return true;
        }
    }
    return false;
}

/* The kind of texture that a sampler takes; 0 for any other type. */
static GLenum texture_kind(GLenum type)
{
    return type == GL_SAMPLER_2D                                               ? GL_TEXTURE_2D
           : type == GL_SAMPLER_3D                                             ? GL_TEXTURE_3D
           : type == GL_SAMPLER_2D_ARRAY || type == GL_SAMPLER_2D_ARRAY_SHADOW ? GL_TEXTURE_2D_ARRAY
                                                                               : 0;
}

static size_t floats_in(GLenum type)
{
    return type >= GL_FLOAT_VEC2 && type <= GL_FLOAT_VEC4 ? 2 + type - GL_FLOAT_VEC2
           : type == GL_FLOAT_MAT3                        ? 9
           : type == GL_FLOAT_MAT4                        ? 16
                                                          : 1;
}

/* Returns false for values that do not suit it. An array may be given too few of them, or too many. */
static bool send_values(const GladGLContext *gl, const uniform *to, const squall_gpu_input *input)
{
    size_t floats = floats_in(to->type), bytes = floats * sizeof(float);
    GLsizei count = (GLsizei)(input->bytes / bytes);
    if (!count || input->bytes % bytes || (count > 1 && !to->array))
        return false;
    count = count < to->length ? count : to->length;
    const float *values = input->values;
    const PFNGLUNIFORM1FVPROC send_vectors[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv,
                                                gl->Uniform4fv};
    if (to->type == GL_INT)
        gl->Uniform1i(to->location, (GLint)values[0]);
    else if (floats <= 4)
        send_vectors[floats - 1](to->location, count, values);
    else
        (floats == 9 ? gl->UniformMatrix3fv : gl->UniformMatrix4fv)(to->location, count, GL_FALSE, values);
    return true;
}

static bool send(squall_gpu *gpu, uniform *to)
{
    const squall_gpu_input *input = &to->slot->input;
    GLenum kind = texture_kind(to->type);
    if (kind && input->texture)
        squall_gpu_bind_texture(gpu, (GLuint)to->location, kind, input->texture->id,
                                input->unfiltered ? gpu->driver->unfiltered : 0);
    else if (kind || (to->sent_at != to->slot->set_at && !send_values(&gpu->driver->gl, to, input)))
        return false;
    to->sent_at = to->slot->set_at;
    return true;
}

static void feed(squall_gpu *gpu, program *fed, const squall_gpu_pass *pass)
{
    squall_gpu_driver *driver = gpu->driver;
    uint64_t pass_began_at = driver->clock;
    for (const squall_gpu_input *input = pass->inputs; input->name; input++) {
        squall_input_slot *slot = offer(driver, input, false);
        if (SQUALL_GPU_CHECKED && !slot->declared &&
            !(slot->declared = is_declared(pass->library, input->name)))
            SQUALL_GPU_FAIL(gpu, SQUALL_BAD_VALUE, "%s is given %s, which no shader declares", pass->fragment,
                            input->name);
    }
    for (uniform *needed = fed->uniforms; needed < fed->uniforms + fed->uniform_count; needed++) {
        const squall_input_slot *slot = needed->slot;
        bool given = slot->set_at > (slot->shared ? driver->began_at : pass_began_at);
        if (!(given && send(gpu, needed)) && SQUALL_GPU_CHECKED)
            SQUALL_GPU_FAIL(gpu, SQUALL_BAD_VALUE, "%s is given %s %s", pass->fragment,
                            given ? "the wrong type or size of" : "no", slot->name);
    }
}

void squall_gpu_feed_host_program(squall_gpu *gpu, unsigned host_program, int first_unit,
                                  const squall_gpu_input *inputs, size_t count)
{
    const GladGLContext *gl = &gpu->driver->gl;
    GLuint unit = (GLuint)first_unit;
    for (const squall_gpu_input *input = inputs; input < inputs + count; input++) {
        GLint location = gl->GetUniformLocation(host_program, input->name);
        if (!input->texture) {
            gl->Uniform4fv(location, (GLsizei)(input->bytes / sizeof(float[4])), input->values);
            continue;
        }
        gl->Uniform1i(location, (GLint)unit);
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, input->texture->id);
        gl->BindSampler(unit++, 0);
    }
    gl->ActiveTexture((GLenum)gpu->driver->host_state.active_texture);
}

/* ---- Building ---- */

static const char DESKTOP_VERSION[] = "#version 330 core\n";
static const char ES_VERSION[] = "#version 300 es\n"
                                 "precision highp float; precision highp int; precision highp sampler2D;"
                                 "precision highp sampler3D; precision highp sampler2DArray;"
                                 "precision highp sampler2DArrayShadow;\n";

/* With no depth clamp, vertices beyond the near or far plane are pressed flat against it. */
static const char PANCAKE_HEAD[] = "#define main unclamped_main\n";
static const char PANCAKE_TAIL[] =
    "#undef main\n"
    "void main() {\n"
    "    unclamped_main();\n"
    "    gl_Position.z = clamp(gl_Position.z, -abs(gl_Position.w), abs(gl_Position.w));\n"
    "}\n";

static bool pancakes(const squall_gpu_driver *driver, const squall_gpu_pass *pass)
{
    return pass->state.depth_clamp && !driver->features.depth_clamp;
}

/* The file's own `#version` line is for linters. Ours takes its place. */
static squall_status attach_shader(const squall_gpu_driver *driver, GLuint id, GLenum stage,
                                   const squall_gpu_pass *pass, squall_error *error)
{
    const GladGLContext *gl = &driver->gl;
    const char *name = stage == GL_VERTEX_SHADER ? pass->vertex : pass->fragment;
    const char *text = squall_shader_text(pass->library, name);
    if (!text)
        return squall_fail(error, SQUALL_NOT_FOUND, "there is no shader called %s", name);
    bool wrapped = stage == GL_VERTEX_SHADER && pancakes(driver, pass);
    char head[1024];
    squall_format(head, sizeof head, "%s%s", driver->features.es ? ES_VERSION : DESKTOP_VERSION,
                  wrapped ? PANCAKE_HEAD : "");
    for (unsigned bit = 0, rest = pass->variant; rest; bit++, rest >>= 1)
        if (rest & 1)
            squall_format(head + strlen(head), sizeof head - strlen(head), "#define %s\n",
                          pass->library->defines[bit]);
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 3,
                     (const char *[]){head, text + strcspn(text, "\n"), wrapped ? PANCAKE_TAIL : ""}, NULL);
    gl->CompileShader(shader);
    GLint compiled = 0;
    char message[DRIVER_MESSAGE_BYTES] = "";
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof message, NULL, message);
    gl->AttachShader(id, shader);
    gl->DeleteShader(shader);
    return compiled ? SQUALL_OK
                    : squall_fail(error, SQUALL_UNAVAILABLE, "%s does not compile: %s", name, message);
}

static squall_status link_shaders(const squall_gpu_driver *driver, GLuint id, const squall_gpu_pass *pass,
                                  squall_error *error)
{
    const GladGLContext *gl = &driver->gl;
    if (attach_shader(driver, id, GL_VERTEX_SHADER, pass, error) ||
        attach_shader(driver, id, GL_FRAGMENT_SHADER, pass, error))
        return error->status;
    gl->LinkProgram(id);
    GLint linked = 0;
    char message[DRIVER_MESSAGE_BYTES] = "";
    gl->GetProgramiv(id, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(id, sizeof message, NULL, message);
    return linked ? SQUALL_OK
                  : squall_fail(error, SQUALL_UNAVAILABLE, "%s and %s do not link: %s", pass->vertex,
                                pass->fragment, message);
}

/* Each sampler gets a texture unit of its own, from 0 up. */
static void find_uniforms(squall_gpu_driver *driver, program *built)
{
    const GladGLContext *gl = &driver->gl;
    GLint count = 0, units = 0;
    gl->GetProgramiv(built->id, GL_ACTIVE_UNIFORMS, &count);
    gl->UseProgram(driver->now.program = built->id);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[64];
        uniform found = {0};
        gl->GetActiveUniform(built->id, i, sizeof name, NULL, &found.length, &found.type, name);
        found.location = gl->GetUniformLocation(built->id, name);
        if (found.location < 0) /* It is in the uniform block. */
            continue;
        if (texture_kind(found.type)) {
            gl->Uniform1i(found.location, units);
            found.location = units++;
        }
        found.array = strchr(name, '[') != NULL;
        name[strcspn(name, "[")] = '\0';
        found.slot = slot_of(driver, name);
        SQUALL_ASSERT(built->uniform_count < MOST_UNIFORMS);
        built->uniforms[built->uniform_count++] = found;
    }
}

static program *build(squall_gpu *gpu, const squall_gpu_pass *pass)
{
    squall_gpu_driver *driver = gpu->driver;
    /* Room for all that a zone is likely to need, so that coming upon a new material allocates nothing. */
    enum { USUAL_PROGRAMS = 256 };
    size_t wanted = driver->program_count < USUAL_PROGRAMS ? USUAL_PROGRAMS : driver->program_count + 1;
    if (!SQUALL_RESERVE(&gpu->host, driver->programs, driver->program_capacity, wanted)) {
        squall_gpu_fail_memory(gpu);
        return NULL;
    }
    program built = {pass->vertex, pass->fragment, pass->variant, pancakes(driver, pass),
                     .id = driver->gl.CreateProgram()};
    squall_error error;
    if (link_shaders(driver, built.id, pass, &error) == SQUALL_OK) {
        find_uniforms(driver, &built);
    } else {
        driver->gl.DeleteProgram(built.id);
        built.id = 0;
        if (!pass->optional) {
            gpu->error = error;
            return NULL;
        }
        squall_log(&gpu->host, SQUALL_LOG_WARNING, "going on without %s: %s", pass->optional, error.message);
    }
    driver->programs[driver->program_count] = built;
    return &driver->programs[driver->program_count++];
}

bool squall_gpu_set_program(squall_gpu *gpu, const squall_gpu_pass *pass)
{
    squall_gpu_driver *driver = gpu->driver;
    program *found = NULL;
    for (size_t i = 0; i < driver->program_count && !found; i++) {
        program *known = &driver->programs[i];
        if (known->variant == pass->variant && known->pancakes == pancakes(driver, pass) &&
            strcmp(known->fragment, pass->fragment) == 0 && strcmp(known->vertex, pass->vertex) == 0)
            found = known;
    }
    found = found ? found : build(gpu, pass);
    if (!found || !found->id)
        return false;
    if (found->id != driver->now.program)
        driver->gl.UseProgram(driver->now.program = found->id);
    feed(gpu, found, pass);
    return true;
}

void squall_gpu_free_programs(squall_gpu *gpu)
{
    for (size_t i = 0; i < gpu->driver->program_count; i++)
        gpu->driver->gl.DeleteProgram(gpu->driver->programs[i].id);
    squall_free(&gpu->host, gpu->driver->programs);
}
