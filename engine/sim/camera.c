/* The cameras: adding, moving and removing them, and what each makes of its place. */
#include "sim/world.h"

/* A camera that moves farther than this at once has outrun the rain around it. */
static const float JUMP_METRES = 10;
static const float SHELTER_SECONDS = 0.6F;

/* ---- What a camera makes of its place ---- */

void squall_camera_follow_weather(squall_world *world, squall_world_camera *camera)
{
    const squall_saved_state *now = &world->now;
    squall_point position = camera->place.position;
    if (camera->blend != &now->blend)
        squall_blend_follow(camera->blend, &now->blend);
    if (world->zone->fog_follows_hours)
        camera->here.clear_fog =
            squall_surroundings_at(world->zone, &world->areas, position, squall_world_fog_hour(world))
                .clear_fog;
    squall_place place = {position, &camera->here.clear_fog, now->night.value};
    camera->conditions = squall_conditions_at(&world->view, &place, camera->blend, &camera->local);
    squall_layer_pools_follow(&camera->layers, camera->blend, now->night.value, camera->local.frozen);
}

void squall_camera_advance(squall_world *world, squall_world_camera *camera)
{
    squall_fade_advance(&camera->place.shelter, SQUALL_TICK_SECONDS);
    squall_camera_motion_advance(&camera->motion, squall_seconds_in(world->now.tick));
    camera->earlier_conditions = camera->conditions;
    if (camera->blend != &world->now.blend)
        squall_blend_advance(camera->blend, SQUALL_TICK_SECONDS);
}

/* An added camera is only a witness, so nothing but itself is worked out again. */
static void refresh(squall_world *world, squall_world_camera *camera)
{
    if (camera == &world->camera) {
        squall_world_refresh(world);
        return;
    }
    squall_camera_follow_weather(world, camera);
    squall_camera_follow_gameplay(world, camera);
    camera->earlier_conditions = camera->conditions;
}

/* One that is `fresh` has no past to fade from. */
static void follow_place(squall_world *world, squall_world_camera *camera, bool fresh)
{
    float fade_scale = fresh || world->paused ? 0 : 1;
    squall_point position = camera->place.position;
    camera->here = squall_surroundings_at(world->zone, &world->areas, position, squall_world_fog_hour(world));
    camera->over_water = isfinite(squall_areas_water_height(&world->areas, position));
    squall_fade_follow(&camera->place.shelter, camera->here.sheltered, fade_scale * SHELTER_SECONDS);
    squall_surroundings_aim_ambience(world->zone, position, camera->blend,
                                     fade_scale * SQUALL_LOOP_FADE_SECONDS);
    if (fade_scale == 0 || camera->layers_stale)
        refresh(world, camera);
    if (fresh)
        squall_blend_settle_loudness(camera->blend);
}

void squall_world_follow_cameras(squall_world *world)
{
    for (squall_world_camera *camera = &world->camera; camera; camera = camera->next)
        follow_place(world, camera, !world->now.tick);
}

void squall_world_refill_layers(squall_world *world, bool needed)
{
    for (squall_world_camera *camera = &world->camera; camera; camera = camera->next)
        camera->layers_stale |= needed;
}

const squall_world_camera *squall_world_nearest_camera(const squall_world *world, double x, double z)
{
    const squall_world_camera *nearest = &world->camera;
    for (const squall_world_camera *camera = nearest->next; camera; camera = camera->next)
        if (squall_camera_distance(camera, x, z) < squall_camera_distance(nearest, x, z))
            nearest = camera;
    return nearest;
}

/* ---- Their lives ---- */

void squall_camera_init(squall_world *world, squall_world_camera *camera)
{
    camera->slot = camera->id % SQUALL_MAX_CAMERAS;
    camera->arena.host = &world->host;
    camera->shelter_map.areas = &world->areas;
    camera->layers = (squall_layer_pools){.host = &world->host,
                                          .particles = world->particles,
                                          .camera = camera->slot,
                                          .seed = world->now.seed + camera->slot};
}

void squall_camera_free(squall_world *world, squall_world_camera *camera)
{
    squall_layer_pools_free(&camera->layers);
    squall_shelter_free(&camera->shelter_map);
    squall_free(&world->host, camera->store.waters);
    squall_free(&world->host, (void *)camera->store.water_list);
    squall_arena_free(&camera->arena);
    if (camera != &world->camera)
        squall_free(&world->host, camera);
}

