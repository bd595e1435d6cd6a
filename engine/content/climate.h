/* The calendar, and what makes weather come by itself: climates and random events. */
#pragma once

#include "content/weather.h"

enum { SQUALL_LONGEST_MONTH = 999 }; /* Days. */

typedef struct squall_month {
    const squall_node *node;
    const char *name;
    int days;
    const char *profile;
    int dawn, dusk;
    bool has_dawn, has_dusk;
} squall_month;

typedef struct squall_season {
    const char *name;
    int first_day; /* Of the year, from 1. */
    int dawn, dusk;
    bool has_dawn, has_dusk;
} squall_season;

/* With no months, the Gregorian one. */
typedef struct squall_calendar {
    SQUALL_LIST_OF(squall_month) months;
    SQUALL_LIST_OF(squall_season) seasons;
} squall_calendar;

/* Percent. */
typedef struct squall_spell_chances {
    float small, medium, high;
} squall_spell_chances;

/* The weather that shows each level of rain, or of snow. */
typedef struct squall_spell_weathers {
    squall_link small, medium, high;
} squall_spell_weathers;

typedef struct squall_profile {
    const char *name;
    squall_range temperature;
    squall_spell_chances chances;
    squall_range duration_seconds;
    squall_spell_weathers rain, snow;
} squall_profile;

typedef struct squall_climate_shift {
    float temperature[2];
    squall_spell_chances chances;
} squall_climate_shift;

/* What it gives is added to what the named climate file's own modifiers give. */
typedef struct squall_modifier {
    squall_link climate;
    float temperature[2];
    squall_spell_chances chances;
    squall_climate_shift total;
} squall_modifier;

typedef struct squall_month_profile {
    const char *profile;
} squall_month_profile;

typedef enum squall_chances_per { SQUALL_PER_CHECK, SQUALL_PER_DAY } squall_chances_per;

typedef struct squall_climate {
    squall_header header;
    SQUALL_LIST_OF(squall_profile) profiles;
    SQUALL_LIST_OF(squall_month_profile) year; /* Spread over a calendar whose months name no profile. */
    SQUALL_LIST_OF(squall_modifier) modifiers;
    squall_chances_per chances_per;
    squall_range check_seconds;
    float night_temperature;
    float snow_below;
    squall_link before; /* The weather in which clouds gather ahead of a spell. */
    float before_seconds;
} squall_climate;

typedef struct squall_chance {
    squall_link weather;
    float percent;
} squall_chance;

typedef struct squall_zone_events {
    bool random;
    float daily_chance;
    SQUALL_LIST_OF(squall_chance) kinds;
    squall_range hours_until, duration_hours, priority, severity;
} squall_zone_events;

/* Adds what all of a climate's modifiers come to. */
void squall_climate_shift_add(squall_climate_shift *shift, const squall_climate *climate);

/* The profile with this name, or NULL. */
const squall_profile *squall_climate_profile(const squall_climate *climate, const char *name);

/* What picks a day's profile. */
typedef enum squall_profile_rule {
    SQUALL_PROFILE_BY_MONTH,
    SQUALL_PROFILE_BY_YEAR,
    SQUALL_PROFILE_BY_SEASON,
    SQUALL_PROFILE_IN_ORDER,
} squall_profile_rule;

squall_profile_rule squall_profile_rule_of(const squall_climate *climate, const squall_calendar *calendar);

/* Returns false, having written the cause to `error`, for a day that the calendar does not have. */
bool squall_calendar_has(const squall_calendar *calendar, squall_day day, squall_error *error);

/* Months count from 1. */
int squall_calendar_month_count(const squall_calendar *calendar);
int squall_calendar_month_days(const squall_calendar *calendar, int year, int month);
/* NULL for a month of the zone's own that has no name. */
const char *squall_calendar_month_name(const squall_calendar *calendar, int month);

extern const squall_table squall_calendar_table, squall_month_table, squall_season_table,
    squall_climate_table, squall_profile_table, squall_modifier_table, squall_events_table;
