/* Progress on stderr: a bar on a terminal, and a line for each tenth in a log. */
#ifndef SQUALL_TOOLS_CLI_CAPTURE_PROGRESS_BAR_H
#define SQUALL_TOOLS_CLI_CAPTURE_PROGRESS_BAR_H

#include <stdint.h>

typedef struct squall_progress_bar {
    int64_t total, done;
    double started, shown; /* On squall_wall_seconds(). */
} squall_progress_bar;

squall_progress_bar squall_progress_bar_start(int64_t frames);
void squall_progress_bar_step(squall_progress_bar *progress);

#endif
