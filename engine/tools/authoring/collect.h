/* Collecting files from elsewhere into a zone's folder, so that the folder alone can be handed on. No file is
 * ever replaced, and no name that finds a file now comes to find another. */
#pragma once

#include "tools/authoring/dependencies.h"

typedef struct squall_collected_file {
    squall_file_kind kind;
    char path[SQUALL_PATH_BYTES]; /* Absolute. */
    squall_recorder needs;        /* Itself, and all that it names. */

    /* From squall_collect(). */
    char name[SQUALL_PATH_BYTES]; /* By which a file in the folder finds it. */
    size_t copies;
    char stray[SQUALL_PATH_BYTES]; /* A file that the copy still names outside the folder, or "". */
} squall_collected_file;

/* Learns a file's kind and what it needs, and fails if it does not load. `file` must not move afterward.
 * Close it even when this fails. */
squall_status squall_collect_open(squall_collected_file *file, const squall_host *host, const char *path,
                                  squall_error *error);
/* Whether `path` is another file that this one needs. */
bool squall_collect_needs(const squall_collected_file *file, const char *path);
/* Names it from `folder`, first copying it there unless it lies within, or its bare name finds it or its
 * like. A failure leaves no copies. */
squall_status squall_collect(squall_collected_file *file, const char *folder, squall_error *error);
void squall_collect_close(squall_collected_file *file);
