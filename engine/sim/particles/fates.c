/* What becomes of one particle at a time: a newborn, or one of the few that the kernels flag in a step. */
#include "sim/particles/pool.h"

#include "base/assert.h"

#define REBOUND_LIFT 0.002F    /* Metres above a surface at which a bounce starts. */
#define SURFACE_ROUNDING 1e-4F /* Metres under a surface at which a particle may yet be on it. */
#define GENTLE_LANDING 0.5F    /* Metres a second: a slower touch is a roll, and starts nothing. */
#define HEADROOM 1.0F          /* Metres above the camera up to which a surface counts as its ground. */
#define EYE_HEIGHT 1.7F        /* Where there is no ground, it is taken to be this far below the camera. */

enum { WORD = SQUALL_FLAGS_PER_WORD };

typedef enum fate { SHOWN, HIDDEN, GONE } fate;

/* The occasion on which one particle is seen to. */
typedef struct visit {
    const squall_particle_env *env;
    float seconds;     /* For which it has just moved. */
    squall_color tint; /* That it has inherited. */
} visit;

/* ---- What becomes of one particle ---- */

/* Gives a particle a height above what lies under it. Returns false if that should be water and is not.
 * The ground is the floor of the camera's room or cave rather than the roof or hill over it. */
static bool stand_on_ground(squall_pool *pool, const squall_particle_env *env,
                            squall_particle_state *particle)
{
    squall_point column = squall_point_add(pool->origin, particle->position);
    column.y = env->camera.y + HEADROOM;
    squall_cover_hit ground = squall_cover_beneath(env->cover, column);
    if (ground.height == -INFINITY)
        ground = squall_cover_above(env->cover, NULL, column);
    bool found = ground.height > -INFINITY;
    float reach = squall_layer_reach(pool->emitter).y;
    particle->position.y = (float)((found ? ground.height : env->camera.y - EYE_HEIGHT) - pool->origin.y) +
                           pool->offset.y + pool->emitter->shape.position.y +
                           squall_random_between(&pool->random, -reach, reach);
    return pool->emitter->layer.anchor != SQUALL_ANCHOR_WATER ||
           (found && squall_cover_is_water(env->cover, ground.piece));
}

static bool wrap_axis(float *at, float centre, float reach)
{
    float out = *at - centre;
    if (fabsf(out) <= reach)
        return false;
    *at = fabsf(out) < 2 * reach ? *at - copysignf(2 * reach, out)
                                 : centre - reach + (float)squall_wrap(out + reach, 2 * reach);
    return true;
}

static bool wrap(const squall_pool *pool, squall_vec3 *at)
{
    bool x = wrap_axis(&at->x, pool->centre.x, pool->reach.x);
    bool y = wrap_axis(&at->y, pool->centre.y, pool->reach.y);
    bool z = wrap_axis(&at->z, pool->centre.z, pool->reach.z);
    return x || y || z;
}

static fate stopped(const squall_pool *pool)
{
    return pool->wraps ? HIDDEN : GONE;
}

/* The test is exact, so it must be of the very place that the particle will have if it is shown. */
static squall_vec3 place_of(const squall_pool *pool, const squall_particle_state *particle)
{
    return squall_particle_arrays_rounded(&pool->shown, *particle);
}

static squall_cover_hit cover_over(squall_pool *pool, squall_vec3 place)
{
    return pool->grid.tops ? squall_cover_grid_above(&pool->grid, place) : SQUALL_NO_HIT;
}

/* For one that has not flown to where it is, and so has landed on nothing. */
static fate appear(squall_pool *pool, const squall_particle_state *particle)
{
    return pool->emitter->stop_at_cover && cover_over(pool, place_of(pool, particle)).height > -INFINITY
               ? stopped(pool)
               : SHOWN;
}

