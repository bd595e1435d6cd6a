/* The calls that control a world's comfort, clock and weather. Each checks all that it is given before
 * it changes anything. */
#include "sim/world.h"

static const float FASTEST_WIND = 200;

static const struct {
    double slow_seconds, quick_seconds;
    int slow_frames, quick_frames;
    float step;
} budget_rules = {0.024, 0.018, 3, 50, 0.25F};

squall_status squall_world_check(squall_world *world, const char *name, double value, double min, double max)
{
    if (value >= min && value <= max)
        return SQUALL_OK;
    return squall_fail(&world->error, SQUALL_BAD_VALUE, "%s must be from %.10g to %.10g, not %g", name, min,
                       max, value);
}

squall_status squall_world_check_point(squall_world *world, const char *name, squall_point point)
{
    if (squall_point_in_world(point))
        return SQUALL_OK;
    return squall_fail(&world->error, SQUALL_BAD_VALUE,
                       "%s must lie within %g m of the origin, not at %g, %g, %g", name, SQUALL_WORLD_LIMIT,
                       point.x, point.y, point.z);
}

static squall_status check_fade(squall_world *world, float seconds)
{
    return squall_world_check(world, "seconds", seconds, 0, SQUALL_LONGEST_FADE_SECONDS);
}

void squall_world_set_paused(squall_world *world, bool paused)
{
    world->paused = paused;
}

void squall_world_set_reduced_motion(squall_world *world, bool reduced)
{
    squall_world_refill_layers(world, !world->now.tick);
    world->now.lightning.flash.hidden |= reduced || world->reduced_motion;
    world->reduced_motion = reduced;
}

squall_status squall_world_set_quality(squall_world *world, squall_quality quality)
{
    if (squall_world_check(world, "quality", quality, SQUALL_QUALITY_LOW, SQUALL_QUALITY_AUTO))
        return SQUALL_BAD_VALUE;
    quality = quality == SQUALL_QUALITY_AUTO ? SQUALL_QUALITY_MEDIUM : quality;
    squall_world_refill_layers(world, quality != world->quality);
    world->quality = quality;
    return SQUALL_OK;
}

float squall_world_report_frame(squall_world *world, double work_seconds)
{
    squall_budget *budget = &world->budget;
    budget->slow_frames = work_seconds > budget_rules.slow_seconds ? budget->slow_frames + 1 : 0;
    budget->quick_frames =
        work_seconds >= 0 && work_seconds < budget_rules.quick_seconds ? budget->quick_frames + 1 : 0;
    if (budget->slow_frames == budget_rules.slow_frames)
        *budget = (squall_budget){.value = fmaxf(budget_rules.step, budget->value - budget_rules.step)};
    if (budget->quick_frames == budget_rules.quick_frames)
        *budget = (squall_budget){.value = fminf(1, budget->value + budget_rules.step)};
    return budget->value;
}

static squall_status jump_to(squall_world *world, double ms)
{
    if (!(fabs(ms) <= (double)SQUALL_LAST_MS))
        return squall_fail(&world->error, SQUALL_BAD_VALUE,
                           "that is past the end of the clock, or not a number");
    squall_saved_state *now = &world->now;
    /* A paused world cannot fade, yet whoever scrubs its clock wants to see the hour. */
    float seconds = world->paused ? 0 : SQUALL_WEATHER_CHANGE_SECONDS;
    squall_daytime_jump(&now->daytime, &world->almanac, squall_world_game_ms(world), (int64_t)ms);
    squall_world_skip(world, squall_world_game_ms(world), (int64_t)ms, seconds);
    now->clock.set_ms = (int64_t)ms;
    now->clock.set_tick = now->tick;
    squall_world_follow_schedule(world, seconds, false);
    if (world->paused) {
        now->daytime.residue = (squall_fade){0};
        squall_world_follow_hour(world, 0);
    }
    squall_world_refresh(world);
    return SQUALL_OK;
}

squall_status squall_world_set_time(squall_world *world, const char *time)
{
    int seconds = 0;
    if (squall_parse_time(time ? time : "", &seconds, &world->error))
        return SQUALL_BAD_VALUE;
    return jump_to(world, (double)(squall_day_number(squall_world_game_ms(world)) * SQUALL_DAY_MS) +
                              1000.0 * seconds);
}

squall_status squall_world_set_date(squall_world *world, const char *date)
{
    squall_day day;
    if (squall_parse_date(date ? date : "", &world->zone->calendar, &day, &world->error))
        return SQUALL_BAD_VALUE;
    int64_t ms = squall_world_game_ms(world);
    int64_t days = squall_calendar_day_number(&world->zone->calendar, day) - squall_day_number(ms);
    return jump_to(world, (double)ms + (double)days * (double)SQUALL_DAY_MS);
}

squall_status squall_world_skip_hours(squall_world *world, double hours)
{
    return jump_to(world, (double)squall_world_game_ms(world) + round(hours * (double)SQUALL_HOUR_MS));
}

