/* Lua scripts that drive a running world, under `view`, `render` and `trace`.
 *
 * The script is a coroutine, and the host keeps the clock: `wait` yields, the host updates the world
 * as it always does, and then lets the script go on.
 *
 *     script = squall_script_start(&services, world, scene, path, seed, &error);
 *     each frame:  squall_world_update(world, seconds);
 *                  squall_script_resume(script, &error);
 *                  draw squall_world_frame(world)
 *
 * A script may move the camera, so a viewer should take its eye from the frame when that differs
 * from what it last set. */
#pragma once

#include <squall/scene.h>

/* Three bytes to a pixel, top row first. */
typedef struct squall_snapshot {
    int width, height;
    unsigned char *pixels;
} squall_snapshot;

/* What the program lends to scripts. */
typedef struct squall_script_services {
    const squall_host *host; /* Must outlive the script. What it prints goes to the log, as notes. */
    void *user;
    /* Fills the pixels, which are already allocated, with the view from the world's camera. The world
     * may be one that the script loaded for itself. NULL when the host has no pictures. */
    squall_status (*draw)(void *user, squall_world *world, const squall_scene *scene,
                          const squall_snapshot *snapshot, squall_error *error);
    /* Writes a PNG file. */
    squall_status (*write)(void *user, const char *path, const squall_snapshot *snapshot,
                           squall_error *error);
} squall_script_services;

typedef struct squall_script squall_script;

/* Runs the file up to its first `wait`, with `world` as the global of that name. The world and the
 * scene must outlive the script. Returns NULL when it fails; the message has the file, the line and
 * a traceback, on several lines. */
squall_script *squall_script_start(const squall_script_services *services, squall_world *world,
                                   const squall_scene *scene, const char *path, int64_t seed,
                                   squall_error *error);

/* Compiles a file, and runs none of it. The message has the file and the line. */
squall_status squall_script_check(const squall_host *host, const char *path, squall_error *error);

/* Call it after each update. It hands the frame's events to the script's listeners, and goes on from
 * a `wait` whose time has come. A script fails only once: from then on it does nothing, and so does
 * NULL. */
squall_status squall_script_resume(squall_script *script, squall_error *error);

/* Hands it a world that has carried on from its own, with that world's scene. NULL is allowed. */
void squall_script_move(squall_script *script, squall_world *world, const squall_scene *scene);

/* How long the present `wait` has left; infinite when there is none. A host that ends an update just
 * there gets the same results at any frame rate. */
double squall_script_seconds_left(const squall_script *script);

/* NULL is allowed. */
void squall_script_destroy(squall_script *script);
