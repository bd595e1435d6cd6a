/* What the weather leaves behind it: wet ground, settled snow, and clouds that have moved on. */
#ifndef SQUALL_WORLD_MARKS_H
#define SQUALL_WORLD_MARKS_H

#include "world/blend.h"

/* The wind aloft, as a multiple of that on the ground. */
#define SQUALL_CLOUD_WIND 4.0

typedef struct squall_marks {
    float wetness, snow_cover;
    double cloud_drift[2];
} squall_marks;

/* Sets them as they would be had this weather long been showing. */
void squall_marks_open(squall_marks *marks, const squall_look *look, uint64_t seed);
/* One tick. */
void squall_marks_advance(squall_marks *marks, const squall_look *look, float dry_rate);
void squall_marks_archive(squall_marks *marks, squall_archive *archive);

#endif
