/* Whose lightning strikes: the zone-wide weather's, around the camera, and each cell's, under it. */
#include "sim/world.h"

static const float STRIKING_SHARE = 0.6F; /* Of a cell's radius. */

static bool strikes(const squall_weather *weather, float strength)
{
    return weather->has_lightning && strength >= weather->lightning.min_intensity / SQUALL_FULL_INTENSITY;
}

/* The weather's lightning once its clouds have gathered, or failing that an ambience's. */
static void find_zone_storm(const squall_world *world, squall_storm *storm)
{
    const squall_saved_state *now = &world->now;
    squall_weather_mix mix;
    squall_zone_mix_at(&world->view, world->camera.position.x, world->camera.position.z, 0, &mix);
    for (const squall_blend_entry *item = now->blend.items; item < now->blend.items + now->blend.count;
         item++) {
        const squall_weather *weather = item->weather;
        float weight = 0;
        for (size_t i = 0; weather->has_lightning && i < mix.count; i++)
            weight +=
                mix.parts[i].traits->shown.weather == weather ? mix.parts[i].weights[SQUALL_STAGE_DECK] : 0;
        bool chosen = weather == now->choice.weather;
        bool gathered =
            weight > 0.5F && (chosen || item->here.prevails) && (chosen || now->field.fronts.count);
        float strength = !gathered ? now->blend.ambience_strength.target
                         : chosen  ? squall_world_strength(world)
                                   : item->here.strength;
        if ((gathered || (item->ambience.value > 0.5F && !storm->active)) && strikes(weather, strength)) {
            storm->weather = weather;
            storm->strength = strength;
            storm->active = true;
        }
    }
}

/* Each cell has a rhythm of its own in the weather's time, so there is nothing to save or to skip. */
static squall_cell_strike strike_of(const squall_world *world, const squall_live_cell *cell)
{
    const squall_shown_weather *shown = &cell->traits.shown;
    const squall_weather_cell *patch = &cell->patch;
    if (!strikes(shown->weather, shown->strength) || patch->strength <= 0.5F ||
        hypot(patch->x - world->camera.position.x, patch->z - world->camera.position.z) >
            SQUALL_FARTHEST_STRIKE)
        return (squall_cell_strike){0};
    squall_rhythm rhythm = {squall_hash(world->now.seed) + (uint64_t)cell->id, "cell strikes",
                            squall_ramp_range(&shown->weather->lightning.interval, shown->strength)};
    double before = squall_seconds_in(world->now.tick - 1) + world->now.field.skipped_seconds;
    int64_t number = squall_rhythm_latest(&rhythm, llround(1000 * world->view.seconds));
    if (squall_rhythm_moment(&rhythm, number) <= llround(1000 * before))
        return (squall_cell_strike){0};
    squall_random random = squall_random_stream(rhythm.seed, "cell strike places", number);
    float metres = STRIKING_SHARE * patch->radius * sqrtf(squall_random_unit(&random));
    squall_vec3 toward = squall_direction(squall_random_between(&random, 0, 360), 0);
    return (squall_cell_strike){shown->weather, shown->strength, patch->x + toward.x * metres,
                                patch->z + toward.z * metres,
                                world->zone->sky.ground_level + cell->traits.heights.cloud_base};
}

bool squall_world_advance_lightning(squall_world *world)
{
    squall_saved_state *now = &world->now;
    squall_storm storm = {.weather = now->choice.weather,
                          .strength = squall_world_strength(world),
                          .cover = world->cover,
                          .ground_level = world->zone->sky.ground_level,
                          .camera = world->camera.position,
                          .loudness = sqrtf(squall_world_hearing(world).weather),
                          .reduced_motion = world->reduced_motion};
    find_zone_storm(world, &storm);
    squall_shown_weather shown = {storm.weather, storm.strength, false};
    bool clouded = squall_ramp_value(&storm.weather->clouds.cover, storm.strength) > 0;
    storm.cloud_base =
        clouded ? storm.ground_level + squall_weather_heights_of(&shown).cloud_base : -INFINITY;
    for (size_t i = 0; i < world->view.cell_count && !storm.cell.weather; i++)
        storm.cell = strike_of(world, &world->view.cells[i]);
    return squall_lightning_advance(&now->lightning, &storm, &now->flashes, now->tick, &world->journal);
}
