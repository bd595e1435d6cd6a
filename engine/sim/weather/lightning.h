/* Lightning. One strike runs at a time, and no two flashes are ever closer than 0.35 s, whatever
 * a file or a script asks. */
#ifndef SQUALL_SIM_WEATHER_LIGHTNING_H
#define SQUALL_SIM_WEATHER_LIGHTNING_H

#include "sim/journal.h"
#include "sim/weather/flashes.h"

/* Enough for three flashes a second whose thunder is on its way from the greatest distance. */
enum { SQUALL_MAX_THUNDERS = 192 };

typedef struct squall_thunder {
    int64_t tick;
    const squall_weather *weather;
    int sound;
    squall_point foot;
    float distance;
} squall_thunder;

typedef struct squall_strike {
    const squall_weather *weather;
    squall_point foot;
    float distance;
    int flashes_left;
    int64_t next_flash_tick;
} squall_strike;

typedef struct squall_flash {
    int64_t tick;
    float seconds; /* 0 before the first flash. */
    squall_point foot;
    uint64_t shape;
    bool hidden; /* By reduced motion. Were it to show again, that would be another flash. */
} squall_flash;

typedef struct squall_lightning_state {
    squall_random random;
    bool armed;
    int64_t next_strike_tick;
    bool asked, asked_for_foot; /* The host wants a strike, which starts as soon as one may. */
    squall_point asked_foot;
    squall_strike strike;
    squall_flash flash;
    squall_thunder thunders[SQUALL_MAX_THUNDERS];
    size_t thunder_count;
} squall_lightning_state;

typedef struct squall_storm {
    const squall_weather *weather; /* Its lightning's figures serve a strike that is asked for, too. */
    bool active;
    float strength;
    squall_point camera;
    float loudness; /* Of outdoor sounds at the camera. */
    bool reduced_motion;
} squall_storm;

/* Returns whether a strike began. */
bool squall_lightning_advance(squall_lightning_state *lightning, const squall_storm *storm,
                              squall_flash_limit *limit, int64_t tick, squall_journal *journal);

/* `tick` may lie between two ticks. With `hold`, the bolt shows even though its time is up. */
float squall_lightning_flash(const squall_lightning_state *lightning, double tick);
squall_bolt squall_lightning_bolt(const squall_lightning_state *lightning, double tick, bool hold);

void squall_lightning_archive(squall_lightning_state *lightning, squall_archive *archive);

#endif
