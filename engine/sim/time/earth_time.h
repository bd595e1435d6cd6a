/* From the hour on a zone's clock to the place and moment on the real Earth whose sky it has. */
#pragma once

#include "content/zone.h"

typedef struct squall_earth_time {
    squall_location location;
    int64_t ms; /* The location's standard time, in a Gregorian year that the ephemerides are good for. */
} squall_earth_time;

squall_earth_time squall_earth_time_of(const squall_zone *zone, int64_t ms);
