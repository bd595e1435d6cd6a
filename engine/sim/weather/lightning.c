#include "sim/weather/lightning.h"

static const float SPEED_OF_SOUND = 343;
static const float FARTHEST_HEARD = 20000;
static const float HALF_POWER_METRES = 900; /* Of thunder. */
static const float BOLT_SECONDS = 0.22F, HELD_BOLT_ALPHA = 0.6F;
static const float LOWEST_BOLT_TOP = 700, HIGHEST_BOLT_TOP = 1000, BOLT_LEAN = 220; /* Metres. */
enum { MOST_FLASHES = 3, SHORTEST_GAP_TICKS = 21, LONGEST_GAP_TICKS = 90 };

static bool may_flash(const squall_lightning_state *lightning, int64_t tick)
{
    return lightning->flash.seconds == 0 || tick - lightning->flash.tick >= SHORTEST_GAP_TICKS;
}

static void schedule_strike(squall_lightning_state *lightning, const squall_storm *storm, int64_t tick)
{
    squall_range interval = squall_ramp_range(&storm->weather->lightning.interval, storm->strength);
    lightning->next_strike_tick = tick + squall_ticks_in(squall_range_draw(interval, &lightning->random));
}

static void begin_strike(squall_lightning_state *lightning, const squall_storm *storm, int64_t tick,
                         squall_journal *journal)
{
    squall_random *random = &lightning->random;
    squall_strike strike = {.weather = storm->weather, .next_flash_tick = tick};
    strike.flashes_left = squall_random_int(random, 1, MOST_FLASHES);
    strike.distance = squall_range_draw(storm->weather->lightning.distance, random);
    squall_vec3 toward = squall_direction(squall_random_between(random, 0, 360), 0);
    strike.foot = squall_point_add(storm->camera, squall_vec3_scale(toward, strike.distance));
    strike.foot.y -= 2 + 0.01 * strike.distance; /* so that it ends in the ground or behind the horizon */
    if (lightning->asked && lightning->asked_for_foot) {
        strike.foot = lightning->asked_foot;
        strike.distance =
            fminf(squall_vec3_length(squall_point_from(strike.foot, storm->camera)), FARTHEST_HEARD);
    }
    lightning->asked = false;
    lightning->strike = strike;
    squall_journal_add(journal, (squall_event){.type = "lightning",
                                               .flashes = strike.flashes_left,
                                               .distance = strike.distance,
                                               .placed = true,
                                               .position = strike.foot});
}

static void flash(squall_lightning_state *lightning, const squall_storm *storm, int64_t tick,
                  squall_journal *journal)
{
    squall_random *random = &lightning->random;
    squall_strike *strike = &lightning->strike;
    const squall_lightning *rules = &strike->weather->lightning;
    float seconds = squall_range_draw(squall_ramp_range(&rules->flash_seconds, storm->strength), random);
    lightning->flash =
        (squall_flash){tick, seconds, strike->foot, squall_random_bits(random), storm->reduced_motion};
    strike->flashes_left--;
    strike->next_flash_tick = tick + squall_random_int(random, SHORTEST_GAP_TICKS, LONGEST_GAP_TICKS);
    if (!storm->reduced_motion)
        squall_journal_add(journal,
                           (squall_event){.type = "flash", .placed = true, .position = strike->foot});
    if (rules->thunder.count && lightning->thunder_count < SQUALL_MAX_THUNDERS)
        lightning->thunders[lightning->thunder_count++] = (squall_thunder){
            .tick = tick + squall_ticks_in(strike->distance / SPEED_OF_SOUND),
            .weather = strike->weather,
            .sound = squall_random_int(random, 0, (int)rules->thunder.count - 1),
            .foot = strike->foot,
            .distance = strike->distance,
        };
}

static void sound_thunders(squall_lightning_state *lightning, const squall_storm *storm, int64_t tick,
                           squall_journal *journal)
{
    size_t kept = 0;
    for (size_t i = 0; i < lightning->thunder_count; i++) {
        const squall_thunder *thunder = &lightning->thunders[i];
        const squall_lightning *rules = &thunder->weather->lightning;
        if (thunder->tick > tick)
            lightning->thunders[kept++] = *thunder;
        else if ((size_t)thunder->sound < rules->thunder.count)
            squall_journal_add(
                journal,
                (squall_event){.type = "thunder",
                               .distance = thunder->distance,
                               .sound = squall_asset_media(&rules->thunder.items[thunder->sound].sound),
                               .gain = storm->loudness / sqrtf(1 + thunder->distance / HALF_POWER_METRES),
                               .placed = true,
                               .position = thunder->foot});
    }
    lightning->thunder_count = kept;
}

