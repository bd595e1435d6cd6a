/* The viewer of the web page. The controls, the text and the files are the scripts' business. */
#include "tools/web/page.h"

#include "base/error.h"
#include "sim/zone_access.h"
#include "tools/common/scene_edits.h"
#include "tools/common/shot.h"
#include "tools/common/walking.h"

#include <emscripten/html5.h>
#include <squall/audio.h>

static const float FIELD_OF_VIEW = 60, UPRIGHT_FIELD_OF_VIEW = 75; /* Degrees; the second is for a phone. */
static const float SKYWARD = 40;       /* Degrees of pitch, while there is no scenery to look at. */
static const float GLANCE_SECONDS = 2; /* In which the eye then comes down. */

/* A scene needs the world that it was made for, which edits may since have replaced. */
typedef struct zone {
    squall_world *world, *scene_world;
    squall_scene *scene;
    bool borrows; /* A draft can do with the scene that is showing, and has none of its own. */
} zone;

static struct {
    squall_host host;
    squall_error error;
    squall_renderer *renderer;
    squall_audio *audio;
    squall_shot shot;
    zone shown, draft;

    squall_walker *walker;
    squall_controls controls;
    bool hanging; /* The camera has been placed, and not moved since. */
    float gaze;   /* How far it still looks skyward, 0..1. */

    squall_spawn_desc exhibit;
    squall_emitter_id exhibited;
    char exhibit_name[64];
} page;

static const char *outcome(squall_status status)
{
    return status ? page.error.message : NULL;
}

static const char *world_outcome(const squall_world *world, squall_status status)
{
    if (status)
        page.error = *squall_world_error(world);
    return outcome(status);
}

/* ---- Starting ---- */

static int64_t file_size(void *user, const char *path)
{
    (void)user;
    return page_file_size(path);
}

static bool read_file(void *user, const char *path, void *bytes, size_t size)
{
    (void)user;
    return page_read_file(path, bytes, size);
}

static void log_line(void *user, squall_log_level level, const char *line)
{
    (void)user;
    page_log(level, line);
}

static squall_gl_function load_function(const char *name)
{
    return (squall_gl_function)emscripten_webgl_get_proc_address(name);
}

const char *page_start(const char *canvas)
{
    static const char *const search_paths[] = {"media"};
    page.host = squall_host_default();
    page.host.file_size = file_size;
    page.host.read_file = read_file;
    page.host.log = log_line;
    page.host.search_paths = search_paths;
    page.host.search_path_count = 1;
    page.controls = squall_controls_default();
    page.shot.history = 1;

    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context(canvas, &attributes));
    squall_gl_desc desc = squall_gl_desc_default();
    desc.host = &page.host;
    desc.load = load_function;
    page.renderer = squall_renderer_create(&desc, &page.error);
    return page.renderer ? NULL : page.error.message;
}

/* ---- Opening a zone ---- */

static void close_zone(zone *closed)
{
    squall_scene_destroy(closed->scene);
    if (closed->scene_world != closed->world)
        squall_world_destroy(closed->scene_world);
    squall_world_destroy(closed->world);
    *closed = (zone){0};
}

const char *page_load(const char *name, const char *time, const char *weather, squall_quality quality,
                      bool reduced_motion)
{
    close_zone(&page.draft);
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &page.host;
    desc.zone = name;
    desc.time = time;
    desc.weather = weather;
    desc.quality = page.shot.quality = quality;
    desc.reduced_motion = reduced_motion;
    page.draft.world = squall_world_create(&desc, &page.error);
    return page.draft.world ? NULL : page.error.message;
}

const char *page_build(void)
{
    zone *draft = &page.draft, *shown = &page.shown;
    if (shown->scene && squall_compare_scenes(squall_world_zone(shown->scene_world),
                                              squall_world_zone(draft->world)) == SQUALL_SCENE_SAME) {
        draft->borrows = true;
        return outcome(squall_scene_attach(shown->scene, draft->world, &page.error));
    }
    draft->scene = squall_scene_remake(draft->world, shown->scene, &page.error);
    draft->scene_world = draft->world;
    return draft->scene ? NULL : page.error.message;
}

