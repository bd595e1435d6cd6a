/* The emitters that stand at the centres of weathers, such as a tornado's funnel. Like its layers, a weather
 * gets them when it is loaded, and they are handed to its cells as those come and go. Nothing here is saved.
 */
#pragma once

#include "sim/particles/particles.h"
#include "sim/weather/air.h"

enum { SQUALL_CENTERS_A_WEATHER = 4 };

typedef struct squall_center {
    const squall_weather *weather;
    squall_emitter_id source;
    int64_t cell;        /* That has it, while `taken`. */
    bool taken, claimed; /* In the tick before; in this one. */
    squall_point foot;
    float amount;
} squall_center;

typedef struct squall_centers {
    const squall_host *host;
    squall_particles *particles;
    uint64_t seed;
    squall_center *items;
    size_t count, capacity;
    double seconds; /* The weather's time, when they last followed it. */
} squall_centers;

squall_status squall_centers_add(squall_centers *centers, const squall_weather *weather, squall_error *error);
void squall_centers_follow(squall_centers *centers, const squall_weather_view *view,
                           const squall_cover *cover);