bool squall_lightning_advance(squall_lightning_state *lightning, const squall_storm *storm,
                              squall_flash_limit *limit, int64_t tick, squall_journal *journal)
{
    if (storm->active && !lightning->armed)
        schedule_strike(lightning, storm, tick);
    lightning->armed = storm->active;
    bool due = lightning->armed && tick >= lightning->next_strike_tick;
    bool begins = (due || lightning->asked) && !lightning->strike.flashes_left && may_flash(lightning, tick);
    if (begins)
        begin_strike(lightning, storm, tick, journal);
    if (begins && due)
        schedule_strike(lightning, storm, tick);
    if (lightning->strike.flashes_left && tick >= lightning->strike.next_flash_tick &&
        may_flash(lightning, tick) && squall_flash_limit_take(limit, tick))
        flash(lightning, storm, tick, journal);
    sound_thunders(lightning, storm, tick, journal);
    return begins;
}

static float flash_age(const squall_lightning_state *lightning, double tick)
{
    return (float)(fmax(0, tick - (double)lightning->flash.tick) / SQUALL_TICKS_PER_SECOND);
}

float squall_lightning_flash(const squall_lightning_state *lightning, double tick)
{
    float age = flash_age(lightning, tick);
    float left = age < lightning->flash.seconds ? 1 - age / lightning->flash.seconds : 0;
    return left * left;
}

squall_bolt squall_lightning_bolt(const squall_lightning_state *lightning, double tick, bool hold)
{
    const squall_flash *latest = &lightning->flash;
    if (latest->seconds == 0)
        return (squall_bolt){0};
    float alpha = 1 - squall_smoothstep(0.4F * BOLT_SECONDS, BOLT_SECONDS, flash_age(lightning, tick));
    squall_random shape = {latest->shape};
    squall_vec3 rise = {squall_random_between(&shape, -BOLT_LEAN, BOLT_LEAN), 0, 0};
    rise.y = squall_random_between(&shape, LOWEST_BOLT_TOP, HIGHEST_BOLT_TOP);
    rise.z = squall_random_between(&shape, -BOLT_LEAN, BOLT_LEAN);
    return (squall_bolt){.alpha = hold ? fmaxf(alpha, HELD_BOLT_ALPHA) : alpha,
                         .seed = (uint32_t)latest->shape,
                         .top = squall_point_add(latest->foot, rise),
                         .foot = latest->foot};
}

static void archive_thunders(squall_lightning_state *lightning, squall_archive *archive)
{
    lightning->thunder_count =
        squall_archive_begin_list(archive, "thunders", lightning->thunder_count, SQUALL_MAX_THUNDERS);
    for (size_t i = 0; i < lightning->thunder_count; i++) {
        squall_thunder *thunder = &lightning->thunders[i];
        squall_archive_begin(archive, NULL);
        squall_archive_count(archive, "tick", &thunder->tick);
        squall_archive_weather(archive, "weather", &thunder->weather, true);
        squall_archive_int(archive, "sound", &thunder->sound, 0, INT32_MAX);
        squall_archive_point(archive, "foot", &thunder->foot);
        squall_archive_float(archive, "distance", &thunder->distance, 0, FARTHEST_HEARD);
        squall_archive_end(archive);
    }
    squall_archive_end(archive);
}

void squall_lightning_archive(squall_lightning_state *lightning, squall_archive *archive)
{
    squall_archive_begin(archive, "lightning");
    squall_archive_bits(archive, "random", &lightning->random.state);
    squall_archive_bool(archive, "armed", &lightning->armed);
    squall_archive_count(archive, "next_strike_tick", &lightning->next_strike_tick);
    squall_archive_bool(archive, "asked", &lightning->asked);
    squall_archive_bool(archive, "asked_for_foot", &lightning->asked_for_foot);
    squall_archive_point(archive, "asked_foot", &lightning->asked_foot);

    squall_strike *strike = &lightning->strike;
    squall_archive_begin(archive, "strike");
    squall_archive_int(archive, "flashes_left", &strike->flashes_left, 0, MOST_FLASHES);
    squall_archive_weather(archive, "weather", &strike->weather, strike->flashes_left > 0);
    squall_archive_point(archive, "foot", &strike->foot);
    squall_archive_float(archive, "distance", &strike->distance, 0, FARTHEST_HEARD);
    squall_archive_count(archive, "next_flash_tick", &strike->next_flash_tick);
    squall_archive_end(archive);

    squall_archive_begin(archive, "flash");
    squall_archive_count(archive, "tick", &lightning->flash.tick);
    squall_archive_float(archive, "seconds", &lightning->flash.seconds, 0, 10);
    squall_archive_point(archive, "foot", &lightning->flash.foot);
    squall_archive_bits(archive, "shape", &lightning->flash.shape);
    squall_archive_end(archive);

    archive_thunders(lightning, archive);
    squall_archive_end(archive);
}
