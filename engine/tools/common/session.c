#include "tools/common/session.h"

#include "base/assert.h"
#include "image/cube_map.h"
#include "scene/scene.h"
#include "sim/zone_access.h"
#include "tools/common/scene_edits.h"

#include <string.h>

const char *squall_call_zone(const squall_call *call)
{
    return call->argument_count ? call->arguments[0] : "village";
}

squall_world_desc squall_call_world_desc(const squall_call *call, const char *zone)
{
    const squall_shared_flags *flags = &call->shared;
    squall_world_desc desc = squall_world_desc_default();
    desc.host = call->host;
    desc.zone = zone;
    desc.seed = flags->seed;
    desc.time = flags->time;
    desc.date = flags->date;
    desc.weather = flags->weather;
    desc.intensity = (float)flags->intensity;
    desc.reduced_motion = flags->reduced_motion;
    desc.quality = flags->quality < 0 ? SQUALL_QUALITY_HIGH : (squall_quality)flags->quality;
    return desc;
}

squall_status squall_world_outcome(const squall_world *world, squall_status status, squall_error *error)
{
    if (status && error)
        *error = *squall_world_error(world);
    return status;
}

static squall_status make_scene(squall_session *session, const squall_session *last, squall_reuse reuse,
                                squall_error *error)
{
    SQUALL_ASSERT(last || reuse == SQUALL_REUSE_NOTHING);
    squall_scene_edit edit = reuse >= SQUALL_REUSE_SCENE
                                 ? squall_compare_scenes(last->scene->zone, squall_world_zone(session->world))
                                 : SQUALL_SCENE_CHANGED;
    if (edit == SQUALL_SCENE_SAME || (edit == SQUALL_SCENE_MOVED && reuse == SQUALL_REUSE_MOVED_SCENE)) {
        session->posed = edit == SQUALL_SCENE_MOVED;
        session->borrowed = SQUALL_REUSE_SCENE;
        session->scene = last->scene;
        return squall_scene_attach(session->scene, session->world, error);
    }
    session->scene =
        squall_scene_remake(session->world, reuse >= SQUALL_REUSE_MESHES ? last->scene : NULL, error);
    if (!session->scene)
        return error->status;
    if (reuse >= SQUALL_REUSE_GPU_SCENE)
        session->borrowed = SQUALL_REUSE_GPU_SCENE;
    return SQUALL_OK;
}

/* A zone names one face of a cube. Looking for the others marks them as inputs, even if they never show. */
static void look_for_faces(const squall_world *world)
{
    const squall_zone_sky *sky = &squall_world_zone(world)->sky;
    const char *named[] = {sky->day.path, sky->stars.path, sky->clouds.path, sky->storm_clouds.path};
    char faces[SQUALL_CUBE_FACES][SQUALL_PATH_BYTES];
    for (size_t i = 0; i < SQUALL_COUNT(named); i++)
        if (named[i])
            squall_cube_face_paths(squall_world_host(world), named[i], faces);
}

static void follow_camera_path(squall_session *session, double seconds)
{
    if (!session->camera_path)
        return;
    squall_camera_key view = squall_camera_path_at(session->camera_path, seconds);
    squall_world_move_camera(session->world, view.position, view.heading, view.pitch);
    if (seconds >= squall_camera_path_seconds(session->camera_path))
        session->camera_path = NULL;
}

static squall_status place_camera(squall_session *session, const squall_viewpoint *camera,
                                  squall_error *error)
{
    squall_world *world = session->world;
    if (!camera->path)
        return squall_world_outcome(
            world, squall_world_move_camera(world, camera->position, camera->heading, camera->pitch), error);
    const squall_zone *zone = squall_world_zone(world);
    squall_error_set(error, SQUALL_NOT_FOUND,
                     "--camera takes X,Y,Z,HEADING,PITCH or one of the zone's `cameras`, and \"%s\" is %s",
                     camera->path, zone->cameras.count ? "not among" : "neither");
    for (size_t i = 0; i < zone->cameras.count; i++) {
        const squall_camera_path *path = &zone->cameras.items[i];
        if (squall_same_name(path->name, camera->path)) {
            session->camera_path = path;
            follow_camera_path(session, 0);
            return SQUALL_OK;
        }
        squall_error_set(error, SQUALL_NOT_FOUND, "%s%s %s", error->message, i ? "," : ":", path->name);
    }
    return SQUALL_NOT_FOUND;
}

