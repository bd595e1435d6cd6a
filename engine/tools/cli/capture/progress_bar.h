/* Progress on stderr: a bar on a terminal, and a line for each tenth in a log. */
#pragma once

#include <stdint.h>

/* Start one with `total` and `started`. */
typedef struct squall_progress_bar {
    int64_t total, done;
    double started, shown; /* On squall_wall_seconds(). */
} squall_progress_bar;

void squall_progress_bar_step(squall_progress_bar *progress);
