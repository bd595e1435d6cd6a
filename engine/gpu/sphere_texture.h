/* A sphere's panorama as a texture, for the texture cache. */
#pragma once

#include "gpu/texture_cache.h"

/* Fills all of `cached` but its digest, and spoils the panorama's pixels. False when out of memory. */
bool squall_sphere_texture_make(squall_gpu *gpu, squall_raster *panorama, squall_cached_texture *cached);
