/* Changing files and folders. Not for the core. Whatever fails here leaves its cause in errno. */
#pragma once

#include "platform/files.h"

/* That cause, in words. */
const char *squall_write_failure(void);

/* Writes the absolute path, with no links in it, of something that exists. */
bool squall_path_resolve(const char *path, char resolved[SQUALL_PATH_BYTES]);
/* True for a broken link too. */
bool squall_path_is_link(const char *path);
/* Whether a file or a folder is there, and may not be changed. */
bool squall_path_is_read_only(const char *path);

/* Succeeds if one is there already. */
bool squall_folder_make(const char *path);
bool squall_file_remove(const char *path);

/* Holds a file until the stream is closed or the program ends. NULL when it is missing, or already held. */
FILE *squall_file_lock(const char *path);

/* A hidden file that is written beside its place, and then takes that place in one step. It must not move
 * while it is open. */
typedef struct squall_draft_file {
    FILE *stream;
    char path[SQUALL_PATH_BYTES];
    struct squall_draft_file *next_open;
} squall_draft_file;

/* It gets the permissions of the file that is at `place`, if there is one. */
bool squall_draft_file_open(squall_draft_file *draft, const char *place);
/* Replaces whatever is at `place`, a link too, and closes the draft; on failure it is removed. One that is
 * `durable` is on the disk first, so that a power cut leaves the old file or the new. */
bool squall_draft_file_commit(squall_draft_file *draft, const char *place, bool durable);
/* Does nothing to one that is zeroed or already closed. */
void squall_draft_file_discard(squall_draft_file *draft);
/* For a program that is ending: this is safe in a signal handler. */
void squall_draft_files_remove(void);
