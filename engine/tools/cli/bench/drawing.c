/* Times pictures. Each is waited for, so that a lap holds the driver's work as well as ours. */
#include "base/maths.h"
#include "platform/program.h"
#include "tools/cli/bench/trial.h"
#include "tools/viewer/shader_threads.h"
#include <squall/scene.h>

enum { WARM_UP_FRAMES = 8, RELOADS = 5, COUNTED_FRAMES = 4 };

/* The camera moves, or cached shadows and cover would never be drawn again. */
#define FRAME_SECONDS 0.05F
#define WALKING_SPEED 1.4F /* Metres a second. */
#define FLYING_SPEED 80.0F
#define TURNING_SPEED 10.0F /* Degrees a second. */

/* A zone, and a window or a texture to draw it in. */
typedef struct bench {
    const squall_trial *trial;
    squall_session session;
    squall_window window;
    squall_offscreen offscreen;
    squall_shot shot;
    squall_shader_threads shader_threads;
    squall_error session_error;
} bench;

static void open_session(void *user)
{
    bench *at = user;
    squall_session_open(&at->session, &at->trial->world, &at->trial->camera, &at->session_error);
}

/* Close it even when this fails. */
static squall_status open_bench(bench *at, const squall_trial *trial, squall_error *error)
{
    const squall_shot *shot = &trial->shot;
    *at = (bench){.trial = trial, .shot = *shot};
    at->shot.history = 1;
    at->offscreen = (squall_offscreen){.host = trial->world.host,
                                       .load = trial->in_window ? glfwGetProcAddress : squall_headless_load};
    squall_task *reader = squall_task_start(open_session, at);
    squall_status status =
        trial->in_window ? squall_window_open(&at->window, (squall_size){shot->width, shot->height}, error)
                         : squall_headless_open(&at->offscreen.headless, error);
    if (!squall_task_finish(&reader, true))
        open_session(at);
    if (!at->session.world)
        *error = at->session_error;
    if (!at->session.world || status)
        return error->status;
    if (trial->in_window) {
        squall_window_show(&at->window);
        glfwSwapInterval(0);
    } else {
        squall_headless_make_screen(shot->width, shot->height);
    }
    return SQUALL_OK;
}

static void close_bench(bench *at)
{
    squall_shader_threads_stop(&at->shader_threads);
    squall_offscreen_close(&at->offscreen);
    if (at->trial->in_window)
        squall_window_close(&at->window);
    squall_session_close(&at->session);
}

static void show(bench *at)
{
    if (at->window.handle) {
        glfwSwapBuffers(at->window.handle);
        squall_window_gather(&at->window, 0);
    }
    squall_context_finish(at->offscreen.load);
}

static void count_particles(bench *at, squall_figures *figures)
{
    size_t count = squall_world_particles(at->session.world, NULL, NULL, 0);
    squall_figures_add_amount(figures, "particles", (double)count);
}

static void describe(const bench *at, squall_figures *figures)
{
    squall_context_describe(at->offscreen.load, figures->renderer, sizeof figures->renderer);
    figures->quality = (const char *[]){"low", "medium", "high"}[at->shot.quality];
    figures->width = at->shot.width;
    figures->height = at->shot.height;
}

/* ---- Effects alone ---- */

