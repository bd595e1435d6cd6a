/* Descriptions never change, so a reload and a journey are alike: open a new session beside the old,
 * carry over what should last, and only then let go of the old one. */
#include "tools/viewer/walk_mode.h"

#include "tools/common/zone_lint.h"
#include "tools/ui/ui.h"

#include <string.h>

#define ARRIVAL_FADE_SECONDS 8.0F
#define JUMP_METRES 10.0F

static const char *zone_name(const squall_viewer *viewer)
{
    const char *name = squall_world_zone(viewer->session.world)->header.name;
    return name ? name : viewer->file;
}

static void log_lint(squall_viewer *viewer)
{
    const squall_zone *zone = squall_world_zone(viewer->session.world);
    squall_arena arena = {.host = &viewer->watch.host};
    squall_problems problems = {.arena = &arena};
    squall_lint_scene(viewer->session.scene, zone, &problems);
    squall_lint_portals(viewer->call->host, zone, &problems);
    squall_problems_report(&problems, NULL);
    squall_arena_free(&arena);
}

/* Finishes opening a session and moves in. It is closed on failure. */
static squall_status enter_session(squall_viewer *viewer, squall_session *session, squall_error *error)
{
    squall_walk_mode *walk = viewer->walk;
    if (squall_walk_begin(walk, session, error)) {
        squall_session_close(session);
        return error->status;
    }
    if (viewer->cause == SQUALL_LOAD_FILES || !squall_session_take_scripts(session, &viewer->session))
        walk->scripts_due = true;
    squall_viewer_adopt(viewer, session);
    squall_editor_follow(
        &viewer->editor,
        (squall_loaded_file){SQUALL_FILE_ZONE, &squall_world_zone(session->world)->header, session->scene});
    if (viewer->cause != SQUALL_LOAD_DRAFT)
        log_lint(viewer);
    walk->in_portal = true;
    return SQUALL_OK;
}

static void start_scripts(squall_viewer *viewer)
{
    squall_error error;
    viewer->walk->scripts_due = false;
    const char *script = viewer->walk->travelled ? NULL : viewer->call->shared.script;
    if (squall_session_start_scripts(&viewer->session, script, &viewer->offscreen, &error))
        squall_complain(&viewer->messages, "The script has stopped", &error);
}

/* Names that the panel offers are looked up from the zone's own folder. */
static void list_names(squall_viewer *viewer)
{
    squall_walk_mode *walk = viewer->walk;
    char path[SQUALL_PATH_BYTES];
    char folder[SQUALL_PATH_BYTES];
    bool found = squall_file_find(walk->zones.arena.host, SQUALL_FILE_ZONE, "", viewer->file, path);
    squall_path_folder(folder, found ? path : "");
    squall_catalogue_fill(&walk->weathers, SQUALL_FILE_WEATHER, folder);
    squall_catalogue_fill(&walk->zones, SQUALL_FILE_ZONE, folder);
}

static squall_status open_first(squall_viewer *viewer, squall_session *session, squall_error *error)
{
    squall_walk_mode *walk = viewer->walk;
    const squall_shared_flags *flags = &viewer->call->shared;
    walk->weathers.arena.host = walk->zones.arena.host = viewer->call->host;
    walk->controls = squall_controls_default();
    walk->carried = flags->camera.given;
    squall_format(viewer->file, sizeof viewer->file, "%s", squall_call_zone(viewer->call));
    squall_world_desc desc = squall_viewer_world_desc(viewer, viewer->file);
    return squall_session_open(session, &desc, &flags->camera, error);
}

/* The flags said how the first zone starts, and have no more to say. */
static squall_world_desc later_world_desc(squall_viewer *viewer, const char *zone)
{
    squall_world_desc desc = squall_viewer_world_desc(viewer, zone);
    desc.time = desc.date = desc.weather = NULL;
    desc.intensity = -1;
    return desc;
}

