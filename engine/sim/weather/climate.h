/* The climate's manager, which wakes now and then to move the temperature and to start and end spells.
 *
 * Its state must be a pure function of game time, yet each waking builds on the last. So every draw
 * is hashed from the waking's number, and the walk is replayed from the start of the block of wakings before
 * the one asked for. Two walks that share their draws soon agree, so no seam shows between blocks. Long
 * spells can keep them apart, so a block starts no spell that would run past its handover to the next. */
#pragma once

#include "sim/time/almanac.h"

/* Moments that come at random intervals, numbered so that any one can be found without those before
 * it: each is a step of the mean interval, shifted by a hashed amount. */
typedef struct squall_rhythm {
    uint64_t seed;
    const char *consumer;
    squall_range seconds;
} squall_rhythm;

int64_t squall_rhythm_moment(const squall_rhythm *rhythm, int64_t number);
/* The number of the last moment at or before `ms`. */
int64_t squall_rhythm_latest(const squall_rhythm *rhythm, int64_t ms);

typedef struct squall_spell {
    const squall_weather *weather; /* NULL while there is none. */
    float intensity;
    int64_t number; /* Of the waking that started it. */
    int64_t ends_ms;
} squall_spell;

typedef struct squall_waking {
    int64_t number, ms;
    const squall_profile *profile;
    bool has_temperature;
    float temperature;
    squall_spell spell;
} squall_waking;

typedef struct squall_climate_walk {
    squall_almanac almanac;
    squall_rhythm wakings;
    squall_climate_shift shift;
    squall_profile_rule profile_rule;
    int64_t block_wakings, handover_ms;
    bool started;
    squall_waking now;
    int64_t next_ms;       /* When it next wakes. */
    int64_t next_spell_ms; /* When a spell next starts, if that is soon; else INT64_MAX. */
} squall_climate_walk;

/* The zone must have a climate. */
void squall_climate_walk_init(squall_climate_walk *walk, const squall_zone *zone, uint64_t seed);

/* Brings the walk to any game time, earlier or later. */
void squall_climate_walk_to(squall_climate_walk *walk, int64_t ms);
