/* Ways for the camera to go in a film. */
#pragma once

#include "content/fields.h"

typedef struct squall_camera_key {
    squall_point position;
    float heading, pitch;
    float seconds; /* From the key before; for the first, a wait. */
    bool has_seconds;
} squall_camera_key;

typedef struct squall_camera_path {
    const char *name;
    float speed;
    SQUALL_LIST_OF(squall_camera_key) keys;
} squall_camera_path;

extern const squall_table squall_camera_path_table;

double squall_camera_path_seconds(const squall_camera_path *path);
/* It starts and ends at rest, and passes through each key without a jolt. The path must have a key. */
squall_camera_key squall_camera_path_at(const squall_camera_path *path, double seconds);
