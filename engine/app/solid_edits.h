/* Tells an edit to a zone's solid things from one to its air, which needs no new scene. */
#ifndef SQUALL_APP_SOLID_EDITS_H
#define SQUALL_APP_SOLID_EDITS_H

#include "scene/contents.h"

/* Whether a scene made from one would do for the other, provided that no mesh or picture has changed. */
bool squall_zones_share_solids(const squall_zone *a, const squall_zone *b);
/* Whether their terrain is alike, in its text and in what its heightmaps and paint held. */
bool squall_scenes_share_terrain(const squall_scene *a, const squall_scene *b);

#endif
