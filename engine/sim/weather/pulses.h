/* What a weather does to the game: its gameplay values, its pulses, and lighting effects. */
#pragma once

#include "sim/journal.h"
#include "sim/weather/flashes.h"

enum { SQUALL_MAX_LIGHTING_EFFECTS = 16 };

typedef struct squall_lighting_effect {
    int64_t first_tick;
    float seconds;
    squall_gradient gradient;
} squall_lighting_effect;

typedef struct squall_pulses {
    squall_random random;
    const squall_weather *weather; /* Whose pulses `next_tick` times. */
    int64_t next_tick[SQUALL_MAX_PULSES];
    const squall_weather *lingering; /* Whose `from_day` layers and values are on. */
    squall_lighting_effect lighting[SQUALL_MAX_LIGHTING_EFFECTS];
    size_t lighting_count;
    squall_color light, earlier_light; /* What shows of the lighting effects, at the last two ticks. */
    int rising;                        /* A bit for each channel of `light` that is brightening. */
} squall_pulses;

typedef struct squall_pulse_context {
    const squall_weather *weather;
    float strength;
    bool night;
    bool struck; /* A lightning strike began on this tick. */
    float loudness;
    bool reduced_motion;
} squall_pulse_context;

void squall_pulses_advance(squall_pulses *pulses, const squall_pulse_context *context, int64_t tick,
                           squall_journal *journal);

/* The gameplay values that hold now. Returns their count. */
size_t squall_pulses_effects(const squall_pulses *pulses, const squall_weather *shown, float strength,
                             bool night, squall_effect effects[2 * SQUALL_MAX_EFFECTS]);

/* Returns false when too many are running. */
bool squall_pulses_add_lighting(squall_pulses *pulses, float seconds, const squall_gradient *gradient,
                                int64_t tick);
/* Moves `light` to the sum of the effects, but lets it brighten only as often as the limit allows. */
void squall_pulses_update_light(squall_pulses *pulses, squall_flash_limit *limit, int64_t tick);

void squall_pulses_archive(squall_pulses *pulses, squall_archive *archive);