static void hang_camera(const squall_camera *camera)
{
    page.controls.heading = camera->heading;
    page.controls.pitch = camera->pitch;
    page.hanging = true;
    squall_world_move_camera(page.shown.world, camera->position, camera->heading, camera->pitch);
}

/* The walker and the renderer leave the scene that is showing for the draft's. */
static const char *change_scene(void)
{
    squall_scene *scene = page.draft.scene;
    squall_point eye = squall_world_frame(page.draft.world)->camera.position;
    squall_walker *walker = scene ? squall_walker_create(scene, eye, &page.error) : NULL;
    if (scene && !walker)
        return page.error.message;
    squall_walker_destroy(page.walker);
    page.walker = walker;
    /* After a failure the renderer holds no scene, and the sky still shows. */
    if (squall_renderer_update_scene(page.renderer, scene, &page.error))
        page_log(SQUALL_LOG_ERROR, page.error.message);
    return NULL;
}

const char *page_enter(bool going_on)
{
    zone *draft = &page.draft, *shown = &page.shown;
    const squall_camera start = squall_world_frame(draft->world)->camera;
    bool arriving = !going_on || !shown->scene;
    if (going_on && world_outcome(draft->world, squall_world_carry_on(draft->world, shown->world)))
        return page.error.message;
    if (draft->borrows) {
        *draft = (zone){draft->world, shown->scene_world, shown->scene, false};
        *shown = (zone){.world = shown->world == shown->scene_world ? NULL : shown->world};
    } else if (change_scene()) {
        return page.error.message;
    }
    close_zone(shown);
    *shown = *draft;
    *draft = (zone){0};
    if (arriving) {
        page.gaze = 1;
        hang_camera(&start);
    }
    if (!going_on) {
        page.shot.cut = true;
        page.exhibit.emitter = NULL;
        page.exhibited = (squall_emitter_id){0};
    }
    return NULL;
}

void page_reload_pictures(void)
{
    squall_renderer_reload_pictures(page.renderer);
}

/* ---- Each frame ---- */

void page_steer(float forward, float right, float up, bool run, bool fly, float across, float upward)
{
    squall_controls *controls = &page.controls;
    controls->forward = squall_clamp(forward, -1, 1);
    controls->right = squall_clamp(right, -1, 1);
    controls->up = squall_clamp(up, -1, 1);
    controls->run = run;
    controls->fly = fly;
    squall_turn_head(controls, across, upward);
}

const char *page_place(double x, double y, double z, float heading, float pitch)
{
    squall_world *world = page.shown.world;
    if (world_outcome(world, squall_world_move_camera(world, (squall_point){x, y, z}, heading, pitch)))
        return page.error.message;
    hang_camera(&squall_world_frame(world)->camera);
    page.shot.cut = true;
    return NULL;
}

static void walk(double seconds)
{
    const squall_frame *frame = squall_world_frame(page.shown.world);
    squall_controls controls = page.controls;
    squall_point eye = frame->camera.position;
    if (page.walker && page.hanging && (controls.forward != 0 || controls.right != 0 || controls.up != 0)) {
        squall_walker_place(page.walker, eye, NULL);
        page.hanging = false;
    }
    if (page.walker && !page.hanging) {
        controls.fly |= squall_must_fly(page.shown.scene, &frame->camera);
        controls.speed = squall_walking_speed(page.shown.scene, frame, controls.fly);
        squall_walker_update(page.walker, &controls, frame, seconds, NULL);
        eye = squall_walker_stance(page.walker)->eye;
    }
    squall_world_move_camera(page.shown.world, eye, controls.heading, controls.pitch);
}

