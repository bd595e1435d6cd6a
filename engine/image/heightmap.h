/* Heightmaps: grey pictures, and the bare numbers of .r16, .r32 and .raw files. */
#pragma once

#include "image/picture.h"

enum { SQUALL_MAX_HEIGHTMAP_SIDE = 4097 };

/* A file of bare numbers does not give its shape. If it is not square, it is taken to have the land's
 * `aspect`: its width over its depth. Free the levels even when this fails. */
squall_status squall_heightmap_load(const squall_host *host, const char *path, float aspect,
                                    squall_grey_picture *map, squall_error *error);