static squall_status time_effects(bench *at, squall_figures *figures, squall_error *error)
{
    squall_gl_desc desc = squall_gl_desc_default();
    desc.host = at->offscreen.host;
    desc.load = at->offscreen.load;
    squall_gl *environment = squall_gl_create(&desc, error);
    if (!environment)
        return error->status;
    squall_view view = squall_shot_view(&at->shot, &(squall_camera){0});
    squall_lap laps[WARM_UP_FRAMES + SQUALL_MOST_LAPS];
    squall_status status = SQUALL_OK;
    for (size_t i = 0; i < WARM_UP_FRAMES + at->trial->laps && !status; i++) {
        squall_lap start = squall_lap_start();
        status = squall_session_update(&at->session, 1.0 / SQUALL_TICKS_PER_SECOND, error);
        squall_context_clear(at->offscreen.load);
        squall_gl_draw_effects(environment, squall_world_frame(at->session.world), &view);
        show(at);
        laps[i] = squall_lap_since(start);
    }
    squall_gl_destroy(environment);
    if (status)
        return status;
    squall_figures_add_time(figures, "frame", squall_lap_median(laps + WARM_UP_FRAMES, at->trial->laps));
    count_particles(at, figures);
    describe(at, figures);
    return SQUALL_OK;
}

squall_status squall_trial_draw_effects(const squall_trial *trial, squall_figures *figures,
                                        squall_error *error)
{
    bench at;
    bool failed = open_bench(&at, trial, error) || time_effects(&at, figures, error);
    close_bench(&at);
    return failed ? error->status : SQUALL_OK;
}

/* ---- A walk ---- */

static squall_status draw(bench *at, squall_error *error)
{
    if (squall_offscreen_prepare(&at->offscreen, at->session.scene, error) ||
        squall_shot_draw(&at->shot, at->offscreen.renderer, squall_world_frame(at->session.world), NULL,
                         error))
        return error->status;
    at->shot.cut = false;
    show(at);
    return SQUALL_OK;
}

/* As the viewer comes to it. */
static squall_status draw_first(bench *at, squall_error *error)
{
    if (squall_offscreen_prepare(&at->offscreen, at->session.scene, error))
        return error->status;
    if (at->trial->in_window)
        squall_shader_threads_start(&at->shader_threads, at->offscreen.renderer, &at->shot,
                                    squall_world_frame(at->session.world), NULL, NULL);
    return draw(at, error);
}

/* Goes on until the picture lacks nothing. Later ones wait for their shaders, so that none is timed with a
 * part left out. */
static squall_status draw_until_whole(bench *at, squall_error *error)
{
    squall_gl *gl = squall_renderer_gl(at->offscreen.renderer);
    while (squall_gl_shaders_left(gl)) {
        squall_shader_threads_advance(&at->shader_threads);
        if (draw(at, error))
            return error->status;
    }
    squall_shader_threads_stop(&at->shader_threads);
    squall_gl_set_compiling(gl, SQUALL_COMPILE_AT_ONCE);
    return SQUALL_OK;
}

static squall_status walk_a_frame(bench *at, squall_lap *lap, squall_error *error)
{
    squall_world *world = at->session.world;
    squall_camera camera = squall_world_frame(world)->camera;
    float speed = at->trial->flies ? FLYING_SPEED : WALKING_SPEED;
    squall_vec3 stride = squall_vec3_scale(squall_direction(camera.heading, 0), speed * FRAME_SECONDS);
    squall_lap start = squall_lap_start();
    squall_status moved =
        squall_world_move_camera(world, squall_point_add(camera.position, stride),
                                 camera.heading + TURNING_SPEED * FRAME_SECONDS, camera.pitch);
    if (squall_world_outcome(world, moved, error) ||
        squall_session_update(&at->session, FRAME_SECONDS, error) || draw(at, error))
        return error->status;
    *lap = squall_lap_since(start);
    return SQUALL_OK;
}

/* The rate is from the mean, which feels the frames that redraw a cache. */
static squall_status time_frames(bench *at, squall_figures *figures, squall_error *error)
{
    size_t count = at->trial->laps;
    squall_lap laps[SQUALL_MOST_LAPS];
    for (size_t i = 0; i < WARM_UP_FRAMES; i++)
        if (walk_a_frame(at, &laps[0], error))
            return error->status;
    squall_lap start = squall_lap_start();
    for (size_t i = 0; i < count; i++)
        if (walk_a_frame(at, &laps[i], error))
            return error->status;
    squall_figures_add_amount(figures, "frames_per_second",
                              1e3 * (double)count / squall_lap_since(start).clock);
    squall_figures_add_time(figures, "frame", squall_lap_median(laps, count));
    count_particles(at, figures);
    describe(at, figures);
    return SQUALL_OK;
}

