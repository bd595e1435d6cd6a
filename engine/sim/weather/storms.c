/* Whose lightning strikes: the zone-wide weather's, around the cameras by turns, and each cell's, under it. A
 * strike is measured from the camera that is nearest, so its thunder is what that one would hear. */
#include "sim/world.h"

static const float STRIKING_SHARE = 0.6F; /* Of a cell's radius. */

static bool strikes(const squall_weather *weather, float strength)
{
    return weather->has_lightning && strength >= weather->lightning.min_intensity / SQUALL_FULL_INTENSITY;
}

/* The weather's lightning once its clouds have gathered, or failing that an ambience's. */
static void find_zone_storm(const squall_world *world, const squall_world_camera *camera, squall_storm *storm)
{
    const squall_saved_state *now = &world->now;
    squall_weather_mix mix;
    squall_zone_mix_at(&world->view, camera->place.position.x, camera->place.position.z, 0, &mix);
    const squall_blend *blend = camera->blend;
    for (const squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++) {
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

/* Of the cameras that are under a storm, each has the same chance to be the one. */
static const squall_world_camera *find_stormy_camera(const squall_world *world, squall_storm *storm)
{
    const squall_world_camera *chosen = &world->camera;
    const squall_storm calm = *storm;
    find_zone_storm(world, chosen, storm);
    uint64_t found = storm->active;
    for (const squall_world_camera *camera = chosen->next; camera; camera = camera->next) {
        squall_storm there = calm;
        find_zone_storm(world, camera, &there);
        if (there.active &&
            squall_hash((uint64_t)world->now.tick * SQUALL_MAX_CAMERAS + camera->slot) % ++found == 0) {
            *storm = there;
            chosen = camera;
        }
    }
    return chosen;
}

/* Each cell has a rhythm of its own in the weather's time, so there is nothing to save or to skip. */
static squall_cell_strike strike_of(const squall_world *world, const squall_live_cell *cell)
{
    const squall_shown_weather *shown = &cell->traits.shown;
    const squall_weather_cell *patch = &cell->patch;
    if (!strikes(shown->weather, shown->strength) || patch->strength <= 0.5F ||
        squall_camera_distance(squall_world_nearest_camera(world, patch->x, patch->z), patch->x, patch->z) >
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
    return (squall_cell_strike){shown->weather,
                                shown->strength,
                                patch->x + toward.x * metres,
                                patch->z + toward.z * metres,
                                world->zone->sky.ground_level + cell->traits.heights.cloud_base,
                                squall_world_nearest_camera(world, patch->x, patch->z)->place.position};
}

bool squall_world_advance_lightning(squall_world *world)
{
    squall_saved_state *now = &world->now;
    squall_storm storm = {.weather = now->choice.weather,
                          .strength = squall_world_strength(world),
                          .cover = world->cover,
                          .ground_level = world->zone->sky.ground_level,
                          .loudness = sqrtf(squall_world_hearing(world, &world->camera).weather),
                          .reduced_motion = world->reduced_motion};
    const squall_world_camera *stormy = find_stormy_camera(world, &storm);
    squall_shown_weather shown = {storm.weather, storm.strength, false};
    bool clouded = squall_ramp_value(&storm.weather->clouds.cover, storm.strength) > 0;
    storm.cloud_base =
        clouded ? storm.ground_level + squall_weather_heights_of(&shown).cloud_base : -INFINITY;
    for (size_t i = 0; i < world->view.cell_count && !storm.cell.weather; i++)
        storm.cell = strike_of(world, &world->view.cells[i]);
    squall_point foot = now->lightning.asked_foot;
    if (now->lightning.asked)
        stormy = now->lightning.asked_for_foot ? squall_world_nearest_camera(world, foot.x, foot.z)
                                               : &world->camera;
    storm.camera = stormy->place.position;
    return squall_lightning_advance(&now->lightning, &storm, &now->flashes, now->tick, &world->journal);
}

float squall_world_flash_share(const squall_world *world, const squall_world_camera *camera)
{
    squall_point foot = world->now.lightning.flash.foot;
    const squall_world_camera *nearest = squall_world_nearest_camera(world, foot.x, foot.z);
    if (camera == nearest)
        return 1;
    float least = (float)squall_camera_distance(nearest, foot.x, foot.z);
    float own = (float)squall_camera_distance(camera, foot.x, foot.z);
    return squall_flash_arriving(own) / squall_flash_arriving(least) *
           squall_smoothstep(SQUALL_FARTHEST_STRIKE, 0, own - least);
}
