/* Shadow maps for the nearest lamps. */
#ifndef SQUALL_RENDERER_LAMP_SHADOWS_H
#define SQUALL_RENDERER_LAMP_SHADOWS_H

#include "renderer/depth_maps.h"

/* Start one as zeros. */
typedef struct squall_lamp_shadows {
    squall_depth_maps maps;
    uint64_t keys[SQUALL_MAX_SHADOWED_LAMPS];
} squall_lamp_shadows;

/* Draws the maps that it lacks, binds them, and tells each lamp which are its own. */
void squall_lamp_shadows_update(squall_lamp_shadows *shadows, squall_take *take, squall_set *set,
                                squall_lamps *lamps);

#endif