/* What a landing starts inherits only the velocity along the surface. */
static void start_landing(squall_pool *pool, const visit *seen, const squall_particle_state *landed,
                          squall_vec3 normal, bool water)
{
    pool->landings++;
    squall_pool_cause cause =
        water && pool->starts[SQUALL_BY_WATER_LANDING] ? SQUALL_BY_WATER_LANDING : SQUALL_BY_LANDING;
    if (!pool->starts[cause])
        return;
    squall_particle_state particle = *landed;
    if (water)
        particle.position.y +=
            squall_areas_lift(seen->env->areas, squall_point_add(pool->origin, particle.position));
    particle.velocity = squall_vec3_subtract(
        particle.velocity, squall_vec3_scale(normal, squall_vec3_dot(particle.velocity, normal)));
    squall_pool_start(pool, seen->env, cause, &particle, seen->tint, 0);
}

/* The particle is on a surface with that normal. */
static fate strike(squall_pool *pool, const visit *seen, squall_particle_state *particle, squall_vec3 normal,
                   bool water)
{
    float bounce = pool->emitter->bounce, impact = -squall_vec3_dot(particle->velocity, normal);
    bool ends = water || bounce == 0;
    if (ends || impact > GENTLE_LANDING)
        start_landing(pool, seen, particle, normal, water);
    if (ends && pool->starts[SQUALL_BY_DEATH])
        squall_pool_start(pool, seen->env, SQUALL_BY_DEATH, particle, seen->tint, 0);
    if (ends)
        return stopped(pool);
    if (impact > 0)
        particle->velocity = squall_vec3_scale(
            squall_vec3_add(particle->velocity, squall_vec3_scale(normal, 2 * impact)), bounce);
    return appear(pool, particle);
}

static fate land(squall_pool *pool, const visit *seen, squall_particle_state *particle,
                 squall_cover_hit surface)
{
    const squall_cover *cover = seen->env->cover;
    particle->position.y = (float)(surface.height + REBOUND_LIFT - pool->origin.y);
    /* A raindrop needs no normal. */
    bool glances = pool->emitter->bounce > 0 || pool->emitter->landing.inherit_velocity != 0;
    return strike(pool, seen, particle,
                  glances ? squall_cover_normal(cover, surface.piece) : (squall_vec3){0, 1, 0},
                  squall_cover_is_water(cover, surface.piece));
}

/* Among walls and ceilings, a particle lands only on what it has crossed from above. */
static fate meet_solid(squall_pool *pool, const visit *seen, squall_particle_state *particle)
{
    const squall_cover *cover = seen->env->cover;
    squall_vec3 way = squall_pool_way_come(pool, particle, seen->seconds), normal;
    if (squall_pool_meet_wall(pool, cover, particle, way, &normal))
        return strike(pool, seen, particle, normal, false);
    /* That way knows nothing of how forces bent it. */
    float doubt = pool->force_count ? pool->most_acceleration * seen->seconds * seen->seconds : 0;
    squall_point at = squall_point_add(pool->origin, particle->position), before = at;
    before.y += 2 * (fabsf(way.x) + fabsf(way.z)) - way.y + REBOUND_LIFT + doubt;
    squall_cover_hit hit = squall_cover_beneath(cover, before);
    if (hit.height <= at.y)
        return SHOWN;
    normal = squall_cover_normal(cover, hit.piece);
    float rise = squall_vec3_dot(normal, way) - doubt;
    bool from_below = rise > 0 || normal.y * (hit.height - at.y) + rise > SURFACE_ROUNDING;
    return from_below ? SHOWN : land(pool, seen, particle, hit);
}

/* A particle lands only on what it was above `seconds` ago, allowing for ground that rises to meet it.
 * Anything higher is a roof that it is flying under. */
static fate meet_cover(squall_pool *pool, const visit *seen, squall_particle_state *particle,
                       squall_vec3 place)
{
    if (pool->grid.walls)
        return meet_solid(pool, seen, particle);
    const float seconds = seen->seconds;
    squall_cover_hit hit = cover_over(pool, place);
    if (hit.height == -INFINITY)
        return SHOWN;
    squall_point at = squall_point_add(pool->origin, place), before = at;
    squall_vec3 velocity = squall_vec3_add(squall_pool_velocity(pool, particle), pool->carry);
    float sideways = fabsf(velocity.x) + fabsf(velocity.z);
    before.y += (sideways - velocity.y + pool->most_acceleration * seconds) * seconds + REBOUND_LIFT;
    if (hit.height > before.y) {
        if (pool->emitter->stop_at_cover)
            return stopped(pool);
        hit = squall_cover_beneath(seen->env->cover, before);
    }
    return hit.height > at.y ? land(pool, seen, particle, hit) : SHOWN;
}

