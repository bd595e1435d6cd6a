/* The files that a command line means by a path. */
#pragma once

#include "base/files.h"

/* `cause` is 0, or the errno that says why `path` cannot be read. */
typedef void squall_file_visitor(void *user, const char *path, int cause);

/* A file is visited whatever it is called. A folder gives, in order of name, the files under it that are
 * not hidden and have one of the kind's extensions, down to `depth` levels of subfolders. */
void squall_walk_files(const char *path, squall_file_kind kind, int depth, squall_file_visitor *visit,
                       void *user);

/* Writes where `name` leads from the folder that holds the program. */
bool squall_path_from_program(char path[SQUALL_PATH_BYTES], const char *name);
