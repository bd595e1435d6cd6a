/* The frame loop, and the life of what it runs. Nothing that goes wrong in a file or a script after
 * the first load ends it: the last good session goes on, under the message. */
#include "tools/viewer/viewer.h"

#include "base/maths.h"
#include "base/memory.h"
#include "platform/program.h"
#include "tools/viewer/ui.h"

#include <string.h>

#define HIDDEN_NAP_SECONDS 0.1
#define VEIL_SECONDS 0.7
#define LONGEST_FRAME_SECONDS 0.25
/* The world is drawn at no more than this many pixels to each unit of the window's logical size. */
#define MAX_PIXEL_RATIO 2.0F
#define USUAL_FIELD_OF_VIEW 60.0F
#define NEAREST_SEEN_METRES 0.1F
#define COST_SMOOTHING_SECONDS 0.4

const squall_frame *squall_viewer_frame(const squall_viewer *viewer)
{
    return squall_world_frame(viewer->session.world);
}

squall_shot squall_viewer_shot(const squall_viewer *viewer)
{
    const squall_window *window = &viewer->window;
    /* Low quality has a tighter limit of its own. */
    bool too_fine = window->scale > MAX_PIXEL_RATIO && viewer->quality > SQUALL_QUALITY_LOW;
    float usual_scale = too_fine ? MAX_PIXEL_RATIO / window->scale : 0;
    return (squall_shot){
        .width = window->pixels.width,
        .height = window->pixels.height,
        .quality = viewer->quality,
        .field_of_view = viewer->field_of_view,
        .render_scale = viewer->render_scale > 0 ? viewer->render_scale : usual_scale,
        .thrift = viewer->pace.thrift,
    };
}

/* The camera's right, up and ahead; the first two are as long as a logical unit is wide, a metre away. */
static squall_basis view_axes(const squall_viewer *viewer)
{
    const squall_camera *camera = &viewer->camera;
    float unit = 2 * tanf(squall_radians(viewer->field_of_view / 2)) / (float)viewer->window.logical.height;
    squall_vec3 ahead = squall_direction(camera->heading, camera->pitch);
    squall_vec3 right = squall_vec3_scale(squall_direction(camera->heading + 90, 0), unit);
    return (squall_basis){right, squall_vec3_cross(right, ahead), ahead};
}

bool squall_viewer_project(const squall_viewer *viewer, squall_point point, squall_spot *spot)
{
    squall_basis axes = view_axes(viewer);
    squall_vec3 offset = squall_point_from(point, viewer->camera.position);
    float depth = squall_vec3_dot(offset, axes.z);
    if (depth < NEAREST_SEEN_METRES)
        return false;
    float divisor = depth * squall_vec3_dot(axes.x, axes.x);
    *spot =
        (squall_spot){(float)viewer->window.logical.width / 2 + squall_vec3_dot(offset, axes.x) / divisor,
                      (float)viewer->window.logical.height / 2 - squall_vec3_dot(offset, axes.y) / divisor};
    return true;
}

squall_vec3 squall_viewer_ray(const squall_viewer *viewer, squall_spot spot)
{
    squall_basis axes = view_axes(viewer);
    squall_size size = viewer->window.logical;
    return squall_vec3_normalize(squall_basis_apply(
        &axes, (squall_vec3){spot.x - (float)size.width / 2, (float)size.height / 2 - spot.y, 1}));
}

squall_world_desc squall_viewer_world_desc(squall_viewer *viewer, const char *zone)
{
    squall_world_desc desc = squall_call_world_desc(viewer->call, zone);
    desc.host = &viewer->watch.host;
    desc.quality = viewer->quality;
    desc.reduced_motion = viewer->reduced_motion;
    return desc;
}

void squall_viewer_adopt(squall_viewer *viewer, const squall_session *session)
{
    squall_session_replace(&viewer->session, session, &viewer->studio);
    viewer->changes = 0;
    squall_world_set_paused(session->world, viewer->paused);
}

static void drop_media(squall_viewer *viewer, unsigned changes)
{
    viewer->changes |= changes;
    if (changes & SQUALL_CHANGED_PICTURES)
        squall_renderer_doubt_pictures(viewer->studio.stage);
    if (viewer->audio && changes & SQUALL_CHANGED_SOUNDS) {
        squall_audio_destroy(viewer->audio);
        viewer->audio = NULL;
        viewer->sound_tried = false;
        squall_viewer_tune_sound(viewer);
    }
}

