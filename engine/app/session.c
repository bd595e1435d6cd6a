#include "app/session.h"

#include "world/zone_access.h"

/* Less than this is rounding, and no time at all. */
#define INSTANT_SECONDS 1e-9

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

squall_status squall_session_open(squall_session *session, const squall_world_desc *desc,
                                  const squall_viewpoint *camera, squall_error *error)
{
    *session = (squall_session){.world = squall_world_create(desc, error), .seed = desc->seed};
    squall_world *world = session->world;
    session->scene = world ? squall_scene_create(world, error) : NULL;
    squall_status status = session->scene ? SQUALL_OK : error->status;
    if (!status && camera && camera->given)
        status = squall_world_outcome(
            world, squall_world_move_camera(world, camera->position, camera->heading, camera->pitch), error);
    if (status)
        squall_session_close(session);
    return status;
}

void squall_session_close(squall_session *session)
{
    squall_scene_destroy(session->scene);
    squall_world_destroy(session->world);
    *session = (squall_session){0};
}

squall_status squall_session_start(squall_session *session, const squall_call *call, squall_studio *studio,
                                   squall_error *error)
{
    squall_world_desc desc = squall_call_world_desc(call, squall_call_zone(call));
    *studio = (squall_studio){.host = call->host, .quality = desc.quality};
    if (squall_session_open(session, &desc, &call->shared.camera, error))
        return error->status;
    return call->shared.script ? squall_fail(error, SQUALL_UNAVAILABLE, "this build runs no scripts") : SQUALL_OK;
}

squall_status squall_session_run_to(squall_session *session, double seconds, squall_error *error)
{
    if (seconds <= session->seconds)
        return SQUALL_OK;
    squall_status status = squall_world_simulate(session->world, seconds - session->seconds);
    session->seconds = seconds;
    return squall_world_outcome(session->world, status, error);
}
