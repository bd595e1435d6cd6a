/* A jump of the clock moves cells, fronts and clouds on as waiting would. A copy of the state is run through
 * the skipped hours; its cells and clouds are then taken up at once, and its weathers by a cross-fade. */
#include "sim/world.h"

static const double HELD_CLOCK_SPEED = 72; /* Stands in for a speed of 0, at which no wait would end. */
static const int64_t LONGEST_REPLAY_MS = 3 * SQUALL_DAY_MS;
static const double SHORTEST_STEP = 0.25, STEPS_TO_A_CHANGE = 80;
static const double FARTHEST_DRIFT = 1e14; /* Metres, so that a save can hold it. */
static const double TRACKED_SECONDS = 7200;

double squall_world_skipped_seconds(const squall_world *world, int64_t ms)
{
    double seconds =
        (double)ms / 1000 / (world->now.clock.speed > 0 ? world->now.clock.speed : HELD_CLOCK_SPEED);
    return fmax(-SQUALL_MOST_SKIPPED_SECONDS, fmin(seconds, SQUALL_MOST_SKIPPED_SECONDS));
}

/* How long a step may be for the wind to run straight through it. */
static double longest_step(const squall_saved_state *now)
{
    double step = INFINITY;
    const squall_blend_entry *entry = squall_blend_destination(&now->blend);
    const float lefts[] = {entry ? entry->weight.seconds_left : 0, now->blend.strength.seconds_left,
                           now->overrides.wind_share.seconds_left};
    for (size_t i = 0; i < SQUALL_COUNT(lefts); i++)
        if (lefts[i] > 0)
            step = fmin(step, lefts[i] / STEPS_TO_A_CHANGE);
    for (size_t i = 0; i < now->field.fronts.count; i++)
        step = fmin(step, now->field.fronts.items[i].seconds / STEPS_TO_A_CHANGE);
    return fmax(step, SHORTEST_STEP);
}

/* Toward the end of a skip, a step may not pass over a cell's whole life, or it would leave no track. */
static double longest_ground_step(const squall_saved_state *now, const squall_zone *zone, double seconds_left)
{
    if (seconds_left > TRACKED_SECONDS + SHORTEST_STEP)
        return seconds_left - TRACKED_SECONDS;
    squall_cell cells[SQUALL_MAX_WEATHER_CELLS];
    size_t count = squall_cells_list(&now->field.cells, zone, now->seed, squall_weather_seconds(now), cells);
    double step = zone->weather.showers.weather.weather ? zone->weather.showers.interval : INFINITY;
    for (size_t i = 0; i < count; i++)
        step = cells[i].seconds > 0 ? fmin(step, cells[i].seconds / 2) : step;
    return fmax(step, SHORTEST_STEP);
}

static void follow_ground(squall_replay *replay, double seconds)
{
    squall_saved_state *now = &replay->state;
    squall_surface_weather_advance(&now->surface, fmin(seconds, 1e9));
    squall_surface_weather_follow(&now->surface, &replay->view, &now->field.cells, now->seed,
                                  fmin(seconds, 1e9));
}

static void step(squall_replay *replay, const squall_zone *zone, double seconds)
{
    squall_saved_state *now = &replay->state;
    squall_vec3 before = squall_cloud_wind(&replay->view);
    now->field.skipped_seconds += seconds;
    squall_weather_advance(now, (float)fmax(seconds, 0));
    squall_weather_view_of(&replay->view, zone, now);
    squall_field_state_drift(&now->field, squall_vec3_mix(before, squall_cloud_wind(&replay->view), 0.5F),
                             seconds);
}

static void follow(squall_world *world, int64_t ms, squall_weather_change change)
{
    squall_replay *replay = &world->replay;
    replay->state.choice = squall_world_choice_at(world, ms);
    squall_weather_follow_choice(&replay->state, world->zone, squall_cloud_wind(&replay->view), change);
    squall_weather_view_of(&replay->view, world->zone, &replay->state);
}

/* A jump back, or a very long one, starts from settled weather a while before. */
static void run_replay(squall_world *world, int64_t from_ms, int64_t to_ms)
{
    squall_replay *replay = &world->replay;
    replay->state = world->now;
    squall_weather_view_of(&replay->view, world->zone, &replay->state);
    if (to_ms < from_ms || to_ms - from_ms > LONGEST_REPLAY_MS) {
        bool varies = world->zone->weather.fronts || world->zone->weather.showers.weather.weather;
        int64_t start_ms = to_ms - (varies ? SQUALL_DAY_MS / 2 : 0);
        replay->state.surface = (squall_surface_weather){
            .accumulation = squall_world_replay_accumulation(world, from_ms, start_ms)};
        step(replay, world->zone, squall_world_skipped_seconds(world, start_ms - from_ms));
        follow(world, from_ms = start_ms, (squall_weather_change){.restart = true});
    }
    for (int64_t ms = from_ms, next = 0;; ms = next) {
        follow(world, ms, (squall_weather_change){.seconds = SQUALL_WEATHER_CHANGE_SECONDS});
        squall_exposure exposure =
            squall_world_exposure(world, &replay->state.choice, squall_almanac_is_night(&world->almanac, ms));
        squall_accumulation_expose(&replay->state.surface.accumulation, exposure,
                                   SQUALL_WEATHER_CHANGE_SECONDS, false);
        follow_ground(replay, 0);
        if (ms >= to_ms)
            return;
        next = squall_earlier(squall_schedule_holds_until(&world->schedule, ms),
                              squall_earlier(ms + SQUALL_NIGHT_STEP_MS, to_ms));
        double later = squall_world_skipped_seconds(world, to_ms - next);
        double left = squall_world_skipped_seconds(world, next - ms);
        while (left > 0) {
            double seconds = fmin(fmin(left, longest_step(&replay->state)),
                                  longest_ground_step(&replay->state, world->zone, left + later));
            step(replay, world->zone, seconds);
            follow_ground(replay, seconds);
            left -= seconds;
        }
    }
}

