/* The simple shapes, as models that fill a cube one metre across, centred on the origin. */
#pragma once

#include "content/scenery.h"

/* `repeats` is how many times a texture repeats along each axis. Zeros stretch it once over each face. */
squall_status squall_shape_make(squall_arena *arena, squall_shape shape, squall_vec3 repeats,
                                squall_model *model, squall_error *error);
