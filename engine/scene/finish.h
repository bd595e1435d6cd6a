/* The keys that scenery items and terrain materials share, as they act on a material. */
#pragma once

#include "content/scenery.h"

#include <squall/scene_contents.h>

/* All zeros changes nothing. */
typedef struct squall_finish {
    const char *maps[SQUALL_MAP_COUNT]; /* Paths. */
    bool has_roughness, has_metalness, has_transmission;
    float roughness, metalness, transmission, glow;
} squall_finish;

/* A map with no number beside it counts in full. One that was not found is left out. */
squall_finish squall_finish_of(const squall_finish_desc *desc);
bool squall_finishes_alike(const squall_finish *a, const squall_finish *b);
void squall_finish_apply(const squall_finish *finish, squall_material *material);
