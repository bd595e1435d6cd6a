#include "sim/particles/source.h"

#include "base/gusts.h"
#include "sim/time/clock.h"
#include "sim/weather/air.h"

enum {
    MOST_WARMING_STEPS = 300,
    LANDING_STEPS = 10, /* The last steps of filling a layer, which are short so that drops land. */
};

#define LONGEST_STEP 0.05F       /* Seconds. */
#define LIGHT_SECONDS 0.4F       /* For a light to come fully on, or go out. */
#define SHORTEST_FLASH_GAP 0.35F /* Seconds. */
#define FLAME_HEADROOM 0.5       /* Metres: lower cover is the fire's own logs, or the torch that holds it. */
#define COVER_REST 0.3           /* Seconds: cover that changes again sooner is on the move. */
#define CAMERA_JUMP 2.0F         /* Metres. */

static double head_start_of(const squall_particle_source *source)
{
    return source->pools[0].emitter->prewarm && !source->layer ? source->longest_life : 0;
}

squall_status squall_particle_source_init(squall_particle_source *source, squall_arena arena,
                                          const squall_source_desc *desc, squall_error *error)
{
    double clock = desc->layer ? 0 : desc->age - desc->delay;
    *source = (squall_particle_source){
        .arena = arena,
        .layer = desc->layer,
        .previous = desc->pose.position,
        .pose = desc->pose,
        .next = desc->pose,
        .clock = clock,
        .births_end = desc->layer ? INFINITY : desc->seconds,
        .amount = desc->amount,
        .needs_prewarm = !desc->layer && (desc->emitter->prewarm || clock > 0),
        .flicker_phase = (double)(squall_hash(desc->seed) % 1000),
    };
    squall_status status = squall_particle_source_lay_out(source, desc, error);
    if (status != SQUALL_OK)
        squall_particle_source_free(source);
    for (size_t i = 0; i < source->pool_count; i++)
        source->pools[i].light_level = clock >= 0 && clock < desc->seconds ? desc->amount : 0;
    return status;
}

void squall_particle_source_free(squall_particle_source *source)
{
    squall_arena_free(&source->arena);
    source->pools = NULL;
    source->pool_count = 0;
}

/* ---- Running ---- */

static bool is_empty(const squall_particle_source *source)
{
    for (size_t i = 0; i < source->pool_count; i++)
        if (squall_pool_room(&source->pools[i]) < source->pools[i].capacity)
            return false;
    return true;
}

static void clear(squall_particle_source *source)
{
    for (size_t i = 0; i < source->pool_count; i++)
        source->pools[i].shown.count = source->pools[i].hidden.count = 0;
}

static bool is_shut_out(const squall_particle_source *source, const squall_particle_env *env)
{
    return source->layer &&
           (!env->has_camera || (env->areas->indoors.everywhere && source->pools[0].emitter->stop_at_cover));
}

static bool is_doused(const squall_particle_source *source, const squall_pool *flame,
                      const squall_particle_env *env)
{
    const squall_pose *pose = &source->pose;
    squall_point at = squall_point_add(pose->position, squall_basis_apply(&pose->basis, flame->offset));
    squall_point wick =
        squall_point_add(at, squall_basis_apply(&pose->basis, flame->emitter->shape.position));
    return squall_areas_water_at(env->areas, wick) ||
           (env->flames_doused && squall_areas_dry_height(env->areas, at) < at.y + FLAME_HEADROOM);
}

/* Moves each steady light at most `change` toward where it should be. */
static void fade_lights(squall_particle_source *source, float change)
{
    float level = source->clock >= 0 && source->clock < source->births_end ? source->flow : 0;
    for (squall_pool *pool = source->pools; pool < source->pools + source->pool_count; pool++)
        pool->light_level += squall_clamp((pool->doused ? 0 : level) - pool->light_level, -change, change);
}

static squall_vec3 wind_at(const squall_particle_source *source, const squall_particle_env *env)
{
    if (!source->feels_wind)
        return env->wind;
    squall_point place = source->pose.position;
    if (source->layer || !env->weather ||
        squall_wind_is_even(env->weather, place.y > env->camera.y ? place.y : env->camera.y))
        return squall_gust_apply(squall_gust_at(&env->gusts, place), env->wind);
    squall_air air = squall_air_at(env->weather, place);
    squall_gusts gusts = env->gusts;
    gusts.strength = air.gusts;
    return squall_gust_apply(squall_gust_at(&gusts, place), air.wind);
}

