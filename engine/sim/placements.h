/* The lights and sounds that a zone fixes in place. */
#pragma once

#include "content/zone.h"
#include "sim/journal.h"

/* When a sound that does not loop is next due, for one listener. */
typedef struct squall_sound_trigger {
    bool near; /* The camera was within its radius at the last tick. */
    float wait_seconds;
} squall_sound_trigger;

typedef struct squall_placement {
    squall_point position; /* With `on_ground` applied. */
    bool hidden;
} squall_placement;

/* Both arrays run beside the zone's lists. */
typedef struct squall_placements {
    const squall_zone *zone;
    squall_placement *lights, *sounds;
    squall_random random;
} squall_placements;

/* `lamps` and `night` run 0..1. Each returns false for one that is off, or out of earshot. */
bool squall_placements_light(const squall_placements *placements, size_t index, double seconds, float lamps,
                             squall_light *light);
bool squall_placements_loop(const squall_placements *placements, size_t index, squall_point camera,
                            float night, squall_loop *loop);

/* One tick of the sounds that do not loop. */
void squall_placements_advance(squall_placements *placements, squall_sound_trigger *triggers,
                               squall_point camera, float night, squall_journal *journal);
