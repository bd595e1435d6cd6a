/* Finding the pictures, sounds and meshes that a project names, and bringing them along. They go
 * under media/, where no bare name is looked for, so that none can hide one of ours. */
#pragma once

#include "image/picture.h"
#include "tools/import/job.h"

typedef struct squall_found_media {
    const char *path; /* In the project. */
    const char *name; /* For its copy, within the output folder. */
} squall_found_media;

/* Looks for what a project calls `typed` in `subfolder` of `folder`, and never outside `folder`. It
 * may have backslashes, stray spaces, or the artist's own folders before it. */
bool squall_media_find(squall_job *job, const char *folder, const char *subfolder, const char *typed,
                       squall_found_media *found);

/* Each returns the name of the copy; or NULL, with a warning, for a file that Squall could not use. */
const char *squall_media_copy_sound(squall_job *job, squall_found_media sound);
const char *squall_media_copy_picture(squall_job *job, squall_found_media picture);

/* The length of a sound file; 0 if it is damaged. */
float squall_media_sound_seconds(squall_job *job, const char *path);

/* Warns if it cannot. Free the pixels with squall_free(). */
bool squall_media_load_picture(squall_job *job, const char *path, squall_picture *picture);
const char *squall_media_add_png(squall_job *job, const char *name, int width, int height, int channels,
                                 const uint8_t *pixels);
