/* How many particles an emitter on its stage has at each moment. A second, unseen stage runs ahead to find
 * out, a little in each frame, so that a heavy effect does not hold up the window. */
#pragma once

#include "tools/common/emitter_stage.h"

enum { SQUALL_CENSUS_STEPS = 160 };

/* Start one as zeros. It must not move. */
typedef struct squall_census {
    squall_host host;
    squall_session session;
    double length; /* Seconds. */
    float counts[SQUALL_CENSUS_STEPS + 1];
    size_t known;
    size_t peak;
    double last_alive; /* The latest time at which there were any. */
} squall_census;

/* In place of any that is under way. A stage that does not open leaves it empty. */
void squall_census_begin(squall_census *census, const squall_emitter_stage *stage, squall_world_desc desc,
                         double length);
void squall_census_advance(squall_census *census);
void squall_census_end(squall_census *census);
