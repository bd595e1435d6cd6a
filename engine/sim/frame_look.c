/* The frame's look: the zone's, with those of the weathers at the camera on top. */
#include "sim/world.h"

static void add_lut(squall_look *look, const squall_asset *file, float share)
{
    if (file->name && share > 0 && look->lut_count < SQUALL_MAX_LOOK_LUTS)
        look->luts[look->lut_count++] = (squall_look_lut){squall_asset_media(file), share};
}

static void add_luts(squall_look *look, const squall_look_desc *desc, float day_share, float weight)
{
    float times[SQUALL_MAX_KEYS];
    for (size_t i = 0; i < desc->lut.count; i++)
        times[i] = (float)desc->lut.items[i].time / SQUALL_DAY_SECONDS;
    squall_key_span span = squall_hourly_span(times, desc->lut.count, day_share);
    float later = span.from == span.to ? 0 : span.share;
    add_lut(look, &desc->lut.items[span.from].file, weight * (1 - later));
    add_lut(look, &desc->lut.items[span.to].file, weight * later);
}

/* Shifts of white balance add up as reciprocals, as filters' do. */
static void add_look(squall_look *look, const squall_look_desc *desc, float day_share, float weight)
{
    float shift = 1 / squall_hourly_number(&desc->temperature, day_share) - 1 / SQUALL_NEUTRAL_KELVINS;
    look->exposure += weight * squall_hourly_number(&desc->exposure, day_share);
    if (shift != 0)
        look->temperature =
            1 / squall_clamp(1 / look->temperature + weight * shift, 1 / 40000.0F, 1 / 2000.0F);
    look->saturation *= 1 + weight * (squall_hourly_number(&desc->saturation, day_share) - 1);
    look->contrast *= 1 + weight * (squall_hourly_number(&desc->contrast, day_share) - 1);
    if (desc->lut.count)
        add_luts(look, desc, day_share, weight);
}

const squall_look *squall_world_show_look(squall_world *world, const squall_instant *at)
{
    squall_look *look = &at->camera->store.look;
    *look = (squall_look){.temperature = SQUALL_NEUTRAL_KELVINS, .saturation = 1, .contrast = 1};
    add_look(look, &world->zone->look, at->day_share, 1);
    const squall_blend *blend = at->camera->blend;
    for (const squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++)
        add_look(look, &item->weather->look, at->day_share, fminf(item->here.sky, 1));
    bool plain = look->exposure == 0 && look->temperature == SQUALL_NEUTRAL_KELVINS &&
                 look->saturation == 1 && look->contrast == 1 && !look->lut_count;
    return plain ? NULL : look;
}
