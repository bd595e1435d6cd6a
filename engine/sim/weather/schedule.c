#include "sim/weather/schedule.h"

#include <string.h>

bool squall_event_queue_add(squall_event_queue *queue, const squall_weather_event *event)
{
    int64_t hour = squall_floor_divide(event->added_ms, SQUALL_HOUR_MS);
    for (size_t i = 0; queue->count == SQUALL_MAX_WEATHER_EVENTS && i < queue->count; i++)
        if (queue->items[i].end_hour <= hour)
            memmove(&queue->items[i], &queue->items[i + 1], (--queue->count - i) * sizeof *event);
    if (queue->count == SQUALL_MAX_WEATHER_EVENTS)
        return false;
    queue->items[queue->count++] = *event;
    return true;
}

void squall_weather_event_archive(squall_weather_event *event, const char *key, squall_archive *archive)
{
    squall_archive_begin(archive, key);
    squall_archive_weather(archive, "weather", &event->weather, false);
    squall_archive_count(archive, "added_ms", &event->added_ms);
    squall_archive_count(archive, "first_hour", &event->first_hour);
    squall_archive_count(archive, "end_hour", &event->end_hour);
    squall_archive_int(archive, "priority", &event->priority, INT32_MIN, INT32_MAX);
    squall_archive_float(archive, "severity", &event->severity, 0, SQUALL_FULL_SEVERITY);
    squall_archive_end(archive);
}

void squall_event_queue_archive(squall_event_queue *queue, squall_archive *archive)
{
    queue->count = squall_archive_begin_list(archive, "events", queue->count, SQUALL_MAX_WEATHER_EVENTS);
    for (size_t i = 0; i < queue->count; i++)
        squall_weather_event_archive(&queue->items[i], NULL, archive);
    squall_archive_end(archive);
}

bool squall_same_weather_event(const squall_weather_event *a, const squall_weather_event *b)
{
    return a->weather == b->weather && a->added_ms == b->added_ms && a->first_hour == b->first_hour &&
           a->end_hour == b->end_hour && a->priority == b->priority;
}

/* The event that a day's first midnight adds. */
static squall_weather_event roll_event(const squall_schedule *schedule, int64_t day)
{
    const squall_zone_events *rules = &schedule->zone->events;
    squall_random random = squall_random_stream(schedule->seed, "events", day);
    squall_weather_event event = {.added_ms = day * SQUALL_DAY_MS};
    if (100 * squall_random_unit(&random) >= rules->daily_chance)
        return event;
    float total = 0;
    for (size_t i = 0; i < rules->kinds.count; i++)
        total += rules->kinds.items[i].percent;
    float roll = total * squall_random_unit(&random);
    for (size_t i = 0; !event.weather && i < rules->kinds.count; i++) {
        roll -= rules->kinds.items[i].percent;
        event.weather = roll < 0 ? rules->kinds.items[i].weather.weather : NULL;
    }
    event.first_hour = 24 * day + squall_range_draw_whole(rules->hours_until, &random);
    event.end_hour = event.first_hour + squall_range_draw_whole(rules->duration_hours, &random);
    event.priority = squall_range_draw_whole(rules->priority, &random);
    event.severity = squall_range_draw(rules->severity, &random);
    return event;
}

/* Candidates come in the order in which they were added, so a tie keeps the earlier. */
static void offer_event(squall_weather_event *best, const squall_weather_event *event, int64_t hour)
{
    bool active = event->weather && event->first_hour <= hour && hour < event->end_hour;
    if (active && (!best->weather || event->priority > best->priority))
        *best = *event;
}

static squall_weather_event current_event(squall_schedule *schedule, const squall_event_queue *queue,
                                          int64_t ms)
{
    const squall_zone_events *rules = &schedule->zone->events;
    int64_t hour = squall_floor_divide(ms, SQUALL_HOUR_MS);
    if (rules->random && schedule->random_hour != hour) {
        schedule->random_hour = hour;
        schedule->random_event = (squall_weather_event){0};
        int64_t reach = (int64_t)(rules->hours_until.max + rules->duration_hours.max) / 24 + 1;
        for (int64_t day = squall_day_number(ms) - reach; day <= squall_day_number(ms); day++) {
            squall_weather_event event = roll_event(schedule, day);
            offer_event(&schedule->random_event, &event, hour);
        }
    }
    squall_weather_event added = {0};
    for (size_t i = 0; i < queue->count; i++)
        offer_event(&added, &queue->items[i], hour);
    bool random_first = schedule->random_event.added_ms <= added.added_ms;
    squall_weather_event best = random_first ? schedule->random_event : added;
    offer_event(&best, random_first ? &added : &schedule->random_event, hour);
    return best.weather ? best : (squall_weather_event){0};
}