/* The same walk again from `start`, with the viewer's leave to draw fewer pixels. */
static squall_status time_paced_frames(bench *at, squall_camera start, squall_figures *figures,
                                       squall_error *error)
{
    squall_world *world = at->session.world;
    if (squall_world_outcome(
            world, squall_world_move_camera(world, start.position, start.heading, start.pitch), error))
        return error->status;
    at->shot.cut = true;
    double milliseconds = 0, share = 1, shares = 0, count = (double)at->trial->laps;
    for (size_t i = 0; i < WARM_UP_FRAMES + at->trial->laps; i++) {
        squall_lap lap = {0};
        if (walk_a_frame(at, &lap, error))
            return error->status;
        milliseconds += i < WARM_UP_FRAMES ? 0 : lap.clock;
        shares += i < WARM_UP_FRAMES ? 0 : share;
        share = squall_renderer_report_frame(at->offscreen.renderer, lap.clock / 1e3);
    }
    squall_figures_add_amount(figures, "paced_frame_rate", 1e3 * count / milliseconds);
    squall_figures_add_amount(figures, "paced_width_percent", 100 * shares / count);
    return SQUALL_OK;
}

/* On frames of their own, because waiting for each pass slows the whole. The counts are means, which feel the
 * frames that redraw a cache. */
static squall_status time_passes(bench *at, squall_figures *figures, squall_error *error)
{
    size_t count = at->trial->laps / 3 + 1;
    squall_lap laps[SQUALL_MOST_FIGURES][SQUALL_MOST_LAPS / 3 + 1];
    double sums[SQUALL_MOST_FIGURES][SQUALL_COUNTS] = {0};
    const squall_render_stats *stats = squall_renderer_stats(at->offscreen.renderer);
    squall_status status = SQUALL_OK;
    at->shot.time_passes = true;
    for (size_t i = 0; i < count && !status; i++) {
        status = walk_a_frame(at, &(squall_lap){0}, error);
        for (size_t pass = 0; pass < stats->pass_count; pass++) {
            const squall_pass_counts *counts = &stats->counts[pass];
            laps[pass][i] =
                (squall_lap){stats->passes[pass].cpu_milliseconds, stats->passes[pass].gpu_milliseconds};
            sums[pass][SQUALL_COUNT_DRAWS] += (double)counts->draws;
            sums[pass][SQUALL_COUNT_STATE_CHANGES] += (double)counts->state_changes;
            sums[pass][SQUALL_COUNT_UPLOADED_KB] += (double)counts->uploaded_bytes / 1e3;
            sums[pass][SQUALL_COUNT_READ_BACKS] += (double)counts->read_backs;
        }
    }
    at->shot.time_passes = false;
    for (size_t pass = 0; pass < stats->pass_count && !status; pass++) {
        squall_figure *figure =
            squall_figures_add_pass(figures, stats->passes[pass].name, squall_lap_median(laps[pass], count));
        for (size_t i = 0; i < SQUALL_COUNTS; i++)
            figure->counts[i] = sums[pass][i] / (double)count;
    }
    squall_figures_add_amount(figures, "triangles", (double)stats->triangles);
    return status;
}