/* For one whose life ended within the tick: it is taken back to where that was. */
static void die(squall_pool *pool, const visit *seen, squall_particle_state particle)
{
    float ago = particle.age - particle.life;
    squall_vec3 lost = squall_vec3_scale(pool->acceleration, pool->emitter->drag > 0 ? 0 : ago);
    squall_vec3 mean =
        squall_vec3_subtract(squall_pool_velocity(pool, &particle), squall_vec3_scale(lost, 0.5F));
    particle.position = squall_vec3_subtract(particle.position, squall_vec3_scale(mean, ago));
    particle.velocity = squall_vec3_subtract(particle.velocity, lost);
    squall_pool_start(pool, seen->env, SQUALL_BY_DEATH, &particle, seen->tint, ago);
}

/* `place` is where it is shown, if this leaves it alone. */
static fate review(squall_pool *pool, const visit *seen, squall_particle_state *particle, squall_vec3 place,
                   fate was)
{
    if (!wrap(pool, &particle->position))
        return was == SHOWN ? meet_cover(pool, seen, particle, place) : was;
    if (squall_pool_follows_ground(pool) && !stand_on_ground(pool, seen->env, particle))
        return HIDDEN;
    return appear(pool, particle);
}

static void keep(squall_pool *pool, const squall_particle_state *particle, fate outcome)
{
    squall_particle_arrays *arrays = outcome == SHOWN ? &pool->shown : &pool->hidden;
    SQUALL_ASSERT(outcome == GONE || arrays->count < pool->capacity);
    if (outcome != GONE)
        squall_particle_arrays_put(arrays, arrays->count++, *particle);
}

/* ---- A newborn ---- */

/* Gives one that has just been shown whatever else its pool keeps. */
static void begin_extras(squall_pool *pool, const squall_birthplace *place, squall_vec3 start,
                         float travelled)
{
    squall_particle_arrays *shown = &pool->shown;
    size_t index = shown->count - 1;
    if (shown->anchor.x)
        squall_vec3_arrays_put(&shown->anchor, index, squall_point_from(place->pose.position, pool->origin));
    if (shown->tint.x)
        squall_vec3_arrays_put(&shown->tint, index,
                               (squall_vec3){place->tint.r, place->tint.g, place->tint.b});
    if (shown->travelled)
        shown->travelled[index] = travelled;
    squall_pool_begin_ribbon(pool, index, start);
}

/* Even one whose whole life lay within the tick has its death. */
static void admit_elaborately(squall_pool *pool, const visit *seen, const squall_birthplace *place,
                              squall_particle_state *particle, float age, fate outcome)
{
    squall_vec3 start = particle->position;
    squall_pool_set_off(pool, place, particle, squall_min(age, particle->life));
    if (age >= particle->life) {
        if (outcome == SHOWN && !pool->wraps)
            squall_pool_start(pool, seen->env, SQUALL_BY_DEATH, particle, seen->tint, age - particle->life);
        return;
    }
    outcome = review(pool, seen, particle, particle->position, outcome);
    keep(pool, particle, outcome);
    if (outcome == SHOWN)
        begin_extras(pool, place, pool->wraps ? particle->position : start,
                     squall_pool_leave_trail(pool, seen->env, particle, seen->tint, 0, age));
}

SQUALL_FLATTENED void squall_pool_admit(squall_pool *pool, const squall_particle_env *env,
                                        const squall_birthplace *place, squall_particle_state *particle,
                                        float age)
{
    visit seen = {env, pool->wraps ? 0 : age, place->tint};
    fate outcome = squall_pool_follows_ground(pool) && !stand_on_ground(pool, env, particle) ? HIDDEN : SHOWN;
    if (pool->elaborate) {
        admit_elaborately(pool, &seen, place, particle, age, outcome);
        return;
    }
    squall_pool_set_off(pool, place, particle, age);
    keep(pool, particle, review(pool, &seen, particle, place_of(pool, particle), outcome));
}

