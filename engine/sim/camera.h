/* All that depends on where a camera is. A world has one, and a host may add more. The first also rules what
 * can be only one way for all: the pulses, the sounds that are cued, and whether lamps and flames burn. */
#pragma once

#include "sim/camera_motion.h"
#include "sim/cover/shelter.h"
#include "sim/frame.h"
#include "sim/weather/layer_pools.h"
#include "sim/weather/pulses.h"

/* What a save holds of the first camera. */
typedef struct squall_camera_place {
    bool present;
    squall_point position;
    float heading, pitch;
    squall_fade shelter;
} squall_camera_place;

/* The gameplay values, and those among them that the world itself obeys. */
typedef struct squall_gameplay {
    squall_effect effects[2 * SQUALL_MAX_EFFECTS];
    size_t count;
    float dry_rate;
    bool flames_doused, lights_lit;
} squall_gameplay;

typedef struct squall_world_camera {
    struct squall_world_camera *next; /* In the order of their slots. */
    squall_camera_id id;
    size_t slot; /* Below SQUALL_MAX_CAMERAS. */
    squall_arena arena;

    squall_camera_place place;
    bool moved; /* By the host, away from the zone's start. */
    squall_camera_motion motion;
    squall_surroundings here;
    bool over_water;            /* Or under it: so waves may come and go over it. */
    squall_enclosure enclosure; /* Read it with squall_world_camera_enclosure(). */
    squall_point enclosed_at;
    uint64_t enclosed_by; /* The cover's version. */
    squall_shelter shelter_map;

    /* The first has the world's. Another's follows that, with its own ambiences, presences and loudness. */
    squall_blend *blend;
    squall_local_weather local;
    squall_conditions conditions, earlier_conditions; /* At the last two ticks. */
    squall_gameplay gameplay;
    squall_layer_pools layers;
    bool layers_stale; /* They must be filled afresh before anyone sees them. */

    squall_frame_store store;
} squall_world_camera;

/* Metres, on the level. */
static inline double squall_camera_distance(const squall_world_camera *camera, double x, double z)
{
    return hypot(x - camera->place.position.x, z - camera->place.position.z);
}
