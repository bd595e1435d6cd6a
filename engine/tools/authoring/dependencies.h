/* The files that something was made of, learnt by making it. */
#pragma once

#include "base/files.h"

typedef struct squall_dependency {
    const char *path;
    squall_file_info seen; /* Zeros for one that was looked for in vain. */
} squall_dependency;

/* Start one as zeros. It may pass from thread to thread. */
typedef struct squall_dependencies {
    squall_dependency *items;
    size_t count, capacity;
} squall_dependencies;

/* It must not move once started. */
typedef struct squall_recorder {
    squall_host host; /* Reads the disk, logs nothing and shares nothing, so that any thread may use it. */
    squall_dependencies files;
} squall_recorder;

/* Takes only the search paths of `like`. Free `files` when done. */
void squall_recorder_start(squall_recorder *recorder, const squall_host *like);

/* Whether any has come, gone or changed since it was looked for. */
bool squall_dependencies_changed(const squall_dependencies *files);
void squall_dependencies_free(squall_dependencies *files);
