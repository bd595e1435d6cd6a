/* DirectDraw Surface pictures, which stb_image does not read: DXT1 to DXT5, and uncompressed. */
#pragma once

#include "image/picture.h"

/* Whether a file's contents begin as a DDS picture's do. */
bool squall_dds_detect(const void *bytes, size_t size);

/* Decodes the largest mipmap of the first face. `name` is for messages. */
squall_status squall_dds_decode(const squall_host *host, const char *name, const void *bytes, size_t size,
                                squall_picture *picture, squall_error *error);

/* That gives the first face of a cube map. This gives all six, one below another. */
bool squall_dds_is_cube_map(const void *bytes, size_t size);
squall_status squall_dds_decode_cube_map(const squall_host *host, const char *name, const void *bytes,
                                         size_t size, squall_picture *picture, squall_error *error);
