#include "sim/weather/lightning.h"

static const float SPEED_OF_SOUND = 343;
static const float FARTHEST_HEARD = 20000;
static const float HALF_POWER_METRES = 900; /* Of thunder. */
static const float RESTRIKE_GAIN =
    0.45F; /* Later strokes down a channel carry less current than the first. */
/* Air takes the treble out of thunder, and its many paths through the air blur the crack into a swell. */
static const float NEAR_CUTOFF = 9000, FAR_CUTOFF = 90, HALF_CUTOFF_METRES = 300; /* Hertz, hertz, metres. */
static const float CRACK_METRES = 400, RUMBLE_METRES = 3000, RUMBLE_ATTACK_SECONDS = 1.5F;
static const float BOLT_SECONDS = 0.22F, HELD_BOLT_ALPHA = 0.6F;
static const float LOWEST_BOLT_TOP = 700, HIGHEST_BOLT_TOP = 1000, BOLT_LEAN = 220; /* Metres. */
static const float SHORTEST_BOLT = 150, INTO_CLOUD = 20;                            /* Metres. */
static const float WHOLE_FLASH_METRES = 3000; /* From a cell that is farther, less light arrives. */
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

/* Where no ground is known, low enough to end in it or behind the horizon. */
static squall_point foot_at(const squall_storm *storm, squall_point camera, double x, double z)
{
    squall_point foot = {x, squall_cover_height(storm->cover, x, z), z};
    if (isinf(foot.y))
        foot.y = fmin(camera.y, storm->ground_level) - 2 - 0.01 * hypot(x - camera.x, z - camera.z);
    return foot;
}

static void begin_strike(squall_lightning_state *lightning, const squall_storm *storm, bool from_cell,
                         int64_t tick, squall_journal *journal)
{
    squall_random *random = &lightning->random;
    squall_strike strike = {.weather = from_cell ? storm->cell.weather : storm->weather,
                            .from_cell = from_cell,
                            .cell_strength = storm->cell.strength,
                            .next_flash_tick = tick};
    squall_point camera = from_cell ? storm->cell.camera : storm->camera;
    strike.flashes_left = squall_random_int(random, 1, MOST_FLASHES);
    if (from_cell || (lightning->asked && lightning->asked_for_foot)) {
        strike.foot =
            from_cell ? foot_at(storm, camera, storm->cell.x, storm->cell.z) : lightning->asked_foot;
        strike.distance = fminf(squall_vec3_length(squall_point_from(strike.foot, camera)),
                                from_cell ? SQUALL_FARTHEST_STRIKE : FARTHEST_HEARD);
    } else {
        strike.distance = squall_range_draw(storm->weather->lightning.distance, random);
        squall_vec3 toward = squall_direction(squall_random_between(random, 0, 360), 0);
        strike.foot = foot_at(storm, camera, camera.x + toward.x * strike.distance,
                              camera.z + toward.z * strike.distance);
    }
    double cloud_base = from_cell ? storm->cell.cloud_base : storm->cloud_base;
    if (!isinf(cloud_base))
        strike.height = squall_clamp((float)(cloud_base + INTO_CLOUD - strike.foot.y), SHORTEST_BOLT,
                                     SQUALL_HIGHEST_CLOUD);
    lightning->asked = false;
    lightning->strike = strike;
    squall_journal_add(journal, (squall_event){.type = "lightning",
                                               .flashes = strike.flashes_left,
                                               .distance = strike.distance,
                                               .placed = true,
                                               .position = strike.foot});
}

float squall_flash_arriving(float metres)
{
    return sqrtf(WHOLE_FLASH_METRES / fmaxf(metres, WHOLE_FLASH_METRES));
}

static void flash(squall_lightning_state *lightning, const squall_storm *storm, int64_t tick,
                  squall_journal *journal)
{
    squall_random *random = &lightning->random;
    squall_strike *strike = &lightning->strike;
    const squall_lightning *rules = &strike->weather->lightning;
    float strength = strike->from_cell ? strike->cell_strength : storm->strength;
    float seconds = squall_range_draw(squall_ramp_range(&rules->flash_seconds, strength), random);
    float arriving = strike->from_cell ? squall_flash_arriving(strike->distance) : 1;
    lightning->flash = (squall_flash){tick,
                                      seconds,
                                      strike->foot,
                                      squall_random_bits(random),
                                      strike->height,
                                      1 - rules->flash * arriving,
                                      storm->reduced_motion};
    strike->flashes_left--;
    strike->next_flash_tick = tick + squall_random_int(random, SHORTEST_GAP_TICKS, LONGEST_GAP_TICKS);
    if (!storm->reduced_motion && rules->flash > 0)
        squall_journal_add(journal,
                           (squall_event){.type = "flash", .placed = true, .position = strike->foot});
    if (rules->thunder.count && strike->distance <= FARTHEST_HEARD &&
        lightning->thunder_count < SQUALL_MAX_THUNDERS)
        lightning->thunders[lightning->thunder_count++] = (squall_thunder){
            .tick = tick + squall_ticks_in(strike->distance / SPEED_OF_SOUND),
            .weather = strike->weather,
            .sound = squall_random_int(random, 0, (int)rules->thunder.count - 1),
            .foot = strike->foot,
            .distance = strike->distance,
            .restrike = strike->flashed,
        };
    strike->flashed = true;
}

