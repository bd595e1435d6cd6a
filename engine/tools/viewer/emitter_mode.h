/* The viewer's mode for one emitter on its stage. */
#pragma once

#include "tools/viewer/census.h"
#include "tools/viewer/viewer.h"

/* Set `stage` and `length`, and leave the rest zero. */
typedef struct squall_emitter_mode {
    squall_emitter_stage stage;
    double length; /* Seconds that the timeline spans; 0 to suit the effect. */
    squall_orbit orbit;
    bool broken;       /* The file as it now stands does not load. */
    bool looping;      /* Starts again at the end of the timeline. */
    double last_alive; /* The latest time at which there were any particles. */
    squall_census census;
    bool census_due; /* It begins again once no drag is under way. */
} squall_emitter_mode;

extern const squall_mode squall_emitter_mode_definition;
