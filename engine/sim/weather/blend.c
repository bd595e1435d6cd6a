#include "sim/weather/blend.h"

#include "base/assert.h"

squall_blend_entry *squall_blend_entry_of(squall_blend *blend, const squall_weather *weather)
{
    for (size_t i = 0; i < blend->count; i++)
        if (blend->items[i].weather == weather)
            return &blend->items[i];
    SQUALL_ASSERT(blend->count < SQUALL_MAX_WEATHERS);
    blend->items[blend->count] = (squall_blend_entry){.weather = weather};
    return &blend->items[blend->count++];
}

void squall_blend_change(squall_blend *blend, const squall_weather *weather, float seconds)
{
    const squall_blend_entry *chosen = squall_blend_entry_of(blend, weather);
    for (squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++)
        squall_fade_to(&item->weight, item == chosen, seconds);
}

static bool is_gone(const squall_fade *fade)
{
    return fade->value == 0 && fade->target == 0;
}

const squall_blend_entry *squall_blend_destination(const squall_blend *blend)
{
    const squall_blend_entry *found = NULL;
    for (const squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++)
        if (item->weight.target > (found ? found->weight.target : 0))
            found = item;
    return found;
}

void squall_blend_advance(squall_blend *blend, float seconds)
{
    squall_fade_advance(&blend->strength, seconds);
    squall_fade_advance(&blend->ambience_strength, seconds);
    for (squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++) {
        squall_fade_advance(&item->weight, seconds);
        squall_fade_advance(&item->ambience, seconds);
        squall_fade_advance(&item->latch, seconds);
    }
}

void squall_blend_follow_presence(squall_blend *blend, float seconds)
{
    size_t kept = 0;
    for (squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++) {
        squall_fade_follow(&item->loudness, fminf(item->here.heard, 1), SQUALL_LOOP_FADE_SECONDS);
        squall_fade_advance(&item->loudness, seconds);
        if (item->here.needed || !is_gone(&item->weight) || !is_gone(&item->loudness) ||
            !is_gone(&item->ambience) || !is_gone(&item->latch))
            blend->items[kept++] = *item;
    }
    blend->count = kept;
}

void squall_blend_settle_loudness(squall_blend *blend)
{
    for (squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++)
        squall_fade_to(&item->loudness, fminf(item->here.heard, 1), 0);
}

void squall_blend_follow(squall_blend *blend, const squall_blend *leader)
{
    blend->strength = leader->strength;
    blend->ambience_strength = leader->ambience_strength;
    for (squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++)
        item->weight = item->latch = (squall_fade){0};
    for (const squall_blend_entry *led = leader->items; led < leader->items + leader->count; led++) {
        squall_blend_entry *item = squall_blend_entry_of(blend, led->weather);
        item->weight = led->weight;
        item->latch = led->latch;
        item->track = led->track;
    }
}

void squall_blend_archive(squall_blend *blend, squall_archive *archive)
{
    squall_archive_begin(archive, "blend");
    squall_archive_fade(archive, "strength", &blend->strength, 0, 1);
    squall_archive_fade(archive, "ambience_strength", &blend->ambience_strength, 0, 1);
    size_t count = squall_archive_begin_list(archive, "weathers", blend->count, SQUALL_MAX_WEATHERS);
    blend->count = archive->json ? count : 0;
    for (size_t i = 0; squall_archive_next_record(archive); i++) {
        squall_blend_entry item = blend->items[i];
        squall_archive_weather(archive, "weather", &item.weather, true);
        squall_archive_fade(archive, "weight", &item.weight, 0, 1);
        squall_archive_fade(archive, "loudness", &item.loudness, 0, 1);
        squall_archive_fade(archive, "ambience", &item.ambience, 0, 1);
        squall_archive_fade(archive, "latch", &item.latch, 0, 1);
        squall_archive_int(archive, "track", &item.track, 0, INT32_MAX);
        *squall_blend_entry_of(blend, item.weather) = item;
    }
    squall_archive_end(archive);
}

/* The weight of the weathers in which nothing falls. */
static float fairness(const squall_blend *blend)
{
    float fair = 0;
    for (const squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++)
        fair += item->weather->precipitation == SQUALL_DRY ? item->here.air : 0;
    return fair;
}

squall_shares squall_blend_layer(const squall_blend *blend, const squall_blend_entry *entry,
                                 const squall_layer *layer, float night)
{
    const squall_presence *here = &entry->here;
    float share = squall_when_share(layer->when, night) * (layer->fair_only ? fairness(blend) : 1);
    float weight = layer->when == SQUALL_FROM_DAY        ? entry->latch.value
                   : layer->falls                        ? here->falling
                   : layer->effect == SQUALL_LAYER_LIMIT ? here->drifting
                                                         : here->sky;
    float ambience = entry->ambience.value * (layer->falls                          ? here->ambience_falling
                                              : layer->effect == SQUALL_LAYER_LIMIT ? here->ambience_drifting
                                                                                    : 1);
    return (squall_shares){share * weight * squall_ramp_value(&layer->amount, here->strength),
                           share * ambience *
                               squall_ramp_value(&layer->amount, blend->ambience_strength.value)};
}
