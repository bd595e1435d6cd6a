#include "sim/particles/actors.h"

#include "base/assert.h"

void squall_actors_free(squall_actors *actors)
{
    for (size_t i = 0; i < actors->emitter_count; i++)
        squall_particles_remove(actors->particles, actors->emitters[i].source);
    squall_free(actors->host, actors->items);
    squall_free(actors->host, actors->emitters);
    squall_free(actors->host, actors->forces);
}

squall_actor *squall_actors_find(const squall_actors *actors, squall_actor_id id)
{
    squall_actor *actor = id.slot < actors->count ? &actors->items[id.slot] : NULL;
    return actor && actor->alive && (uint32_t)actor->generation == id.generation ? actor : NULL;
}

static bool is_running(const squall_actors *actors, const squall_running_emitter *emitter)
{
    return emitter->alive && squall_particles_alive(actors->particles, emitter->source);
}

squall_running_emitter *squall_actors_find_emitter(const squall_actors *actors, squall_emitter_id id)
{
    uint32_t index = id.slot - (uint32_t)actors->id_shift;
    squall_running_emitter *emitter = index < actors->emitter_count ? &actors->emitters[index] : NULL;
    return emitter && is_running(actors, emitter) && (uint32_t)emitter->generation == id.generation ? emitter
                                                                                                    : NULL;
}

static int next_generation(int generation)
{
    return generation % INT32_MAX + 1;
}

squall_status squall_actors_add(squall_actors *actors, squall_point position, squall_actor_id *id,
                                squall_error *error)
{
    size_t slot = 0;
    while (slot < actors->count && actors->items[slot].alive)
        slot++;
    if (slot == SQUALL_MAX_ACTORS)
        return squall_fail(error, SQUALL_TOO_BIG, "a world can have at most %d actors", SQUALL_MAX_ACTORS);
    if (!SQUALL_RESERVE(actors->host, actors->items, actors->capacity, slot + 1))
        return squall_fail_memory(error);
    actors->count += slot == actors->count;
    int generation = next_generation(actors->items[slot].generation);
    actors->items[slot] =
        (squall_actor){.alive = true, .generation = generation, .from = position, .to = position};
    *id = (squall_actor_id){(uint32_t)slot, (uint32_t)generation};
    return SQUALL_OK;
}

static squall_point actor_position(const squall_actor *actor, int64_t tick)
{
    if (tick >= actor->to_tick || actor->to_tick <= actor->from_tick)
        return actor->to;
    return squall_point_mix(
        actor->from, actor->to,
        fmax(0, (double)(tick - actor->from_tick) / (double)(actor->to_tick - actor->from_tick)));
}

/* From the space of an actor, if there is one, to the world's. */
static squall_pose carried(const squall_actors *actors, squall_actor_id id, squall_pose pose, int64_t tick)
{
    const squall_actor *actor = squall_actors_find(actors, id);
    if (!actor)
        return pose;
    /* Headings run clockwise seen from above, and turns about +Y the other way. */
    squall_basis facing = squall_basis_from_rotation((squall_vec3){0, -actor->heading, 0});
    squall_vec3 offset = squall_basis_apply(&facing, squall_point_from(pose.position, (squall_point){0}));
    return (squall_pose){squall_point_add(actor_position(actor, tick), offset),
                         squall_basis_compose(&facing, &pose.basis)};
}

squall_pose squall_actors_emitter_pose(const squall_actors *actors, const squall_running_emitter *emitter,
                                       int64_t tick)
{
    squall_basis turn = squall_basis_from_rotation(emitter->rotation);
    float scale = emitter->tuning.scale;
    squall_basis basis = squall_basis_scale(&turn, (squall_vec3){scale, scale, scale});
    return carried(actors, emitter->actor, (squall_pose){emitter->position, basis}, tick);
}

/* As a demand's. */
static float emitter_speed(const squall_actors *actors, const squall_running_emitter *emitter, int64_t tick)
{
    const squall_actor *actor = squall_actors_find(actors, emitter->actor);
    if (!actor || tick >= actor->to_tick || actor->to_tick <= actor->from_tick)
        return 0;
    return squall_vec3_length(squall_point_from(actor->to, actor->from)) /
           (float)squall_seconds_in(actor->to_tick - actor->from_tick) / emitter->tuning.scale;
}

