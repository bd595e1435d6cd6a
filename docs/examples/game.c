#include "game.h"

#define GLFW_INCLUDE_NONE
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLFW/glfw3.h>
#include <stdio.h>

enum { WIDTH = 960, HEIGHT = 540, PICTURE_FRAMES = 2 };

static const char *picture_path;
static GLFWwindow *window;
static EGLDisplay display;
static int frames;
static double clock_seconds;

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
    pavilion_build();
    return true;
}

game_function game_load(const char *name)
{
    return window ? glfwGetProcAddress(name) : eglGetProcAddress(name);
}

bool game_next_frame(pavilion_camera *camera, double *seconds)
{
    *camera = (pavilion_camera){.width = WIDTH, .height = HEIGHT};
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
    pavilion_aim(camera, clock_seconds);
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
