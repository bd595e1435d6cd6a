/* Progress on stderr: a bar on a terminal, and a line for each tenth in a log. */
#ifndef SQUALL_TOOLS_CLI_FILM_PROGRESS_H
#define SQUALL_TOOLS_CLI_FILM_PROGRESS_H

#include <stdint.h>

typedef struct squall_progress {
    int64_t total, done;
    double started, shown; /* On squall_wall_seconds(). */
} squall_progress;

squall_progress squall_progress_start(int64_t frames);
void squall_progress_step(squall_progress *progress);

#endif