/* After it or its actor has changed. If there is no room for the births that its speed calls for, they are
 * lost. */
static void catch_up(squall_actors *actors, const squall_running_emitter *emitter, int64_t tick)
{
    squall_pose pose = squall_actors_emitter_pose(actors, emitter, tick);
    squall_particles_move(actors->particles, emitter->source, &pose, true);
    squall_source_demand demand = {.speed = emitter_speed(actors, emitter, tick)};
    (void)squall_particles_provide(actors->particles, emitter->source, demand, NULL);
}

static bool same_actor(squall_actor_id a, squall_actor_id b)
{
    return a.slot == b.slot && a.generation == b.generation;
}

static bool follows(const squall_running_emitter *emitter, squall_actor_id id)
{
    return emitter->alive && same_actor(emitter->actor, id);
}

void squall_actors_move(squall_actors *actors, squall_actor_id id, squall_point to, float heading,
                        int64_t tick, int64_t arrival_tick)
{
    squall_actor *actor = squall_actors_find(actors, id);
    SQUALL_ASSERT(actor);
    *actor =
        (squall_actor){true, actor->generation, actor_position(actor, tick), to, tick, arrival_tick, heading};
    for (size_t i = 0; i < actors->emitter_count; i++)
        if (follows(&actors->emitters[i], id))
            catch_up(actors, &actors->emitters[i], tick);
}

void squall_actors_remove(squall_actors *actors, squall_actor_id id, int64_t tick)
{
    squall_actor *actor = squall_actors_find(actors, id);
    SQUALL_ASSERT(actor);
    for (size_t i = 0; i < actors->emitter_count; i++) {
        squall_running_emitter *emitter = &actors->emitters[i];
        if (!follows(emitter, id))
            continue;
        emitter->position = squall_actors_emitter_pose(actors, emitter, tick).position;
        emitter->rotation.y -= actor->heading;
        emitter->actor = (squall_actor_id){0};
        squall_actors_stop_emitter(actors, emitter, tick);
    }
    for (size_t i = actors->force_count; i-- > 0;)
        if (same_actor(actors->forces[i].actor, id))
            squall_actors_remove_force(actors, &actors->forces[i]);
    actor->alive = false;
}

static uint64_t tag_of(size_t index, uint32_t generation)
{
    return (uint64_t)generation << 32 | index;
}

static squall_status start_source(squall_actors *actors, squall_running_emitter *emitter, size_t index,
                                  int64_t tick, squall_error *error)
{
    squall_source_desc desc = {.emitter = emitter->emitter,
                               .pose = squall_actors_emitter_pose(actors, emitter, tick),
                               .amount = 1,
                               .delay = emitter->delay,
                               .seconds = emitter->seconds,
                               .age = fmax(0, squall_seconds_in(tick - emitter->first_tick)),
                               .span = emitter->span,
                               .tuning = &emitter->tuning,
                               .tag = emitter->placed ? 0 : tag_of(index, (uint32_t)emitter->generation),
                               .seed = emitter->seed,
                               .replacing = actors->replacing};
    squall_status status = squall_particles_add(actors->particles, &desc, &emitter->source, error);
    if (!status)
        catch_up(actors, emitter, tick);
    return status;
}

squall_status squall_actors_resume_emitter(squall_actors *actors, squall_running_emitter *emitter,
                                           int64_t tick, squall_error *error)
{
    return start_source(actors, emitter, (size_t)(emitter - actors->emitters), tick, error);
}

