/* The cover map: what lies over each place near the eye. It says what rain and snow reach, what is
 * indoors, and how much of the sky each place sees. */
#ifndef SQUALL_RENDERER_COVER_MAP_H
#define SQUALL_RENDERER_COVER_MAP_H

#include "renderer/canvas.h"
#include "renderer/frame_block.h"
#include "renderer/set.h"

/* Start one as zeros. */
typedef struct squall_cover_map {
    squall_canvas heights, filtered;
    uint64_t key;
} squall_cover_map;

/* Redraws it if it is out of date, binds it, and tells `block` where it lies. */
void squall_cover_map_update(squall_cover_map *map, squall_take *take, squall_set *set,
                             squall_frame_block *block);

/* It is then as zeros. */
void squall_cover_map_free(squall_cover_map *map, const squall_device *device);

#endif