/* ---- Those that a step has flagged ---- */

/* Returns whether it stays in its arrays. It has just moved for `seconds`, or for all of a shorter life. */
static bool review_at(squall_pool *pool, const squall_particle_env *env, float seconds, fate was,
                      size_t index)
{
    squall_particle_arrays *arrays = was == SHOWN ? &pool->shown : &pool->hidden;
    squall_particle_state particle = squall_particle_arrays_get(arrays, index);
    if (pool->grid.walls && squall_cover_grid_clears(&pool->grid, particle.position))
        return true;
    squall_vec3 before = particle.position, velocity = particle.velocity;
    visit seen = {env, squall_min(seconds, particle.age), squall_particle_arrays_tint(arrays, index)};
    fate outcome = review(pool, &seen, &particle, before, was);
    if (outcome != was)
        keep(pool, &particle, outcome);
    else if (!squall_vec3_same(particle.position, before) || !squall_vec3_same(particle.velocity, velocity))
        squall_particle_arrays_put(arrays, index, particle);
    /* One that has come round a layer's box starts afresh. */
    if (pool->elaborate && outcome == SHOWN && was == HIDDEN)
        begin_extras(pool, &(squall_birthplace){0}, particle.position, 0);
    else if (pool->elaborate && outcome == SHOWN && wrap(pool, &before))
        squall_pool_begin_ribbon(pool, index, particle.position);
    return outcome == was;
}

/* Their patches mostly lie beyond the cache, so all are sent for before any is needed. */
static void review_listed(squall_pool *pool, squall_review *pass, const size_t *list, size_t count)
{
    squall_particle_arrays *arrays = pass->arrays;
    const fate was = arrays == &pool->shown ? SHOWN : HIDDEN;
    for (size_t i = 0; pool->grid.tops && i < count; i++) {
        squall_vec3 place = squall_particle_arrays_position(arrays, list[i]);
        SQUALL_PREFETCH(&pool->grid.patches[squall_cover_grid_spot(&pool->grid, place).cell]);
    }
    for (size_t i = 0; i < count; i++) {
        bool leaves = !review_at(pool, pass->env, pass->seconds, was, list[i]);
        arrays->leaving[list[i] / WORD] |= (uint64_t)leaves << list[i] % WORD;
        pass->stopped += leaves;
    }
}

static void review_dead(squall_pool *pool, squall_review *pass, size_t word)
{
    uint64_t dead = pass->arrays->leaving[word];
    pass->dead += (size_t)squall_bit_count(dead);
    if (!pool->starts[SQUALL_BY_DEATH] || pass->arrays != &pool->shown)
        return;
    for (; dead; dead &= dead - 1) {
        size_t index = word * WORD + squall_lowest_bit(dead);
        die(pool, &(visit){pass->env, 0, squall_particle_arrays_tint(&pool->shown, index)},
            squall_particle_arrays_get(&pool->shown, index));
    }
}

SQUALL_FLATTENED void squall_pool_review(squall_pool *pool, squall_review *pass, size_t first, size_t end)
{
    const uint64_t *flags = pass->arrays->flags, *leaving = pass->arrays->leaving;
    uint64_t wanted = UINT64_MAX << first % WORD;
    for (size_t word = first / WORD; word * WORD < end;) {
        size_t list[2 * WORD], count = 0;
        for (; word * WORD < end && count < WORD; word++, wanted = UINT64_MAX) {
            if (leaving[word])
                review_dead(pool, pass, word);
            for (uint64_t left = flags[word] & wanted; left; left &= left - 1)
                list[count++] = word * WORD + squall_lowest_bit(left);
        }
        review_listed(pool, pass, list, count);
    }
}

void squall_pool_end_review(squall_pool *pool, const squall_review *pass)
{
    if (!pass->dead && !pass->stopped)
        return;
    if (pool->emitter->ribbon.join)
        squall_particle_arrays_remove_in_order(pass->arrays, pool->host);
    else
        squall_particle_arrays_remove(pass->arrays, pass->dead + pass->stopped, pass->dead, pool->host);
}