/* Likewise, for the passes that have been timed. */
static squall_status count_fetches(bench *at, squall_figures *figures, squall_error *error)
{
    size_t count = at->trial->laps < COUNTED_FRAMES ? at->trial->laps : COUNTED_FRAMES;
    double pixels = (double)count * at->shot.width * at->shot.height;
    const squall_render_stats *stats = squall_renderer_stats(at->offscreen.renderer);
    squall_status status = SQUALL_OK;
    at->shot.count_fetches = figures->has_fetches = true;
    for (size_t i = 0; i < count && !status; i++) {
        status = walk_a_frame(at, &(squall_lap){0}, error);
        const squall_pass_counts *counts = stats->counts;
        for (squall_figure *item = figures->items; item < figures->items + figures->count; item++)
            if (item->kind == SQUALL_FIGURE_PASS)
                item->counts[SQUALL_COUNT_FETCHES] += counts++->fetches / pixels;
    }
    at->shot.count_fetches = false;
    return status;
}

/* Up to the next picture. */
static squall_status reload(bench *at, squall_reuse reuse, squall_error *error)
{
    squall_camera camera = squall_world_frame(at->session.world)->camera;
    squall_viewpoint viewpoint = {true, camera.position, camera.heading, camera.pitch, NULL};
    squall_session next;
    if (squall_session_reopen(&next, &at->session, reuse, &at->trial->world, &viewpoint, error))
        return error->status;
    squall_status status =
        squall_world_outcome(next.world, squall_world_carry_over(next.world, at->session.world), error);
    squall_session_replace(&at->session, &next, &at->offscreen);
    at->shot.cut = true;
    return status ? status : draw(at, error);
}

/* What the viewer can reuse depends on what an edit touched. */
static squall_status time_reloads(bench *at, squall_figures *figures, squall_error *error)
{
    static const struct {
        const char *name;
        squall_reuse reuse;
        bool media, land;
    } edits[] = {{"reload", SQUALL_REUSE_SCENE, false, false},
                 {"reload_picture", SQUALL_REUSE_SCENE, true, false},
                 {"reload_scenery", SQUALL_REUSE_MESHES, false, false},
                 {"reload_mesh", SQUALL_REUSE_MESHES, true, false},
                 {"reload_terrain", SQUALL_REUSE_MESHES, true, true}};
    size_t count = at->trial->laps < RELOADS ? at->trial->laps : RELOADS;
    for (size_t edit = 0; edit < SQUALL_COUNT(edits); edit++) {
        squall_lap laps[RELOADS];
        for (size_t i = 0; i < count; i++) {
            /* The first terrain then differs from its files, as it does once its heightmap has been saved. */
            const squall_contents *contents = squall_scene_contents(at->session.scene);
            if (edits[edit].land && contents->terrain_count)
                ((float *)contents->terrains[0]->heights)[0]++;
            squall_lap start = squall_lap_start();
            if (edits[edit].media)
                squall_renderer_reload_pictures(at->offscreen.renderer);
            if (reload(at, edits[edit].reuse, error))
                return error->status;
            laps[i] = squall_lap_since(start);
        }
        squall_figures_add_time(figures, edits[edit].name, squall_lap_median(laps, count));
    }
    return SQUALL_OK;
}

squall_status squall_trial_walk(const squall_trial *trial, squall_figures *figures, squall_error *error)
{
    squall_lap start = squall_lap_start();
    bench at;
    squall_program_keep_freed_memory(false);
    bool failed = open_bench(&at, trial, error) || draw_first(&at, error);
    squall_figures_add_time(figures, "first_frame", squall_lap_since(start));
    failed = failed || draw_until_whole(&at, error);
    squall_program_keep_freed_memory(true);
    squall_figures_add_time(figures, "last_shader", squall_lap_since(start));
    squall_camera camera = failed ? (squall_camera){0} : squall_world_frame(at.session.world)->camera;
    failed = failed || time_frames(&at, figures, error) || time_passes(&at, figures, error);
    squall_figures_add_amount(figures, "peak_mb", (double)squall_peak_memory() / 1e6);
    failed = failed || (trial->counts_fetches && count_fetches(&at, figures, error)) ||
             time_reloads(&at, figures, error) ||
             (trial->in_window && time_paced_frames(&at, camera, figures, error));
    close_bench(&at);
    return failed ? error->status : SQUALL_OK;
}
