/* The tiling picture from which ripples, puddles, snow and the blotches of terrain take their shapes. */
#pragma once

#include "image/picture.h"

/* Its channels are as frame.glsl describes them. @return false when out of memory. */
bool squall_noise_picture(const squall_host *host, squall_picture *picture);
