/* How far roofs and walls shut a place in. Rays go out from it, most of them nearly level, where doors and
 * windows are. One that comes out under the open sky has escaped, whatever it meets there: so a street is
 * open however narrow, and a hall is closed however wide. */
#pragma once

#include "sim/cover/cover.h"

#include <squall/frame.h>

enum { SQUALL_FINE_ENCLOSURE = 160, SQUALL_ROUGH_ENCLOSURE = 24 }; /* Rays. */

squall_enclosure squall_enclosure_at(const squall_cover *cover, squall_point place, int rays);

/* The share of the wind that blows in a place so enclosed. */
static inline float squall_wind_share(float enclosure)
{
    return 1 - squall_smoothstep(0.1F, 0.9F, enclosure);
}
