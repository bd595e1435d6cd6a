/* Opens the pictures, sounds, meshes and scripts that a description names, to find the damaged ones. */
#pragma once

#include "content/library.h"

/* Adds an error for each to the library's problems, where it is first named. It follows links, except
 * to the descriptions that are compiled in. `host` is what the files are read through. `whole_sounds`
 * starts empty, and keeps those found whole, which many files share and which are slow to decode. */
void squall_check_media(const squall_host *host, squall_library *library, squall_file_kind kind,
                        const void *description, squall_buffer *whole_sounds);
