/* The shelter map. It is made of tiles, which are drawn again only when the camera brings them into it or the
 * cover changes over them, and only if somebody asks. */
#pragma once

#include "sim/cover/areas.h"

/* Start one as `{.areas = areas}`. */
typedef struct squall_shelter {
    const squall_areas *areas;
    squall_point centre; /* The frame's camera. */

    uint64_t version;
    squall_shelter_map map;
    struct squall_shelter_tiles *tiles;
} squall_shelter;

void squall_shelter_free(squall_shelter *shelter);
