/* Tells the edits to a zone that need a new scene from those that do not. */
#pragma once

#include "content/zone.h"

/* Whether a scene made from one would do for the other, provided that no mesh or picture has changed. */
bool squall_zones_share_scene(const squall_zone *a, const squall_zone *b);
