/* Changes a terrain in place, to show a brush's stroke until the scene is made again. What rests on the
 * terrain, and the land beyond its edges, stay as they were. */
#pragma once

#include "scene/terrain.h"

/* Part of a picture that is laid over a terrain, as it was and as it is. */
typedef struct squall_terrain_change {
    int width, height;            /* Of the picture. */
    int left, top, right, bottom; /* The part, up to but not including the last two. */
    const float *before;          /* Just that part. */
    const float *after;           /* The whole picture. */
} squall_terrain_change;

/* Each adds the difference, so what else has shaped the terrain stays. They do nothing for a picture of
 * another size than the terrain's own. Heights have one level to a pixel, and paint four. */
void squall_terrain_reshape(squall_terrain *terrain, const squall_terrain_change *change);
void squall_terrain_repaint(squall_terrain *terrain, const squall_terrain_change *change);
/* What either may have changed, in x and z of the terrain's own space. */
squall_box squall_terrain_change_bounds(const squall_terrain *terrain, const squall_terrain_change *change);
