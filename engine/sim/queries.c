/* The calls that ask a world about a time or its particles. */
#include "sim/world.h"

size_t squall_world_particles(squall_world *world, const squall_particle_filter *filter,
                              squall_particle *particles, size_t capacity)
{
    squall_particle_filter inner = filter ? *filter : (squall_particle_filter){0};
    if (inner.emitter.generation) {
        const squall_running_emitter *found = squall_actors_find_emitter(&world->actors, inner.emitter);
        if (!found)
            return 0;
        inner.emitter = found->source;
    }
    squall_world_settle(world);
    return squall_particles_list(world->particles, &inner, particles, capacity);
}

const squall_weather *squall_world_loaded_weather(const squall_world *world, size_t index)
{
    return index < world->weather_count ? world->weathers[index] : NULL;
}

const squall_emitter *squall_world_emitter_description(const squall_world *world, squall_emitter_id id)
{
    const squall_running_emitter *found = squall_actors_find_emitter(&world->actors, id);
    return found ? found->emitter : NULL;
}

const squall_forecast *squall_world_forecast(squall_world *world, double hours_ahead)
{
    double when = (double)squall_world_game_ms(world) + round(hours_ahead * (double)SQUALL_HOUR_MS);
    if (squall_world_check(world, "a forecast's time in milliseconds", when, -(double)SQUALL_LAST_MS,
                           (double)SQUALL_LAST_MS))
        return NULL;
    int64_t ms = (int64_t)when;
    squall_weather_choice choice = squall_schedule_at(&world->forecaster, &world->now.events, ms);
    const squall_day *date = &squall_almanac_day(&world->almanac, ms)->date;
    float strength = choice.intensity / SQUALL_FULL_INTENSITY;
    world->forecast = (squall_forecast){
        .clock = {date->year, date->month, date->day, squall_hour_of_day(ms)},
        .night = squall_almanac_is_night(&world->almanac, ms),
        .weather = choice.weather->header.name,
        .source = choice.source,
        .intensity = choice.intensity,
        .temperature = squall_weather_choice_temperature(&choice),
        .rain = squall_weather_fall(choice.weather, SQUALL_RAIN, strength),
        .snow = squall_weather_fall(choice.weather, SQUALL_SNOW, strength),
        .profile = choice.profile ? choice.profile->name : NULL,
        .event = choice.event.weather ? choice.event.weather->header.name : NULL,
        .event_severity = choice.event.severity,
    };
    return &world->forecast;
}
