/* All that depends on where the camera is, but for the regions' ambiences, whose weights are in the blend. */
#pragma once

#include "sim/camera_motion.h"
#include "sim/cover/surroundings.h"
#include "sim/placements.h"
#include "sim/weather/layer_pools.h"

typedef struct squall_world_camera {
    /* A save holds these. */
    bool present;
    squall_point position;
    float heading, pitch;
    squall_fade shelter;

    bool moved; /* By the host, away from the zone's start. */
    squall_camera_motion motion;
    squall_surroundings here;
    bool over_water;            /* Or under it: so waves may come and go over it. */
    squall_enclosure enclosure; /* Read it with squall_world_camera_enclosure(). */
    squall_point enclosed_at;
    uint64_t enclosed_by; /* The cover's version. */
    squall_local_weather local;
    squall_conditions conditions, earlier_conditions; /* At the last two ticks. */
    squall_sound_trigger *sound_triggers;             /* One for each of the zone's sounds. */
    squall_layer_pools layers;
    bool layers_stale; /* They must be filled afresh before anyone sees them. */
} squall_world_camera;
