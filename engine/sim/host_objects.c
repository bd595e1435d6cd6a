/* The calls that put things in a world: roofs, catch planes, water, actors and emitters. */
#include "sim/world.h"

static const double LONGEST_SECONDS = 1e9;
enum { MOST_CROWNS = 1 << 24, WIDEST_CROWN = 1000 };

static squall_status cover_changed(squall_world *world, squall_status status)
{
    if (!status)
        squall_world_follow_cameras(world);
    return status;
}

squall_status squall_world_set_roofs(squall_world *world, squall_point origin, const squall_vec3 *corners,
                                     size_t triangle_count)
{
    if (squall_world_check_point(world, "the roofs' origin", origin))
        return SQUALL_BAD_VALUE;
    if (triangle_count && !corners)
        return squall_fail(&world->error, SQUALL_BAD_VALUE, "the roofs have no corners");
    squall_world_refill_layers(world, true);
    squall_status status =
        squall_cover_set_roofs(world->cover, origin, corners, triangle_count, &world->error);
    world->areas.hosts_roofs |= !status;
    return cover_changed(world, status);
}

squall_status squall_world_set_foliage(squall_world *world, const squall_crown *crowns, size_t count)
{
    if (count > MOST_CROWNS || (count && !crowns))
        return squall_fail(&world->error, SQUALL_BAD_VALUE, "foliage must be a list of at most %d crowns",
                           MOST_CROWNS);
    for (size_t i = 0; i < count; i++) {
        if (squall_world_check_point(world, "a crown's centre", crowns[i].centre))
            return SQUALL_BAD_VALUE;
        if (!(crowns[i].radius >= 0 && crowns[i].radius <= WIDEST_CROWN))
            return squall_fail(&world->error, SQUALL_BAD_VALUE, "a crown's radius must be from 0 to %d",
                               WIDEST_CROWN);
    }
    return squall_foliage_set(&world->foliage, &world->host, crowns, count)
               ? SQUALL_OK
               : squall_fail_memory(&world->error);
}

squall_status squall_world_take_roofs(squall_world *world, const squall_cover_roofs *roofs)
{
    squall_world_refill_layers(world, true);
    squall_status status = squall_cover_take_roofs(world->cover, roofs, &world->error);
    world->areas.hosts_roofs &= status != SQUALL_OK;
    return cover_changed(world, status);
}

squall_status squall_world_add_cover(squall_world *world, const squall_vec3 *corners, size_t triangle_count,
                                     squall_cover_id *cover)
{
    squall_cover_id unwanted;
    squall_world_refill_layers(world, !world->now.tick);
    return cover_changed(world, squall_cover_add_mover(world->cover, corners, triangle_count,
                                                       cover ? cover : &unwanted, &world->error));
}

static squall_status refuse_stale_cover(squall_world *world)
{
    return squall_fail(&world->error, SQUALL_NOT_FOUND, "that cover has been removed");
}

static bool has_camera_within(const squall_world *world, squall_cover_extent extent)
{
    for (const squall_world_camera *camera = &world->camera; camera; camera = camera->next) {
        squall_point eye = camera->place.position;
        if (eye.x >= extent.min[0] && eye.x <= extent.max[0] && eye.z >= extent.min[1] &&
            eye.z <= extent.max[1])
            return true;
    }
    return false;
}

squall_status squall_world_move_cover(squall_world *world, squall_cover_id cover, squall_point position,
                                      const squall_vec3 *rotation)
{
    if (squall_world_check_point(world, "the cover", position) ||
        (rotation && squall_world_check(world, "rotation", squall_vec3_length(*rotation), 0, 1e6)))
        return SQUALL_BAD_VALUE;
    uint64_t version = squall_cover_version(world->cover);
    if (!squall_cover_place_mover(world->cover, cover, position, rotation))
        return refuse_stale_cover(world);
    squall_world_refill_layers(world, !world->now.tick);
    /* A fleet moves in every frame, and nearly all of it is nothing to a camera. */
    for (squall_cover_extent changed; squall_cover_next_change(world->cover, &version, &changed);)
        if (has_camera_within(world, changed))
            return cover_changed(world, SQUALL_OK);
    return SQUALL_OK;
}

squall_status squall_world_remove_cover(squall_world *world, squall_cover_id cover)
{
    return cover_changed(world, squall_cover_remove_mover(world->cover, cover) ? SQUALL_OK
                                                                               : refuse_stale_cover(world));
}

static squall_status add_area(squall_world *world, squall_cover_rectangle rectangle, squall_area_id *area)
{
    if (squall_world_check_point(world, "the centre", rectangle.centre) ||
        squall_world_check(world, "size", rectangle.size[0], 0.0001, 1e6) ||
        squall_world_check(world, "size", rectangle.size[1], 0.0001, 1e6))
        return SQUALL_BAD_VALUE;
    if (!squall_world_reserve_frames(world, 1))
        return squall_fail_memory(&world->error);
    const squall_zone_water *look = rectangle.water ? world->plain_water : NULL;
    squall_world_refill_layers(world, !world->now.tick);
    return cover_changed(world, squall_areas_add(&world->areas, rectangle, look, area, &world->error));
}

squall_status squall_world_add_catch_plane(squall_world *world, squall_point center, float size_x,
                                           float size_z, squall_area_id *area)
{
    return add_area(world, (squall_cover_rectangle){center, {size_x, size_z}, .water = false}, area);
}

