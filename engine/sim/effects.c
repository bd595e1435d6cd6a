/* The calls that tune and measure running emitters, place forces, and lend meshes. */
#include "sim/world.h"

squall_status squall_world_check_tuning(squall_world *world, const squall_tuning *tuning)
{
    const float *tint[] = {&tuning->tint.r, &tuning->tint.g, &tuning->tint.b};
    for (size_t i = 0; i < SQUALL_COUNT(tint); i++)
        if (squall_world_check(world, "tint", *tint[i], 0, SQUALL_MOST_TUNING))
            return SQUALL_BAD_VALUE;
    if (squall_world_check(world, "rate", tuning->rate, 0, SQUALL_MOST_TUNING))
        return SQUALL_BAD_VALUE;
    return squall_world_check(world, "scale", tuning->scale, SQUALL_LEAST_TUNED_SCALE, SQUALL_MOST_TUNING);
}

static squall_tuning tuning_of(const squall_world *world, squall_emitter_id id)
{
    const squall_running_emitter *found = squall_actors_find_emitter(&world->actors, id);
    return found ? found->tuning : SQUALL_UNTUNED;
}

static squall_status tune(squall_world *world, squall_emitter_id id, squall_tuning tuning)
{
    squall_running_emitter *found = squall_actors_find_emitter(&world->actors, id);
    if (squall_world_check_tuning(world, &tuning))
        return SQUALL_BAD_VALUE;
    return found ? squall_actors_tune_emitter(&world->actors, found, tuning, world->now.tick, &world->error)
                 : SQUALL_OK;
}

squall_status squall_emitter_set_rate(squall_world *world, squall_emitter_id emitter, float rate)
{
    squall_tuning tuning = tuning_of(world, emitter);
    tuning.rate = rate;
    return tune(world, emitter, tuning);
}

squall_status squall_emitter_set_scale(squall_world *world, squall_emitter_id emitter, float scale)
{
    squall_tuning tuning = tuning_of(world, emitter);
    tuning.scale = scale;
    return tune(world, emitter, tuning);
}

squall_status squall_emitter_set_tint(squall_world *world, squall_emitter_id emitter, squall_color tint)
{
    squall_tuning tuning = tuning_of(world, emitter);
    tuning.tint = tint;
    return tune(world, emitter, tuning);
}

bool squall_emitter_bounds(squall_world *world, squall_emitter_id emitter, squall_point *min,
                           squall_point *max)
{
    const squall_running_emitter *found = squall_actors_find_emitter(&world->actors, emitter);
    squall_world_settle(world);
    return found && squall_particles_bounds(world->particles, found->source, min, max);
}

bool squall_emitter_get_stats(squall_world *world, squall_emitter_id emitter, squall_emitter_stats *stats)
{
    squall_world_settle(world);
    return squall_actors_emitter_stats(&world->actors, emitter, stats);
}

/* ---- Forces ---- */

void squall_force_desc_init(squall_force_desc *desc, size_t size)
{
    static const squall_force_desc usual = {
        .struct_size = sizeof(squall_force_desc), .axis.y = 1, .strength = 1};
    squall_desc_fill(desc, size, &usual);
}

static squall_status check_strength(squall_world *world, const char *name, float value)
{
    return squall_world_check(world, name, value, -SQUALL_STRONGEST_FORCE, SQUALL_STRONGEST_FORCE);
}

squall_status squall_world_add_force(squall_world *world, const squall_force_desc *desc,
                                     squall_force_id *force)
{
    squall_force_desc given = squall_force_desc_default();
    if (squall_desc_adopt(&given, desc, &world->error) ||
        squall_world_check(world, "a force's type", given.type, 0, SQUALL_FORCE_REPELLER) ||
        squall_world_check_point(world, "a force", given.position) ||
        squall_world_check(world, "the length of axis", squall_vec3_length(given.axis), 1e-6, 1e6) ||
        check_strength(world, "strength", given.strength) || check_strength(world, "pull", given.pull) ||
        check_strength(world, "lift", given.lift) ||
        squall_world_check(world, "radius", given.radius, 0, SQUALL_WIDEST_FORCE))
        return SQUALL_BAD_VALUE;
    if (given.attach.generation && !squall_actors_find(&world->actors, given.attach))
        return squall_fail(&world->error, SQUALL_NOT_FOUND, "that actor has been removed");
    squall_added_force added = {.force = {.type = given.type,
                                          .position = given.position,
                                          .axis = given.axis,
                                          .strength = given.strength,
                                          .pull = given.pull,
                                          .lift = given.lift,
                                          .radius = given.radius},
                                .actor = given.attach};
    squall_status status = squall_actors_add_force(&world->actors, &added, &world->error);
    if (!status && force)
        *force = (squall_force_id)added.id;
    return status;
}

squall_status squall_force_move(squall_world *world, squall_force_id force, squall_point position)
{
    squall_added_force *found = squall_actors_find_force(&world->actors, (int64_t)force);
    if (!found)
        return squall_fail(&world->error, SQUALL_NOT_FOUND, "that force has been removed");
    if (squall_world_check_point(world, "a force", position))
        return SQUALL_BAD_VALUE;
    found->force.position = position;
    return SQUALL_OK;
}

void squall_force_remove(squall_world *world, squall_force_id force)
{
    squall_added_force *found = squall_actors_find_force(&world->actors, (int64_t)force);
    if (found)
        squall_actors_remove_force(&world->actors, found);
}

/* ---- Meshes ---- */

squall_status squall_world_lend_mesh(squall_world *world, const char *name, const squall_mesh_corner *corners,
                                     size_t triangle_count)
{
    return squall_lent_meshes_lend(squall_particles_meshes(world->particles), name, corners, triangle_count,
                                   &world->error);
}

void squall_world_set_mesh_lender(squall_world *world, squall_mesh_function lender, void *user)
{
    squall_lent_meshes_set_lender(squall_particles_meshes(world->particles), world, lender, user);
}
