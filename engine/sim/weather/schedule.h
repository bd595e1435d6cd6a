/* Who picks the weather when the host does not: events, then the climate, then the zone's chances,
 * then its start. The answer depends only on the zone, the seed, the added events and the game time,
 * so skipping equals waiting, the clock can go back, and clients agree without syncing. */
#pragma once

#include "sim/weather/climate.h"

#define SQUALL_FULL_SEVERITY 1.5F
#define SQUALL_FULL_INTENSITY 10.0F

enum { SQUALL_MAX_WEATHER_EVENTS = 256 };

/* Counting down each hour comes to the same as being active from one whole hour to another. */
typedef struct squall_weather_event {
    const squall_weather *weather; /* NULL for no event. */
    int64_t added_ms;
    int64_t first_hour, end_hour;
    int priority;
    float severity;
} squall_weather_event;

/* The events that a host has added, oldest first. */
typedef struct squall_event_queue {
    squall_weather_event items[SQUALL_MAX_WEATHER_EVENTS];
    size_t count;
} squall_event_queue;

/* When the queue is full, its oldest expired event makes room. Returns false if there is none. */
bool squall_event_queue_add(squall_event_queue *queue, const squall_weather_event *event);
void squall_event_queue_archive(squall_event_queue *queue, squall_archive *archive);
void squall_weather_event_archive(squall_weather_event *event, const char *key, squall_archive *archive);
bool squall_same_weather_event(const squall_weather_event *a, const squall_weather_event *b);

typedef struct squall_weather_choice {
    const squall_weather *weather;
    squall_weather_source source;
    float intensity;
    int64_t occasion; /* Tells one spell or event from the next. */
    const squall_profile *profile;
    bool has_temperature;
    float temperature;
    squall_weather_event event;
} squall_weather_choice;

/* The climate's, or failing that the weather's own. Snow that the climate did not bring brings its cold. */
float squall_weather_choice_temperature(const squall_weather_choice *choice);

/* Everything after the seed only saves work. */
typedef struct squall_schedule {
    const squall_zone *zone;
    uint64_t seed;
    squall_climate_walk walk;
    int64_t random_hour;
    squall_weather_event random_event;
} squall_schedule;

void squall_schedule_init(squall_schedule *schedule, const squall_zone *zone, uint64_t seed);
squall_weather_choice squall_schedule_at(squall_schedule *schedule, const squall_event_queue *queue,
                                         int64_t ms);
/* For the game time that was last asked for: a later one, before which the choice cannot change. */
int64_t squall_schedule_holds_until(const squall_schedule *schedule, int64_t ms);
