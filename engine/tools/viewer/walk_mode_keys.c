/* The keys of a walk. Those that are held down, for moving, are read in walk.c. */
#include "tools/viewer/walk_mode.h"

#define INTENSITY_FADE_SECONDS 0.5F

/* By the digit that holds each. 0 hands the weather back, and 5 belongs to the clock. */
static const char *const digit_weathers[] = {NULL, "clear", "rain",   "storm", "snow",
                                             NULL, "fog",   "cloudy", "wind"};

static void hold_digit(void *viewer, int digit)
{
    squall_walk_mode_hold_weather(viewer, digit_weathers[digit]);
}

static void hold_next(void *owner, int step)
{
    squall_viewer *viewer = owner;
    const squall_catalogue *weathers = &viewer->walk->weathers;
    size_t place = squall_catalogue_find(weathers, squall_viewer_frame(viewer)->weather);
    if (weathers->count)
        squall_walk_mode_hold_weather(
            viewer, weathers->entries[(place + weathers->count + (size_t)step) % weathers->count].name);
}

static void change_intensity(void *owner, int step)
{
    squall_viewer *viewer = owner;
    /* Counted from the end of a fade that is under way, so that quick presses add up. */
    float now = squall_viewer_frame(viewer)->intensity;
    float intensity = squall_clamp((step > 0 ? ceilf(now) : floorf(now)) + (float)step, 0, 10);
    if (squall_walk_mode_set_intensity(viewer, intensity, INTENSITY_FADE_SECONDS))
        squall_notify(&viewer->messages, "Intensity %.0f", intensity);
}

static void skip_minutes(void *owner, int minutes)
{
    squall_viewer *viewer = owner;
    if (squall_viewer_check(viewer, squall_world_skip_hours(viewer->session.world, minutes / 60.0)))
        squall_notify(&viewer->messages, "%s", squall_describe_clock(viewer).time);
}

static void strike(void *viewer, int unused)
{
    (void)unused;
    squall_walk_mode_strike(viewer);
}

static void toggle_flying(void *owner, int unused)
{
    squall_viewer *viewer = owner;
    (void)unused;
    squall_controls *controls = &viewer->walk->controls;
    controls->fly = !controls->fly;
    squall_walk_take_over(viewer);
    char sink[4];
    squall_window_spell_keys(&viewer->window, "C", sink, sizeof sink);
    squall_notify(&viewer->messages, controls->fly ? "Flying: Space rises, %s sinks" : "Walking", sink);
}

static void go_to_start(void *owner, int unused)
{
    squall_viewer *viewer = owner;
    (void)unused;
    const squall_start *start = &squall_world_zone(viewer->session.world)->start;
    squall_point eye = squall_item_position(viewer->session.scene, start->position, start->on_ground);
    viewer->cut = true;
    squall_viewer_check(viewer,
                        squall_world_move_camera(viewer->session.world, eye, start->heading, start->pitch));
}

static void copy_view(void *owner, int unused)
{
    squall_viewer *viewer = owner;
    (void)unused;
    const squall_frame *frame = squall_viewer_frame(viewer);
    const squall_camera *camera = &frame->camera;
    char flags[256];
    squall_format(flags, sizeof flags, "--camera %.2f,%.2f,%.2f,%.1f,%.1f --date %04d-%02d-%02d --time %s",
                  camera->position.x, camera->position.y, camera->position.z, camera->heading, camera->pitch,
                  frame->clock.year, frame->clock.month, frame->clock.day,
                  squall_describe_clock(viewer).time);
    glfwSetClipboardString(viewer->window.handle, flags);
    squall_say("%s", flags);
    squall_notify(&viewer->messages, "Copied: %s", flags);
}

#define DIGIT(digit) .key = GLFW_KEY_##digit, .act = hold_digit, .argument = (digit)

const squall_key_binding squall_walk_mode_keys[] = {
    {.help = "Moving"},
    {.shown = "W A S D", .help = "walk; with Shift, run", .steers = true},
    {.shown = "Mouse, arrows", .help = "look"},
    {.shown = "Space", .help = "jump or rise"},
    {.shown = "C", .help = "sink", .steers = true},
    {"F", "fly or walk", GLFW_KEY_F, .act = toggle_flying},
    {"Home", "back to the start", GLFW_KEY_HOME, .act = go_to_start},
    {"V", "copy this view, as flags", GLFW_KEY_V, .act = copy_view},

    {.help = "Weather and time"},
    {"1 2 3 4", "clear, rain, storm, snow", DIGIT(1)},
    {DIGIT(2)},
    {DIGIT(3)},
    {DIGIT(4)},
    {"6 7 8", "fog, cloudy, wind", DIGIT(6)},
    {DIGIT(7)},
    {DIGIT(8)},
    {"0", "the zone's own weather", DIGIT(0)},
    {"N, B", "next weather; back", GLFW_KEY_N, .act = hold_next, .argument = 1},
    {.key = GLFW_KEY_B, .act = hold_next, .argument = -1},
    {"−  =", "weaker; stronger", GLFW_KEY_MINUS, .act = change_intensity, .argument = -1},
    {.key = GLFW_KEY_EQUAL, .act = change_intensity, .argument = 1},
    {.key = '+', .act = change_intensity, .argument = 1},
    {"L", "lightning", GLFW_KEY_L, .act = strike},
    {"5", "three hours on", GLFW_KEY_5, .act = skip_minutes, .argument = 180},
    {"[  ]", "ten minutes back; on", GLFW_KEY_LEFT_BRACKET, .act = skip_minutes, .argument = -10,
     .repeats = true},
    {.key = GLFW_KEY_RIGHT_BRACKET, .act = skip_minutes, .argument = 10, .repeats = true},
    {0},
};
