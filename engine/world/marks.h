/* What the weather leaves behind it: wet ground, settled snow, and clouds that have moved on. */
#ifndef SQUALL_WORLD_MARKS_H
#define SQUALL_WORLD_MARKS_H

#include "world/blend.h"

/* The wind aloft, as a multiple of that on the ground. */
#define SQUALL_CLOUD_WIND 4.0

typedef struct squall_ground {
    float wetness, snow_cover;
} squall_ground;

/* All of the weather that matters to the ground. */
typedef struct squall_exposure {
    float rain, snow, temperature, dry_rate;
} squall_exposure;

/* As it would be had this weather long been showing. */
squall_ground squall_ground_under(squall_exposure exposure);
void squall_ground_advance(squall_ground *ground, squall_exposure exposure, float seconds);

typedef struct squall_marks {
    squall_ground ground;
    squall_ground ground_residue; /* What showed before the clock jumped, less what the jump brought. */
    squall_fade residue;          /* The share of that which is left. */
    double cloud_drift[2];
} squall_marks;

void squall_marks_open(squall_marks *marks, squall_exposure exposure, uint64_t seed);
/* One tick. */
void squall_marks_advance(squall_marks *marks, squall_exposure exposure, squall_vec3 wind);
/* Takes up another ground at once, while what shows glides there over `seconds`. */
void squall_marks_jump(squall_marks *marks, squall_ground ground, float seconds);
squall_ground squall_marks_shown(const squall_marks *marks);
void squall_marks_archive(squall_marks *marks, squall_archive *archive);

#endif
