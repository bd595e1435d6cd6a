/* Reloading a zone: a new world takes up the state of an old one, by way of a save. */
#include "sim/world.h"

#include <string.h>

/* An edit to the zone's time or date moves the clock there, and keeps the other. */
static void follow_clock_edit(squall_world *world, const squall_zone_clock *was)
{
    const squall_zone_clock *clock = &world->zone->clock;
    int64_t now = squall_world_game_ms(world);
    int64_t day = squall_day_number(now);
    int64_t time = clock->time != was->time ? clock->time * INT64_C(1000) : now - day * SQUALL_DAY_MS;
    if (memcmp(&clock->date, &was->date, sizeof was->date) != 0)
        day = squall_calendar_day_number(&world->zone->calendar, clock->date);
    if (day * SQUALL_DAY_MS + time != now)
        squall_world_skip_hours(world, (double)(day * SQUALL_DAY_MS + time - now) / (double)SQUALL_HOUR_MS);
    if (clock->speed != was->speed)
        squall_world_set_clock_speed(world, clock->speed);
}

static squall_status carry_cameras(squall_world *world, const squall_world *old)
{
    world->cameras_added = old->cameras_added;
    squall_status status = SQUALL_OK;
    for (const squall_world_camera *camera = old->camera.next; camera && !status; camera = camera->next)
        status = squall_world_insert_camera(world, camera->id, camera->place);
    return status;
}

/* What the host has added or set, beyond what a save holds. */
static squall_status carry_additions(squall_world *world, const squall_world *old)
{
    world->actors.id_shift += (int)old->zone->emitters.count - (int)world->zone->emitters.count;
    world->listener = old->listener;
    world->listener_user = old->listener_user;
    world->paused = old->paused;
    world->reduced_motion = old->reduced_motion;
    world->quality = old->quality;
    world->budget = old->budget;
    if (carry_cameras(world, old))
        return world->error.status;
    if (!squall_world_reserve_frames(world, old->areas.water_count))
        return squall_fail_memory(&world->error);
    return squall_areas_carry_over(&world->areas, &old->areas, world->plain_water, &world->error);
}

static squall_status carry_over(squall_world *world, squall_world *old, bool everything)
{
    if (world == old || world->now.tick || world->areas.latest_id || (everything && world->camera.next))
        return squall_fail(&world->error, SQUALL_BAD_VALUE,
                           "only a newly made world can take over from another");
    uint64_t own_seed = world->now.seed;
    const char *saved = squall_world_save(old);
    if (!saved)
        return squall_fail_memory(&world->error);
    if (squall_world_read_save(world, saved, everything) || (everything && carry_additions(world, old)))
        return world->error.status;
    if (world->zone->seed != old->zone->seed) {
        world->now.seed = own_seed;
        squall_world_reset_schedule(world);
    }
    follow_clock_edit(world, &old->zone->clock);
    /* An author wants to see an edit now, and not through a fade. */
    squall_world_follow_cameras(world);
    squall_world_follow_schedule(world, 0, true);
    squall_world_refresh(world);
    return SQUALL_OK;
}

squall_status squall_world_carry_over(squall_world *world, squall_world *old)
{
    return carry_over(world, old, false);
}

squall_status squall_world_carry_over_all(squall_world *world, squall_world *old)
{
    return carry_over(world, old, true);
}

/* ---- Particles ---- */

static void inherit(squall_world *world, squall_emitter_id id, const squall_world *old,
                    squall_emitter_id old_id)
{
    squall_particles_inherit(world->particles, id, old->particles, old_id,
                             squall_cover_version(world->cover));
}

/* One that is written in place has no name. */
static bool same_emitter(const char *name, const char *other)
{
    return name && other ? squall_same_name(name, other) : name == other;
}

/* While the zone's list keeps its length, an emitter keeps its place in it. Otherwise it is known by where it
 * stands. */
static size_t former_place(const squall_world *world, const squall_world *old, size_t index)
{
    size_t count = world->zone->emitters.count, old_count = old->zone->emitters.count;
    if (index >= count || count == old_count)
        return index + old_count - count;
    const squall_placed_emitter *placed = &world->zone->emitters.items[index];
    for (size_t i = 0; i < old_count; i++) {
        const squall_placed_emitter *former = &old->zone->emitters.items[i];
        if (squall_vec3_length(squall_point_from(placed->position, former->position)) == 0 &&
            same_emitter(placed->emitter.name, former->emitter.name))
            return i;
    }
    return SIZE_MAX;
}

static void inherit_particles(squall_world *world, const squall_world *old)
{
    for (size_t i = 0; i < world->actors.emitter_count; i++) {
        size_t place = former_place(world, old, i);
        if (place < old->actors.emitter_count)
            inherit(world, world->actors.emitters[i].source, old, old->actors.emitters[place].source);
    }
    const squall_layer_pools *layers = &world->camera.layers, *old_layers = &old->camera.layers;
    for (const squall_layer_pool *pool = layers->items; pool != layers->items + layers->count; pool++)
        for (size_t i = 0; i < old_layers->count; i++) {
            const squall_layer *former = old_layers->items[i].layer;
            if (squall_same_name(pool->layer->name, former->name) &&
                same_emitter(pool->layer->emitter.name, former->emitter.name))
                inherit(world, pool->source, old, old_layers->items[i].source);
        }
    for (size_t i = 0; world->centers.count == old->centers.count && i < world->centers.count; i++)
        inherit(world, world->centers.items[i].source, old, old->centers.items[i].source);
}

squall_status squall_world_carry_on(squall_world *world, squall_world *old)
{
    if (carry_over(world, old, true))
        return world->error.status;
    inherit_particles(world, old);
    for (size_t i = 0; world->zone->sounds.count == old->zone->sounds.count && i < world->zone->sounds.count;
         i++)
        world->sound_triggers[i] = old->sound_triggers[i];
    world->placements.random = old->placements.random;
    return SQUALL_OK;
}
