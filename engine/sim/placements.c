#include "sim/placements.h"

#include "sim/time/clock.h"

bool squall_placements_light(const squall_placements *placements, size_t index, double seconds, float lamps,
                             squall_light *light)
{
    const squall_placed_light *placed = &placements->zone->lights.items[index];
    /* A flame's waver: slow enough, and shallow enough, never to count as flashing. */
    double own = seconds + 17.3 * (double)index;
    float waver = (float)(0.5 * sin(own * 5.1) + 0.3 * sin(own * 8.3) + 0.2 * sin(own * 13.7));
    float strength =
        placed->intensity * squall_when_share(placed->when, lamps) * (1 + 0.3F * placed->flicker * waver);
    float heading = (float)squall_wrap(placed->heading + placed->spin * seconds, 360);
    *light = (squall_light){.position = placements->lights[index].position,
                            .color = squall_color_scale(placed->color, strength),
                            .range = placed->range,
                            .cone = placed->type == SQUALL_LIGHT_SPOT ? placed->cone : 0,
                            .direction = squall_direction(heading, placed->pitch)};
    return strength != 0 && !placements->lights[index].hidden;
}

static float gain_at(const squall_placements *placements, size_t index, squall_point camera, float night)
{
    const squall_placed_sound *placed = &placements->zone->sounds.items[index];
    float distance = squall_vec3_length(squall_point_from(placements->sounds[index].position, camera));
    float nearness = placements->sounds[index].hidden ? 0 : fmaxf(0, 1 - distance / placed->radius);
    return placed->volume * nearness * (2 - nearness) * nearness * squall_when_share(placed->when, night);
}

bool squall_placements_loop(const squall_placements *placements, size_t index, squall_point camera,
                            float night, squall_loop *loop)
{
    const squall_placed_sound *placed = &placements->zone->sounds.items[index];
    *loop = (squall_loop){.id = (uint32_t)index + 1,
                          .sound = squall_asset_media(&placed->sound),
                          .gain = gain_at(placements, index, camera, night),
                          .placed = true,
                          .position = placements->sounds[index].position};
    return loop->gain > 0 && placed->sound.name && !placed->has_every && !placed->once;
}

void squall_placements_advance(squall_placements *placements, squall_sound_trigger *triggers,
                               squall_point camera, float night, squall_journal *journal)
{
    for (size_t i = 0; i < placements->zone->sounds.count; i++) {
        const squall_placed_sound *placed = &placements->zone->sounds.items[i];
        squall_sound_trigger *sound = &triggers[i];
        if (!placed->has_every && !placed->once)
            continue;
        float gain = gain_at(placements, i, camera, night);
        sound->wait_seconds = fmaxf(0, sound->wait_seconds - SQUALL_TICK_SECONDS);
        bool plays = gain > 0 && (placed->once ? !sound->near : sound->wait_seconds == 0);
        sound->near = gain > 0;
        if (!plays)
            continue;
        sound->wait_seconds = squall_range_draw(placed->every, &placements->random);
        /* One that plays on arrival starts at the very edge of earshot, where distance would silence it. */
        squall_journal_add(journal, (squall_event){.type = "sound",
                                                   .sound = squall_asset_media(&placed->sound),
                                                   .gain = placed->once ? placed->volume : gain,
                                                   .placed = true,
                                                   .position = placements->sounds[i].position});
    }
}
