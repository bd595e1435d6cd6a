/* When and where particles are born. Each birth has its own moment within the tick, and its own place
 * along the emitter's path, so that a stream shows no beads however fast it or its emitter moves. */
#include "sim/particles/pool.h"

#define FLYBY_SLANT 35.0F /* Degrees by which a flyby may differ from going straight across the view. */

enum { MOST_BURSTS_IN_A_STEP = 1000 };

/* ---- One particle, in the emitter's own space ---- */

static float draw_signed(squall_random *random)
{
    return squall_random_between(random, -1, 1);
}

static squall_vec3 draw_within(squall_vec3 reach, squall_random *random)
{
    /* One draw has bits enough for all three. */
    uint64_t bits = squall_random_bits(random);
    const uint64_t mask = (1 << 21) - 1;
    float x = (float)(int)(bits & mask), y = (float)(int)(bits >> 21 & mask), z = (float)(int)(bits >> 43);
    return (squall_vec3){reach.x * (x * 0x1p-20F - 1), reach.y * (y * 0x1p-20F - 1),
                         reach.z * (z * 0x1p-20F - 1)};
}

static squall_vec3 draw_direction(squall_random *random)
{
    float up = draw_signed(random), around = SQUALL_PI * draw_signed(random), level = sqrtf(1 - up * up);
    return (squall_vec3){level * cosf(around), up, level * sinf(around)};
}

/* Even by area for a `power` of 2, and by volume for 3. */
static float draw_radius(squall_range radius, float power, squall_random *random)
{
    return powf(squall_random_between(random, powf(radius.min, power), powf(radius.max, power)), 1 / power);
}

static squall_vec3 about_axis(squall_axis axis, float along, float first, float second)
{
    return axis == SQUALL_AXIS_X   ? (squall_vec3){along, first, second}
           : axis == SQUALL_AXIS_Y ? (squall_vec3){first, along, second}
                                   : (squall_vec3){first, second, along};
}

static squall_vec3 draw_spot(const squall_emitter_shape *shape, squall_random *random)
{
    switch (shape->type) {
    case SQUALL_EMIT_SPHERE: {
        squall_vec3 direction = draw_direction(random);
        return squall_vec3_scale(direction, draw_radius(shape->radius, 3, random));
    }
    case SQUALL_EMIT_CYLINDER: {
        float radius = draw_radius(shape->radius, 2, random), around = SQUALL_PI * draw_signed(random);
        return about_axis(shape->axis, shape->length / 2 * draw_signed(random), radius * cosf(around),
                          radius * sinf(around));
    }
    case SQUALL_EMIT_BOX:
        return draw_within(squall_vec3_scale(shape->size, 0.5F), random);
    default:
        return (squall_vec3){0};
    }
}

static float share_of(float part, float whole)
{
    return whole > 0 ? part / whole : 0;
}

static squall_vec3 toward_nearest_face(squall_vec3 size, squall_vec3 at)
{
    float x = share_of(fabsf(at.x), size.x), y = share_of(fabsf(at.y), size.y),
          z = share_of(fabsf(at.z), size.z);
    if (z >= x && z >= y)
        return (squall_vec3){0, 0, copysignf(1, at.z)};
    return x > y ? (squall_vec3){copysignf(1, at.x), 0, 0} : (squall_vec3){0, copysignf(1, at.y), 0};
}

/* How far toward the shape's surface a spot is on each axis, -1..1. */
static squall_vec3 outward_at(const squall_emitter_shape *shape, squall_vec3 spot)
{
    if (shape->type == SQUALL_EMIT_BOX)
        return toward_nearest_face(shape->size, spot);
    if (shape->type == SQUALL_EMIT_CYLINDER) {
        squall_vec3 across = about_axis(shape->axis, 0, 1, 1);
        spot = (squall_vec3){spot.x * across.x, spot.y * across.y, spot.z * across.z};
    }
    return squall_vec3_scale(spot, share_of(1, shape->radius.max));
}

static float away(float speed, float offset)
{
    return offset == 0 ? 0 : copysignf(speed, offset);
}

