/* A pool's step: the kernels move everything, and the few particles that they flag are seen to here. */
#include "sim/particles/pool.h"

#include "base/assert.h"
#include "sim/cover/enclosure.h"
#include "sim/time/clock.h"

#define ORIGIN_STRAY 64.0F     /* Metres that a pool with no grid lets its emitter get from its origin. */
#define REBOUND_LIFT 0.002F    /* Metres above a surface at which a bounce starts. */
#define SURFACE_ROUNDING 1e-4F /* Metres under a surface at which a particle may yet be on it. */
#define GENTLE_LANDING 0.5F    /* Metres a second: a slower touch is a roll, and starts nothing. */
#define HEADROOM 1.0F          /* Metres above the camera up to which a surface counts as its ground. */
#define EYE_HEIGHT 1.7F        /* Where there is no ground, it is taken to be this far below the camera. */

enum { REVIEWED_TOGETHER = 32 };

typedef enum fate { SHOWN, HIDDEN, GONE } fate;

/* ---- Making ---- */

static bool meets_cover(const squall_emitter *emitter)
{
    return emitter->stop_at_cover || emitter->bounce > 0 || emitter->landing.emitter.emitter ||
           emitter->landing.on_water.emitter;
}

static squall_vec3 shape_reach(const squall_emitter_shape *shape)
{
    float radius = shape->radius.max, half = shape->length / 2;
    switch (shape->type) {
    case SQUALL_EMIT_SPHERE:
        return (squall_vec3){radius, radius, radius};
    case SQUALL_EMIT_CYLINDER:
        return (squall_vec3){shape->axis == SQUALL_AXIS_X ? half : radius,
                             shape->axis == SQUALL_AXIS_Y ? half : radius,
                             shape->axis == SQUALL_AXIS_Z ? half : radius};
    case SQUALL_EMIT_BOX:
        return squall_vec3_scale(shape->size, 0.5F);
    default:
        return (squall_vec3){0};
    }
}

squall_vec3 squall_layer_reach(const squall_emitter *emitter)
{
    const squall_vec3 usual = {20, 10, 20};
    const float thinnest = 1;
    squall_vec3 reach = shape_reach(&emitter->shape);
    bool flat_allowed = emitter->layer.anchor != SQUALL_ANCHOR_CAMERA;
    return (squall_vec3){reach.x < thinnest ? usual.x : reach.x,
                         reach.y < thinnest && !flat_allowed ? usual.y : reach.y,
                         reach.z < thinnest ? usual.z : reach.z};
}

/* About how far sideways its particles get. Those that get farther are only slower to test. */
static float grid_reach(const squall_pool *pool)
{
    const squall_emitter *emitter = pool->emitter;
    squall_vec3 reach = pool->wraps ? squall_layer_reach(emitter) : shape_reach(&emitter->shape);
    float speed = hypotf(emitter->velocity.x, emitter->velocity.z) + fabsf(emitter->speed.max) +
                  hypotf(emitter->velocity_spread.x, emitter->velocity_spread.z);
    return fmaxf(reach.x, reach.z) + (pool->wraps ? 0 : squall_clamp(speed * emitter->life.max, 4, 32));
}

void squall_pool_init(squall_pool *pool, squall_arena *arena)
{
    const squall_emitter *emitter = pool->emitter;
    bool turbulent = emitter->turbulence.speed > 0 || squall_vec3_length(emitter->sway.speed) > 0;
    pool->tick_drag = -expm1(-(double)emitter->drag * SQUALL_TICK_SECONDS);
    pool->acceleration_varies = squall_emitter_acceleration_varies(emitter);
    pool->shown = squall_particle_arrays_make(arena, pool->capacity, turbulent);
    pool->hidden = squall_particle_arrays_make(arena, pool->wraps ? pool->capacity : 0, false);
    pool->drawn_position = squall_vec3_arrays_make(arena, pool->capacity);
    if (turbulent)
        pool->drawn_velocity = squall_vec3_arrays_make(arena, pool->capacity);
    pool->burst_time = squall_arena_alloc(arena, emitter->bursts.count + 1, sizeof *pool->burst_time);
    pool->glow_count = !pool->landed ? 1 : emitter->has_light ? SQUALL_LANDING_LIGHTS : 0;
    pool->glows = squall_arena_alloc(arena, pool->glow_count + 1, sizeof *pool->glows);
    if (meets_cover(emitter))
        squall_cover_grid_init(&pool->grid, arena, pool->capacity, grid_reach(pool));
    pool->grid.walls = meets_cover(emitter) && !emitter->stop_at_cover && !pool->wraps;
    if (!arena->failed)
        squall_pool_schedule(pool, 0);
}

