#include "game.h"

#define GLFW_INCLUDE_NONE
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 960, HEIGHT = 540, PICTURE_FRAMES = 2, MAX_CORNERS = 8192 };

static const char *picture_path;
static GLFWwindow *window;
static EGLDisplay display;
static int frames;
static double clock_seconds;

/* ---- A pavilion, and a ring of standing stones ---- */

typedef struct surface {
    vec3 normal, albedo;
    float outdoors;
} surface;

static vec3 corners[MAX_CORNERS];
static surface surfaces[MAX_CORNERS];
static size_t corner_count;

static void add_box(vec3 center, vec3 size, vec3 albedo, bool outdoors)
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
            surfaces[corner_count] =
                (surface){.albedo = {albedo[0], albedo[1], albedo[2]}, .outdoors = outdoors};
            surfaces[corner_count].normal[axis] = side;
        }
}

static void build_mesh(void)
{
    vec3 grass = {0.16F, 0.28F, 0.08F}, stone = {0.55F, 0.52F, 0.47F};
    vec3 wood = {0.6F, 0.36F, 0.16F}, paint = {0.62F, 0.1F, 0.06F};
    add_box((vec3){0, -0.5F, 0}, (vec3){3000, 1, 3000}, grass, true);
    for (int x = -4; x <= 4; x++)
        for (int z = -4; z <= 4; z++) {
            vec3 shade;
            glm_vec3_scale(stone, 0.7F + 0.15F * sinf((float)(x * 37 + z * z * 11)), shade);
            add_box((vec3){1.6F * (float)x, 0, 1.6F * (float)z}, (vec3){1.52F, 0.06F, 1.52F}, shade, true);
        }
    add_box((vec3){0, 0.2F, 0}, (vec3){5, 0.3F, 5}, wood, false);
    for (int i = 0; i < 4; i++) {
        float step = (float)i;
        add_box((vec3){i % 2 ? 2.2F : -2.2F, 1.7F, i / 2 ? 2.2F : -2.2F}, (vec3){0.25F, 3, 0.25F}, paint,
                true);
        add_box((vec3){0, 3.4F + 0.45F * step, 0}, (vec3){7 - 1.7F * step, 0.45F, 7 - 1.7F * step}, paint,
                true);
    }
    for (int i = 0; i < 60; i++) {
        float angle = 2.4F * (float)i, metres = 24 + 3.5F * (float)i, height = 3 + metres / 12;
        add_box((vec3){metres * sinf(angle), height / 2, metres * cosf(angle)},
                (vec3){height / 4, height, height / 4}, stone, true);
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
    glVertexAttribPointer(2, 4, GL_FLOAT, GL_FALSE, sizeof(surface), (void *)offsetof(surface, albedo));
    for (GLuint attribute = 0; attribute < 3; attribute++)
        glEnableVertexAttribArray(attribute);
}

const float *game_triangles(size_t *count)
{
    *count = corner_count / 3;
    return corners[0];
}

/* ---- Drawing ---- */

static const char *const vertex_shader =
    "#version 330 core\n"
    "layout(location = 0) in vec3 corner;\n"
    "layout(location = 1) in vec3 facing;\n"
    "layout(location = 2) in vec4 paint;\n"
    "uniform mat4 view, projection;\n"
    "uniform vec3 eye;\n"
    "out vec3 position, normal, albedo;\n"
    "out float outdoors;\n"
    "void main() {\n"
    "    position = corner - eye, normal = facing, albedo = paint.rgb, outdoors = paint.a;\n"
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

GLuint game_program(const char *const *fragment_parts, int count)
{
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, &vertex_shader, 1);
    attach(program, GL_FRAGMENT_SHADER, fragment_parts, count);
    glLinkProgram(program);
    return program;
}

void game_draw(GLuint program, const game_camera *camera)
{
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, camera->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, camera->projection);
    glUniform3fv(glGetUniformLocation(program, "eye"), 1, camera->eye);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)corner_count);
}

/* It circles the pavilion. */
static void aim(game_camera *camera)
{
    camera->heading = 25 + 3 * (float)clock_seconds;
    camera->pitch = 9;
    float heading = glm_rad(camera->heading);
    vec3 forward = {sinf(heading), tanf(glm_rad(camera->pitch)), -cosf(heading)};
    glm_vec3_copy((vec3){-12 * forward[0], 1.8F, -12 * forward[2]}, camera->eye);
    mat4 view, projection;
    glm_look(camera->eye, forward, GLM_YUP, view);
    glm_perspective(glm_rad(55), (float)camera->width / (float)camera->height, 0.2F, 3000, projection);
    memcpy(camera->view, view, sizeof view);
    memcpy(camera->projection, projection, sizeof projection);
}

/* ---- The context ---- */

static bool open_window(void)
{
    if (!glfwInit())
        return false;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    window = glfwCreateWindow(WIDTH, HEIGHT, "A game with Squall in it", NULL, NULL);
    if (!window)
        return false;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return true;
}

static bool open_without_display(void)
{
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RED_SIZE, 8, EGL_DEPTH_SIZE, 24,
                             EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, WIDTH, EGL_HEIGHT, HEIGHT, EGL_NONE};
    EGLConfig config = NULL;
    EGLint found = 0;
    display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(display, wanted, &config, 1, &found) || !found)
        return false;
    EGLSurface pixels = eglCreatePbufferSurface(display, config, size);
    return eglMakeCurrent(display, pixels, pixels, eglCreateContext(display, config, NULL, version));
}

bool game_open(const char *picture)
{
    picture_path = picture;
    if (!(picture ? open_without_display() : open_window())) {
        fprintf(stderr, "OpenGL 3.3 did not start.%s\n",
                picture ? "" : " With no display, give -o FILE.ppm.");
        return false;
    }
    build_mesh();
    upload_mesh();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    return true;
}

game_function game_load(const char *name)
{
    return window ? glfwGetProcAddress(name) : eglGetProcAddress(name);
}

bool game_next_frame(game_camera *camera, double *seconds)
{
    *camera = (game_camera){.width = WIDTH, .height = HEIGHT};
    *seconds = 1.0 / 60;
    if (window) {
        glfwSwapBuffers(window);
        glfwPollEvents();
        glfwGetFramebufferSize(window, &camera->width, &camera->height);
        *seconds = glfwGetTime() - clock_seconds;
    }
    if (window ? glfwWindowShouldClose(window) || glfwGetKey(window, GLFW_KEY_ESCAPE)
               : frames++ == PICTURE_FRAMES)
        return false;
    clock_seconds += *seconds;
    aim(camera);
    glViewport(0, 0, camera->width, camera->height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return true;
}

static bool save_picture(void)
{
    static unsigned char rows[HEIGHT][WIDTH * 3];
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, rows);
    FILE *file = fopen(picture_path, "wb");
    bool written = file && fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT) > 0;
    for (int y = HEIGHT - 1; written && y >= 0; y--)
        written = fwrite(rows[y], sizeof rows[y], 1, file) == 1;
    if (file && fclose(file) == 0 && written)
        return true;
    perror(picture_path);
    return false;
}

bool game_close(void)
{
    if (window) {
        glfwTerminate();
        return true;
    }
    bool saved = !frames || save_picture();
    eglTerminate(display);
    eglReleaseThread();
    return saved;
}