static squall_vec3 draw_velocity(const squall_emitter *emitter, squall_vec3 at, squall_random *random)
{
    squall_vec3 v = squall_vec3_add(emitter->velocity, draw_within(emitter->velocity_spread, random));
    if (emitter->velocity_mode == SQUALL_VELOCITY_OUTWARD)
        v = (squall_vec3){away(v.x, at.x), away(v.y, at.y), away(v.z, at.z)};
    if (emitter->velocity_mode == SQUALL_VELOCITY_PROPORTIONAL) {
        squall_vec3 outward = outward_at(&emitter->shape, at);
        v = (squall_vec3){fabsf(v.x) * outward.x, fabsf(v.y) * outward.y, fabsf(v.z) * outward.z};
    }
    if (emitter->speed.min == 0 && emitter->speed.max == 0)
        return v;
    bool central = squall_vec3_dot(at, at) == 0;
    squall_vec3 direction = central ? draw_direction(random) : squall_vec3_normalize(at);
    return squall_vec3_add(v, squall_vec3_scale(direction, squall_range_draw(emitter->speed, random)));
}

/* `centre` is where the shape stands, and how it is turned. */
static void give_birth(squall_pool *pool, const squall_particle_env *env, const squall_pose *centre,
                       float age)
{
    const squall_emitter *emitter = pool->emitter;
    squall_random *random = &pool->random;
    squall_particle_state particle = {.life = squall_range_draw(emitter->life, random)};
    if (age >= particle.life)
        return;
    particle.seed = squall_random_unit(random);

    squall_vec3 at =
        pool->wraps ? draw_within(squall_layer_reach(emitter), random) : draw_spot(&emitter->shape, random);
    particle.position = squall_vec3_add(squall_point_from(centre->position, pool->origin),
                                        squall_basis_apply(&centre->basis, at));
    particle.velocity = squall_basis_apply(&centre->basis, draw_velocity(emitter, at, random));
    /* The seed also sets the size, so the larger drops are the faster. */
    if (emitter->raindrop.max > 0)
        particle.velocity.y -=
            squall_raindrop_speed(squall_mix(emitter->raindrop.min, emitter->raindrop.max, particle.seed));
    squall_pool_admit(pool, env, &particle, age);
}

/* ---- Where the shape stands ---- */

static squall_pose shape_at(const squall_pool *pool, squall_pose emitter)
{
    squall_vec3 offset = squall_vec3_add(pool->offset, pool->emitter->shape.position);
    emitter.position = squall_point_add(emitter.position, squall_basis_apply(&emitter.basis, offset));
    return emitter;
}

/* A flyby passes the shape's position, taken from where the camera is looking, halfway through life. */
static squall_pose flyby_start(squall_pool *pool, const squall_particle_env *env)
{
    const squall_emitter *emitter = pool->emitter;
    float facing = squall_degrees(atan2f(-env->facing.x, -env->facing.z));
    float turn = squall_random_unit(&pool->random) < 0.5F ? 90 : -90;
    turn += FLYBY_SLANT * draw_signed(&pool->random);
    squall_pose start =
        shape_at(pool, (squall_pose){env->camera, squall_basis_from_rotation((squall_vec3){0, facing, 0})});
    start.basis = squall_basis_from_rotation((squall_vec3){0, facing + turn, 0});
    squall_vec3 back = squall_vec3_scale(emitter->velocity, -squall_range_middle(emitter->life) / 2);
    start.position = squall_point_add(start.position, squall_basis_apply(&start.basis, back));
    return start;
}

static void give_births_at(squall_pool *pool, const squall_pool_tick *tick, double time, size_t count)
{
    float age = squall_clamp((float)(tick->start + tick->seconds - time), 0, INFINITY);
    if (age >= pool->emitter->life.max)
        return;
    squall_pose pose = tick->to;
    if (!pool->weather && tick->seconds > 0)
        pose.position = squall_point_mix(tick->to.position, tick->from, age / tick->seconds);
    pose = pool->weather && !pool->wraps ? flyby_start(pool, tick->env) : shape_at(pool, pose);
    for (size_t i = 0; i < count && squall_pool_room(pool); i++)
        give_birth(pool, tick->env, &pose, age);
}

/* ---- When ---- */

double squall_emitter_landing_count(const squall_emitter *emitter)
{
    double count = emitter->bursts.count ? 0 : 1;
    for (size_t i = 0; i < emitter->bursts.count; i++)
        count += emitter->bursts.items[i].count.max;
    return count;
}

void squall_pool_schedule(squall_pool *pool, double start)
{
    /* Half a birth ahead, so that the number born by any time is the nearest to rate times time. */
    pool->owed = 0.5;
    pool->rate_until = -INFINITY;
    for (size_t i = 0; i < pool->glow_count; i++)
        pool->glows[i].ends = -INFINITY;
    for (size_t i = 0; i < pool->emitter->bursts.count; i++)
        pool->burst_time[i] = start + pool->emitter->bursts.items[i].at;
}