/* A fade that is still under way in the replay ends when it does there. With no `seconds`, none is left. */
static void fade_as(squall_fade *fade, const squall_fade *replayed, float seconds)
{
    float left = seconds > 0 ? fmaxf(seconds, replayed->seconds_left) : 0;
    squall_fade_to(
        fade, replayed->target,
        fade->target == replayed->target && fade->seconds_left > 0 ? fminf(left, fade->seconds_left) : left);
}

static void take_up_blend(squall_blend *blend, const squall_blend *replayed, float seconds)
{
    const squall_blend_entry *there = squall_blend_destination(replayed);
    if (!there)
        return;
    squall_blend_entry *chosen = squall_blend_entry_of(blend, there->weather);
    if (chosen->loudness.value == 0)
        chosen->track = there->track;
    fade_as(&chosen->weight, &there->weight, seconds);
    squall_blend_change(blend, there->weather, chosen->weight.seconds_left);
    fade_as(&blend->strength, &replayed->strength, seconds);
}

static void take_up_fronts(squall_saved_state *now, const squall_fronts *replayed, float seconds)
{
    squall_fronts *fronts = &now->field.fronts;
    for (size_t i = 0; i < fronts->count; i++)
        squall_fade_to(&fronts->items[i].presence, 0, seconds);
    if (seconds == 0)
        fronts->count = 0;
    if (!fronts->count)
        fronts->direction = replayed->direction;
    for (size_t i = 0; i < replayed->count; i++) {
        squall_front front = replayed->items[i];
        if (front.presence.target == 0)
            continue;
        front.presence.value = 0;
        squall_fade_to(&front.presence, 1, seconds);
        squall_fronts_add(fronts, &now->blend, &front);
    }
}

/* How far the replay's clouds move in the next seconds. */
static squall_vec3 drift_ahead(squall_replay *replay, const squall_zone *zone, float seconds)
{
    const double *drift = replay->state.field.drift, before[] = {drift[0], drift[1]};
    squall_weather_view_of(&replay->view, zone, &replay->state);
    for (int i = 0; i * SHORTEST_STEP < seconds; i++)
        step(replay, zone, fmin(seconds - i * SHORTEST_STEP, SHORTEST_STEP));
    return (squall_vec3){(float)(drift[0] - before[0]), 0, (float)(drift[1] - before[1])};
}

/* The old wind blows on through the cross-fade, so the clouds start where that takes them to the right place.
 */
static void take_up_drift(squall_world *world, float seconds)
{
    squall_field_state *field = &world->now.field;
    squall_saved_state *replayed = &world->replay.state;
    double drift[] = {replayed->field.drift[0], replayed->field.drift[1]};
    squall_vec3 waited = drift_ahead(&world->replay, world->zone, seconds);
    replayed->blend = world->now.blend;
    replayed->field.fronts = field->fronts;
    replayed->overrides = world->now.overrides;
    squall_vec3 lead = squall_vec3_subtract(waited, drift_ahead(&world->replay, world->zone, seconds));
    for (size_t i = 0; i < 2; i++) {
        drift[i] = fmax(-FARTHEST_DRIFT, fmin(drift[i] + (i ? lead.z : lead.x), FARTHEST_DRIFT));
        field->skipped_drift[i] += drift[i] - field->drift[i];
        field->drift[i] = drift[i];
    }
}

void squall_world_skip_weather(squall_world *world, int64_t from_ms, int64_t to_ms, float fade_seconds)
{
    if (to_ms == from_ms)
        return;
    squall_saved_state *now = &world->now;
    const squall_saved_state *replayed = &world->replay.state;
    run_replay(world, from_ms, to_ms);
    squall_surface_weather_jump(&now->surface, &replayed->surface, fade_seconds);
    take_up_fronts(now, &replayed->field.fronts, fade_seconds);
    take_up_blend(&now->blend, &replayed->blend, fade_seconds);
    squall_fade showers = now->field.cells.showers;
    now->field.cells = replayed->field.cells;
    fade_as(&showers, &replayed->field.cells.showers, fade_seconds);
    now->field.cells.showers = showers;
    now->field.skipped_seconds = fmax(-SQUALL_MOST_SKIPPED_SECONDS,
                                      fmin(replayed->field.skipped_seconds, SQUALL_MOST_SKIPPED_SECONDS));
    take_up_drift(world, fade_seconds);
}

static void end_within(squall_fade *fade, float seconds)
{
    if (fade->seconds_left <= seconds)
        squall_fade_to(fade, fade->target, 0);
}

const squall_weather_view *squall_world_view_after_skip(squall_world *world)
{
    if (world->now.surface.residue.seconds_left == 0)
        return &world->view;
    float left = world->now.surface.residue.seconds_left + SQUALL_TICK_SECONDS;
    squall_saved_state *ahead = &world->replay.state;
    *ahead = world->now;
    end_within(&ahead->blend.strength, left);
    for (size_t i = 0; i < ahead->blend.count; i++)
        end_within(&ahead->blend.items[i].weight, left);
    for (size_t i = 0; i < ahead->field.fronts.count; i++)
        end_within(&ahead->field.fronts.items[i].presence, left);
    squall_weather_view_of(&world->replay.view, world->zone, ahead);
    return &world->replay.view;
}
