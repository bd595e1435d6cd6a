/* OpenGL takes an offset into a buffer in the guise of a pointer. */
#ifndef SQUALL_SKY_BUFFER_OFFSET_H
#define SQUALL_SKY_BUFFER_OFFSET_H

#include <stddef.h>

static inline const void *squall_buffer_offset(size_t bytes)
{
    union {
        size_t bytes;
        const void *pointer;
    } offset = {bytes};
    return offset.pointer;
}

#endif
