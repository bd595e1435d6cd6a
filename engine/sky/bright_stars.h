/* The real sky's brightest stars. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* In tenths of a degree, and tenths of a magnitude. */
typedef struct squall_bright_star {
    int16_t right_ascension, declination, magnitude;
} squall_bright_star;

extern const squall_bright_star squall_bright_stars[];
extern const size_t squall_bright_star_count;
