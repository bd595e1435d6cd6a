/* The workbench is the viewer's mode for one emitter on its rig. */
#ifndef SQUALL_APP_VIEWER_WORKBENCH_H
#define SQUALL_APP_VIEWER_WORKBENCH_H

#include "app/rig.h"
#include "app/viewer/viewer.h"

/* Set `rig` and `length`, and leave the rest zero. */
typedef struct squall_workbench {
    squall_rig rig;
    double length; /* Seconds that the timeline spans; 0 to suit the effect. */
    squall_orbit orbit;
    bool broken;        /* The file as it now stands does not load. */
    bool looping;       /* Starts again at the end of the timeline. */
    size_t count, peak; /* Live particles. */
    double last_alive;  /* The latest time at which there were any. */
} squall_workbench;

extern const squall_mode squall_workbench_mode;

#endif
