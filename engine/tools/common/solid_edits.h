/* Tells an edit to a zone's solid things from one to its air, which needs no new scene. */
#ifndef SQUALL_TOOLS_COMMON_SOLID_EDITS_H
#define SQUALL_TOOLS_COMMON_SOLID_EDITS_H

#include "content/zone.h"

/* Whether a scene made from one would do for the other, provided that no mesh or picture has changed. */
bool squall_zones_share_solids(const squall_zone *a, const squall_zone *b);

#endif
