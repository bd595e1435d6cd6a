/* Where a zone and its regions say that it is indoors. Rain comes from above, so this too is a height for
 * each column: an indoor region is dry from its top down, and an outdoor one lets rain down to its floor.
 * Unlike cover, it is nothing that a particle can land on. */
#pragma once

#include "content/zone.h"

/* Zeros are all outdoors. */
typedef struct squall_indoors {
    bool by_default; /* The zone has `outdoors: false`, */
    bool everywhere; /* and no region says otherwise. */
    const squall_region *regions;
    size_t region_count;
} squall_indoors;

squall_indoors squall_indoors_of(const squall_zone *zone);

/* The height under which a column is indoors; -INFINITY for none. With a `reach`, which may be infinite, it
 * is a height that no column within that many metres along x and z exceeds. */
double squall_indoors_height(const squall_indoors *indoors, double x, double z, double reach);

/* Whether the haze at a place is meant for it: the whole zone is indoors, or a region has its own ambience.
 */
bool squall_zone_gives_air(const squall_zone *zone, squall_point place);
