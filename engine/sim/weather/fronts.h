/* Fronts: changes of weather that sweep in from upwind. Each lies over the blend and the fronts before it,
 * and becomes the blend once it has passed everywhere, so any change can interrupt any other at every place.
 * A plain change that comes while there are fronts lies over them too, as one that does not sweep. */
#pragma once

#include "sim/weather/blend.h"

#define SQUALL_FRONT_REACH 24000.0F /* Metres from the origin, beyond which no front varies by place. */

enum { SQUALL_MAX_FRONTS = 16 };

/* The parts of a weather, in the order in which a front brings them. It takes them away in the reverse. */
typedef enum squall_front_stage {
    SQUALL_STAGE_HIGH_CLOUD,
    SQUALL_STAGE_DECK, /* With the light, the wind and the temperature. */
    SQUALL_STAGE_FALL, /* Rain, snow, fog, other particles and sound. */
    SQUALL_STAGES,
} squall_front_stage;

typedef struct squall_front {
    const squall_weather *weather;
    squall_fade strength;
    float seconds; /* Until it is wholly over the origin. */
    double elapsed;
    bool sweeps;
    float vigour;         /* How much worse its weather is than the one before, -1..1. */
    squall_fade presence; /* A jump of the clock cross-fades the fronts before it with those after. */
} squall_front;

typedef struct squall_fronts {
    squall_front items[SQUALL_MAX_FRONTS];
    size_t count;
    squall_vec3 direction; /* Level, and the same for all. */
} squall_fronts;

/* How far a front has come at one place. */
typedef struct squall_passage {
    float shares[SQUALL_STAGES];
    float cirrus; /* The cover of that which runs ahead of it, or trails it. */
    float gust;   /* Metres a second. */
} squall_passage;

/* `along` is in metres from the origin, and `ago` in seconds before now. */
squall_passage squall_front_passage(const squall_front *front, float along, float ago);

/* With too many, the oldest is mixed into the blend as it stands at the origin. */
void squall_fronts_add(squall_fronts *fronts, squall_blend *blend, const squall_front *front);
/* The one whose weather will be left in the end; NULL if that is the blend's. */
squall_front *squall_fronts_latest(squall_fronts *fronts);
void squall_fronts_advance(squall_fronts *fronts, squall_blend *blend, float seconds);
void squall_fronts_archive(squall_fronts *fronts, squall_archive *archive);
