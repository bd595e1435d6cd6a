/* Finds where an edit has changed a terrain, so that only that part need go to the GPU again. */
#pragma once

#include "base/geometry.h"

#include <squall/scene_contents.h>

/* Whether two differ in nothing but heights, normals and paint, and those over a small part. `box` then holds
 * that part in its x and z, or is empty. */
bool squall_terrains_differ_within(const squall_terrain *a, const squall_terrain *b, squall_box *box);
