/* IEEE 754's 16-bit floats. Scaling by 2 to the 112 moves a float's exponent to theirs, subnormals included.
 */
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

#define SQUALL_GREATEST_HALF 65504.0F

static inline float squall_float_from_half(uint16_t half)
{
    uint32_t bits = (half & 0x7fffU) << 13;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    value = value * 0x1p112F > SQUALL_GREATEST_HALF ? (half & 0x3ff ? NAN : INFINITY) : value * 0x1p112F;
    return half & 0x8000 ? -value : value;
}

/* Of one from 0 to the greatest. */
static inline uint16_t squall_half_from_float(float value)
{
    uint32_t bits = 0;
    value *= 0x1p-112F;
    memcpy(&bits, &value, sizeof bits);
    return (uint16_t)((bits + 0x1000) >> 13);
}