squall_status squall_session_reopen(squall_session *session, const squall_session *last, squall_reuse reuse,
                                    const squall_world_desc *desc, const squall_viewpoint *camera,
                                    squall_error *error)
{
    *session = (squall_session){.world = squall_world_create(desc, error), .seed = desc->seed};
    squall_world *world = session->world;
    if (!world)
        return error->status;
    look_for_faces(world);
    squall_status status = make_scene(session, last, reuse, error);
    if (!status && camera && camera->given)
        status = place_camera(session, camera, error);
    if (status)
        squall_session_close(session);
    return status;
}

squall_status squall_session_open(squall_session *session, const squall_world_desc *desc,
                                  const squall_viewpoint *camera, squall_error *error)
{
    return squall_session_reopen(session, NULL, SQUALL_REUSE_NOTHING, desc, camera, error);
}

squall_status squall_session_carry_on(squall_session *session, const squall_session *last,
                                      squall_error *error)
{
    squall_status status =
        squall_world_outcome(session->world, squall_world_carry_on(session->world, last->world), error);
    if (status)
        squall_session_close(session);
    return status;
}

bool squall_session_take_scripts(squall_session *session, squall_session *last)
{
    const char *path = squall_world_zone(session->world)->script.path;
    const char *last_path = squall_world_zone(last->world)->script.path;
    if (strcmp(path ? path : "", last_path ? last_path : "") != 0)
        return false;
    for (size_t i = 0; i < SQUALL_COUNT(session->scripts); i++) {
        session->scripts[i] = last->scripts[i];
        last->scripts[i] = NULL;
        squall_script_move(session->scripts[i], session->world, session->scene);
    }
    return true;
}

void squall_session_hide(const squall_session *session, squall_prefab_list list, size_t item, bool hidden)
{
    static const squall_scene_list solids[] = {[SQUALL_PREFAB_SCENERY] = SQUALL_LIST_SCENERY,
                                               [SQUALL_PREFAB_PATHS] = SQUALL_LIST_PATHS,
                                               [SQUALL_PREFAB_SCATTER] = SQUALL_LIST_SCATTER};
    if (list < SQUALL_COUNT(solids))
        squall_scene_hide(session->scene, solids[list], item, hidden);
    squall_world_hide(session->world, list, item, hidden);
}

void squall_session_restage(const squall_session *session, squall_offscreen *offscreen)
{
    if (offscreen->scene == session->scene &&
        squall_renderer_update_scene(offscreen->renderer, session->scene, NULL))
        offscreen->scene = NULL;
}

void squall_session_replace(squall_session *session, const squall_session *next, squall_offscreen *offscreen)
{
    squall_session last = *session;
    *session = *next;
    session->borrowed = SQUALL_REUSE_NOTHING;
    if (next->borrowed == SQUALL_REUSE_SCENE) {
        squall_world **maker = last.scene_world ? &last.scene_world : &last.world;
        session->scene_world = *maker;
        *maker = NULL;
        last.scene = NULL;
        if (next->posed || last.posed) {
            squall_scene_pose_scenery(session->scene, squall_world_zone(session->world));
            squall_scene_pose_rows(session->scene, squall_world_zone(session->world));
            squall_session_restage(session, offscreen);
        }
    } else if (next->borrowed != SQUALL_REUSE_NOTHING && offscreen->scene == last.scene) {
        /* After a failure the next picture starts afresh, and reports it if it comes again. */
        offscreen->scene =
            squall_renderer_update_scene(offscreen->renderer, next->scene, NULL) ? NULL : next->scene;
    } else {
        squall_offscreen_drop_scene(offscreen);
    }
    squall_session_close(&last);
}

