/* What particles start: where they land, where they die, and all along their way. Each sub-emitter is one
 * pool, however many particles start it, and keeps no state for any of them. */
#include "sim/particles/pool.h"

double squall_emitter_start_count(const squall_emitter *emitter)
{
    double count = emitter->bursts.count ? 0 : 1;
    for (size_t i = 0; i < emitter->bursts.count; i++)
        count += emitter->bursts.items[i].count.max;
    return count;
}

/* The parent particle is `child`'s emitter: so either may say how much of its velocity is inherited. */
static squall_birthplace birthplace_of(const squall_pool *parent, const squall_particle_state *particle,
                                       squall_color tint, const squall_pool *child)
{
    const squall_sub_emitter *link = child->link;
    float share = link->inherit_velocity != 0 ? link->inherit_velocity : child->emitter->inherit_velocity;
    squall_birthplace place = {
        {squall_point_add(parent->origin, particle->position), squall_even_basis(parent->scale)},
        .tint = SQUALL_UNTINTED};
    if (share != 0)
        place.velocity = squall_vec3_scale(squall_vec3_add(squall_pool_velocity(parent, particle),
                                                           squall_vec3_subtract(parent->carry, child->carry)),
                                           share);
    if (link->inherit_color)
        place.tint = squall_color_multiply(
            tint, squall_emitter_color(parent->emitter, particle->age / particle->life, particle->seed));
    return place;
}

/* One that finds every light in use gets none, so that no light is cut short. */
static void light_up(squall_pool *pool, const squall_birthplace *place, float ago)
{
    for (squall_glow *glow = pool->glows; glow < pool->glows + pool->glow_count; glow++) {
        if (glow->ends <= pool->clock) {
            *glow =
                (squall_glow){pool->clock - ago + pool->emitter->life.max, place->pose.position, place->tint};
            return;
        }
    }
}

void squall_pool_start(squall_pool *pool, const squall_particle_env *env, squall_pool_cause cause,
                       const squall_particle_state *particle, squall_color tint, float ago)
{
    squall_pool *child = pool->starts[cause];
    if (!child || squall_random_unit(&pool->random) * 100 >= child->link->chance)
        return;
    for (; child; child = child->next_part) {
        const squall_emitter *emitter = child->emitter;
        size_t count = emitter->bursts.count ? 0 : 1;
        for (size_t i = 0; i < emitter->bursts.count; i++)
            count += (size_t)squall_range_draw_whole(emitter->bursts.items[i].count, &child->random);
        squall_birthplace place = birthplace_of(pool, particle, tint, child);
        squall_pool_give_births_at(child, env, &place, ago, count);
        light_up(child, &place, ago);
    }
}

/* ---- Trails ---- */

/* The last of a particle's way, over which it is taken to have flown straight. */
typedef struct stretch {
    squall_birthplace place;
    squall_point end;
    squall_vec3 velocity;
    float age;      /* The particle's, at the end. */
    float from, to; /* The ages between which it leaves a trail. */
} stretch;

static void give_births_at_age(squall_pool *child, const squall_particle_env *env, stretch *way, float age,
                               size_t count)
{
    float ago = squall_max(way->age - age, 0);
    way->place.pose.position = squall_point_add(way->end, squall_vec3_scale(way->velocity, -ago));
    squall_pool_give_births_at(child, env, &way->place, ago, count);
}

/* A birth comes whenever the number due passes a whole one. `due` is that number at each end of the way. */
static void stream_along(squall_pool *child, const squall_particle_env *env, stretch *way,
                         const double due[2], float share)
{
    double first = floor(due[0]) + 1, count = fmin(floor(due[1]) - first + 1, 0x1p32);
    size_t tried = 0, most = 4 * (child->capacity + 16);
    for (; (double)tried < count && tried < most && squall_pool_room(child); tried++) {
        float age =
            squall_mix(way->from, way->to, (float)((first + (double)tried - due[0]) / (due[1] - due[0])));
        if (share == 1 || squall_random_unit(&child->random) < share)
            give_births_at_age(child, env, way, age, 1);
    }
    child->lost += (uint64_t)(fmax(count - (double)tried, 0) * share);
}

static void burst_along(squall_pool *child, const squall_particle_env *env, stretch *way,
                        const squall_burst *burst)
{
    const int most_in_a_step = 100;
    float every = squall_range_middle(burst->every);
    double first = every > 0 ? fmaxf(ceilf((way->from - burst->at) / every), 0) : 0;
    for (int i = 0; i < (every > 0 ? most_in_a_step : 1); i++) {
        float age = (float)(burst->at + (first + i) * every);
        if (age >= way->to)
            return;
        if (age >= way->from)
            give_births_at_age(child, env, way, age,
                               (size_t)squall_range_draw_whole(burst->count, &child->random));
    }
}

float squall_pool_leave_trail(squall_pool *pool, const squall_particle_env *env,
                              const squall_particle_state *particle, squall_color tint, float travelled,
                              float seconds)
{
    squall_pool *child = pool->starts[SQUALL_BY_TRAIL];
    uint64_t bits = squall_hash((uint64_t)(particle->seed * 0x1p24F) + 1);
    if (!child || squall_unit_from_bits(bits) * 100 >= child->link->chance)
        return 0;
    float phase = squall_unit_from_bits(bits << 24), pick = squall_unit_from_bits(bits << 40);
    squall_vec3 velocity = squall_pool_velocity(pool, particle);
    float speed = squall_vec3_length(squall_vec3_add(velocity, pool->carry)) / pool->scale;
    float before = squall_max(particle->age - seconds, 0);
    for (; child; child = child->next_part) {
        const squall_emitter *emitter = child->emitter;
        stretch way = {
            .end = squall_point_add(pool->origin, particle->position),
            .velocity = squall_vec3_add(velocity, squall_vec3_subtract(pool->carry, child->carry)),
            .age = particle->age,
            .from = squall_max(before, particle->age - squall_max(emitter->life.max, 1)),
            .to = (float)fmin(squall_min(particle->age, particle->life), squall_pool_births_end(child))};
        /* Births are due at the curve's peak, and it thins them. */
        double peak = squall_curve_peak(&emitter->rate_curve), due[2];
        for (int end = 0; end < 2; end++) {
            double age = end ? way.to : way.from, metres = travelled + speed * (age - before);
            due[end] = phase + peak * (squall_mix(emitter->rate.min, emitter->rate.max, pick) * age +
                                       emitter->rate_per_metre * metres);
        }
        if (way.to <= way.from || (floor(due[0]) == floor(due[1]) && !emitter->bursts.count))
            continue;
        way.place = birthplace_of(pool, particle, tint, child);
        float lived = emitter->duration > 0 ? squall_pool_progress(child, way.to) : way.to / particle->life;
        if (peak > 0)
            stream_along(child, env, &way, due, squall_curve_at(&emitter->rate_curve, lived) / (float)peak);
        for (size_t i = 0; i < emitter->bursts.count; i++)
            burst_along(child, env, &way, &emitter->bursts.items[i]);
    }
    return travelled + speed * (particle->age - before);
}
