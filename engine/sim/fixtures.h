/* The lights and sounds that a zone fixes in place. */
#ifndef SQUALL_SIM_FIXTURES_H
#define SQUALL_SIM_FIXTURES_H

#include "content/zone.h"
#include "sim/journal.h"

typedef struct squall_fixed_sound {
    squall_point position;
    bool near; /* The camera was within its radius at the last tick. */
    float wait_seconds;
} squall_fixed_sound;

/* Both arrays run beside the zone's lists, and have had `on_ground` applied. */
typedef struct squall_fixtures {
    const squall_zone *zone;
    squall_point *lights;
    squall_fixed_sound *sounds;
    squall_random random;
} squall_fixtures;

/* `lamps` and `night` run 0..1. Each returns false for one that is off, or out of earshot. */
bool squall_fixtures_light(const squall_fixtures *fixtures, size_t index, double seconds, float lamps,
                           squall_light *light);
bool squall_fixtures_loop(const squall_fixtures *fixtures, size_t index, squall_point camera, float night,
                          squall_loop *loop);

/* One tick of the sounds that do not loop. */
void squall_fixtures_advance(squall_fixtures *fixtures, squall_point camera, float night,
                             squall_journal *journal);

#endif
