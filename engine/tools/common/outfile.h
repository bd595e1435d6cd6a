/* Output files that are whole or absent. Each is written beside its place and renamed into it, so
 * a full disk or Ctrl+C leaves whatever was there before. */
#ifndef SQUALL_TOOLS_COMMON_OUTFILE_H
#define SQUALL_TOOLS_COMMON_OUTFILE_H

#include "base/files.h"
#include "platform/writing.h"
#include "tools/cli/command.h"

/* It must not move while it is open. */
typedef struct squall_outfile {
    FILE *stream; /* Write freely; closing reports any failure. */
    char path[SQUALL_PATH_BYTES];
    squall_draft_file draft; /* Not open for a device or a pipe. */
} squall_outfile;

/* A `path` of "-" is stdout. */
squall_status squall_outfile_open(squall_outfile *file, const char *path, squall_error *error);
/* Puts the file in its place, or fails and leaves nothing. */
squall_status squall_outfile_commit(squall_outfile *file, squall_error *error);
/* Does nothing to one that is zeroed or already closed. */
void squall_outfile_discard(squall_outfile *file);

/* `pixels` are RGB, top row first. */
squall_status squall_outfile_add_png(squall_outfile *file, squall_size size, const unsigned char *pixels,
                                     squall_error *error);

/* Each opens, writes and commits. */
squall_status squall_write_file(const char *path, const void *bytes, size_t size, squall_error *error);
squall_status squall_write_png(const char *path, squall_size size, const unsigned char *pixels,
                               squall_error *error);

#endif
