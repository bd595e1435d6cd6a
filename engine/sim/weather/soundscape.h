/* The sounds of the weather and the ambience. They follow from the blend, and have no state. */
#pragma once

#include "sim/cover/earshot.h"
#include "sim/journal.h"
#include "sim/weather/blend.h"

enum { SQUALL_MAX_WEATHER_LOOPS = 64 };

typedef struct squall_hearing {
    float night;
    float weather, ambience; /* How much of each reaches the camera. */
    float swell;             /* The share by which a gust adds to the wind there; negative in a lull. */
    bool indoors;
    squall_earshot earshot;
} squall_hearing;

/* Returns how many loops it wrote. */
size_t squall_soundscape_loops(const squall_blend *blend, const squall_hearing *hearing,
                               squall_loop loops[SQUALL_MAX_WEATHER_LOOPS]);

/* One tick of the random sounds. */
void squall_soundscape_advance(const squall_blend *blend, const squall_hearing *hearing, uint64_t seed,
                               int64_t tick, squall_journal *journal);