squall_world_camera *squall_world_find_camera(squall_world *world, squall_camera_id id)
{
    squall_world_camera *camera = &world->camera;
    while (camera && camera->id != id)
        camera = camera->next;
    return camera;
}

static squall_status equip(squall_world *world, squall_world_camera *camera)
{
    camera->blend = squall_arena_alloc(&camera->arena, 1, sizeof *camera->blend);
    if (!camera->blend || !squall_particles_serve_camera(world->particles, camera->slot) ||
        !squall_camera_reserve_frame(world, camera, 0))
        return squall_fail_memory(&world->error);
    squall_status status = SQUALL_OK;
    for (size_t i = 0; !status && i < world->weather_count; i++)
        status = squall_layer_pools_add(&camera->layers, world->weathers[i], world->snow, &world->error);
    return status;
}

squall_status squall_world_insert_camera(squall_world *world, squall_camera_id id, squall_camera_place place)
{
    squall_world_camera *camera = squall_alloc(&world->host, 1, sizeof *camera);
    if (!camera)
        return squall_fail_memory(&world->error);
    camera->id = id;
    camera->place = place;
    camera->layers_stale = true;
    squall_camera_init(world, camera);
    if (equip(world, camera)) {
        squall_camera_free(world, camera);
        return world->error.status;
    }
    squall_world_camera **link = &world->camera.next;
    while (*link && (*link)->slot < camera->slot)
        link = &(*link)->next;
    camera->next = *link;
    *link = camera;
    follow_place(world, camera, true);
    return SQUALL_OK;
}

squall_status squall_world_add_camera(squall_world *world, squall_point position, squall_camera_id *camera)
{
    if (squall_world_check_point(world, "the camera", position))
        return SQUALL_BAD_VALUE;
    if (!camera)
        return squall_fail(&world->error, SQUALL_BAD_VALUE, "there is nowhere to put the camera's id");
    size_t slot = 1;
    for (const squall_world_camera *taken = world->camera.next; taken && taken->slot == slot;
         taken = taken->next)
        slot++;
    if (slot == SQUALL_MAX_CAMERAS)
        return squall_fail(&world->error, SQUALL_TOO_BIG, "a world can have at most %d cameras",
                           SQUALL_MAX_CAMERAS);
    squall_camera_id id = (world->cameras_added + 1) * SQUALL_MAX_CAMERAS + slot;
    if (squall_world_insert_camera(world, id, (squall_camera_place){.present = true, .position = position}))
        return world->error.status;
    world->cameras_added++;
    *camera = id;
    return SQUALL_OK;
}

void squall_camera_remove(squall_world *world, squall_camera_id camera)
{
    squall_world_camera **link = &world->camera.next;
    while (*link && (*link)->id != camera)
        link = &(*link)->next;
    squall_world_camera *removed = *link;
    if (!removed)
        return;
    *link = removed->next;
    squall_camera_free(world, removed);
}

squall_status squall_camera_move(squall_world *world, squall_camera_id camera, squall_point position,
                                 float heading, float pitch)
{
    squall_world_camera *moved = squall_world_find_camera(world, camera);
    if (!moved)
        return squall_fail(&world->error, SQUALL_NOT_FOUND, "that camera has been removed");
    if (squall_world_check_point(world, "the camera", position) ||
        squall_world_check(world, "heading", heading, -1e6, 1e6) ||
        squall_world_check(world, "pitch", pitch, -90, 90))
        return SQUALL_BAD_VALUE;
    const squall_saved_state *now = &world->now;
    float distance = squall_vec3_length(squall_point_from(position, moved->place.position));
    moved->layers_stale |= !moved->place.present || distance > (now->tick ? JUMP_METRES : 0);
    moved->moved = true;
    moved->place = (squall_camera_place){true, position, heading, pitch, moved->place.shelter};
    squall_camera_motion_note(&moved->motion, position,
                              ((double)now->tick - now->lag) / SQUALL_TICKS_PER_SECOND);
    follow_place(world, moved, !now->tick);
    return SQUALL_OK;
}

squall_status squall_world_move_camera(squall_world *world, squall_point position, float heading, float pitch)
{
    return squall_camera_move(world, 0, position, heading, pitch);
}
