#include "world/pulses.h"

#include "world/blend.h"

/* A rise and a fall make one flash, so this keeps lighting effects to three flashes a second. */
static const float SHORTEST_STEP_SECONDS = 1.0F / 6;

void squall_pulses_latch(squall_pulses *pulses, const squall_weather *weather, bool night)
{
    if (!night)
        pulses->lingering = weather;
}

bool squall_pulses_add_lighting(squall_pulses *pulses, float seconds, const squall_gradient *gradient,
                                int64_t tick)
{
    if (pulses->lighting_count == SQUALL_MAX_LIGHTING_EFFECTS)
        return false;
    squall_lighting_effect effect = {tick, seconds, *gradient};
    effect.seconds = fmaxf(seconds, (float)(gradient->count - 1) * SHORTEST_STEP_SECONDS);
    for (size_t i = 0; i < pulses->lighting_count; i++)
        if (effect.first_tick < pulses->lighting[i].first_tick + SQUALL_FLASH_GAP_TICKS)
            effect.first_tick = pulses->lighting[i].first_tick + SQUALL_FLASH_GAP_TICKS;
    pulses->lighting[pulses->lighting_count++] = effect;
    return true;
}

static float progress(const squall_lighting_effect *effect, double tick)
{
    return (float)((tick - (double)effect->first_tick) / SQUALL_TICKS_PER_SECOND / effect->seconds);
}

squall_color squall_pulses_lighting(const squall_pulses *pulses, double tick)
{
    squall_color sum = {0};
    for (size_t i = 0; i < pulses->lighting_count; i++) {
        float at = progress(&pulses->lighting[i], tick);
        if (at >= 0 && at < 1)
            sum = squall_color_add(sum, squall_gradient_at(&pulses->lighting[i].gradient, at));
    }
    return sum;
}

static void forget_finished_lighting(squall_pulses *pulses, int64_t tick)
{
    size_t kept = 0;
    for (const squall_lighting_effect *effect = pulses->lighting;
         effect < pulses->lighting + pulses->lighting_count; effect++)
        if (progress(effect, (double)tick - 1) < 1 || tick < effect->first_tick + SQUALL_FLASH_GAP_TICKS)
            pulses->lighting[kept++] = *effect;
    pulses->lighting_count = kept;
}

static bool holds(const squall_weather_effect *effect, const squall_pulse_setting *setting)
{
    return squall_when_share(effect->when, setting->night) > 0;
}

static void fire(squall_pulses *pulses, const squall_pulse *pulse, const squall_pulse_setting *setting,
                 int64_t tick, squall_journal *journal)
{
    const char *name = setting->weather->heading.name;
    bool with_strike = squall_same_name(pulse->name, "lightning");
    if (!with_strike || pulse->sound.name)
        squall_journal_add(journal, (squall_event){.type = with_strike ? "sound" : pulse->name,
                                                   .name = name,
                                                   .sound = squall_asset_media(&pulse->sound),
                                                   .gain = pulse->volume * setting->loudness});
    for (size_t i = 0; i < pulse->effects.count; i++) {
        const squall_weather_effect *effect = &pulse->effects.items[i];
        float value =
            squall_range_draw(squall_ramp_range(&effect->value, setting->strength), &pulses->random);
        if (value != 0 && holds(effect, setting))
            squall_journal_add(journal, (squall_event){.type = effect->name, .name = name, .value = value});
    }
    if (pulse->has_light && !setting->reduced_motion)
        squall_pulses_add_lighting(pulses, pulse->light.seconds, &pulse->light.gradient, tick);
}

void squall_pulses_advance(squall_pulses *pulses, const squall_pulse_setting *setting, int64_t tick,
                           squall_journal *journal)
{
    forget_finished_lighting(pulses, tick);
    bool changed = pulses->weather != setting->weather;
    pulses->weather = setting->weather;
    for (size_t i = 0; i < setting->weather->pulses.count; i++) {
        const squall_pulse *pulse = &setting->weather->pulses.items[i];
        bool timed = !squall_same_name(pulse->name, "lightning");
        bool due = timed ? !changed && tick >= pulses->next_tick[i] : setting->struck;
        if (due)
            fire(pulses, pulse, setting, tick, journal);
        if (timed && (due || changed)) {
            squall_range interval = squall_ramp_range(&pulse->interval, setting->strength);
            pulses->next_tick[i] = tick + squall_ticks_in(squall_range_draw(interval, &pulses->random));
        }
    }
}

size_t squall_pulses_effects(const squall_pulses *pulses, const squall_pulse_setting *setting,
                             squall_effect effects[2 * SQUALL_MAX_EFFECTS])
{
    size_t count = 0;
    for (int lingers = 0; lingers < 2; lingers++) {
        const squall_weather *weather = lingers ? pulses->lingering : setting->weather;
        for (size_t i = 0; weather && i < weather->effects.count; i++) {
            const squall_weather_effect *effect = &weather->effects.items[i];
            if ((effect->when == SQUALL_FROM_DAY) == lingers && holds(effect, setting))
                effects[count++] =
                    (squall_effect){effect->name, squall_ramp_value(&effect->value, setting->strength)};
        }
    }
    return count;
}

static void archive_lighting(squall_lighting_effect *effect, squall_archive *archive)
{
    squall_archive_begin(archive, NULL);
    squall_archive_count(archive, "first_tick", &effect->first_tick);
    squall_archive_float(archive, "seconds", &effect->seconds, 0, SQUALL_LONGEST_FADE_SECONDS);
    squall_gradient *gradient = &effect->gradient;
    gradient->count = squall_archive_begin_list(archive, "gradient", gradient->count, SQUALL_MAX_KEYS);
    for (size_t i = 0; i < gradient->count; i++) {
        squall_archive_begin(archive, NULL);
        squall_archive_float(archive, "at", &gradient->at[i], 0, 1);
        squall_archive_color(archive, "color", &gradient->value[i]);
        squall_archive_end(archive);
    }
    squall_archive_end_list(archive);
    squall_archive_end(archive);
}

void squall_pulses_archive(squall_pulses *pulses, squall_archive *archive)
{
    squall_archive_begin(archive, "pulses");
    squall_archive_bits(archive, "random", &pulses->random.state);
    squall_archive_weather(archive, "weather", &pulses->weather, false);
    squall_archive_weather(archive, "lingering", &pulses->lingering, false);
    size_t timers = squall_archive_begin_list(archive, "next_tick", SQUALL_MAX_PULSES, SQUALL_MAX_PULSES);
    for (size_t i = 0; i < timers; i++)
        squall_archive_count(archive, NULL, &pulses->next_tick[i]);
    squall_archive_end_list(archive);
    pulses->lighting_count =
        squall_archive_begin_list(archive, "lighting", pulses->lighting_count, SQUALL_MAX_LIGHTING_EFFECTS);
    for (size_t i = 0; i < pulses->lighting_count; i++)
        archive_lighting(&pulses->lighting[i], archive);
    squall_archive_end_list(archive);
    squall_archive_end(archive);
}
