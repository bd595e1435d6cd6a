/* The game's clock and calendar. Game time is whole milliseconds since the start of year 1. It is
 * reckoned from the last place where it was set, so that it never drifts however long it runs. */
#pragma once

#include "content/climate.h"
#include "sim/save/archive.h"

#include <squall/squall.h>

#define SQUALL_TICK_SECONDS (1.0F / SQUALL_TICKS_PER_SECOND)
#define SQUALL_HOUR_MS INT64_C(3600000)
#define SQUALL_DAY_MS (24 * SQUALL_HOUR_MS)
/* The clock stops this far either side of year 1: about 100,000 Gregorian years. */
#define SQUALL_LAST_MS (INT64_C(36525000) * SQUALL_DAY_MS)

typedef struct squall_clock {
    int64_t set_ms, set_tick;
    double speed;
} squall_clock;

/* `tick` may lie between two ticks. */
int64_t squall_clock_at(const squall_clock *clock, double tick);
void squall_clock_archive(squall_clock *clock, squall_archive *archive);

static inline int64_t squall_ticks_in(double seconds)
{
    return llround(seconds * SQUALL_TICKS_PER_SECOND);
}

static inline double squall_seconds_in(int64_t ticks)
{
    return (double)ticks / SQUALL_TICKS_PER_SECOND;
}

static inline int64_t squall_earlier(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t squall_day_number(int64_t ms)
{
    return squall_floor_divide(ms, SQUALL_DAY_MS);
}

static inline double squall_hour_of_day(int64_t ms)
{
    return (double)(ms - squall_day_number(ms) * SQUALL_DAY_MS) / (double)SQUALL_HOUR_MS;
}

typedef struct squall_calendar_day {
    squall_day date;
    int of_year, year_length;    /* `of_year` counts from 0. */
    const squall_season *season; /* NULL if the calendar has none. */
} squall_calendar_day;

squall_calendar_day squall_calendar_day_of(const squall_calendar *calendar, int64_t day_number);
int64_t squall_calendar_day_number(const squall_calendar *calendar, squall_day date);
squall_date squall_calendar_date(const squall_calendar *calendar, int64_t ms);
