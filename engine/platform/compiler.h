/* What only some compilers offer. Each is a hint or a check, and has a plain C11 form for the rest. */
#pragma once

#include <stdint.h>

#ifdef __GNUC__

#if defined __MINGW32__ && !defined __clang__
#define SQUALL_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#else
#define SQUALL_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#endif
#define SQUALL_NEVER_NULL __attribute__((returns_nonnull))
#define SQUALL_INLINED inline __attribute__((always_inline))
/* For what runs thousands of times in a tick: a vector that is passed to a call goes through memory. */
#define SQUALL_FLATTENED __attribute__((flatten))
#define SQUALL_PREFETCH(address) __builtin_prefetch(address)

#else

#define SQUALL_PRINTF(format_at)
#define SQUALL_NEVER_NULL
#define SQUALL_INLINED inline
#define SQUALL_FLATTENED
#define SQUALL_PREFETCH(address) ((void)(address))

#endif

/* Compilers know this form, and use the processor's instruction where they may. */
static inline int squall_bit_count(uint64_t bits)
{
    bits -= bits >> 1 & UINT64_MAX / 3;
    bits = (bits & UINT64_MAX / 5) + (bits >> 2 & UINT64_MAX / 5);
    return (int)(((bits + (bits >> 4)) & UINT64_MAX / 17) * (UINT64_MAX / 255) >> 56);
}

/* The place of the lowest bit that is set. There must be one. */
static inline unsigned squall_lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(bits);
#else
    unsigned place = 0;
    while (!(bits >> place & 1))
        place++;
    return place;
#endif
}
