/* The view all around the camera, laid out like a sky's picture. */
#pragma once

#include "tools/common/offscreen.h"

/* Into `pixels`, as squall_shot_capture_floats() does. The shot's size is the panorama's. */
squall_status squall_panorama_shoot(const squall_offscreen *offscreen, const squall_frame *frame,
                                    const squall_shot *shot, float *pixels, squall_error *error);
