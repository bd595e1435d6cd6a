/* The picture on a sphere of the sky: a panorama, or a cube map in one file or in six. */
#pragma once

#include "image/hdr.h"

enum { SQUALL_MAX_FACE_SIDE = 4096, SQUALL_MAX_HDR_FACE_SIDE = 2048 }; /* In a file of its own. */

/* Always as a panorama, whose floats are not negative and fit in half floats. Free it even when this fails.
 */
squall_status squall_sphere_load(const squall_host *host, const char *path, squall_raster *panorama,
                                 squall_error *error);
