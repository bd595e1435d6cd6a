/* From keys and mouse to the walker, and from the walker to the camera. */
#include "tools/common/walking.h"
#include "tools/ui/ui.h"
#include "tools/viewer/walk_mode.h"

#define DEGREES_PER_PIXEL 0.12F
#define KEY_TURN_DEGREES_PER_SECOND 100.0F

static void follow_camera(squall_walk_mode *walk, const squall_camera *camera)
{
    walk->placed = *camera;
    walk->controls.heading = camera->heading;
    walk->controls.pitch = camera->pitch;
}

/* That is seen from above. */
static bool is_arriving_at_a_prefab(const squall_session *session, const squall_camera *camera)
{
    const squall_zone *zone = squall_world_zone(session->world);
    return zone->expansion.is_staged &&
           squall_vec3_length(squall_point_from(camera->position, zone->start.position)) == 0;
}

squall_status squall_walk_begin(squall_walk_mode *walk, const squall_session *session, squall_error *error)
{
    const squall_camera *camera = &squall_world_frame(session->world)->camera;
    squall_walker *walker = squall_walker_create(session->scene, camera->position, error);
    if (!walker)
        return error->status;
    squall_walker_destroy(walk->walker);
    walk->walker = walker;
    follow_camera(walk, camera);
    walk->controls.fly |= squall_must_fly(session->scene, camera) || is_arriving_at_a_prefab(session, camera);
    return SQUALL_OK;
}

void squall_walk_take_over(squall_viewer *viewer)
{
    squall_walk_mode *walk = viewer->walk;
    if (walk->carried)
        squall_walker_place(walk->walker, walk->placed.position, NULL);
    walk->carried = false;
}

/* -1, 0 or 1. With Ctrl held a key is a command, and moves nothing. */
static float axis(const squall_window *window, int positive, int negative)
{
    int sum = squall_window_holds(window, positive) - squall_window_holds(window, negative);
    return squall_ui_has_keyboard() || window->input.control ? 0 : (float)sum;
}

static void look(const squall_window *window, squall_controls *controls, double seconds)
{
    float turn = KEY_TURN_DEGREES_PER_SECOND * (float)seconds;
    float across = turn * axis(window, GLFW_KEY_RIGHT, GLFW_KEY_LEFT);
    float upward = turn * axis(window, GLFW_KEY_UP, GLFW_KEY_DOWN);
    if (window->captured || (window->input.right_held && !squall_ui_has_mouse())) {
        across += window->input.mouse_x * DEGREES_PER_PIXEL;
        upward -= window->input.mouse_y * DEGREES_PER_PIXEL;
    }
    squall_turn_head(controls, across, upward);
}

/* Returns whether the user is moving. */
static bool read_controls(const squall_window *window, squall_controls *controls, const squall_frame *frame,
                          const squall_scene *scene)
{
    controls->forward = axis(window, GLFW_KEY_W, GLFW_KEY_S);
    controls->right = axis(window, GLFW_KEY_D, GLFW_KEY_A);
    controls->up = axis(window, GLFW_KEY_SPACE, GLFW_KEY_C);
    controls->run =
        squall_window_holds(window, GLFW_KEY_LEFT_SHIFT) || squall_window_holds(window, GLFW_KEY_RIGHT_SHIFT);
    controls->speed = squall_walking_speed(scene, frame, controls->fly);
    return controls->forward != 0 || controls->right != 0 || controls->up != 0;
}

static bool same_view(const squall_camera *a, const squall_camera *b)
{
    return a->position.x == b->position.x && a->position.y == b->position.y &&
           a->position.z == b->position.z && a->heading == b->heading && a->pitch == b->pitch;
}

void squall_walk_advance(squall_viewer *viewer, double seconds)
{
    squall_walk_mode *walk = viewer->walk;
    squall_window *window = &viewer->window;
    squall_controls *controls = &walk->controls;
    const squall_frame *frame = squall_viewer_frame(viewer);
    if (!same_view(&frame->camera, &walk->placed)) {
        follow_camera(walk, &frame->camera);
        walk->carried = true;
    }
    look(window, controls, seconds);
    bool moving = read_controls(window, controls, frame, viewer->session.scene);
    if (!viewer->panel_shown && (moving || window->input.clicked))
        squall_window_capture(window, true);
    if (moving && viewer->messages.only_warnings)
        viewer->messages.heading = NULL;

    /* A camera that a flag or a script has placed hangs there until the user moves. */
    if (moving)
        squall_walk_take_over(viewer);
    squall_point eye = walk->placed.position;
    if (!walk->carried) {
        squall_walker_update(walk->walker, controls, frame, seconds, NULL);
        eye = squall_walker_stance(walk->walker)->eye;
    }
    squall_world_move_camera(viewer->session.world, eye, controls->heading, controls->pitch);
    walk->placed = squall_viewer_frame(viewer)->camera;
}
