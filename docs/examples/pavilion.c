#include "pavilion.h"

#include <cglm/cglm.h>
#include <stdio.h>
#include <string.h>

enum { MAX_CORNERS = 8192 };

typedef struct surface {
    vec3 normal, albedo;
} surface;

static vec3 corners[MAX_CORNERS];
static surface surfaces[MAX_CORNERS];
static size_t corner_count;

static void add_box(vec3 center, vec3 size, vec3 albedo)
{
    static const float square[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    for (int face = 0; face < 6; face++)
        for (int i = 0; i < 6; i++, corner_count++) {
            int axis = face / 2;
            float side = face % 2 ? 1 : -1;
            vec3 toward;
            toward[axis] = side;
            toward[(axis + 1) % 3] = square[i][0] * side;
            toward[(axis + 2) % 3] = square[i][1];
            for (int k = 0; k < 3; k++)
                corners[corner_count][k] = center[k] + toward[k] * size[k] / 2;
            surfaces[corner_count] = (surface){.albedo = {albedo[0], albedo[1], albedo[2]}};
            surfaces[corner_count].normal[axis] = side;
        }
}

static void build_mesh(void)
{
    vec3 grass = {0.16F, 0.28F, 0.08F}, stone = {0.55F, 0.52F, 0.47F};
    vec3 wood = {0.6F, 0.36F, 0.16F}, paint = {0.62F, 0.1F, 0.06F};
    add_box((vec3){0, -0.5F, 0}, (vec3){3000, 1, 3000}, grass);
    for (int x = -4; x <= 4; x++)
        for (int z = -4; z <= 4; z++) {
            vec3 shade;
            glm_vec3_scale(stone, 0.7F + 0.15F * sinf((float)(x * 37 + z * z * 11)), shade);
            add_box((vec3){1.6F * (float)x, 0, 1.6F * (float)z}, (vec3){1.52F, 0.06F, 1.52F}, shade);
        }
    add_box((vec3){0, 0.2F, 0}, (vec3){5, 0.3F, 5}, wood);
    for (int i = 0; i < 4; i++) {
        float step = (float)i;
        add_box((vec3){i % 2 ? 2.2F : -2.2F, 1.7F, i / 2 ? 2.2F : -2.2F}, (vec3){0.25F, 3, 0.25F}, paint);
        add_box((vec3){0, 3.4F + 0.45F * step, 0}, (vec3){7 - 1.7F * step, 0.45F, 7 - 1.7F * step}, paint);
    }
    for (int i = 0; i < 60; i++) {
        float angle = 2.4F * (float)i, metres = 24 + 3.5F * (float)i, height = 3 + metres / 12;
        add_box((vec3){metres * sinf(angle), height / 2, metres * cosf(angle)},
                (vec3){height / 4, height, height / 4}, stone);
    }
}

static void upload_mesh(void)
{
    GLuint vertex_array = 0, buffers[2];
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, sizeof surfaces, surfaces, GL_STATIC_DRAW);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(surface), NULL);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer. */
    glVertexAttribPointer(2, 3, GL_FLOAT, GL_FALSE, sizeof(surface), (void *)offsetof(surface, albedo));
    for (GLuint attribute = 0; attribute < 3; attribute++)
        glEnableVertexAttribArray(attribute);
}

void pavilion_build(void)
{
    build_mesh();
    upload_mesh();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
}

const float *pavilion_triangles(size_t *count)
{
    *count = corner_count / 3;
    return corners[0];
}

/* ---- Drawing ---- */

static const char *const vertex_shader = "#version 330 core\n"
                                         "layout(location = 0) in vec3 corner;\n"
                                         "layout(location = 1) in vec3 facing;\n"
                                         "layout(location = 2) in vec3 paint;\n"
                                         "uniform mat4 view, projection;\n"
                                         "uniform vec3 eye;\n"
                                         "out vec3 position, normal, albedo;\n"
                                         "void main() {\n"
                                         "    position = corner - eye, normal = facing, albedo = paint;\n"
                                         "    gl_Position = projection * view * vec4(corner, 1.0);\n"
                                         "}\n";

static void attach(GLuint program, GLenum stage, const char *const *parts, int count)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, parts, NULL);
    glCompileShader(shader);
    char log[2048] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    fputs(log, stderr);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint pavilion_program(const char *const *fragment_parts, int count)
{
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, &vertex_shader, 1);
    attach(program, GL_FRAGMENT_SHADER, fragment_parts, count);
    glLinkProgram(program);
    return program;
}

void pavilion_draw(GLuint program, const pavilion_camera *camera)
{
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, camera->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, camera->projection);
    glUniform3fv(glGetUniformLocation(program, "eye"), 1, camera->eye);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)corner_count);
}

void pavilion_aim(pavilion_camera *camera, double seconds)
{
    float heading = glm_rad(25 + 3 * (float)seconds);
    vec3 forward = {sinf(heading), tanf(glm_rad(9)), -cosf(heading)};
    glm_vec3_copy((vec3){-12 * forward[0], 1.8F, -12 * forward[2]}, camera->eye);
    mat4 view, projection;
    glm_look(camera->eye, forward, GLM_YUP, view);
    glm_perspective(glm_rad(55), (float)camera->width / (float)camera->height, 0.2F, 3000, projection);
    memcpy(camera->view, view, sizeof view);
    memcpy(camera->projection, projection, sizeof projection);
}
