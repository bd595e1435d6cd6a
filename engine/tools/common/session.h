/* A session is one zone, running: its world, its scene and its script. Every command that runs a
 * zone does so through one, so they all show the same thing for the same flags. */
#pragma once

#include "content/prefab.h"
#include "tools/common/offscreen.h"
#include "tools/common/projectile.h"

#include <squall/audio.h>

/* The longest that a command may be asked to run a world: a year. */
#define SQUALL_MAX_SECONDS (365.0 * 24 * 3600)
enum { SQUALL_MAX_FRAMES = 10000000 };
/* Less than this is rounding, and no time at all. */
#define SQUALL_INSTANT_SECONDS 1e-9

/* What a new session may take from the last, as far as their zones still agree. Each includes those before.
 */
typedef enum squall_reuse {
    SQUALL_REUSE_NOTHING,
    SQUALL_REUSE_GPU_SCENE, /* What the renderer has made of pictures and terrain. */
    SQUALL_REUSE_MESHES,
    SQUALL_REUSE_SCENE,
    SQUALL_REUSE_MOVED_SCENE, /* For a drag: scenery moves, and its collision, cover and scatter lag behind.
                               */
} squall_reuse;

typedef struct squall_session {
    squall_world *world;
    squall_scene *scene;
    squall_world *scene_world; /* An earlier world that the scene was made for, and still needs; or NULL. */
    squall_reuse borrowed;     /* From the session that this one is about to replace. */
    bool posed;                /* The scene's scenery is not where it was made. */
    squall_script *scripts[2]; /* The zone's own and the command line's; either may be NULL. */
    squall_audio *listener;    /* Borrowed. If set, it hears every step of squall_session_run_to(). */
    squall_projectile projectile;                 /* Of an emitter stage. */
    const struct squall_camera_path *camera_path; /* It carries the camera until it ends; or NULL. */
    int64_t seed;
    double seconds; /* How far squall_session_run_to() has brought it. */
} squall_session;

/* The zone that a call names, or the default one. */
const char *squall_call_zone(const squall_call *call);

/* The world that a call's shared flags ask for. Its quality is high unless they say. */
squall_world_desc squall_call_world_desc(const squall_call *call, const char *zone);

/* `camera` is optional. On failure there is nothing to close. */
squall_status squall_session_open(squall_session *session, const squall_world_desc *desc,
                                  const squall_viewpoint *camera, squall_error *error);

squall_status squall_session_reopen(squall_session *session, const squall_session *last, squall_reuse reuse,
                                    const squall_world_desc *desc, const squall_viewpoint *camera,
                                    squall_error *error);
/* Makes one that has been reopened go on from `last` unbroken: with its particles, and with all that scripts
 * have added. It is closed on failure. */
squall_status squall_session_carry_on(squall_session *session, const squall_session *last,
                                      squall_error *error);
/* Before replacing `last` with one that has carried on. Returns false, and moves none, if the zone has
 * another script. */
bool squall_session_take_scripts(squall_session *session, squall_session *last);
/* Closes a session, all but a scene that `next` has borrowed, and puts `next` in its place, in the
 * renderer too. */
void squall_session_replace(squall_session *session, const squall_session *next, squall_offscreen *offscreen);
/* Keeps an item of one of the zone's lists from being seen, heard or picked, or brings it back. */
void squall_session_hide(const squall_session *session, squall_prefab_list list, size_t item, bool hidden);
/* Tells the renderer that the scene's scenery has been posed or hidden. */
void squall_session_restage(const squall_session *session, squall_offscreen *offscreen);
void squall_session_close(squall_session *session);

/* Runs the zone's script, and the one at `path` unless that is NULL, up to their first `wait`. The
 * session goes on without one that fails. */
squall_status squall_session_start_scripts(squall_session *session, const char *path,
                                           squall_offscreen *offscreen, squall_error *error);

/* Opens what a call's arguments and flags ask for, and starts its scripts. Close it even when this fails. */
squall_status squall_session_start(squall_session *session, const squall_call *call,
                                   squall_offscreen *offscreen, squall_error *error);

/* Advances by a frame of a window, as squall_world_update() does. */
squall_status squall_session_update(squall_session *session, double seconds, squall_error *error);

/* Simulates up to a time, counted from the opening, and drops nothing. */
squall_status squall_session_run_to(squall_session *session, double seconds, squall_error *error);

/* Passes on the status of a call to a world, copying its reason when it failed. */
squall_status squall_world_outcome(const squall_world *world, squall_status status, squall_error *error);