squall_status squall_viewer_try_reload(squall_viewer *viewer, squall_error *error)
{
    squall_buffer_clear(&viewer->watch.problems);
    viewer->trouble = NULL;
    if (viewer->mode->load(viewer, error))
        return error->status;
    squall_viewer_show_warnings(viewer);
    squall_say("reloaded");
    if (viewer->notice_seconds <= 0)
        squall_viewer_notify(viewer, "Reloaded");
    return SQUALL_OK;
}

void squall_viewer_reload(squall_viewer *viewer, unsigned changes)
{
    drop_media(viewer, changes);
    squall_error error;
    if (squall_viewer_try_reload(viewer, &error))
        squall_viewer_complain(viewer, "Not loaded. What you see is the last good version.", &error);
}

void squall_viewer_tune_sound(squall_viewer *viewer)
{
    if (!viewer->mute && !viewer->sound_tried) {
        squall_error error;
        squall_audio_desc desc = squall_audio_desc_default();
        desc.host = &viewer->watch.media_host;
        viewer->audio = squall_audio_create(&desc, &error);
        viewer->sound_tried = true;
        if (!viewer->audio)
            squall_say("going on without sound: %s", error.message);
    }
    squall_audio_set_volume(viewer->audio, viewer->mute ? 0 : viewer->volume);
}

void squall_viewer_update(squall_viewer *viewer, double seconds)
{
    squall_error error;
    if (squall_session_update(&viewer->session, seconds, &error))
        squall_viewer_complain(viewer, "The script has stopped", &error);
    squall_audio_update(viewer->audio, squall_viewer_frame(viewer));
}

void squall_viewer_set_paused(squall_viewer *viewer, bool paused)
{
    viewer->paused = paused;
    squall_world_set_paused(viewer->session.world, paused);
}

void squall_viewer_set_quality(squall_viewer *viewer, squall_quality quality)
{
    if (squall_viewer_check(viewer, squall_world_set_quality(viewer->session.world, quality)))
        viewer->quality = quality;
}

void squall_viewer_step(squall_viewer *viewer)
{
    squall_viewer_set_paused(viewer, false);
    squall_viewer_update(viewer, 1.0 / SQUALL_TICKS_PER_SECOND);
    squall_viewer_set_paused(viewer, true);
}

static void draw(squall_viewer *viewer)
{
    squall_debug_draw_clear(&viewer->sketch);
    viewer->camera = squall_viewer_frame(viewer)->camera;
    squall_viewer_show_hud(viewer);
    squall_shot shot = squall_viewer_shot(viewer);
    squall_debug_draw_add_to_shot(&viewer->sketch, &shot);
    if (viewer->costs.by_pass && viewer->panel_shown)
        shot.costs = &viewer->costs.stage;
    squall_error error;
    if (squall_offscreen_prepare(&viewer->studio, viewer->session.scene, &error) ||
        squall_renderer_draw(viewer->studio.stage, squall_viewer_frame(viewer), &shot, &error))
        squall_viewer_complain(viewer, "This cannot be drawn", &error);
    squall_ui_end_frame();
    squall_viewer_print_controls(viewer);
}

static void smooth(double *cost, double latest, double seconds)
{
    *cost += (latest - *cost) * (*cost > 0 ? fmin(1, seconds / COST_SMOOTHING_SECONDS) : 1);
}

static void run_frame(squall_viewer *viewer, double seconds)
{
    squall_ui_begin_frame(&viewer->window.input, !viewer->window.captured);
    squall_viewer_take_keys(viewer);
    double began = squall_wall_seconds();
    viewer->veil = fmaxf(0, viewer->veil - (float)(seconds / VEIL_SECONDS));
    viewer->notice_seconds -= seconds;
    viewer->mode->advance(viewer, seconds);
    double simulated = squall_wall_seconds();
    draw(viewer);
    double drawn = squall_wall_seconds();
    squall_window_present(&viewer->window);

    /* A swap waits for the display, which is not work, unless the frame was late for it. */
    double swapped = squall_wall_seconds();
    bool late = swapped - began > 1.5 * viewer->window.refresh_seconds;
    double work = (late || viewer->software ? swapped : drawn) - began;
    viewer->budget = squall_world_report_frame(viewer->session.world, viewer->fixed_budget ? 0 : work);
    squall_pace_report(&viewer->pace, work);
    squall_costs *costs = &viewer->costs;
    smooth(&costs->simulation, simulated - began, seconds);
    smooth(&costs->drawing, work - (simulated - began), seconds);
    memmove(costs->latest, costs->latest + 1, sizeof costs->latest - sizeof costs->latest[0]);
    costs->latest[SQUALL_TIMED_FRAMES - 1] = (float)work;
}