/* ---- What becomes of one particle ---- */

static bool follows_ground(const squall_pool *pool)
{
    return pool->wraps && pool->emitter->layer.anchor != SQUALL_ANCHOR_CAMERA;
}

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
    if (fabsf(*at - centre) <= reach)
        return false;
    *at = centre - reach + (float)squall_wrap(*at - centre + reach, 2 * reach);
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

static squall_cover_hit cover_over(squall_pool *pool, const squall_particle_state *particle)
{
    return pool->grid.tops && squall_cover_grid_doubts(&pool->grid, particle->position)
               ? squall_cover_grid_above(&pool->grid, particle->position)
               : (squall_cover_hit){-INFINITY, 0};
}

/* For one that has not flown to where it is, and so has landed on nothing. */
static fate appear(squall_pool *pool, const squall_particle_state *particle)
{
    return pool->emitter->stop_at_cover && cover_over(pool, particle).height > -INFINITY ? stopped(pool)
                                                                                         : SHOWN;
}

static void start_landing(squall_pool *pool, const squall_particle_env *env, squall_point place, bool water)
{
    squall_pool *started = water && pool->water_landing ? pool->water_landing : pool->landing;
    if (started && squall_random_unit(&pool->random) * 100 < pool->emitter->landing.chance)
        squall_pool_start_at(started, env, place);
}

/* The particle is at `place`, on a surface with that normal. */
static fate strike(squall_pool *pool, const squall_particle_env *env, squall_particle_state *particle,
                   squall_point place, squall_vec3 normal)
{
    float bounce = pool->emitter->bounce, impact = -squall_vec3_dot(particle->velocity, normal);
    if (bounce == 0 || impact > GENTLE_LANDING)
        start_landing(pool, env, place, false);
    if (bounce == 0)
        return stopped(pool);
    if (impact > 0)
        particle->velocity = squall_vec3_scale(
            squall_vec3_add(particle->velocity, squall_vec3_scale(normal, 2 * impact)), bounce);
    return appear(pool, particle);
}

static fate land(squall_pool *pool, const squall_particle_env *env, squall_particle_state *particle,
                 squall_cover_hit surface)
{
    squall_point place = squall_point_add(pool->origin, particle->position);
    place.y = surface.height + REBOUND_LIFT;
    if (squall_cover_is_water(env->cover, surface.piece)) {
        start_landing(pool, env, place, true);
        return stopped(pool);
    }
    if (pool->emitter->bounce == 0) /* The way of every raindrop, which needs no normal. */
        return strike(pool, env, particle, place, (squall_vec3){0});
    particle->position.y = (float)(place.y - pool->origin.y);
    return strike(pool, env, particle, place, squall_cover_normal(env->cover, surface.piece));
}

/* Among walls and ceilings, a particle lands only on what it has crossed from above. */
static fate meet_solid(squall_pool *pool, const squall_particle_env *env, squall_particle_state *particle,
                       float seconds)
{
    squall_vec3 way = squall_pool_way_come(pool, particle, seconds), normal;
    if (squall_pool_meet_wall(pool, env->cover, particle, way, &normal))
        return strike(pool, env, particle, squall_point_add(pool->origin, particle->position), normal);
    squall_point at = squall_point_add(pool->origin, particle->position), before = at;
    before.y += 2 * (fabsf(way.x) + fabsf(way.z)) - way.y + REBOUND_LIFT;
    squall_cover_hit hit = squall_cover_beneath(env->cover, before);
    if (hit.height <= at.y)
        return SHOWN;
    normal = squall_cover_normal(env->cover, hit.piece);
    float rise = squall_vec3_dot(normal, way);
    bool from_below = rise > 0 || normal.y * (hit.height - at.y) + rise > SURFACE_ROUNDING;
    return from_below ? SHOWN : land(pool, env, particle, hit);
}

/* A particle lands only on what it was above `seconds` ago, allowing for ground that rises to meet it.
 * Anything higher is a roof that it is flying under. */
static fate meet_cover(squall_pool *pool, const squall_particle_env *env, squall_particle_state *particle,
                       float seconds)
{
    if (pool->grid.walls)
        return meet_solid(pool, env, particle, seconds);
    squall_cover_hit hit = cover_over(pool, particle);
    if (hit.height == -INFINITY)
        return SHOWN;
    squall_point at = squall_point_add(pool->origin, particle->position), before = at;
    squall_vec3 velocity = squall_vec3_add(particle->velocity, particle->eddy);
    float sideways = fabsf(velocity.x) + fabsf(velocity.z);
    before.y += (sideways - velocity.y + fabsf(pool->acceleration.y) * seconds) * seconds + REBOUND_LIFT;
    if (hit.height > before.y) {
        if (pool->emitter->stop_at_cover)
            return stopped(pool);
        hit = squall_cover_beneath(env->cover, before);
    }
    return hit.height > at.y ? land(pool, env, particle, hit) : SHOWN;
}

