/* WebP files. picture.h is the way in. */
#pragma once

#include "image/picture.h"

/* From the header alone. Returns false for any other kind of file. */
bool squall_webp_measure(const void *bytes, size_t size, int *width, int *height);
squall_status squall_webp_decode(const squall_host *host, const char *name, const void *bytes, size_t size,
                                 squall_picture *picture, squall_error *error);
