#include "tools/cli/capture/capture.h"

#include "base/assert.h"
#include "platform/clock.h"
#include "platform/program.h"
#include "tools/common/host.h"

#include <inttypes.h>
#include <stdio.h>

enum { BAR_CELLS = 30, LOG_LINES = 10 };
#define REDRAW_SECONDS 0.1

static void draw_bar(const squall_progress_bar *progress)
{
    double share = (double)progress->done / (double)progress->total;
    int left = (int)((progress->shown - progress->started) * (1 - share) / share);
    fputs("\r\033[K", stderr);
    for (int cell = 0; cell < BAR_CELLS; cell++)
        fputs(cell < share * BAR_CELLS ? "█" : "░", stderr);
    fprintf(stderr, " frame %" PRId64 " of %" PRId64, progress->done, progress->total);
    if (progress->done < progress->total)
        fprintf(stderr, ", %d:%02d left", left / 60, left % 60);
    else
        fputc('\n', stderr);
}

void squall_progress_bar_step(squall_progress_bar *progress)
{
    SQUALL_ASSERT(progress->done < progress->total);
    int64_t tenth = progress->done++ * LOG_LINES / progress->total;
    double now = squall_wall_seconds();
    if (!squall_stderr_is_terminal()) {
        if (progress->done * LOG_LINES / progress->total > tenth)
            squall_say("frame %" PRId64 " of %" PRId64, progress->done, progress->total);
    } else if (now - progress->shown >= REDRAW_SECONDS || progress->done == progress->total) {
        progress->shown = now;
        draw_bar(progress);
    }
}
