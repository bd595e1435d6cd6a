/* The named scenes of `squall bench`. Each is an ordinary zone, run by the code that any host runs. */
#pragma once

#include "tools/cli/bench/trial.h"

typedef struct squall_bench_scene {
    const char *name, *summary;
    squall_status (*measure)(const squall_trial *trial, squall_figures *figures, squall_error *error);
    /* Writes its zone, with `scale` times as much of what it is about. NULL for the village. */
    void (*write)(squall_buffer *zone, int scale);
    const char *weather; /* At its greatest intensity. NULL leaves the weather to the zone. */
    squall_quality quality;
} squall_bench_scene;

/* Ends with {0}. */
extern const squall_bench_scene squall_bench_scenes[];