squall_status squall_world_set_clock_speed(squall_world *world, double speed)
{
    if (squall_world_check(world, "the clock's speed", speed, 0, 86400))
        return SQUALL_BAD_VALUE;
    world->now.clock = (squall_clock){squall_world_game_ms(world), world->now.tick, speed};
    return SQUALL_OK;
}

double squall_world_clock_speed(const squall_world *world)
{
    return world->now.clock.speed;
}

squall_vec3 squall_world_sun_direction(const squall_world *world, size_t sun, double hour)
{
    if (sun >= world->zone->suns.count || !(hour >= 0 && hour <= 24))
        return (squall_vec3){0};
    squall_almanac almanac = world->almanac;
    int64_t ms = squall_day_number(squall_world_game_ms(world)) * SQUALL_DAY_MS +
                 llround(hour * (double)SQUALL_HOUR_MS);
    squall_bearing bearing = squall_almanac_sun(&almanac, sun, ms).bearing;
    return squall_direction(bearing.azimuth, bearing.elevation);
}

static void show_change(squall_world *world, float seconds)
{
    squall_world_refresh(world);
    squall_world_refill_layers(world, seconds == 0);
    if (seconds == 0 && !world->now.tick)
        squall_world_open(world);
}

static void change_weather(squall_world *world, float seconds)
{
    squall_world_follow_schedule(world, seconds, false);
    show_change(world, seconds);
}

static squall_status hold_weather(squall_world *world, const char *name, float seconds, bool sweeps)
{
    const squall_weather *weather = NULL;
    if (check_fade(world, seconds) || (name && squall_world_load_weather(world, name, &weather)))
        return world->error.status;
    world->now.overrides.weather = weather;
    world->now.overrides.occasion = world->now.tick;
    squall_world_follow_choice(world, (squall_weather_change){seconds, true, sweeps});
    show_change(world, seconds);
    return SQUALL_OK;
}

squall_status squall_world_set_weather(squall_world *world, const char *name, float seconds)
{
    return hold_weather(world, name, seconds, false);
}

squall_status squall_world_send_front(squall_world *world, const char *name, float seconds)
{
    return hold_weather(world, name, seconds, true);
}

void squall_weather_cell_desc_init(squall_weather_cell_desc *desc, size_t size)
{
    static const squall_weather_cell_desc usual = {
        .struct_size = sizeof(squall_weather_cell_desc), .intensity = 5, .seconds = INFINITY};
    squall_desc_fill(desc, size, &usual);
}

squall_status squall_world_add_weather_cell(squall_world *world, const squall_weather_cell_desc *desc,
                                            squall_weather_cell_id *cell)
{
    squall_weather_cell_desc given = squall_weather_cell_desc_default();
    if (squall_desc_adopt(&given, desc, &world->error))
        return SQUALL_BAD_VALUE;
    bool endless = given.seconds == INFINITY;
    squall_cell added = {.position = given.position,
                         .velocity = given.velocity,
                         .radius = given.radius,
                         .intensity = given.intensity,
                         .birth = squall_weather_seconds(&world->now),
                         .seconds = endless ? 0 : given.seconds,
                         .presence = {1, 1, 0}};
    if (squall_world_check_point(world, "a cell", given.position) ||
        squall_world_check(world, "a cell's radius", given.radius, 1, SQUALL_WIDEST_CELL) ||
        squall_world_check(world, "a cell's speed", squall_vec3_length(given.velocity), 0,
                           SQUALL_FASTEST_CELL) ||
        squall_world_check(world, "intensity", given.intensity, 0, SQUALL_FULL_INTENSITY) ||
        (!endless && squall_world_check(world, "a cell's seconds", given.seconds, 0.1, 1e9)) ||
        squall_world_load_weather(world, given.weather, &added.weather))
        return world->error.status;
    if (!squall_cells_add(&world->now.field.cells, world->zone, &added))
        return squall_fail(&world->error, SQUALL_TOO_BIG, "a world can have at most %d weather cells at once",
                           SQUALL_MAX_WEATHER_CELLS);
    if (cell)
        *cell = (squall_weather_cell_id)added.id;
    show_change(world, (float)added.seconds);
    return SQUALL_OK;
}

bool squall_weather_cell_position(const squall_world *world, squall_weather_cell_id cell,
                                  squall_point *position)
{
    const squall_cell *found = squall_cells_find(&world->now.field.cells, (int64_t)cell);
    if (found && position)
        *position = squall_cell_position(found, squall_weather_seconds(&world->now));
    return found;
}

squall_status squall_weather_cell_remove(squall_world *world, squall_weather_cell_id cell, float seconds)
{
    if (check_fade(world, seconds))
        return SQUALL_BAD_VALUE;
    if (squall_cells_remove(&world->now.field.cells, (int64_t)cell, seconds))
        show_change(world, seconds);
    return SQUALL_OK;
}