static bool is_asked_to_close(const squall_viewer *viewer)
{
    return squall_program_must_end() || glfwWindowShouldClose(viewer->window.handle);
}

static void rest_while_hidden(squall_viewer *viewer)
{
    squall_world_set_paused(viewer->session.world, true);
    squall_audio_update(viewer->audio, squall_viewer_frame(viewer));
    while (viewer->window.hidden && !is_asked_to_close(viewer))
        squall_window_gather(&viewer->window, squall_wall_seconds() + HIDDEN_NAP_SECONDS);
    squall_world_set_paused(viewer->session.world, viewer->paused);
}

static bool is_leaving(squall_viewer *viewer)
{
    bool wanted = viewer->quitting || is_asked_to_close(viewer);
    viewer->quitting = false;
    glfwSetWindowShouldClose(viewer->window.handle, GLFW_FALSE);
    if (!wanted)
        return false;
    /* Typing takes a few frames to end, and a window that cannot be brought back gets none. */
    if (squall_ui_has_keyboard() && !(viewer->window.hidden && squall_program_must_end())) {
        squall_ui_end_typing();
        viewer->quitting = true;
    } else if (!viewer->mode->may_quit || viewer->mode->may_quit(viewer)) {
        return true;
    }
    squall_window_reveal(&viewer->window);
    return false;
}

static void loop(squall_viewer *viewer)
{
    /* A little under the display's period, so that this cap and its own do not beat against each other. */
    double period = viewer->max_fps > 0 ? 1 / viewer->max_fps : viewer->window.refresh_seconds * 0.95;
    double last = squall_wall_seconds();
    squall_program_defer_ending();
    while (!is_leaving(viewer)) {
        squall_window_gather(&viewer->window, last + period);
        if (viewer->window.hidden) {
            rest_while_hidden(viewer);
            last = squall_wall_seconds() - period;
        }
        if (viewer->window.hidden)
            continue; /* It was closed unseen. */
        double now = squall_wall_seconds();
        unsigned changes = squall_watch_poll(&viewer->watch);
        if (changes)
            squall_viewer_reload(viewer, changes);
        double seconds = fmin(now - last, LONGEST_FRAME_SECONDS);
        smooth(&viewer->costs.frame, now - last, seconds);
        run_frame(viewer, seconds);
        last = now;
    }
}

static squall_status open_viewer(squall_viewer *viewer, squall_error *error)
{
    const squall_shared_flags *flags = &viewer->call->shared;
    squall_document_start(&viewer->document, viewer->call->host);
    squall_watch_start(&viewer->watch, &viewer->document.host);
    viewer->studio = (squall_offscreen){.host = &viewer->watch.media_host, .load = glfwGetProcAddress};
    viewer->sketch.host = viewer->call->host;
    viewer->mute = flags->mute;
    viewer->render_scale = (float)flags->render_scale;
    viewer->reduced_motion = flags->reduced_motion;
    viewer->volume = viewer->budget = 1;
    viewer->field_of_view = USUAL_FIELD_OF_VIEW;

    /* The files come first, so that a bad one is reported without a window flashing up. */
    squall_shot shot = squall_call_shot(viewer->call);
    viewer->quality = viewer->studio.quality = flags->quality < 0 ? SQUALL_QUALITY_MEDIUM : shot.quality;
    viewer->window.pixels = (squall_size){shot.width, shot.height};
    if (viewer->mode->load(viewer, error) ||
        squall_window_open(&viewer->window, viewer->window.pixels, error) ||
        squall_offscreen_prepare(&viewer->studio, NULL, error))
        return error->status;
    squall_viewer_show_warnings(viewer);
    viewer->software = squall_renderer_is_software(viewer->studio.stage);
    if (viewer->software && flags->quality < 0)
        squall_viewer_set_quality(viewer, SQUALL_QUALITY_LOW);
    squall_ui_open(viewer->window.handle);
    squall_viewer_tune_sound(viewer);
    return SQUALL_OK;
}

int squall_viewer_run(squall_viewer *viewer)
{
    squall_error error;
    bool failed = open_viewer(viewer, &error);
    if (!failed)
        loop(viewer);
    if (viewer->mode->finish)
        viewer->mode->finish(viewer);
    squall_audio_destroy(viewer->audio);
    squall_ui_close();
    squall_offscreen_close(&viewer->studio);
    squall_session_close(&viewer->session);
    squall_window_close(&viewer->window);
    squall_debug_draw_free(&viewer->sketch);
    squall_watch_free(&viewer->watch);
    squall_document_close(&viewer->document);
    squall_program_end_if_asked();
    return failed ? squall_report(&error) : SQUALL_EXIT_OK;
}