static squall_status open_again(squall_viewer *viewer, squall_session *session, squall_error *error)
{
    const squall_camera *camera = &squall_viewer_frame(viewer)->camera;
    squall_viewpoint viewpoint = {true, camera->position, camera->heading, camera->pitch, NULL};
    squall_world_desc desc = later_world_desc(viewer, viewer->file);
    squall_reuse reuse = viewer->changes & SQUALL_CHANGED_SIDE_FILES ? SQUALL_REUSE_GPU_SCENE
                         : viewer->changes & SQUALL_CHANGED_SOLIDS   ? SQUALL_REUSE_MESHES
                         : viewer->cause == SQUALL_LOAD_DRAFT        ? SQUALL_REUSE_MOVED_SCENE
                                                                     : SQUALL_REUSE_SCENE;
    if (squall_session_reopen(session, &viewer->session, reuse, &desc, &viewpoint, error))
        return error->status;
    if (viewer->cause != SQUALL_LOAD_FILES)
        return squall_session_carry_on(session, &viewer->session, error);
    squall_status status = squall_world_outcome(
        session->world, squall_world_carry_over(session->world, viewer->session.world), error);
    if (status)
        squall_session_close(session);
    return status;
}

static squall_status load(squall_viewer *viewer, squall_error *error)
{
    squall_session session;
    if ((viewer->session.world ? open_again : open_first)(viewer, &session, error) ||
        enter_session(viewer, &session, error))
        return error->status;
    if (viewer->cause != SQUALL_LOAD_DRAFT)
        list_names(viewer);
    return SQUALL_OK;
}

/* The new zone opens in the old one's weather, and fades to its own unless the user holds one. */
static void bring_weather(const squall_viewer *viewer, squall_world *world)
{
    const squall_frame *left = squall_viewer_frame(viewer);
    const squall_catalogue *weathers = &viewer->walk->weathers;
    size_t known = squall_catalogue_find(weathers, left->weather);
    bool held = squall_world_held_weather(viewer->session.world);
    const char *flagged = held ? viewer->call->shared.weather : NULL;
    squall_world_set_weather(world, known < weathers->count ? weathers->entries[known].reference : flagged,
                             0);
    squall_world_set_intensity(world, left->intensity, 0);
    if (held)
        return;
    squall_world_set_weather(world, NULL, ARRIVAL_FADE_SECONDS);
    squall_world_set_intensity(world, -1, ARRIVAL_FADE_SECONDS);
}

static squall_status open_elsewhere(squall_viewer *viewer, const char *zone, const char *portal,
                                    squall_session *session, squall_error *error)
{
    const squall_frame *left = squall_viewer_frame(viewer);
    int second = (int)(left->clock.hour * 3600);
    char time[32];
    char date[48];
    squall_format(time, sizeof time, "%02d:%02d:%02d", second / 3600, second / 60 % 60, second % 60);
    squall_format(date, sizeof date, "%04d-%d-%d", left->clock.year, left->clock.month, left->clock.day);
    squall_world_desc desc = later_world_desc(viewer, zone);
    desc.time = time;
    if (squall_session_open(session, &desc, NULL, error))
        return error->status;
    squall_world_set_date(session->world, date); /* A calendar with no such day keeps its own. */
    bring_weather(viewer, session->world);
    if (portal)
        squall_portal_arrive(session, portal);
    return SQUALL_OK;
}

/* The clock carries over, and the weather fades. When that fails, the present zone goes on. */
static void go_to_destination(void *user)
{
    squall_viewer *viewer = user;
    squall_walk_mode *walk = viewer->walk;
    squall_clear_problems(&viewer->messages);
    squall_error error;
    squall_session session;
    if (open_elsewhere(viewer, walk->destination, *walk->arrival ? walk->arrival : NULL, &session, &error) ||
        enter_session(viewer, &session, &error)) {
        squall_complain(&viewer->messages, "That zone cannot be opened", &error);
        return;
    }
    memcpy(viewer->file, walk->destination, sizeof viewer->file);
    walk->travelled = true;
    walk->carried = false;
    viewer->blackout = 1;
    list_names(viewer);
    squall_show_warnings(&viewer->messages);
    squall_notify(&viewer->messages, "%s", zone_name(viewer));
}

/* `portal` names where to arrive, or is NULL for the zone's start. */
static void travel(squall_viewer *viewer, const char *zone, const char *portal)
{
    squall_walk_mode *walk = viewer->walk;
    squall_format(walk->destination, sizeof walk->destination, "%s", zone);
    squall_format(walk->arrival, sizeof walk->arrival, "%s", portal ? portal : "");
    if (squall_editor_may_leave(&viewer->editor, go_to_destination))
        go_to_destination(viewer);
}