/* What a landing starts moves first, so that its newborns do not move twice. `head_start` is how long
 * before the clock's 0 births are taken to have begun. */
static void step(squall_particle_source *source, const squall_particle_env *env, double start, float seconds,
                 double head_start)
{
    squall_pool_tick tick = {env,
                             seconds,
                             source->previous,
                             source->pose,
                             start + head_start,
                             source->births_end + head_start,
                             source->flow,
                             wind_at(source, env)};
    for (size_t i = source->pool_count; i-- > 0;) {
        tick.amount = source->pools[i].doused ? 0 : source->flow;
        squall_pool_move(&source->pools[i], &tick);
        if (!source->pools[i].landed && seconds > 0)
            squall_pool_give_births(&source->pools[i], &tick);
    }
}

/* Replays as much of the past as any particle could remember. */
static void prewarm(squall_particle_source *source, const squall_particle_env *env)
{
    double head_start = head_start_of(source);
    double span = fmin(source->clock + head_start, source->longest_life);
    int steps = (int)fmin(ceil(span / SQUALL_TICK_SECONDS), MOST_WARMING_STEPS);
    source->previous = source->pose.position;
    for (int left = steps; left > 0; left--)
        step(source, env, source->clock - span * left / steps, (float)(span / steps), head_start);
    source->needs_prewarm = false;
}

/* A newborn goes straight to where its age has taken it, so one long step does nearly all. */
static void fill_layer(squall_particle_source *source, const squall_particle_env *env)
{
    float span = 0;
    for (size_t i = 0; i < source->pool_count; i++)
        span = source->pools[i].landed ? span : fmaxf(span, source->pools[i].emitter->life.max);
    double start = source->clock - LANDING_STEPS * LONGEST_STEP - span;
    clear(source);
    for (size_t i = 0; i < source->pool_count; i++)
        squall_pool_schedule(&source->pools[i], start);
    step(source, env, start, span, 0);
    for (int left = LANDING_STEPS; left > 0; left--)
        step(source, env, source->clock - (float)left * LONGEST_STEP, LONGEST_STEP, 0);
}

/* Takes up its new place and amount. */
static void take_environment(squall_particle_source *source, const squall_particle_env *env)
{
    if (source->layer) {
        source->next = (squall_pose){env->camera, SQUALL_IDENTITY_BASIS};
        source->filled &=
            squall_vec3_length(squall_point_from(env->camera, source->pose.position)) < CAMERA_JUMP;
        source->pose = source->next;
    }
    for (squall_pool *pool = source->pools; pool < source->pools + source->pool_count; pool++) {
        const squall_pool *flame = pool->flame ? &source->pools[pool->flame - 1] : NULL;
        pool->doused = flame && (flame == pool ? is_doused(source, flame, env) : flame->doused);
    }
    float flow = is_shut_out(source, env) ? 0 : source->amount;
    source->filled &=
        flow == source->flow && env->density == source->density && env->quality == source->quality;
    source->flow = flow;
    source->density = env->density;
    source->quality = env->quality;
    if (is_shut_out(source, env))
        clear(source);
    if (source->needs_prewarm && source->clock >= 0)
        prewarm(source, env);
}

void squall_particle_source_advance(squall_particle_source *source, const squall_particle_env *env,
                                    float seconds)
{
    take_environment(source, env);
    source->previous = source->pose.position;
    source->pose = source->next;
    if (!source->needs_prewarm && (source->flow > 0 || !is_empty(source)))
        step(source, env, source->clock, seconds, head_start_of(source));
    source->clock += seconds;
    fade_lights(source, seconds / LIGHT_SECONDS);
}

/* Filling a layer anew shows, so one that is as it should be is left alone. So is one under cover that
 * keeps moving, which it follows well enough by itself. */
