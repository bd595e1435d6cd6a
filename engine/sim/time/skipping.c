/* What waiting would have left behind when the clock jumps instead. The schedule is a pure function of
 * game time, so it can be asked what the weather was in the hours that nobody saw. */
#include "sim/world.h"

#include "base/assert.h"

static const int64_t LONGEST_NIGHT_MS = 200 * SQUALL_DAY_MS; /* A pole's, with room to spare. */
static const int64_t LONGEST_REPLAY_MS = 30 * SQUALL_DAY_MS;

/* The last moment of daylight at or before `ms`, or one before `earliest` if there is none since. */
static int64_t last_daylight(squall_almanac *almanac, int64_t ms, int64_t earliest)
{
    if (squall_almanac_daylight(almanac, ms).daylight >= 0.5F)
        return ms;
    int64_t day = ms;
    while (day >= earliest && squall_almanac_is_night(almanac, day))
        day -= SQUALL_NIGHT_STEP_MS;
    /* That test is the rough one, so the search for sunset starts a step wider on each side. */
    int64_t night = ms - day > 2 * SQUALL_NIGHT_STEP_MS ? day + 2 * SQUALL_NIGHT_STEP_MS : ms;
    day -= SQUALL_NIGHT_STEP_MS;
    while (night - day > 1) {
        int64_t middle = day + (night - day) / 2;
        *(squall_almanac_daylight(almanac, middle).daylight < 0.5F ? &night : &day) = middle;
    }
    return day;
}

/* What is `from_day` lingers from the weather at sunset, so only a jump within one night leaves it be. */
static void recall_sunset(squall_world *world, int64_t from_ms, int64_t to_ms)
{
    int64_t earlier = squall_earlier(from_ms, to_ms);
    int64_t later = from_ms < to_ms ? to_ms : from_ms;
    int64_t earliest = later - earlier < LONGEST_NIGHT_MS ? earlier : later - LONGEST_NIGHT_MS;
    if (last_daylight(&world->almanac, later, earliest) < earlier)
        return;
    int64_t sunset = last_daylight(&world->almanac, to_ms, to_ms - LONGEST_NIGHT_MS);
    world->now.pulses.lingering = squall_world_choice_at(world, sunset).weather;
}

static squall_exposure exposure_at(squall_world *world, int64_t ms)
{
    squall_weather_choice choice = squall_world_choice_at(world, ms);
    return squall_world_exposure(world, &choice, squall_almanac_is_night(&world->almanac, ms));
}

/* A jump back, or a very long one, starts from the ground as it was well before. */
squall_accumulation squall_world_replay_accumulation(squall_world *world, int64_t from_ms, int64_t to_ms)
{
    squall_accumulation accumulation = world->now.surface.accumulation;
    if (to_ms < from_ms || to_ms - from_ms > LONGEST_REPLAY_MS) {
        from_ms = to_ms - LONGEST_REPLAY_MS;
        accumulation = squall_accumulation_under(exposure_at(world, from_ms));
    }
    for (int64_t ms = from_ms, next = 0; ms < to_ms; ms = next) {
        squall_accumulation_expose(&accumulation, exposure_at(world, ms), SQUALL_WEATHER_CHANGE_SECONDS,
                                   false);
        next = squall_earlier(squall_schedule_holds_until(&world->schedule, ms),
                              squall_earlier(ms + SQUALL_NIGHT_STEP_MS, to_ms));
        SQUALL_ASSERT(next > ms);
        squall_accumulation_advance(&accumulation, fmin(squall_world_skipped_seconds(world, next - ms), 1e9));
    }
    return accumulation;
}

void squall_world_skip(squall_world *world, int64_t from_ms, int64_t to_ms, float fade_seconds)
{
    recall_sunset(world, from_ms, to_ms);
    squall_world_skip_weather(world, from_ms, to_ms, fade_seconds);
}
