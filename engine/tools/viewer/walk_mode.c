/* Descriptions never change, so a reload and a journey are alike: open a new session beside the old,
 * carry over what should last, and only then let go of the old one. */
#include "tools/viewer/walk_mode.h"

#include "platform/program.h"
#include "tools/common/zone_lint.h"
#include "tools/viewer/ui.h"

#include <string.h>

#define ARRIVAL_FADE_SECONDS 8.0F

static const char *zone_name(const squall_viewer *viewer)
{
    const char *name = squall_world_zone(viewer->session.world)->heading.name;
    return name ? name : viewer->visit->zone;
}

squall_point squall_item_position(const squall_scene *scene, squall_point position, bool on_ground)
{
    double ground = 0;
    if (on_ground && squall_scene_ground(scene, position.x, position.z, &ground))
        position.y += ground;
    return position;
}

static void log_slips(squall_viewer *viewer)
{
    const squall_zone *zone = squall_world_zone(viewer->session.world);
    squall_arena arena = {.host = &viewer->watch.host};
    squall_problems slips = {.arena = &arena};
    squall_lint_scene(viewer->session.scene, zone, &slips);
    squall_lint_portals(viewer->call->host, zone, &slips);
    squall_problems_report(&slips, NULL);
    squall_arena_free(&arena);
}

/* Finishes opening a session and moves in. It is closed on failure. */
static squall_status move_in(squall_viewer *viewer, squall_session *session, squall_error *error)
{
    squall_walk_mode *visit = viewer->visit;
    if (squall_walk_begin(visit, session, error)) {
        squall_session_close(session);
        return error->status;
    }
    squall_viewer_adopt(viewer, session);
    squall_editor_follow_zone(viewer);
    log_slips(viewer);
    visit->in_portal = visit->scripts_due = true;
    return SQUALL_OK;
}

static void start_scripts(squall_viewer *viewer)
{
    squall_error error;
    viewer->visit->scripts_due = false;
    const char *script = viewer->visit->travelled ? NULL : viewer->call->shared.script;
    if (squall_session_start_scripts(&viewer->session, script, &viewer->studio, &error))
        squall_viewer_complain(viewer, "The script has stopped", &error);
}

/* Names that the panel offers are looked up from the zone's own folder. */
static void survey(squall_walk_mode *visit)
{
    char path[SQUALL_PATH_BYTES];
    char folder[SQUALL_PATH_BYTES];
    bool found = squall_file_find(visit->zones.arena.host, SQUALL_FILE_ZONE, "", visit->zone, path);
    squall_path_folder(folder, found ? path : "");
    squall_catalogue_fill(&visit->weathers, SQUALL_FILE_WEATHER, folder);
    squall_catalogue_fill(&visit->zones, SQUALL_FILE_ZONE, folder);
}

static squall_status open_first(squall_viewer *viewer, squall_session *session, squall_error *error)
{
    squall_walk_mode *visit = viewer->visit;
    const squall_shared_flags *flags = &viewer->call->shared;
    visit->weathers.arena.host = visit->zones.arena.host = viewer->call->host;
    visit->controls = squall_controls_default();
    visit->carried = flags->camera.given;
    squall_format(visit->zone, sizeof visit->zone, "%s", squall_call_zone(viewer->call));
    squall_world_desc desc = squall_viewer_world_desc(viewer, visit->zone);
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
    squall_viewpoint viewpoint = {true, camera->position, camera->heading, camera->pitch};
    squall_world_desc desc = later_world_desc(viewer, viewer->visit->zone);
    squall_reuse reuse = viewer->changes & SQUALL_CHANGED_SIDE_FILES ? SQUALL_REUSE_SET
                         : viewer->changes & SQUALL_CHANGED_SOLIDS   ? SQUALL_REUSE_MESHES
                                                                     : SQUALL_REUSE_SCENE;
    if (squall_session_reopen(session, &viewer->session, reuse, &desc, &viewpoint, error))
        return error->status;
    squall_status status = squall_world_outcome(
        session->world, squall_world_carry_over(session->world, viewer->session.world), error);
    if (status)
        squall_session_close(session);
    return status;
}

static squall_status load(squall_viewer *viewer, squall_error *error)
{
    squall_session session;
    squall_editor_check_disk(viewer);
    if ((viewer->session.world ? open_again : open_first)(viewer, &session, error) ||
        move_in(viewer, &session, error))
        return error->status;
    survey(viewer->visit);
    return SQUALL_OK;
}

