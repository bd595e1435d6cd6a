/* Lightning. One strike runs at a time, and no two flashes are ever closer than 0.35 s, whatever
 * a file or a script asks. */
#pragma once

#include "sim/cover/cover.h"
#include "sim/journal.h"
#include "sim/weather/flashes.h"

#define SQUALL_FARTHEST_STRIKE 40000.0F /* Metres at which a cell's is seen. */

/* Enough for three flashes a second whose thunder is on its way from the greatest distance. */
enum { SQUALL_MAX_THUNDERS = 192 };

typedef struct squall_thunder {
    int64_t tick;
    const squall_weather *weather;
    int sound;
    squall_point foot;
    float distance;
    bool restrike; /* Not of its strike's first flash. */
} squall_thunder;

typedef struct squall_strike {
    const squall_weather *weather;
    squall_point foot;
    float distance;
    float height; /* Of the cloud over its foot; 0 where there is none. */
    bool from_cell;
    float cell_strength;
    int flashes_left;
    bool flashed;
    int64_t next_flash_tick;
} squall_strike;

typedef struct squall_flash {
    int64_t tick;
    float seconds; /* 0 before the first flash. */
    squall_point foot;
    uint64_t shape;
    float height;
    float dimming; /* 0 is the whole flash, and 1 none. */
    bool hidden;   /* By reduced motion. Were it to show again, that would be another flash. */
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

/* A strike that a cell is due to make. */
typedef struct squall_cell_strike {
    const squall_weather *weather; /* NULL for none. */
    float strength;
    double x, z;
    double cloud_base;   /* A world y. */
    squall_point camera; /* The nearest. */
} squall_cell_strike;

typedef struct squall_storm {
    const squall_weather *weather; /* Its lightning's figures serve a strike that is asked for, too. */
    bool active;
    float strength;
    double cloud_base; /* A world y; -INFINITY under a bare sky. */
    squall_cell_strike cell;
    const squall_cover *cover;
    float ground_level;
    squall_point camera;
    float loudness; /* Of outdoor sounds at the camera. */
    bool reduced_motion;
} squall_storm;

/* Returns whether a strike began. */
bool squall_lightning_advance(squall_lightning_state *lightning, const squall_storm *storm,
                              squall_flash_limit *limit, int64_t tick, squall_journal *journal);

/* The share of a flash's light that is seen from so many metres. */
float squall_flash_arriving(float metres);

/* `tick` may lie between two ticks. With `hold`, the bolt shows even though its time is up. */
float squall_lightning_flash(const squall_lightning_state *lightning, double tick);
squall_bolt squall_lightning_bolt(const squall_lightning_state *lightning, double tick, bool hold);

void squall_lightning_archive(squall_lightning_state *lightning, squall_archive *archive);
