#include "sim/weather/climate.h"

/* A block has at least so many wakings, and room for so many of the longest spells. */
enum { LEAST_BLOCK_WAKINGS = 2048, LEAST_BLOCK_SPELLS = 16 };

static const float CERTAIN_PERCENT = 99.99F;

static int64_t mean_interval_ms(const squall_rhythm *rhythm)
{
    return llround(1000.0 * squall_range_middle(rhythm->seconds));
}

int64_t squall_rhythm_moment(const squall_rhythm *rhythm, int64_t number)
{
    squall_random random = squall_random_stream(rhythm->seed, rhythm->consumer, number);
    double slack_ms = 500.0 * (rhythm->seconds.max - rhythm->seconds.min);
    return number * mean_interval_ms(rhythm) + (int64_t)(slack_ms * squall_random_unit(&random));
}

int64_t squall_rhythm_latest(const squall_rhythm *rhythm, int64_t ms)
{
    int64_t number = squall_floor_divide(ms, mean_interval_ms(rhythm));
    return squall_rhythm_moment(rhythm, number) <= ms ? number : number - 1;
}

static const squall_profile *profile_on(const squall_climate_walk *walk, const squall_calendar_day *day)
{
    const squall_zone *zone = walk->almanac.zone;
    const squall_climate *climate = zone->climate.climate;
    if (walk->profile_rule == SQUALL_PROFILE_BY_MONTH)
        return squall_climate_profile(climate, zone->calendar.months.items[day->date.month - 1].profile);
    if (walk->profile_rule == SQUALL_PROFILE_BY_SEASON)
        return squall_climate_profile(climate, day->season ? day->season->name : NULL);
    size_t months = (size_t)squall_calendar_month_count(&zone->calendar);
    size_t southern = zone->has_location && zone->location.latitude < 0 ? months / 2 : 0;
    size_t month = ((size_t)day->date.month - 1 + southern) % months;
    if (walk->profile_rule == SQUALL_PROFILE_BY_YEAR)
        return squall_climate_profile(climate,
                                      climate->year.items[month * climate->year.count / months].profile);
    return climate->profiles.count ? &climate->profiles.items[month * climate->profiles.count / months]
                                   : NULL;
}

static float next_temperature(const squall_waking *waking, squall_range limits, squall_random *random)
{
    /* Both draws are always made, so that two walks stay in step whatever each has met. */
    bool changes = squall_random_bits(random) & 1;
    float drawn = squall_range_draw(limits, random);
    float now = waking->temperature;
    if (!waking->has_temperature)
        return squall_clamp(roundf(drawn), limits.min, limits.max);
    if (now < limits.min)
        return fminf(now + 1, limits.max);
    if (now > limits.max)
        return fmaxf(now - 1, limits.min);
    return changes ? squall_clamp(now + (drawn < now ? -1.0F : 1.0F), limits.min, limits.max) : now;
}

static squall_spell next_spell(const squall_climate_walk *walk, const squall_waking *waking,
                               squall_random *random)
{
    static const float intensities[] = {2, 5, 9};
    const squall_climate *climate = walk->almanac.zone->climate.climate;
    const squall_profile *profile = waking->profile;
    const float chances[] = {fmaxf(0, profile->chances.small + walk->shift.chances.small),
                             fmaxf(0, profile->chances.medium + walk->shift.chances.medium),
                             fmaxf(0, profile->chances.high + walk->shift.chances.high)};
    float scale = 100 / fmaxf(100, chances[0] + chances[1] + chances[2]);
    if (climate->chances_per == SQUALL_PER_DAY)
        scale *= squall_range_middle(climate->check_seconds) / 86400;
    const squall_spell_weathers *shown =
        waking->temperature < climate->snow_below ? &profile->snow : &profile->rain;
    const squall_weather *weathers[] = {shown->small.weather, shown->medium.weather, shown->high.weather};

    float roll = 100 * squall_random_unit(random);
    int64_t ends_ms = waking->ms + llround(1000.0 * squall_range_draw(profile->duration_seconds, random));
    /* Where a spell is certain, another follows at the handover and no cut shows. */
    if (waking->ms < walk->handover_ms && ends_ms > walk->handover_ms) {
        if ((chances[0] + chances[1] + chances[2]) * scale < CERTAIN_PERCENT)
            return (squall_spell){0};
        ends_ms = walk->handover_ms;
    }
    for (size_t level = 0; level < SQUALL_COUNT(chances); level++) {
        roll -= chances[level] * scale;
        if (roll < 0)
            return (squall_spell){weathers[level], intensities[level], waking->number, ends_ms};
    }
    return (squall_spell){0};
}

