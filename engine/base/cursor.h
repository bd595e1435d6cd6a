/* Reads little-endian numbers from bytes that may be cut short or damaged. A read past the end gives
 * zeros and sets `failed` for good, so a reader checks once for each record, not after each field. */
#pragma once

#include "base/assert.h"

#include <squall/host.h>

#include <math.h>
#include <string.h>

typedef struct squall_cursor {
    const unsigned char *at;
    size_t left;
    bool failed;
} squall_cursor;

static inline void squall_cursor_fail(squall_cursor *cursor)
{
    cursor->failed = true;
    cursor->left = 0;
}

/* Steps over `size` bytes, and returns a cursor for just those. */
static inline squall_cursor squall_cursor_take(squall_cursor *cursor, size_t size)
{
    if (size > cursor->left)
        squall_cursor_fail(cursor);
    if (cursor->failed)
        return *cursor;
    squall_cursor part = {.at = cursor->at, .left = size};
    cursor->at += size;
    cursor->left -= size;
    return part;
}

/* An unsigned number of up to 8 bytes. */
static inline uint64_t squall_cursor_number(squall_cursor *cursor, size_t size)
{
    SQUALL_ASSERT(size <= sizeof(uint64_t));
    squall_cursor part = squall_cursor_take(cursor, size);
    uint64_t number = 0;
    for (size_t i = 0; i < part.left; i++)
        number |= (uint64_t)part.at[i] << (8 * i);
    return number;
}

static inline int squall_cursor_u8(squall_cursor *cursor)
{
    return (int)squall_cursor_number(cursor, 1);
}

static inline int squall_cursor_u16(squall_cursor *cursor)
{
    return (int)squall_cursor_number(cursor, 2);
}

static inline uint32_t squall_cursor_u32(squall_cursor *cursor)
{
    return (uint32_t)squall_cursor_number(cursor, 4);
}

static inline int squall_cursor_i32(squall_cursor *cursor)
{
    return (int32_t)squall_cursor_u32(cursor);
}

/* Old exporters left infinities and NaNs in fields that they did not use. Those read as 0. */
static inline float squall_cursor_f32(squall_cursor *cursor)
{
    uint32_t bits = squall_cursor_u32(cursor);
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return isfinite(number) ? number : 0;
}

static inline squall_vec3 squall_cursor_vec3(squall_cursor *cursor)
{
    float x = squall_cursor_f32(cursor);
    float y = squall_cursor_f32(cursor);
    return (squall_vec3){x, y, squall_cursor_f32(cursor)};
}

/* Steps over `text` if that is what comes next. */
static inline bool squall_cursor_match(squall_cursor *cursor, const char *text)
{
    size_t length = strlen(text);
    if (cursor->left < length || memcmp(cursor->at, text, length) != 0)
        return false;
    squall_cursor_take(cursor, length);
    return true;
}