static float present_rate(squall_pool *pool, double time)
{
    squall_range range = pool->emitter->rate;
    if (range.min == range.max)
        return range.min;
    if (time >= pool->rate_until) {
        pool->rate = squall_range_draw(range, &pool->random);
        pool->rate_until = time + 1;
    }
    return pool->rate;
}

SQUALL_FLATTENED static void stream(squall_pool *pool, const squall_pool_tick *tick)
{
    double rate =
        (double)present_rate(pool, tick->start) * tick->amount * tick->env->density * pool->quality_share;
    double from = pool->weather ? tick->start : fmax(tick->start, 0);
    double to = fmin(tick->start + tick->seconds, tick->births_end);
    if (rate <= 0 || to <= from)
        return;
    /* A rate far beyond what the pool can hold would only be work thrown away. */
    rate = fmin(rate, 4 * ((double)pool->capacity + 16) / (to - from));
    double owed = pool->owed, due = owed + rate * (to - from);
    pool->owed = due - floor(due);
    for (size_t born = 1; born <= (size_t)due && squall_pool_room(pool); born++)
        give_births_at(pool, tick, from + ((double)born - owed) / rate, 1);
}

/* In a weather's layer the amount lowers the most that a burst may have, and leaves it its least. */
static size_t burst_size(squall_pool *pool, const squall_pool_tick *tick, squall_range count)
{
    float share = tick->env->density;
    if (pool->weather && tick->amount > 0)
        count.max = squall_mix(count.min, count.max, tick->amount);
    else
        share *= tick->amount;
    return (size_t)ceilf((float)squall_range_draw_whole(count, &pool->random) * share);
}

static void play_burst(squall_pool *pool, const squall_pool_tick *tick, const squall_burst *burst,
                       double *time)
{
    double end = tick->start + tick->seconds, usual_wait = squall_range_middle(burst->every);
    /* What fell due while the pool was idle, or before a restored age, is over. So are all but the last
     * bursts of the long steps that fill a pool with its past. */
    double overdue =
        fmax(tick->start, usual_wait > 0 ? end - MOST_BURSTS_IN_A_STEP * usual_wait : -INFINITY) - *time;
    if (overdue > 1.0 / SQUALL_TICKS_PER_SECOND)
        *time += usual_wait > 0 ? ceil(overdue / usual_wait) * usual_wait : INFINITY;
    while (*time < end && (*time < tick->births_end || *time == 0)) {
        size_t count = burst_size(pool, tick, burst->count);
        give_births_at(pool, tick, *time, count);
        if (count)
            pool->glows->ends = fmax(pool->glows->ends, *time + pool->emitter->life.max);
        *time += usual_wait > 0 ? squall_range_draw(burst->every, &pool->random) : INFINITY;
    }
}

void squall_pool_give_births(squall_pool *pool, const squall_pool_tick *tick)
{
    for (size_t i = 0; i < pool->emitter->bursts.count; i++)
        play_burst(pool, tick, &pool->emitter->bursts.items[i], &pool->burst_time[i]);
    stream(pool, tick);
}

/* A landing that finds every light in use gets none, so that no light is cut short. */
static void light_landing(squall_pool *pool, squall_point place)
{
    for (squall_glow *glow = pool->glows; glow < pool->glows + pool->glow_count; glow++) {
        if (glow->ends <= pool->clock) {
            *glow = (squall_glow){pool->clock + pool->emitter->life.max, place};
            return;
        }
    }
}

void squall_pool_start_at(squall_pool *pool, const squall_particle_env *env, squall_point place)
{
    for (; pool; pool = pool->next_part) {
        const squall_emitter *emitter = pool->emitter;
        float count = emitter->bursts.count ? 0 : 1;
        for (size_t i = 0; i < emitter->bursts.count; i++)
            count += (float)squall_range_draw_whole(emitter->bursts.items[i].count, &pool->random);
        squall_pose pose = shape_at(pool, (squall_pose){place, SQUALL_IDENTITY_BASIS});
        for (size_t i = 0; i < (size_t)count && squall_pool_room(pool); i++)
            give_birth(pool, env, &pose, 0);
        light_landing(pool, place);
    }
}