squall_status squall_actors_start_emitter(squall_actors *actors, const squall_running_emitter *emitter,
                                          int64_t tick, squall_emitter_id *id, squall_error *error)
{
    /* The zone's own emitters take fresh slots and keep them, so that adding them is quick. */
    size_t slot = emitter->placed ? actors->emitter_count : 0;
    while (slot < actors->emitter_count &&
           (actors->emitters[slot].placed || is_running(actors, &actors->emitters[slot])))
        slot++;
    if (slot == SQUALL_MAX_EMITTERS)
        return squall_fail(error, SQUALL_TOO_BIG, "a world can run at most %d emitters", SQUALL_MAX_EMITTERS);
    if (!SQUALL_RESERVE(actors->host, actors->emitters, actors->emitter_capacity, slot + 1))
        return squall_fail_memory(error);
    squall_running_emitter started = *emitter;
    started.alive = true;
    started.generation = next_generation(actors->emitters[slot].generation);
    squall_status status = start_source(actors, &started, slot, tick, error);
    if (status)
        return status;
    actors->emitter_count += slot == actors->emitter_count;
    actors->emitters[slot] = started;
    if (id)
        *id = (squall_emitter_id){(uint32_t)slot + (uint32_t)actors->id_shift, (uint32_t)started.generation};
    return SQUALL_OK;
}

void squall_actors_stop_emitter(squall_actors *actors, squall_running_emitter *emitter, int64_t tick)
{
    double run = squall_seconds_in(tick - emitter->first_tick) - emitter->delay;
    emitter->seconds = fmax(0, fmin(emitter->seconds, run));
    squall_particles_stop(actors->particles, emitter->source);
}

squall_status squall_actors_tune_emitter(squall_actors *actors, squall_running_emitter *emitter,
                                         squall_tuning tuning, int64_t tick, squall_error *error)
{
    squall_status status = squall_particles_tune(actors->particles, emitter->source, &tuning, error);
    if (status)
        return status;
    emitter->tuning = tuning;
    catch_up(actors, emitter, tick);
    return SQUALL_OK;
}

bool squall_actors_emitter_stats(const squall_actors *actors, squall_emitter_id id,
                                 squall_emitter_stats *stats)
{
    const squall_running_emitter *found = squall_actors_find_emitter(actors, id);
    return squall_particles_stats(actors->particles, found ? found->source : (squall_emitter_id){0},
                                  tag_of(id.slot - (uint32_t)actors->id_shift, id.generation), stats);
}

squall_status squall_actors_add_force(squall_actors *actors, squall_added_force *force, squall_error *error)
{
    if (actors->force_count == SQUALL_MAX_ADDED_FORCES)
        return squall_fail(error, SQUALL_TOO_BIG, "at most %d forces can be added to a world",
                           SQUALL_MAX_ADDED_FORCES);
    if (!SQUALL_RESERVE(actors->host, actors->forces, actors->force_capacity, actors->force_count + 1))
        return squall_fail_memory(error);
    force->id = ++actors->latest_force;
    actors->forces[actors->force_count++] = *force;
    return SQUALL_OK;
}

squall_added_force *squall_actors_find_force(const squall_actors *actors, int64_t id)
{
    for (size_t i = 0; i < actors->force_count; i++)
        if (actors->forces[i].id == id)
            return &actors->forces[i];
    return NULL;
}

void squall_actors_remove_force(squall_actors *actors, squall_added_force *force)
{
    *force = actors->forces[--actors->force_count];
}

void squall_actors_place_forces(const squall_actors *actors, int64_t tick, squall_force *placed)
{
    for (size_t i = 0; i < actors->force_count; i++) {
        const squall_added_force *added = &actors->forces[i];
        squall_pose pose =
            carried(actors, added->actor, (squall_pose){added->force.position, SQUALL_IDENTITY_BASIS}, tick);
        placed[i] = added->force;
        placed[i].position = pose.position;
        placed[i].axis = squall_basis_apply(&pose.basis, added->force.axis);
    }
}

void squall_actors_advance(squall_actors *actors, int64_t tick, float night)
{
    for (size_t i = 0; i < actors->emitter_count; i++) {
        const squall_running_emitter *emitter = &actors->emitters[i];
        const squall_actor *actor = emitter->alive ? squall_actors_find(actors, emitter->actor) : NULL;
        if (actor && tick <= actor->to_tick) {
            squall_pose pose = squall_actors_emitter_pose(actors, emitter, tick);
            squall_particles_move(actors->particles, emitter->source, &pose, false);
        }
        if (emitter->placed && emitter->placed->when != SQUALL_ALWAYS)
            squall_particles_set_amount(actors->particles, emitter->source,
                                        squall_when_share(emitter->placed->when, night));
    }
}
