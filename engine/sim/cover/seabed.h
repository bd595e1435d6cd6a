/* The ground under a zone's large waters, sampled once, so that waves know where the shore is. */
#pragma once

#include "content/zone.h"

#include <squall/squall.h>

/* The metres of open water over which the wind raises a water's waves. */
float squall_water_fetch(const squall_zone_water *look, const float size[2]);
/* Whether a water's waves can be high enough for its bed to matter. */
bool squall_water_feels_bed(const squall_zone_water *look);

/* NULL if the zone needs none; the arena says whether it failed. */
squall_seabed *squall_seabed_create(const squall_zone *zone, squall_arena *arena);
void squall_seabed_survey(squall_seabed *bed, const squall_zone *zone, squall_ground_function ground,
                          void *user);