/* Only the picture looks up: the world's camera is where a link or the zone has put it. */
static squall_camera eye_of(const squall_frame *frame, double seconds)
{
    if (page.shown.scene)
        page.gaze = frame->reduced_motion ? 0 : fmaxf(page.gaze - (float)seconds / GLANCE_SECONDS, 0);
    squall_camera camera = frame->camera;
    camera.pitch =
        squall_mix(camera.pitch, fmaxf(camera.pitch, SKYWARD), page.gaze * page.gaze * (3 - 2 * page.gaze));
    return camera;
}

const char *page_frame(double seconds, int width, int height)
{
    squall_world *world = page.shown.world;
    walk(seconds);
    if (page.exhibit.emitter && !squall_emitter_alive(world, page.exhibited))
        squall_world_spawn(world, &page.exhibit, &page.exhibited);
    if (world_outcome(world, squall_world_update(world, seconds)))
        return page.error.message;

    const squall_frame *frame = squall_world_frame(world);
    squall_camera eye = eye_of(frame, seconds);
    page.shot.width = width;
    page.shot.height = height;
    page.shot.field_of_view = width < height ? UPRIGHT_FIELD_OF_VIEW : FIELD_OF_VIEW;
    squall_view view = squall_shot_view(&page.shot, &eye);
    page.shot.cut = false;
    squall_renderer_report_frame(page.renderer, seconds);
    return outcome(squall_renderer_draw(page.renderer, frame, &view, NULL, &page.error));
}

const char *page_state(void)
{
    return squall_world_state(page.shown.world);
}

/* ---- The controls ---- */

const char *page_set_weather(const char *name, bool as_front, float seconds)
{
    squall_world *world = page.shown.world;
    return world_outcome(
        world, (as_front ? squall_world_send_front : squall_world_set_weather)(world, name, seconds));
}

const char *page_set_time(const char *time)
{
    return world_outcome(page.shown.world, squall_world_set_time(page.shown.world, time));
}

void page_set_quality(squall_quality quality)
{
    page.shot.quality = quality;
    squall_world_set_quality(page.shown.world, quality);
}

const char *page_exhibit(const char *emitter, float metres_ahead, float metres_up)
{
    squall_world *world = page.shown.world;
    squall_emitter_stop(world, page.exhibited);
    page.exhibit = squall_spawn_desc_default();
    if (!emitter)
        return NULL;
    const squall_camera *camera = &squall_world_frame(world)->camera;
    squall_point at = squall_point_add(camera->position,
                                       squall_vec3_scale(squall_direction(camera->heading, 0), metres_ahead));
    /* On whatever is there, or before the eye of someone who is high above it. */
    const double most_drop = SQUALL_EYE_HEIGHT + metres_ahead / 3,
                 most_rise = SQUALL_EYE_HEIGHT / 2 + metres_ahead / 8;
    squall_hit floor;
    bool landed = page.shown.scene &&
                  squall_scene_cast(page.shown.scene, (squall_point){at.x, at.y + most_rise, at.z},
                                    (squall_vec3){0, -1, 0}, most_rise + most_drop, SQUALL_RAY_SOLID, &floor);
    at.y = (landed ? floor.position.y : at.y - SQUALL_EYE_HEIGHT) + metres_up;
    squall_format(page.exhibit_name, sizeof page.exhibit_name, "%s", emitter);
    page.exhibit.emitter = page.exhibit_name;
    page.exhibit.position = at;
    page.exhibit.rotation.y = -camera->heading;
    return world_outcome(world, squall_world_spawn(world, &page.exhibit, &page.exhibited));
}

const char *page_set_sound(bool on)
{
    squall_audio_destroy(page.audio);
    squall_audio_desc desc = squall_audio_desc_default();
    desc.host = &page.host;
    page.audio = on ? squall_audio_create(&desc, &page.error) : NULL;
    return on && !page.audio ? page.error.message : NULL;
}

void page_play_sound(void)
{
    squall_audio_update(page.audio, squall_world_frame(page.shown.world));
}