const char *squall_world_held_weather(const squall_world *world)
{
    return world->now.overrides.weather ? world->now.overrides.weather->header.name : NULL;
}

squall_status squall_world_set_intensity(squall_world *world, float intensity, float seconds)
{
    bool releases = intensity < 0 && isfinite(intensity);
    if (check_fade(world, seconds) ||
        (!releases && squall_world_check(world, "intensity", intensity, 0, SQUALL_FULL_INTENSITY)))
        return SQUALL_BAD_VALUE;
    world->now.overrides.intensity = releases ? -1 : intensity;
    change_weather(world, seconds);
    return SQUALL_OK;
}

squall_status squall_world_set_wind(squall_world *world, const squall_vec3 *wind, float seconds)
{
    if (check_fade(world, seconds) ||
        (wind && squall_world_check(world, "the wind's speed", squall_vec3_length(*wind), 0, FASTEST_WIND)))
        return SQUALL_BAD_VALUE;
    squall_overrides *overrides = &world->now.overrides;
    for (size_t i = 0; wind && i < 3; i++)
        squall_fade_to(&overrides->wind[i], (const float[]){wind->x, wind->y, wind->z}[i],
                       overrides->wind_share.value > 0 ? seconds : 0);
    squall_fade_to(&overrides->wind_share, wind != NULL, seconds);
    squall_world_refresh(world);
    return SQUALL_OK;
}

squall_status squall_world_strike(squall_world *world, const squall_point *foot)
{
    if (foot && squall_world_check_point(world, "a strike", *foot))
        return SQUALL_BAD_VALUE;
    squall_lightning_state *lightning = &world->now.lightning;
    lightning->asked = true;
    lightning->asked_for_foot = foot != NULL;
    lightning->asked_foot = foot ? *foot : (squall_point){0};
    return SQUALL_OK;
}

void squall_weather_event_desc_init(squall_weather_event_desc *desc, size_t size)
{
    static const squall_weather_event_desc usual = {
        .struct_size = sizeof(squall_weather_event_desc), .duration_hours = 1, .severity = 0.75F};
    squall_desc_fill(desc, size, &usual);
}

squall_status squall_world_add_event(squall_world *world, const squall_weather_event_desc *desc)
{
    squall_weather_event_desc given = squall_weather_event_desc_default();
    if (squall_desc_adopt(&given, desc, &world->error))
        return SQUALL_BAD_VALUE;
    squall_weather_event event = {
        .added_ms = squall_world_game_ms(world), .priority = given.priority, .severity = given.severity};
    if (squall_world_check(world, "hours_until", given.hours_until, 0, 1e6) ||
        squall_world_check(world, "duration_hours", given.duration_hours, 0, 1e6) ||
        squall_world_check(world, "severity", given.severity, 0, SQUALL_FULL_SEVERITY) ||
        squall_world_load_weather(world, given.weather, &event.weather))
        return world->error.status;
    event.first_hour = squall_floor_divide(event.added_ms, SQUALL_HOUR_MS) + given.hours_until;
    event.end_hour = event.first_hour + given.duration_hours;
    if (!squall_event_queue_add(&world->now.events, &event))
        return squall_fail(&world->error, SQUALL_TOO_BIG, "at most %d events can be waiting or active",
                           SQUALL_MAX_WEATHER_EVENTS);
    change_weather(world, SQUALL_WEATHER_CHANGE_SECONDS);
    return SQUALL_OK;
}

squall_status squall_world_add_lighting_effect(squall_world *world, float seconds,
                                               const squall_color *gradient, size_t count)
{
    if (!gradient)
        return squall_fail(&world->error, SQUALL_BAD_VALUE, "a lighting effect needs a gradient");
    if (squall_world_check(world, "seconds", seconds, 0.001, SQUALL_LONGEST_FADE_SECONDS) ||
        squall_world_check(world, "the number of colours", (double)count, 1, SQUALL_MAX_KEYS))
        return SQUALL_BAD_VALUE;
    squall_gradient keys = {.count = count};
    for (size_t i = 0; i < count; i++) {
        squall_color color = gradient[i];
        if (squall_world_check(world, "a colour's strength", fabsf(color.r) + fabsf(color.g) + fabsf(color.b),
                               0, 300))
            return SQUALL_BAD_VALUE;
        keys.at[i] = count > 1 ? (float)i / (float)(count - 1) : 0;
        keys.value[i] = color;
    }
    if (!squall_pulses_add_lighting(&world->now.pulses, seconds, &keys, world->now.tick))
        return squall_fail(&world->error, SQUALL_TOO_BIG, "at most %d lighting effects can run at once",
                           SQUALL_MAX_LIGHTING_EFFECTS);
    return SQUALL_OK;
}

void squall_world_listen(squall_world *world, void (*listener)(void *user, const squall_event *event),
                         void *user)
{
    world->listener = listener;
    world->listener_user = user;
}