static void choose(squall_weather_choice *choice, const squall_weather *weather, squall_weather_source source,
                   float intensity, int64_t occasion)
{
    choice->weather = weather;
    choice->source = source;
    choice->intensity = intensity;
    choice->occasion = occasion;
}

float squall_weather_choice_temperature(const squall_weather_choice *choice)
{
    if (!choice->has_temperature)
        return choice->weather->temperature;
    bool chills = choice->weather->precipitation == SQUALL_SNOW && choice->source != SQUALL_FROM_SPELL;
    return chills ? fminf(choice->temperature, choice->weather->temperature) : choice->temperature;
}

static squall_rhythm draws_of(const squall_schedule *schedule)
{
    return (squall_rhythm){schedule->seed, "draws", {3600, 10800}};
}

static int64_t gathering_ms(const squall_schedule *schedule)
{
    return schedule->walk.next_spell_ms - llround(1000.0 * schedule->zone->climate.climate->before_seconds);
}

static void consult_chances(const squall_schedule *schedule, int64_t ms, squall_weather_choice *choice)
{
    const squall_zone_weather *weather = &schedule->zone->weather;
    squall_rhythm draws = draws_of(schedule);
    int64_t draw = squall_rhythm_latest(&draws, ms);
    squall_random random = squall_random_stream(schedule->seed, "chances", draw);
    float roll = 100 * squall_random_unit(&random);
    for (size_t i = 0; roll >= 0 && i < weather->chances.count; i++) {
        roll -= weather->chances.items[i].percent;
        if (roll < 0)
            choose(choice, weather->chances.items[i].weather.weather, SQUALL_FROM_CHANCES, weather->intensity,
                   draw);
    }
}

static void consult_climate(squall_schedule *schedule, int64_t ms, squall_weather_choice *choice)
{
    const squall_climate *climate = schedule->zone->climate.climate;
    const squall_waking *now = &schedule->walk.now;
    squall_climate_walk_to(&schedule->walk, ms);
    choice->profile = now->profile;
    choice->has_temperature = now->has_temperature;
    choice->temperature = now->temperature;
    if (now->spell.weather)
        choose(choice, now->spell.weather, SQUALL_FROM_SPELL, now->spell.intensity, now->spell.number);
    else if (ms >= gathering_ms(schedule))
        choose(choice, climate->before.weather, SQUALL_FROM_GATHERING, choice->intensity, now->number);
}

void squall_schedule_init(squall_schedule *schedule, const squall_zone *zone, uint64_t seed)
{
    *schedule = (squall_schedule){.zone = zone, .seed = seed, .random_hour = INT64_MIN};
    if (zone->climate.climate)
        squall_climate_walk_init(&schedule->walk, zone, seed);
}

squall_weather_choice squall_schedule_at(squall_schedule *schedule, const squall_event_queue *queue,
                                         int64_t ms)
{
    const squall_zone *zone = schedule->zone;
    squall_weather_choice choice = {.event = current_event(schedule, queue, ms)};
    choose(&choice, zone->weather.start.weather, SQUALL_FROM_START, zone->weather.intensity, 0);
    if (zone->weather.chances.count)
        consult_chances(schedule, ms, &choice);
    if (zone->climate.climate)
        consult_climate(schedule, ms, &choice);
    if (choice.event.weather)
        choose(&choice, choice.event.weather, SQUALL_FROM_EVENT,
               choice.event.severity / SQUALL_FULL_SEVERITY * SQUALL_FULL_INTENSITY, choice.event.first_hour);
    return choice;
}

int64_t squall_schedule_holds_until(const squall_schedule *schedule, int64_t ms)
{
    squall_rhythm draws = draws_of(schedule);
    int64_t until = squall_earlier((squall_floor_divide(ms, SQUALL_HOUR_MS) + 1) * SQUALL_HOUR_MS,
                                   squall_rhythm_moment(&draws, squall_rhythm_latest(&draws, ms) + 1));
    if (!schedule->zone->climate.climate)
        return until;
    until = squall_earlier(until, schedule->walk.next_ms);
    return gathering_ms(schedule) > ms ? squall_earlier(until, gathering_ms(schedule)) : until;
}
