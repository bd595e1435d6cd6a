/* OpenEXR files. For reading, hdr.h is the way in. */
#pragma once

#include "base/files.h"
#include "image/hdr.h"

/* Free the raster even when this fails. */
squall_status squall_exr_decode(const squall_host *host, const char *name, const void *bytes, size_t size,
                                squall_raster *raster, squall_error *error);

/* From RGB floats, top row first, to compressed half floats. Free the file's data even when this fails. */
squall_status squall_exr_encode(const squall_host *host, int width, int height, const float *pixels,
                                squall_bytes *file, squall_error *error);
