#include "sim/weather/pulses.h"

/* Light that brightens by less than this in a tick is no flash. */
static const float LEAST_RISE = 1e-4F;

bool squall_pulses_add_lighting(squall_pulses *pulses, float seconds, const squall_gradient *gradient,
                                int64_t tick)
{
    if (pulses->lighting_count == SQUALL_MAX_LIGHTING_EFFECTS)
        return false;
    pulses->lighting[pulses->lighting_count++] = (squall_lighting_effect){tick, seconds, *gradient};
    return true;
}

static float progress(const squall_lighting_effect *effect, int64_t tick)
{
    return (float)(squall_seconds_in(tick - effect->first_tick) / effect->seconds);
}

static squall_color sum_of_lighting(const squall_pulses *pulses, int64_t tick)
{
    squall_color sum = {0};
    for (size_t i = 0; i < pulses->lighting_count; i++) {
        float at = progress(&pulses->lighting[i], tick);
        if (at >= 0 && at < 1)
            sum = squall_color_add(sum, squall_gradient_at(&pulses->lighting[i].gradient, at));
    }
    return sum;
}

static int rising_channels(squall_color from, squall_color to)
{
    return (to.r > from.r + LEAST_RISE ? 1 : 0) + (to.g > from.g + LEAST_RISE ? 2 : 0) +
           (to.b > from.b + LEAST_RISE ? 4 : 0);
}

void squall_pulses_update_light(squall_pulses *pulses, squall_flash_limit *limit, int64_t tick)
{
    squall_color was = pulses->light;
    squall_color light = sum_of_lighting(pulses, tick);
    int rising = rising_channels(was, light);
    /* Any channel that turns upward begins a flash, so that two colours cannot strobe by turns. */
    bool begins = (rising & ~pulses->rising) != 0;
    if (begins && !squall_flash_limit_take(limit, tick)) {
        light = (squall_color){fminf(light.r, was.r), fminf(light.g, was.g), fminf(light.b, was.b)};
        rising = 0;
    }
    if (rising && !begins)
        squall_flash_limit_keep(limit, tick);
    pulses->earlier_light = was;
    pulses->light = light;
    pulses->rising = rising;
}

static void forget_finished_lighting(squall_pulses *pulses, int64_t tick)
{
    size_t kept = 0;
    for (const squall_lighting_effect *effect = pulses->lighting;
         effect < pulses->lighting + pulses->lighting_count; effect++)
        if (progress(effect, tick) < 1)
            pulses->lighting[kept++] = *effect;
    pulses->lighting_count = kept;
}

static void fire(squall_pulses *pulses, const squall_pulse *pulse, const squall_pulse_context *context,
                 int64_t tick, squall_journal *journal)
{
    const char *name = context->weather->header.name;
    bool with_strike = squall_same_name(pulse->name, "lightning");
    if (!with_strike || pulse->sound.name)
        squall_journal_add(journal, (squall_event){.type = with_strike ? "sound" : pulse->name,
                                                   .name = name,
                                                   .sound = squall_asset_media(&pulse->sound),
                                                   .gain = pulse->volume * context->loudness});
    for (size_t i = 0; i < pulse->effects.count; i++) {
        const squall_weather_effect *effect = &pulse->effects.items[i];
        float value =
            squall_range_draw(squall_ramp_range(&effect->value, context->strength), &pulses->random);
        if (value != 0 && squall_when_share(effect->when, context->night) > 0)
            squall_journal_add(journal, (squall_event){.type = effect->name, .name = name, .value = value});
    }
    if (pulse->has_light && !context->reduced_motion)
        squall_pulses_add_lighting(pulses, pulse->light.seconds, &pulse->light.gradient, tick);
}

void squall_pulses_advance(squall_pulses *pulses, const squall_pulse_context *context, int64_t tick,
                           squall_journal *journal)
{
    forget_finished_lighting(pulses, tick);
    bool changed = pulses->weather != context->weather;
    pulses->weather = context->weather;
    for (size_t i = 0; i < context->weather->pulses.count; i++) {
        const squall_pulse *pulse = &context->weather->pulses.items[i];
        bool timed = !squall_same_name(pulse->name, "lightning");
        bool due = timed ? !changed && tick >= pulses->next_tick[i] : context->struck;
        if (due)
            fire(pulses, pulse, context, tick, journal);
        if (timed && (due || changed)) {
            squall_range interval = squall_ramp_range(&pulse->interval, context->strength);
            pulses->next_tick[i] = tick + squall_ticks_in(squall_range_draw(interval, &pulses->random));
        }
    }
}

size_t squall_pulses_effects(const squall_pulses *pulses, const squall_weather *shown, float strength,
                             bool night, squall_effect effects[2 * SQUALL_MAX_EFFECTS])
{
    size_t count = 0;
    for (int lingers = 0; lingers < 2; lingers++) {
        const squall_weather *weather = lingers ? pulses->lingering : shown;
        for (size_t i = 0; weather && i < weather->effects.count; i++) {
            const squall_weather_effect *effect = &weather->effects.items[i];
            if ((effect->when == SQUALL_FROM_DAY) == lingers && squall_when_share(effect->when, night) > 0)
                effects[count++] = (squall_effect){effect->name, squall_ramp_value(&effect->value, strength)};
        }
    }
    return count;
}

static void archive_lighting(squall_lighting_effect *effect, squall_archive *archive)
{
    squall_archive_count(archive, "first_tick", &effect->first_tick);
    squall_archive_float(archive, "seconds", &effect->seconds, 0, SQUALL_LONGEST_FADE_SECONDS);
    squall_gradient *gradient = &effect->gradient;
    gradient->count = squall_archive_begin_list(archive, "gradient", gradient->count, SQUALL_MAX_KEYS);
    for (size_t i = 0; squall_archive_next_record(archive); i++) {
        squall_archive_float(archive, "at", &gradient->at[i], 0, 1);
        squall_archive_color(archive, "color", &gradient->value[i]);
    }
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
    squall_archive_end(archive);
    pulses->lighting_count =
        squall_archive_begin_list(archive, "lighting", pulses->lighting_count, SQUALL_MAX_LIGHTING_EFFECTS);
    for (size_t i = 0; squall_archive_next_record(archive); i++)
        archive_lighting(&pulses->lighting[i], archive);
    squall_archive_color(archive, "light", &pulses->light);
    squall_archive_color(archive, "earlier_light", &pulses->earlier_light);
    squall_archive_int(archive, "rising", &pulses->rising, 0, 7);
    squall_archive_end(archive);
}