static fate review(squall_pool *pool, const squall_particle_env *env, squall_particle_state *particle,
                   fate was, float seconds)
{
    if (particle->age >= particle->life)
        return GONE;
    if (!wrap(pool, &particle->position))
        return was == SHOWN ? meet_cover(pool, env, particle, seconds) : was;
    if (follows_ground(pool) && !stand_on_ground(pool, env, particle))
        return HIDDEN;
    return appear(pool, particle);
}

static void keep(squall_pool *pool, const squall_particle_state *particle, fate outcome)
{
    squall_particle_arrays *arrays = outcome == SHOWN ? &pool->shown : &pool->hidden;
    SQUALL_ASSERT(outcome == GONE || arrays->count < pool->capacity);
    if (outcome != GONE)
        squall_particle_arrays_put(arrays, arrays->count++, particle);
}

SQUALL_FLATTENED void squall_pool_admit(squall_pool *pool, const squall_particle_env *env,
                                        squall_particle_state *particle, float age)
{
    if (age >= particle->life || !squall_pool_room(pool))
        return;
    fate outcome = follows_ground(pool) && !stand_on_ground(pool, env, particle) ? HIDDEN : SHOWN;
    /* A layer's particles are taken to have long been in the air. */
    if (pool->emitter->drag == 0 || pool->wraps)
        particle->velocity = squall_vec3_add(particle->velocity, pool->wind);

    squall_motion motion = squall_pool_motion(pool, age);
    if (pool->acceleration_varies)
        squall_pool_vary_acceleration(pool, &motion, particle);
    particle->position =
        squall_vec3_add(particle->position,
                        squall_vec3_add(squall_vec3_scale(particle->velocity, motion.glide), motion.shift));
    particle->velocity = squall_vec3_add(squall_vec3_scale(particle->velocity, motion.keep), motion.push);
    particle->age = age;
    keep(pool, particle, review(pool, env, particle, outcome, pool->wraps ? 0 : age));
}

/* ---- The step ---- */

/* Lists the particles that one word of flags names. Returns how many. */
static size_t list_flagged(const squall_particle_arrays *arrays, size_t word, uint32_t *list)
{
    size_t count = 0;
    for (uint64_t left = arrays->flags[word]; left; left &= left - 1)
        list[count++] = (uint32_t)(word * SQUALL_FLAGS_PER_WORD + (size_t)__builtin_ctzll(left));
    return count;
}

static void prefetch_cover(const squall_pool *pool, const uint32_t *list, size_t count)
{
    const squall_cover_grid *grid = &pool->grid;
    const squall_particle_arrays *arrays = &pool->shown;
    for (const uint32_t *index = list; index < list + count; index++)
        if (arrays->age[*index] < arrays->life[*index])
            __builtin_prefetch(&grid->patches[squall_cover_grid_cell(grid, arrays->position.x[*index],
                                                                     arrays->position.z[*index])]);
}

/* Returns whether it stays in its arrays. */
static bool review_at(squall_pool *pool, const squall_pool_tick *tick, fate was, size_t index)
{
    squall_particle_arrays *arrays = was == SHOWN ? &pool->shown : &pool->hidden;
    if (arrays->age[index] >= arrays->life[index])
        return false;
    /* Most that the grid doubts are only passing an edge. */
    if (!pool->wraps &&
        squall_cover_grid_clears(&pool->grid, squall_vec3_arrays_get(&arrays->position, index)))
        return true;
    squall_particle_state particle = squall_particle_arrays_get(arrays, index);
    fate outcome = review(pool, tick->env, &particle, was, tick->seconds);
    if (outcome == was)
        squall_particle_arrays_put(arrays, index, &particle);
    else
        keep(pool, &particle, outcome);
    return outcome == was;
}

/* Sees to the first `count`. The oldest, which has been seen to already, takes the place of one that leaves.
 * The exact test mostly waits on memory, so what a few dozen will need is sent for before any is tested. */
