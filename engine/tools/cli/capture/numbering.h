/* The names of numbered frames. */
#pragma once

#include "base/files.h"

/* Whether a path has a place for a number: `####`, `%04d`, `%d`, or a final slash. */
bool squall_is_numbered(const char *pattern);

/* A pattern with no such place gets `_0000` before its extension, and one with no extension is a folder.
 * Returns false when too long. */
bool squall_number_frame(char path[SQUALL_PATH_BYTES], const char *pattern, int64_t frame);