static bool needs_filling(const squall_particle_source *source, const squall_particle_env *env)
{
    double rested = source->clock - source->settled_at;
    return !source->filled || (source->cover_version != squall_cover_version(env->cover) &&
                               (rested == 0 || rested > COVER_REST));
}

void squall_particle_source_settle(squall_particle_source *source, const squall_particle_env *env)
{
    take_environment(source, env);
    fade_lights(source, 1);
    if (source->layer && source->flow == 0)
        clear(source);
    else if (source->layer && needs_filling(source, env))
        fill_layer(source, env);
    else /* A step of no length still removes what new cover stands over. */
        step(source, env, source->clock, 0, head_start_of(source));
    source->filled = true;
    source->settled_at = source->clock;
    source->cover_version = squall_cover_version(env->cover);
}

/* Bursts that come this often are as good as a stream, and a light that followed them would strobe. */
static bool streams(const squall_emitter *emitter)
{
    for (size_t i = 0; i < emitter->bursts.count; i++)
        if (emitter->bursts.items[i].every.max > 0 && emitter->bursts.items[i].every.min < SHORTEST_FLASH_GAP)
            return true;
    return emitter->rate.max > 0;
}

/* A light burns steadily unless it belongs to bursts: its own emitter's, or for one with no births, those of
 * a source that has nothing else. */
static bool burns_steadily(const squall_particle_source *source, const squall_pool *lit)
{
    if (lit->emitter->rate.max > 0 || lit->emitter->bursts.count)
        return streams(lit->emitter);
    bool bursts = false;
    for (const squall_pool *pool = source->pools; pool < source->pools + source->pool_count; pool++) {
        if (!pool->landed && streams(pool->emitter))
            return true;
        bursts |= !pool->landed && pool->emitter->bursts.count;
    }
    return !bursts;
}

/* Whether it had only single bursts to give, and has given them. */
static bool has_played_out(const squall_particle_source *source)
{
    for (const squall_pool *pool = source->pools; pool < source->pools + source->pool_count; pool++) {
        if (pool->landed)
            continue;
        if (pool->emitter->rate.max > 0 || (pool->emitter->has_light && burns_steadily(source, pool)))
            return false;
        for (size_t i = 0; i < pool->emitter->bursts.count; i++)
            if (isfinite(pool->burst_time[i]))
                return false;
    }
    return !source->layer && source->clock > 0;
}

bool squall_particle_source_spent(const squall_particle_source *source)
{
    return (source->clock >= source->births_end || has_played_out(source)) && is_empty(source);
}

/* ---- Lights ---- */

/* Three waves that never fall into step, -1..1. */
static float flicker_at(double seconds)
{
    return (float)(0.45 * sin(seconds * 7.3) + 0.35 * sin(seconds * 12.9 + 1) +
                   0.2 * sin(seconds * 23.7 + 2));
}

static float glow_left(const squall_particle_source *source, const squall_pool *pool, size_t index, float lag)
{
    double left = pool->glows[index].ends - (source->clock + head_start_of(source) - lag);
    return left > 0 ? (float)fmin(1, left / pool->emitter->life.max) : 0;
}

static float strength_of(const squall_particle_source *source, const squall_pool *lit, size_t index,
                         float lag)
{
    if (!lit->landed && burns_steadily(source, lit))
        return lit->light_level;
    if (lit->landed || lit->emitter->bursts.count)
        return glow_left(source, lit, index, lag);
    float strongest = 0;
    for (const squall_pool *pool = source->pools; pool < source->pools + source->pool_count; pool++)
        strongest = pool->landed ? strongest : fmaxf(strongest, glow_left(source, pool, 0, lag));
    return strongest;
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
            if (pool->landed)
                pose = (squall_pose){pool->glows[i].place, SQUALL_IDENTITY_BASIS};
            squall_vec3 offset =
                squall_basis_apply(&pose.basis, squall_vec3_add(pool->offset, lamp->position));
            float flicker = 1 + lamp->flicker * flicker_at(source->clock - lag + source->flicker_phase);
            lights[count++] = (squall_light){
                .position = squall_point_add(pose.position, offset),
                .color = squall_color_scale(lamp->color, lamp->intensity * strength * flicker),
                .range = lamp->range,
                .direction = {0, -1, 0},
            };
        }
    }
    return count;
}