static void wake(squall_climate_walk *walk, squall_waking *waking)
{
    const squall_zone *zone = walk->almanac.zone;
    waking->ms = squall_rhythm_moment(&walk->wakings, ++waking->number);
    waking->profile = profile_on(walk, squall_almanac_day(&walk->almanac, waking->ms));
    if (waking->ms >= waking->spell.ends_ms)
        waking->spell.weather = NULL;
    if (!waking->profile) {
        waking->has_temperature = false;
        return;
    }
    float night =
        squall_almanac_is_night(&walk->almanac, waking->ms) ? zone->climate.climate->night_temperature : 0;
    float low = waking->profile->temperature.min + walk->shift.temperature[0] + night;
    float high = waking->profile->temperature.max + walk->shift.temperature[1] + night;
    squall_random random = squall_random_stream(walk->wakings.seed, "climate", waking->number);
    waking->temperature =
        next_temperature(waking, (squall_range){fminf(low, high), fmaxf(low, high)}, &random);
    waking->has_temperature = true;
    if (!waking->spell.weather)
        waking->spell = next_spell(walk, waking, &random);
}

static int64_t find_next_spell(squall_climate_walk *walk)
{
    int64_t horizon = walk->next_ms + llround(1000.0 * walk->almanac.zone->climate.climate->before_seconds);
    for (squall_waking ahead = walk->now; !walk->now.spell.weather && ahead.ms < horizon;) {
        wake(walk, &ahead);
        if (ahead.spell.weather)
            return ahead.ms;
    }
    return INT64_MAX;
}

void squall_climate_walk_init(squall_climate_walk *walk, const squall_zone *zone, uint64_t seed)
{
    const squall_climate *climate = zone->climate.climate;
    *walk = (squall_climate_walk){.almanac = {.zone = zone},
                                  .wakings = {seed, "wakings", climate->check_seconds},
                                  .profile_rule = squall_profile_rule_of(climate, &zone->calendar)};
    squall_climate_shift_add(&walk->shift, climate);
    float longest_seconds = 0;
    for (size_t i = 0; i < climate->profiles.count; i++)
        longest_seconds = fmaxf(longest_seconds, climate->profiles.items[i].duration_seconds.max);
    double spell_wakings = fmax(1, ceilf(longest_seconds / squall_range_middle(climate->check_seconds)));
    /* Of a whole number of such spells, so that walks agree where they follow without a break. */
    walk->block_wakings =
        (int64_t)(spell_wakings * fmax(LEAST_BLOCK_SPELLS, ceil(LEAST_BLOCK_WAKINGS / spell_wakings)));
}

/* When the spell began with which the next block opens, or else when that block does. */
static int64_t find_handover(squall_climate_walk *walk, int64_t block)
{
    walk->handover_ms = INT64_MIN;
    squall_waking ahead = {.number = block * walk->block_wakings};
    while (ahead.number < (block + 1) * walk->block_wakings)
        wake(walk, &ahead);
    return ahead.spell.weather ? squall_rhythm_moment(&walk->wakings, ahead.spell.number) : ahead.ms;
}

void squall_climate_walk_to(squall_climate_walk *walk, int64_t ms)
{
    if (walk->started && ms >= walk->now.ms && ms < walk->next_ms)
        return;
    int64_t number = squall_rhythm_latest(&walk->wakings, ms);
    int64_t block = squall_floor_divide(number, walk->block_wakings);
    bool same_block = walk->started && block == squall_floor_divide(walk->now.number, walk->block_wakings);
    if (!same_block)
        walk->handover_ms = find_handover(walk, block);
    if (!same_block || number < walk->now.number)
        walk->now = (squall_waking){.number = (block - 1) * walk->block_wakings};
    while (walk->now.number < number)
        wake(walk, &walk->now);
    walk->started = true;
    walk->next_ms = squall_rhythm_moment(&walk->wakings, number + 1);
    walk->next_spell_ms = find_next_spell(walk);
}