SQUALL_FLATTENED static void review_flagged(squall_pool *pool, const squall_pool_tick *tick, fate was,
                                            size_t count)
{
    squall_particle_arrays *arrays = was == SHOWN ? &pool->shown : &pool->hidden;
    size_t words = (count + SQUALL_FLAGS_PER_WORD - 1) / SQUALL_FLAGS_PER_WORD, left = 0;
    for (size_t word = 0; word < words;) {
        uint32_t list[REVIEWED_TOGETHER + SQUALL_FLAGS_PER_WORD];
        size_t listed = 0;
        while (word < words && listed < REVIEWED_TOGETHER)
            listed += list_flagged(arrays, word++, list + listed);
        if (was == SHOWN && pool->grid.tops)
            prefetch_cover(pool, list, listed);
        for (size_t i = 0; i < listed; i++) {
            if (review_at(pool, tick, was, list[i]))
                continue;
            if (list[i] > left) {
                squall_particle_state oldest = squall_particle_arrays_get(arrays, left);
                squall_particle_arrays_put(arrays, list[i], &oldest);
            }
            left++;
        }
    }
    squall_particle_arrays_drop_first(arrays, left);
}

static void follow(squall_pool *pool, const squall_pool_tick *tick)
{
    const squall_emitter *emitter = pool->emitter;
    squall_vec3 offset = squall_vec3_add(pool->offset, emitter->shape.position);
    squall_point focus = squall_point_add(tick->to.position, squall_basis_apply(&tick->to.basis, offset));
    squall_point origin = pool->origin;
    if (pool->grid.tops) {
        if (pool->weather && emitter->stop_at_cover)
            pool->grid.indoors = tick->env->areas->indoors;
        squall_cover_grid_use(&pool->grid, tick->env->cover);
        squall_cover_grid_follow(&pool->grid, focus);
        origin = pool->grid.origin;
    } else if (squall_vec3_length(squall_point_from(focus, origin)) > ORIGIN_STRAY) {
        origin = focus;
    }
    squall_vec3 shift = squall_point_from(pool->origin, origin);
    if (squall_vec3_dot(shift, shift) > 0) {
        squall_particle_arrays_shift(&pool->shown, shift);
        squall_particle_arrays_shift(&pool->hidden, shift);
    }
    pool->origin = origin;
    pool->centre = squall_point_from(focus, origin);
    pool->reach = pool->wraps ? squall_layer_reach(emitter) : (squall_vec3){INFINITY, INFINITY, INFINITY};
    if (follows_ground(pool))
        pool->reach.y = INFINITY;
}

/* Takes up this tick's forces. With no drag, every particle takes any change in the wind at once. */
static squall_motion update_forces(squall_pool *pool, const squall_pool_tick *tick)
{
    const squall_emitter *emitter = pool->emitter;
    squall_vec3 wind = squall_vec3_scale(tick->wind, emitter->wind * squall_wind_share(pool->enclosure));
    squall_vec3 gust = squall_vec3_subtract(wind, pool->wind);
    pool->wind = wind;
    pool->basis = tick->to.basis;
    pool->acceleration = emitter->acceleration_space == SQUALL_SPACE_EMITTER
                             ? squall_basis_apply(&pool->basis, emitter->acceleration)
                             : emitter->acceleration;
    squall_motion motion = squall_pool_motion(pool, tick->seconds);
    if (emitter->drag == 0) {
        motion.push = squall_vec3_add(motion.push, gust);
        motion.shift = squall_vec3_add(motion.shift, squall_vec3_scale(gust, tick->seconds));
    }
    return motion;
}

static void vary_acceleration(const squall_pool *pool, squall_particle_arrays *arrays,
                              const squall_motion *motion)
{
    for (size_t i = 0; i < arrays->count; i++) {
        squall_particle_state particle = squall_particle_arrays_get(arrays, i);
        squall_pool_vary_acceleration(pool, motion, &particle);
        squall_particle_arrays_put(arrays, i, &particle);
    }
}

void squall_pool_move(squall_pool *pool, const squall_pool_tick *tick)
{
    float quality = (float)tick->env->quality / SQUALL_QUALITY_HIGH;
    pool->quality_share = pool->weather ? squall_mix(pool->emitter->layer.low_quality, 1, quality) : 1;
    pool->clock = tick->start + tick->seconds;
    follow(pool, tick);
    squall_pool_follow_enclosure(pool, tick);
    squall_step step = {update_forces(pool, tick), pool->centre, pool->reach, NULL};
    if (pool->acceleration_varies) {
        vary_acceleration(pool, &pool->shown, &step.motion);
        vary_acceleration(pool, &pool->hidden, &step.motion);
    }
    if (pool->shown.eddy.x) {
        squall_turbulence_step turbulence = squall_pool_turbulence(pool, tick);
        squall_kernel_turbulence(&pool->shown, &turbulence);
    }
    squall_kernel_step(&pool->hidden, &step);
    step.grid = pool->grid.tops ? &pool->grid : NULL;
    squall_kernel_step(&pool->shown, &step);

    size_t hidden = pool->hidden.count;
    review_flagged(pool, tick, SHOWN, pool->shown.count);
    review_flagged(pool, tick, HIDDEN, hidden);
}
