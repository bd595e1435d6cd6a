/* Output files that are whole or absent. Each is written beside its place and renamed into it, so
 * a full disk or Ctrl+C leaves whatever was there before. */
#pragma once

#include "base/files.h"
#include "platform/writing.h"
#include "tools/common/command.h"

/* An output replaces only a file of its own kind: one that is empty, has the extension, or has the
 * signature near its start. */
typedef struct squall_output_kind {
    const char *name;
    const char *extension, *signature; /* Either may be NULL. */
} squall_output_kind;

extern const squall_output_kind squall_png_output, squall_hdr_output, squall_exr_output, squall_wav_output;

/* By its extension: one of the first three, and PNG unless it says otherwise. */
const squall_output_kind *squall_picture_output(const char *path);

/* Whether a path has the kind's extension, or none. */
bool squall_output_name_suits(const squall_output_kind *kind, const char *path);
/* Fails if writing there would replace an input of this run, or a file of another kind. */
squall_status squall_output_check(const squall_output_kind *kind, const char *path, squall_error *error);

/* It must not move while it is open. */
typedef struct squall_outfile {
    FILE *stream; /* Write freely; closing reports any failure. */
    const squall_output_kind *kind;
    char path[SQUALL_PATH_BYTES];
    squall_draft_file draft; /* Not open for a device or a pipe. */
} squall_outfile;

/* A `path` of "-" is stdout. The place is checked now and again at the commit. */
squall_status squall_outfile_open(squall_outfile *file, const squall_output_kind *kind, const char *path,
                                  squall_error *error);
/* Puts the file in its place, or fails and leaves nothing. */
squall_status squall_outfile_commit(squall_outfile *file, squall_error *error);
/* Does nothing to one that is zeroed or already closed. */
void squall_outfile_discard(squall_outfile *file);

/* `pixels` are RGB, top row first. */
squall_status squall_outfile_add_png(squall_outfile *file, squall_size size, const unsigned char *pixels,
                                     squall_error *error);

/* For a file of the HDR or the EXR kind. What is negative or no number becomes black. */
squall_status squall_outfile_add_light(squall_outfile *file, squall_size size, float *pixels,
                                       squall_error *error);

/* Opens, writes and commits. */
squall_status squall_write_png(const char *path, squall_size size, const unsigned char *pixels,
                               squall_error *error);
