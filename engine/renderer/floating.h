/* Scenery that rides the waves. Its pose follows from the frame alone. */
#pragma once

#include "base/geometry.h"

#include <squall/scene.h>

/* Where an item of scenery is now: as the zone places it, unless it floats and there is water for that. */
squall_pose squall_floating_pose(const squall_contents *contents, const squall_instance *instance,
                                 const squall_frame *frame);
/* Its bounds, widened to hold every such pose. */
squall_box squall_floating_bounds(const squall_instance *instance);
