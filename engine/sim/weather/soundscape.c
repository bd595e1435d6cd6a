#include "sim/weather/soundscape.h"

enum { TICKS_BETWEEN_RANDOM_SOUNDS = 5 * SQUALL_TICKS_PER_SECOND };

/* Placed sounds are numbered from 1, so these ids have their top bit set. */
static const uint32_t weather_loop_mark = UINT32_C(1) << 31;

static squall_shares gains_of(const squall_blend *blend, const squall_blend_entry *item,
                              const squall_weather_sound *sound, const squall_hearing *hearing)
{
    float share = squall_when_share(sound->when, hearing->night) * (1 + sound->gusts * hearing->swell) *
                  hearing->earshot.gains[sound->surface];
    return (squall_shares){share * hearing->weather * item->loudness.value *
                               squall_ramp_value(&sound->volume, item->here.strength),
                           share * hearing->ambience * item->ambience.value *
                               squall_ramp_value(&sound->volume, blend->ambience_strength.value)};
}

typedef struct loop_mix {
    squall_loop *loops;
    squall_shares gains[SQUALL_MAX_WEATHER_LOOPS];
    size_t count;
} loop_mix;

static void mix_in(loop_mix *mix, const squall_weather_sound *entry, squall_shares gains)
{
    const squall_asset *sound = &entry->sound;
    if (!sound->name || gains.weather + gains.ambience <= 0)
        return;
    uint32_t id = (uint32_t)squall_random_stream(0, sound->path ? sound->path : sound->name, 0).state |
                  weather_loop_mark;
    size_t slot = 0;
    while (slot < mix->count && mix->loops[slot].id != id)
        slot++;
    if (slot == SQUALL_MAX_WEATHER_LOOPS)
        return;
    mix->count += slot == mix->count;
    mix->loops[slot] = (squall_loop){
        .id = id, .sound = squall_asset_media(sound), .indoors = entry->surface == SQUALL_ON_ROOF};
    mix->gains[slot].weather += gains.weather;
    mix->gains[slot].ambience += gains.ambience;
}

size_t squall_soundscape_loops(const squall_blend *blend, const squall_hearing *hearing,
                               squall_loop loops[SQUALL_MAX_WEATHER_LOOPS])
{
    loop_mix mix = {.loops = loops};
    for (const squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++) {
        const squall_weather *weather = item->weather;
        for (size_t i = 0; i < weather->sounds.count; i++)
            mix_in(&mix, &weather->sounds.items[i],
                   gains_of(blend, item, &weather->sounds.items[i], hearing));
        if (weather->continuous_sounds.count) {
            const squall_weather_sound *track =
                &weather->continuous_sounds.items[(size_t)item->track % weather->continuous_sounds.count];
            mix_in(&mix, track, gains_of(blend, item, track, hearing));
        }
    }
    for (size_t i = 0; i < mix.count; i++) {
        loops[i].gain = fminf(1, fmaxf(mix.gains[i].weather, mix.gains[i].ambience));
        loops[i].indoors |= hearing->indoors && mix.gains[i].ambience > mix.gains[i].weather;
    }
    return mix.count;
}

void squall_soundscape_advance(const squall_blend *blend, const squall_hearing *hearing, uint64_t seed,
                               int64_t tick, squall_journal *journal)
{
    if (tick % TICKS_BETWEEN_RANDOM_SOUNDS)
        return;
    for (const squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++) {
        const squall_weather *weather = item->weather;
        if (!weather->random_sounds.count || (!item->here.prevails && item->ambience.target < 0.5F))
            continue;
        squall_random random = squall_random_stream(seed, "random sounds", tick);
        const squall_weather_sound *sound =
            &weather->random_sounds
                 .items[squall_random_int(&random, 0, (int)weather->random_sounds.count - 1)];
        squall_shares gains = gains_of(blend, item, sound, hearing);
        float gain = fmaxf(gains.weather, gains.ambience);
        if (100 * squall_random_unit(&random) < sound->chance && gain > 0)
            squall_journal_add(journal, (squall_event){.type = "sound",
                                                       .name = weather->header.name,
                                                       .sound = squall_asset_media(&sound->sound),
                                                       .gain = gain});
    }
}
