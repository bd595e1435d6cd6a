/* Radiance's .hdr files. hdr.h is the way in. */
#pragma once

#include "image/hdr.h"

bool squall_rgbe_detect(const void *bytes, size_t size);
/* Free the raster even when this fails. */
squall_status squall_rgbe_decode(const squall_host *host, const char *name, const void *bytes, size_t size,
                                 squall_raster *raster, squall_error *error);