squall_status squall_world_add_water(squall_world *world, squall_point center, float size_x, float size_z,
                                     squall_area_id *area)
{
    return add_area(world, (squall_cover_rectangle){center, {size_x, size_z}, .water = true}, area);
}

squall_status squall_world_move_area(squall_world *world, squall_area_id area, squall_point center)
{
    if (squall_world_check_point(world, "the center", center))
        return SQUALL_BAD_VALUE;
    return cover_changed(world, squall_areas_move(&world->areas, area, center, &world->error));
}

squall_status squall_world_remove_area(squall_world *world, squall_area_id area)
{
    return cover_changed(world, squall_areas_remove(&world->areas, area, &world->error));
}

squall_status squall_world_add_actor(squall_world *world, squall_point position, squall_actor_id *actor)
{
    squall_actor_id unwanted;
    if (squall_world_check_point(world, "an actor", position))
        return SQUALL_BAD_VALUE;
    return squall_actors_add(&world->actors, position, actor ? actor : &unwanted, &world->error);
}

static const squall_actor *find_actor(squall_world *world, squall_actor_id id)
{
    const squall_actor *actor = squall_actors_find(&world->actors, id);
    if (!actor)
        squall_error_set(&world->error, SQUALL_NOT_FOUND, "that actor has been removed");
    return actor;
}

squall_status squall_actor_move(squall_world *world, squall_actor_id actor, squall_point to, double seconds)
{
    const squall_actor *found = find_actor(world, actor);
    if (!found || squall_world_check_point(world, "an actor", to) ||
        squall_world_check(world, "seconds", seconds, 0, LONGEST_SECONDS))
        return world->error.status;
    int64_t tick = world->now.tick;
    /* However short a host's frames are, its moves are no jumps. */
    int64_t ticks = squall_ticks_in(seconds);
    squall_actors_move(&world->actors, actor, to, found->heading, tick, tick + (ticks ? ticks : seconds > 0));
    return SQUALL_OK;
}

squall_status squall_actor_turn(squall_world *world, squall_actor_id actor, float heading)
{
    const squall_actor *found = find_actor(world, actor);
    if (!found || squall_world_check(world, "heading", heading, -1e6, 1e6))
        return world->error.status;
    squall_actors_move(&world->actors, actor, found->to, heading, world->now.tick, found->to_tick);
    return SQUALL_OK;
}

squall_status squall_actor_remove(squall_world *world, squall_actor_id actor)
{
    if (!find_actor(world, actor))
        return SQUALL_NOT_FOUND;
    squall_actors_remove(&world->actors, actor, world->now.tick);
    return SQUALL_OK;
}

void squall_spawn_desc_init(squall_spawn_desc *desc, size_t size)
{
    static const squall_spawn_desc usual = {.struct_size = sizeof(squall_spawn_desc),
                                            .seconds = INFINITY,
                                            .rate = 1,
                                            .scale = 1,
                                            .tint = {1, 1, 1}};
    squall_desc_fill(desc, size, &usual);
}

squall_status squall_world_spawn(squall_world *world, const squall_spawn_desc *desc,
                                 squall_emitter_id *emitter)
{
    squall_spawn_desc given = squall_spawn_desc_default();
    if (squall_desc_adopt(&given, desc, &world->error))
        return SQUALL_BAD_VALUE;
    if (squall_inline_library_is_full(world->inline_emitters))
        squall_inline_emitters_release(&world->inline_emitters, &world->actors);
    squall_saved_state *now = &world->now;
    squall_running_emitter running = {.position = given.position,
                                      .rotation = given.rotation,
                                      .actor = given.attach,
                                      .first_tick = now->tick,
                                      .delay = given.delay,
                                      .seconds = given.seconds,
                                      .span = isfinite(given.seconds) ? given.seconds : 0,
                                      .tuning = {given.rate, given.scale, given.tint},
                                      .seed =
                                          squall_random_stream(now->seed, "spawns", now->spawn_count).state};
    if (squall_world_check_point(world, "an emitter", given.position) ||
        squall_world_check(world, "rotation", squall_vec3_length(given.rotation), 0, 1e6) ||
        squall_world_check(world, "delay", given.delay, 0, LONGEST_SECONDS) ||
        (given.seconds != INFINITY &&
         squall_world_check(world, "seconds", given.seconds, 0, LONGEST_SECONDS)) ||
        squall_world_check_tuning(world, &running.tuning) ||
        (given.attach.generation && !find_actor(world, given.attach)) ||
        squall_world_load_emitter(world, given.emitter, given.emitter_text, &running) ||
        squall_actors_start_emitter(&world->actors, &running, now->tick, emitter, &world->error))
        return world->error.status;
    now->spawn_count++;
    return SQUALL_OK;
}

void squall_emitter_stop(squall_world *world, squall_emitter_id emitter)
{
    squall_running_emitter *found = squall_actors_find_emitter(&world->actors, emitter);
    if (found)
        squall_actors_stop_emitter(&world->actors, found, world->now.tick);
}

bool squall_emitter_alive(const squall_world *world, squall_emitter_id emitter)
{
    return squall_actors_find_emitter(&world->actors, emitter);
}

bool squall_emitter_position(const squall_world *world, squall_emitter_id emitter, squall_point *position)
{
    const squall_running_emitter *found = squall_actors_find_emitter(&world->actors, emitter);
    if (found)
        *position = squall_actors_emitter_pose(&world->actors, found, world->now.tick).position;
    return found;
}