static squall_event thunder_heard(const squall_thunder *thunder, const squall_asset *sound, float loudness)
{
    float dulling = thunder->distance / HALF_CUTOFF_METRES;
    return (squall_event){.type = "thunder",
                          .distance = thunder->distance,
                          .sound = squall_asset_media(sound),
                          .gain = loudness * (thunder->restrike ? RESTRIKE_GAIN : 1) /
                                  sqrtf(1 + thunder->distance / HALF_POWER_METRES),
                          .placed = true,
                          .position = thunder->foot,
                          .cutoff = FAR_CUTOFF + NEAR_CUTOFF / (1 + dulling * dulling),
                          .attack = RUMBLE_ATTACK_SECONDS *
                                    squall_smoothstep(CRACK_METRES, RUMBLE_METRES, thunder->distance)};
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
            squall_journal_add(journal, thunder_heard(thunder, &rules->thunder.items[thunder->sound].sound,
                                                      storm->loudness));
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
    bool own = due || lightning->asked;
    bool begins =
        (own || storm->cell.weather) && !lightning->strike.flashes_left && may_flash(lightning, tick);
    if (begins)
        begin_strike(lightning, storm, !own, tick, journal);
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
    return left * left * (1 - lightning->flash.dimming);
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
    if (latest->height > 0)
        rise = (squall_vec3){rise.x * fminf(latest->height / rise.y, 1), latest->height,
                             rise.z * fminf(latest->height / rise.y, 1)};
    return (squall_bolt){.alpha = hold ? fmaxf(alpha, HELD_BOLT_ALPHA) : alpha,
                         .seed = (uint32_t)latest->shape,
                         .top = squall_point_add(latest->foot, rise),
                         .foot = latest->foot};
}

static void archive_thunders(squall_lightning_state *lightning, squall_archive *archive)
{
    lightning->thunder_count =
        squall_archive_begin_list(archive, "thunders", lightning->thunder_count, SQUALL_MAX_THUNDERS);
    for (size_t i = 0; squall_archive_next_record(archive); i++) {
        squall_thunder *thunder = &lightning->thunders[i];
        squall_archive_count(archive, "tick", &thunder->tick);
        squall_archive_weather(archive, "weather", &thunder->weather, true);
        squall_archive_int(archive, "sound", &thunder->sound, 0, INT32_MAX);
        squall_archive_point(archive, "foot", &thunder->foot);
        squall_archive_float(archive, "distance", &thunder->distance, 0, FARTHEST_HEARD);
        squall_archive_bool(archive, "restrike", &thunder->restrike);
    }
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
    squall_archive_float(archive, "distance", &strike->distance, 0, SQUALL_FARTHEST_STRIKE);
    squall_archive_count(archive, "next_flash_tick", &strike->next_flash_tick);
    squall_archive_float(archive, "height", &strike->height, 0, SQUALL_HIGHEST_CLOUD);
    squall_archive_bool(archive, "flashed", &strike->flashed);
    squall_archive_bool(archive, "from_cell", &strike->from_cell);
    squall_archive_float(archive, "cell_strength", &strike->cell_strength, 0, 1);
    squall_archive_end(archive);

    squall_archive_begin(archive, "flash");
    squall_archive_count(archive, "tick", &lightning->flash.tick);
    squall_archive_float(archive, "seconds", &lightning->flash.seconds, 0, 10);
    squall_archive_point(archive, "foot", &lightning->flash.foot);
    squall_archive_bits(archive, "shape", &lightning->flash.shape);
    squall_archive_float(archive, "height", &lightning->flash.height, 0, SQUALL_HIGHEST_CLOUD);
    squall_archive_float(archive, "dimming", &lightning->flash.dimming, 0, 1);
    squall_archive_end(archive);

    archive_thunders(lightning, archive);
    squall_archive_end(archive);
}
