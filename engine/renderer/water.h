/* The surfaces of a frame's waters, from above and from below. */
#ifndef SQUALL_RENDERER_WATER_H
#define SQUALL_RENDERER_WATER_H

#include "renderer/lamps.h"
#include "sky/textures.h"

bool squall_water_in_view(const squall_take *take);

/* A copy of the picture so far must be bound as the source, and one of its depth as the depth. */
void squall_water_draw(squall_take *take, const squall_lamps *lamps, squall_textures *pictures);

#endif
