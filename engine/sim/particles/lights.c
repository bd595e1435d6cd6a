/* The lights that follow emitters: steady ones, and the flashes of bursts and sub-emitters. */
#include "sim/particles/source.h"

#include "sim/time/clock.h"

#define SHORTEST_FLASH_GAP 0.35F /* Seconds. */

/* Bursts that come this often are as good as a stream, and a light that followed them would strobe. */
static bool streams(const squall_emitter *emitter)
{
    for (size_t i = 0; i < emitter->bursts.count; i++)
        if (emitter->bursts.items[i].every.max > 0 && emitter->bursts.items[i].every.min < SHORTEST_FLASH_GAP)
            return true;
    return squall_emitter_has_rate(emitter);
}

/* A light burns steadily unless it belongs to bursts: its own emitter's, or for one with no births, those of
 * a source that has nothing else. */
bool squall_particle_source_burns_steadily(const squall_particle_source *source, const squall_pool *lit)
{
    if (squall_emitter_has_rate(lit->emitter) || lit->emitter->bursts.count)
        return streams(lit->emitter);
    bool bursts = false;
    for (const squall_pool *pool = source->pools; pool < source->pools + source->pool_count; pool++) {
        if (!pool->link && streams(pool->emitter))
            return true;
        bursts |= !pool->link && pool->emitter->bursts.count;
    }
    return !bursts;
}

/* Three waves that never fall into step, -1..1. */
static float flicker_at(double seconds)
{
    return (float)(0.45 * sin(seconds * 7.3) + 0.35 * sin(seconds * 12.9 + 1) +
                   0.2 * sin(seconds * 23.7 + 2));
}

static float glow_left(const squall_particle_source *source, const squall_pool *pool, size_t index, float lag)
{
    double left = pool->glows[index].ends - (source->clock + squall_particle_source_head_start(source) - lag);
    return left > 0 ? (float)fmin(1, left / pool->emitter->life.max) : 0;
}

static float strength_of(const squall_particle_source *source, const squall_pool *lit, size_t index,
                         float lag)
{
    const squall_curve *curve = &lit->emitter->light.curve;
    if (!lit->link && squall_particle_source_burns_steadily(source, lit))
        return lit->light_level * squall_curve_at(curve, squall_pool_progress(lit, source->clock - lag));
    float left = 0;
    if (lit->link || lit->emitter->bursts.count)
        left = glow_left(source, lit, index, lag);
    else
        for (const squall_pool *pool = source->pools; pool < source->pools + source->pool_count; pool++)
            left = pool->link ? left : fmaxf(left, glow_left(source, pool, 0, lag));
    /* A curve takes the place of the flash's own even dying away. */
    return curve->count > 1 && left > 0 ? squall_curve_at(curve, 1 - left) : left * curve->value[0];
}

size_t squall_particle_source_lights(const squall_particle_source *source, float lag, squall_light *lights)
{
    size_t count = 0;
    for (const squall_pool *pool = source->pools; pool < source->pools + source->pool_count; pool++) {
        const squall_emitter_light *lamp = &pool->emitter->light;
        for (size_t i = 0; pool->emitter->has_light && i < pool->glow_count; i++) {
            float strength = strength_of(source, pool, i, lag);
            if (strength <= 0)
                continue;
            squall_pose pose = {
                squall_point_mix(source->pose.position, source->previous, lag / SQUALL_TICK_SECONDS),
                source->pose.basis};
            squall_color color = squall_color_multiply(lamp->color, pool->tint);
            if (pool->link) {
                pose = (squall_pose){pool->glows[i].place, squall_even_basis(pool->scale)};
                color = squall_color_multiply(color, pool->glows[i].tint);
            }
            squall_vec3 offset =
                squall_basis_apply(&pose.basis, squall_vec3_add(pool->offset, lamp->position));
            float flicker = 1 + lamp->flicker * flicker_at(source->clock - lag + source->flicker_phase);
            lights[count++] = (squall_light){
                .position = squall_point_add(pose.position, offset),
                .color = squall_color_scale(color, lamp->intensity * strength * flicker),
                .range = lamp->range * pool->scale,
                .direction = {0, -1, 0},
            };
        }
    }
    return count;
}
