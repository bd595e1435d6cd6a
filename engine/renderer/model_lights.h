/* The lights that come with a scene's meshes. */
#pragma once

#include "base/memory.h"

#include <squall/scene.h>

typedef struct squall_model_lamp {
    const squall_instance *instance;
    const squall_model_light *source;
    squall_light light; /* Where it last was. */
} squall_model_lamp;

typedef struct squall_model_lights {
    squall_model_lamp *items;
    size_t count;
} squall_model_lights;

/* They last as long as the arena. False when out of memory. */
bool squall_model_lights_init(squall_model_lights *lights, squall_arena *arena,
                              const squall_contents *contents);
/* One of them as it is in a frame, until the next call for it; NULL while it is off. */
const squall_light *squall_model_light_now(squall_model_lamp *lamp, const squall_contents *contents,
                                           const squall_frame *frame);
