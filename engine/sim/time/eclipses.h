/* Eclipses, from where the sun and moon truly are and how large they truly look. Each position is in metres
 * along the world's axes. */
#pragma once

#include <squall/frame.h>

/* Both are seen from the observer. */
squall_eclipse squall_solar_eclipse(squall_vec3 sun, squall_vec3 moon);

/* Both are seen from the Earth's centre. */
squall_eclipse squall_lunar_eclipse(squall_vec3 sun, squall_vec3 moon);
