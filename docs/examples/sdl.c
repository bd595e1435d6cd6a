/* A storm in an SDL2 game whose shader knows nothing of Squall.
 *
 *     sdl [WEATHER [TIME [FILE.bmp]]]    such as `sdl snow 17:30`; given a file, it saves one picture and
 * ends */
#include "pavilion.h"

#include <squall/gl.h>

#include <SDL.h>
#include <stdio.h>

/* ---- The game ---- */

static const char *const plain_shader =
    "#version 330 core\n"
    "in vec3 normal, albedo;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    float light = 0.45 + 0.75 * max(dot(normal, vec3(-0.4, 0.8, 0.45)), 0.0);\n"
    "    result = vec4(pow(albedo * light, vec3(1.0 / 2.2)), 1.0);\n"
    "}\n";

static SDL_Window *open_window(void)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return NULL;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window =
        SDL_CreateWindow("An SDL game with Squall in it", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960,
                         540, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    return window && SDL_GL_CreateContext(window) ? window : NULL;
}

static bool is_running(void)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
    return true;
}

static bool save_picture(const char *path, int width, int height)
{
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    for (int y = 0; picture && y < height; y++)
        glReadPixels(0, height - 1 - y, width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (char *)picture->pixels + (ptrdiff_t)y * picture->pitch);
    bool saved = picture && SDL_SaveBMP(picture, path) == 0;
    SDL_FreeSurface(picture);
    return saved;
}

/* ---- With Squall ---- */

static void print_log(void *user, squall_log_level level, const char *line)
{
    (void)user, (void)level;
    fprintf(stderr, "%s\n", line);
}

/* SDL gives a function as a `void *`. */
static squall_gl_function load(const char *name)
{
    return (squall_gl_function)(uintptr_t)SDL_GL_GetProcAddress(name); /* NOLINT(performance-no-int-to-ptr) */
}

static bool play(SDL_Window *window, squall_gl *gl, squall_world *world, const char *picture)
{
    GLuint program = pavilion_program(&plain_shader, 1);
    pavilion_build();
    /* Optional: rain splashes on the mesh, and under it all is dry. */
    size_t count = 0;
    const squall_vec3 *corners = (const squall_vec3 *)pavilion_triangles(&count);
    squall_world_set_roofs(world, (squall_point){0}, corners, count);

    Uint64 start = SDL_GetTicks64();
    for (double before = 0, now = 0; is_running();
         before = now, now = (double)(SDL_GetTicks64() - start) / 1000) {
        pavilion_camera camera;
        SDL_GL_GetDrawableSize(window, &camera.width, &camera.height);
        pavilion_aim(&camera, now);
        glViewport(0, 0, camera.width, camera.height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        pavilion_draw(program, &camera);

        squall_view view = squall_view_default();
        squall_view_set(&view, camera.view, camera.projection, camera.width, camera.height);
        squall_camera_follow_view(world, 0, &view);
        squall_world_update(world, now - before);
        squall_gl_draw_all(gl, squall_world_frame(world), &view);

        if (picture)
            return save_picture(picture, camera.width, camera.height);
        SDL_GL_SwapWindow(window);
    }
    return true;
}

int main(int count, char **arguments)
{
    SDL_Window *window = open_window();
    if (!window) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    squall_host host = squall_host_default();
    host.search_paths = (const char *[]){MEDIA_DIR};
    host.search_path_count = 1;
    host.log = print_log;

    squall_error error;
    squall_gl_desc gl_desc = squall_gl_desc_default();
    gl_desc.host = &host;
    gl_desc.load = load;
    squall_gl *gl = squall_gl_create(&gl_desc, &error);

    squall_world_desc desc = squall_world_desc_default();
    desc.host = &host;
    desc.weather = count > 1 ? arguments[1] : "storm";
    desc.time = count > 2 ? arguments[2] : NULL;
    desc.quality = gl ? squall_gl_quality(gl) : SQUALL_QUALITY_AUTO;
    squall_world *world = gl ? squall_world_create(&desc, &error) : NULL;

    bool played = world && play(window, gl, world, count > 3 ? arguments[3] : NULL);
    if (!played)
        fprintf(stderr, "%s\n", world ? SDL_GetError() : error.message);
    squall_world_destroy(world);
    squall_gl_destroy(gl);
    SDL_Quit();
    return !played;
}