/* The new zone opens in the old one's weather, and fades to its own unless the user holds one. */
static void bring_weather(const squall_viewer *viewer, squall_world *world)
{
    const squall_frame *left = squall_viewer_frame(viewer);
    const squall_catalogue *weathers = &viewer->visit->weathers;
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

void squall_walk_mode_travel(squall_viewer *viewer, const char *zone, const char *portal)
{
    squall_walk_mode *visit = viewer->visit;
    char destination[SQUALL_PATH_BYTES]; /* `zone` may belong to the session that is left. */
    squall_format(destination, sizeof destination, "%s", zone);
    if (!squall_editor_may_leave(viewer, SQUALL_ASK_TRAVEL)) {
        memcpy(visit->editor.destination, destination, sizeof destination);
        squall_format(visit->editor.arrival, sizeof visit->editor.arrival, "%s", portal ? portal : "");
        return;
    }
    squall_buffer_clear(&viewer->watch.problems);
    viewer->trouble = NULL;
    squall_error error;
    squall_session session;
    if (open_elsewhere(viewer, destination, portal, &session, &error) || move_in(viewer, &session, &error)) {
        squall_viewer_complain(viewer, "That zone cannot be opened", &error);
        return;
    }
    memcpy(visit->zone, destination, sizeof visit->zone);
    visit->travelled = true;
    visit->carried = false;
    viewer->veil = 1;
    survey(visit);
    squall_viewer_show_warnings(viewer);
    squall_viewer_notify(viewer, "%s", zone_name(viewer));
}

static void greet(squall_viewer *viewer)
{
    char walk[16];
    viewer->visit->greeted = true;
    squall_window_spell_keys(&viewer->window, "W A S D", walk, sizeof walk);
    squall_viewer_notify(viewer, "%s to walk, H for the keys, Tab for the panel, Ctrl+E to edit", walk);
}

static void advance(squall_viewer *viewer, double seconds)
{
    if (!viewer->visit->greeted && viewer->window.knows_layout)
        greet(viewer);
    squall_editor_advance(viewer, seconds);
    if (viewer->visit->scripts_due)
        start_scripts(viewer);
    if (!viewer->visit->editor.question)
        squall_walk_advance(viewer, seconds);
    squall_viewer_update(viewer, seconds);
    squall_portals_follow(viewer);
}

static void show(squall_viewer *viewer)
{
    static const char *const points[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    squall_editor_show(viewer);
    const squall_frame *frame = squall_viewer_frame(viewer);
    const squall_camera *camera = &frame->camera;
    char title[sizeof viewer->window.title];
    squall_format(title, sizeof title, "%s%s – Squall",
                  squall_document_is_edited(&viewer->document) ? "* " : "", zone_name(viewer));
    squall_window_set_title(&viewer->window, title);
    squall_overlays_draw_lines(viewer);
    if (viewer->bare)
        return;
    squall_ui_begin(SQUALL_UI_READOUT, 1);
    squall_ui_text(SQUALL_UI_STRONG, "%s", squall_describe_clock(viewer).time);
    squall_ui_beside(0);
    squall_ui_text(SQUALL_UI_PLAIN, " %s %.0f  ·  %ld °C", frame->weather, frame->intensity,
                   lroundf(frame->temperature));
    if (squall_document_is_edited(&viewer->document)) {
        squall_ui_beside(0);
        squall_ui_text(SQUALL_UI_ACCENT, " unsaved");
    }
    if (viewer->paused) {
        squall_ui_beside(0);
        squall_ui_text(SQUALL_UI_ACCENT, " paused");
    }
    squall_ui_text(SQUALL_UI_QUIET, "%.1f, %.1f, %.1f  %s%s  ·  %.0f fps", camera->position.x,
                   camera->position.y, camera->position.z,
                   points[lround(squall_wrap(camera->heading, 360) / 45) % 8],
                   viewer->visit->controls.fly ? ", flying" : "", 1 / viewer->costs.frame);
    squall_ui_end();
}

static void finish(squall_viewer *viewer)
{
    squall_walk_mode *visit = viewer->visit;
    squall_recovery_leave(&visit->editor.recovery);
    squall_walker_destroy(visit->walker);
    squall_catalogue_free(&visit->weathers);
    squall_catalogue_free(&visit->zones);
    if (visit->editor.names.arena.host)
        squall_catalogue_free(&visit->editor.names);
}

static bool may_quit(squall_viewer *viewer)
{
    squall_editor_settle(viewer);
    if (!squall_program_must_end())
        return squall_editor_may_leave(viewer, SQUALL_ASK_QUIT);
    squall_editor_rescue(viewer);
    return true;
}

void squall_zone_tab(squall_viewer *viewer)
{
    squall_walk_mode *visit = viewer->visit;
    squall_ui_heading("Overlays");
    squall_overlays_choose(visit);
    squall_ui_heading("Go to");
    for (size_t i = 0; i < visit->zones.count; i++) {
        const squall_entry *zone = &visit->zones.entries[i];
        bool here = squall_same_name(zone->name, visit->zone) || strcmp(zone->reference, visit->zone) == 0;
        if (squall_ui_tile(zone->name, here, i, 2)) {
            squall_walk_mode_travel(viewer, zone->reference, NULL);
            return;
        }
    }
}

static const squall_tab tabs[] = {
    {"Weather", squall_weather_tab, NULL}, {"Time", squall_time_tab, NULL},
    {"Zone", squall_zone_tab, NULL},       {"Edit", squall_edit_tab, squall_edit_toolbar},
    {"System", squall_system_tab, NULL},   {0},
};

const squall_mode squall_walk_mode_functions = {
    squall_walk_mode_keys, tabs,    load, advance, show, finish, squall_editor_keys,
    squall_editor_back,    may_quit};
