/* Walks through a whole zone, drawn by squall::renderer. W and S walk, A and D turn, and Space jumps.
 *
 *     walk [ZONE [WEATHER]]     such as `walk village storm` */
#include <GLFW/glfw3.h>
#include <squall/renderer.h>
#include <stdio.h>

static void print_log(void *user, squall_log_level level, const char *line)
{
    (void)user, (void)level;
    fprintf(stderr, "%s\n", line);
}

static float axis(GLFWwindow *window, int more, int less)
{
    return (float)(glfwGetKey(window, more) - glfwGetKey(window, less));
}

static squall_status play(GLFWwindow *window, squall_world *world, squall_walker *walker,
                          squall_renderer *renderer, squall_error *error)
{
    squall_controls controls = squall_controls_default();
    const squall_camera start = squall_world_frame(world)->camera;
    controls.heading = start.heading;
    squall_view view = squall_view_default();
    view.quality = squall_renderer_is_software(renderer) ? SQUALL_QUALITY_LOW : SQUALL_QUALITY_MEDIUM;
    view.history = 1; /* A live view, which may reuse its earlier frames. Set `cut` after a teleport. */
    squall_world_set_quality(world, view.quality);

    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        double seconds = glfwGetTime();
        glfwSetTime(0);
        controls.forward = axis(window, GLFW_KEY_W, GLFW_KEY_S);
        controls.heading += axis(window, GLFW_KEY_D, GLFW_KEY_A) * 90 * (float)seconds;
        controls.up = (float)glfwGetKey(window, GLFW_KEY_SPACE);
        squall_walker_update(walker, &controls, squall_world_frame(world), seconds, NULL);
        squall_world_move_camera(world, squall_walker_stance(walker)->eye, controls.heading, start.pitch);
        squall_world_update(world, seconds);

        const squall_frame *frame = squall_world_frame(world);
        glfwGetFramebufferSize(window, &view.width, &view.height);
        squall_view_look(&view, &frame->camera, 60);
        if (view.height > 0 && squall_renderer_draw(renderer, frame, &view, NULL, error))
            return error->status;
        /* The depth buffer now holds the scenery: draw your characters here, with the view's matrices. */
        glfwSwapBuffers(window);
        glfwPollEvents();
        squall_renderer_report_frame(renderer, glfwGetTime());
    }
    return SQUALL_OK;
}

int main(int count, char **arguments)
{
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(960, 540, "A walk through a Squall zone", NULL, NULL);
    glfwMakeContextCurrent(window);

    static const char *const media[] = {MEDIA_DIR};
    squall_host host = squall_host_default();
    host.search_paths = media;
    host.search_path_count = 1;
    host.log = print_log;
    squall_world_desc world_desc = squall_world_desc_default();
    world_desc.host = &host;
    world_desc.zone = count > 1 ? arguments[1] : "village";
    world_desc.weather = count > 2 ? arguments[2] : NULL;
    squall_gl_desc gl_desc = squall_gl_desc_default();
    gl_desc.host = &host;
    gl_desc.load = glfwGetProcAddress;

    squall_error error;
    squall_world *world = squall_world_create(&world_desc, &error);
    squall_scene *scene = world ? squall_scene_create(world, &error) : NULL;
    squall_walker *walker =
        scene ? squall_walker_create(scene, squall_world_frame(world)->camera.position, &error) : NULL;
    squall_renderer *renderer = walker ? squall_renderer_create(&gl_desc, &error) : NULL;
    bool failed = !renderer || squall_renderer_set_scene(renderer, scene, &error) ||
                  play(window, world, walker, renderer, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);

    squall_renderer_destroy(renderer);
    squall_walker_destroy(walker);
    squall_scene_destroy(scene);
    squall_world_destroy(world);
    glfwTerminate();
    return failed;
}