static void open_zone(squall_viewer *viewer, const char *path)
{
    travel(viewer, path, NULL);
}

static void greet(squall_viewer *viewer)
{
    char walk[16];
    viewer->walk->greeted = true;
    squall_window_spell_keys(&viewer->window, "W A S D", walk, sizeof walk);
    squall_notify(&viewer->messages, "%s to walk, H for the keys, Tab for the panel, Ctrl+E to edit", walk);
}

/* A script or the editor may carry the camera smoothly, or put it somewhere else altogether. */
static void cut_after_jump(squall_viewer *viewer)
{
    squall_vec3 moved =
        squall_point_from(squall_viewer_frame(viewer)->camera.position, viewer->walk->placed.position);
    viewer->cut |= squall_vec3_length(moved) > JUMP_METRES;
}

static void advance(squall_viewer *viewer, double seconds)
{
    if (!viewer->walk->greeted && viewer->window.knows_layout)
        greet(viewer);
    if (viewer->walk->scripts_due)
        start_scripts(viewer);
    cut_after_jump(viewer);
    if (!squall_editor_in_front(&viewer->editor)->prompt)
        squall_walk_advance(viewer, seconds);
    squall_viewer_update(viewer, seconds);
    cut_after_jump(viewer);
    const squall_portal *portal = squall_portal_entered(viewer);
    if (portal)
        travel(viewer, portal->zone.path ? portal->zone.path : portal->zone.name, portal->to);
}

static void show(squall_viewer *viewer)
{
    const squall_frame *frame = squall_viewer_frame(viewer);
    const squall_camera *camera = &frame->camera;
    char title[sizeof viewer->window.title];
    squall_format(title, sizeof title, "%s%s – Squall",
                  squall_editor_first_edited(&viewer->editor) ? "* " : "", zone_name(viewer));
    squall_window_set_title(&viewer->window, title);
    squall_overlays_draw(viewer);
    if (viewer->readout_hidden)
        return;
    squall_ui_begin(SQUALL_UI_READOUT, 1);
    squall_ui_text(SQUALL_UI_STRONG, "%s", squall_describe_clock(viewer).time);
    squall_ui_same_line(0);
    squall_ui_text(SQUALL_UI_PLAIN, " %s %.0f  ·  %ld °C", frame->weather, frame->intensity,
                   lroundf(frame->temperature));
    if (squall_editor_first_edited(&viewer->editor)) {
        squall_ui_same_line(0);
        squall_ui_text(SQUALL_UI_ACCENT, " unsaved");
    }
    if (viewer->paused) {
        squall_ui_same_line(0);
        squall_ui_text(SQUALL_UI_ACCENT, " paused");
    }
    squall_ui_text(SQUALL_UI_QUIET, "%.1f, %.1f, %.1f  %s%s  ·  %.0f fps", camera->position.x,
                   camera->position.y, camera->position.z, squall_compass_point(camera->heading),
                   viewer->walk->controls.fly ? ", flying" : "", 1 / viewer->costs.frame);
    squall_ui_end();
}

static void finish(squall_viewer *viewer)
{
    squall_walk_mode *walk = viewer->walk;
    squall_walker_destroy(walk->walker);
    squall_catalogue_free(&walk->weathers);
    squall_catalogue_free(&walk->zones);
}

static void zone_tab(squall_viewer *viewer)
{
    squall_walk_mode *walk = viewer->walk;
    squall_ui_heading("Overlays");
    squall_overlays_choose(walk);
    squall_ui_heading("Go to");
    for (size_t i = 0; i < walk->zones.count; i++) {
        const squall_entry *zone = &walk->zones.entries[i];
        bool here = squall_same_name(zone->name, viewer->file) || strcmp(zone->reference, viewer->file) == 0;
        if (squall_ui_tile(zone->name, here, i, 2)) {
            travel(viewer, zone->reference, NULL);
            return;
        }
    }
}

static const squall_tab tabs[] = {
    {"Weather", squall_weather_tab}, {"Time", squall_time_tab}, {"Zone", zone_tab}, {0}};

const squall_mode squall_walk_mode_definition = {
    squall_walk_mode_keys, tabs, load, advance, show, finish, open_zone};
