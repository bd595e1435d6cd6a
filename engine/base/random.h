/* Chance. Each consumer keeps its own stream, so that one drawing more never changes another. A
 * stream is a counter that is hashed (SplitMix64), so one can also start from any key: the weather
 * schedule draws from the seed and the hour, and needs no history. */
#pragma once

#include <stdint.h>
#include <string.h>

typedef struct squall_random {
    uint64_t state;
} squall_random;

static inline uint64_t squall_hash(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

/* Hashes some more bytes into a key. */
static inline uint64_t squall_hash_bytes(uint64_t key, const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    for (uint64_t word = 0; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        key = squall_hash(key + word + 1);
    }
    for (size_t i = 0; i < size; i++)
        key = squall_hash(key + next[i] + 1);
    return key;
}

/* The stream that `consumer` has under `seed`; `index` tells apart its hours, days or instances. */
static inline squall_random squall_random_stream(uint64_t seed, const char *consumer, int64_t index)
{
    uint64_t state = squall_hash(seed + 1);
    for (; *consumer; consumer++)
        state = state * 131 + (unsigned char)*consumer;
    return (squall_random){squall_hash(squall_hash(state) + (uint64_t)index)};
}

static inline uint64_t squall_random_bits(squall_random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    return squall_hash(random->state);
}

/* Both give from 0 up to, and not including, 1. */
static inline float squall_unit_from_bits(uint64_t bits)
{
    return (float)(bits >> 40) * 0x1p-24F;
}

static inline float squall_random_unit(squall_random *random)
{
    return squall_unit_from_bits(squall_random_bits(random));
}

static inline float squall_random_between(squall_random *random, float low, float high)
{
    return low + (high - low) * squall_random_unit(random);
}

/* From `low` to `high`, both included. */
static inline int squall_random_int(squall_random *random, int low, int high)
{
    return low + (int)(squall_random_bits(random) % (uint64_t)((int64_t)high - low + 1));
}
