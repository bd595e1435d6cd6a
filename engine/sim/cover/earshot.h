/* What rain falls on within earshot of a listener. */
#pragma once

#include "base/bvh.h"
#include "content/weather.h"
#include "sim/cover/cover.h"

#include <squall/squall.h>

/* All zeros is none. */
typedef struct squall_foliage {
    squall_crown *crowns;
    squall_bvh bvh;
} squall_foliage;

/* Replaces what `foliage` held with a copy, or returns false for want of memory and changes nothing. */
bool squall_foliage_set(squall_foliage *foliage, const squall_host *host, const squall_crown *crowns,
                        size_t count);
void squall_foliage_free(squall_foliage *foliage, const squall_host *host);

typedef struct squall_earshot {
    float gains[SQUALL_RAIN_SURFACE_COUNT]; /* Of the drops on each squall_rain_surface, 0..1. */
} squall_earshot;

/* `shelter` is how far the listener has come in under a roof, 0..1. */
squall_earshot squall_earshot_at(const squall_cover *cover, const squall_foliage *foliage,
                                 squall_point listener, float shelter);
