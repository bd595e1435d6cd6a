/* Seeded runs of random calls, some of them with bad numbers, across reloads and changes of zone. */
#pragma once

#include "base/text.h"
#include "support/worlds.h"

/* For a WORLD_TEST. It checks each step, gives its frame to `present` unless that is NULL, and returns every
 * state along the way. */
squall_buffer soak_for(uint64_t seed, int steps, void (*present)(const squall_frame *frame));