void squall_session_close(squall_session *session)
{
    for (size_t i = 0; i < SQUALL_COUNT(session->scripts); i++)
        squall_script_destroy(session->scripts[i]);
    if (session->borrowed != SQUALL_REUSE_SCENE)
        squall_scene_destroy(session->scene);
    squall_world_destroy(session->scene_world);
    squall_world_destroy(session->world);
    *session = (squall_session){0};
}

squall_status squall_session_start_scripts(squall_session *session, const char *path,
                                           squall_offscreen *offscreen, squall_error *error)
{
    const squall_zone *zone = squall_world_zone(session->world);
    char found[SQUALL_PATH_BYTES];
    const char *paths[] = {
        zone->script.path ? zone->script.path : zone->script.name,
        path && squall_file_find(offscreen->host, SQUALL_FILE_SCRIPT, "", path, found) ? found : path};
    squall_script_services services = squall_offscreen_services(offscreen);
    int64_t seed = session->seed < 0 ? zone->seed : session->seed;
    squall_status status = SQUALL_OK;
    for (size_t i = 0; i < SQUALL_COUNT(paths); i++) {
        if (!paths[i])
            continue;
        session->scripts[i] =
            squall_script_start(&services, session->world, session->scene, paths[i], seed, error);
        if (!session->scripts[i])
            status = error->status;
    }
    return status;
}

squall_status squall_session_start(squall_session *session, const squall_call *call,
                                   squall_offscreen *offscreen, squall_error *error)
{
    squall_world_desc desc = squall_call_world_desc(call, squall_call_zone(call));
    *offscreen = (squall_offscreen){.host = call->host, .quality = desc.quality};
    if (squall_session_open(session, &desc, &call->shared.camera, error))
        return error->status;
    return squall_session_start_scripts(session, call->shared.script, offscreen, error);
}

static squall_status resume_scripts(squall_session *session, squall_error *error)
{
    squall_status status = SQUALL_OK;
    for (size_t i = 0; i < SQUALL_COUNT(session->scripts); i++)
        if (squall_script_resume(session->scripts[i], error))
            status = error->status;
    return status;
}

squall_status squall_session_update(squall_session *session, double seconds, squall_error *error)
{
    if (session->projectile.path) {
        const squall_frame *frame = squall_world_frame(session->world);
        squall_projectile_steer(&session->projectile, session->world, frame->seconds,
                                frame->paused ? 0 : seconds);
    }
    if (squall_world_outcome(session->world, squall_world_update(session->world, seconds), error))
        return error->status;
    if (session->camera_path)
        follow_camera_path(session, squall_world_frame(session->world)->seconds);
    return resume_scripts(session, error);
}

/* Scripts get their turn after each tick and at the end of each wait, so that they do the same
 * things at the same moments however the caller steps. */
static double next_stop(const squall_session *session, double target)
{
    double next_tick = (floor((session->seconds + SQUALL_INSTANT_SECONDS) * SQUALL_TICKS_PER_SECOND) + 1) /
                       SQUALL_TICKS_PER_SECOND;
    double stop = session->projectile.path || session->camera_path ? next_tick : target;
    for (size_t i = 0; i < SQUALL_COUNT(session->scripts); i++)
        if (session->scripts[i]) {
            double left = squall_script_seconds_left(session->scripts[i]);
            stop = fmin(stop,
                        left > SQUALL_INSTANT_SECONDS ? fmin(next_tick, session->seconds + left) : next_tick);
        }
    return stop > session->seconds && stop < target - SQUALL_INSTANT_SECONDS ? stop : target;
}

squall_status squall_session_run_to(squall_session *session, double seconds, squall_error *error)
{
    while (session->seconds < seconds) {
        double stop = next_stop(session, seconds);
        SQUALL_ASSERT(stop > session->seconds && stop <= seconds);
        squall_projectile_steer(&session->projectile, session->world, session->seconds,
                                stop - session->seconds);
        if (squall_world_outcome(session->world,
                                 squall_world_simulate(session->world, stop - session->seconds), error))
            return error->status;
        session->seconds = stop;
        follow_camera_path(session, stop);
        if (session->listener)
            squall_audio_update(session->listener, squall_world_frame(session->world));
        if (resume_scripts(session, error))
            return error->status;
    }
    return SQUALL_OK;
}
