#include "sim/particles/source.h"

#include "base/gusts.h"
#include "sim/time/clock.h"
#include "sim/weather/air.h"

enum {
    MOST_WARMING_STEPS = 300,
    LANDING_STEPS = 10, /* The last steps of filling a layer, which are short so that drops land. */
};

#define LONGEST_STEP 0.05F /* Seconds. */
#define LIGHT_SECONDS 0.4F /* For a light to come fully on, or go out. */
#define FLAME_HEADROOM 0.5 /* Metres: lower cover is the fire's own logs, or the torch that holds it. */
#define COVER_REST 0.3     /* Seconds: cover that changes again sooner is on the move. */
#define CAMERA_JUMP 2.0F   /* Metres. */

static bool is_giving_births(const squall_particle_source *source, const squall_pool *pool)
{
    return source->clock >= 0 && source->clock < source->births_end &&
           (source->clock < squall_pool_births_end(pool) || source->layer);
}

squall_status squall_particle_source_init(squall_particle_source *source, squall_arena arena,
                                          const squall_source_desc *desc, squall_error *error)
{
    double clock = desc->layer ? 0 : desc->age - desc->delay;
    const squall_tuning *tuning = desc->tuning ? desc->tuning : &SQUALL_UNTUNED;
    *source = (squall_particle_source){
        .provided = {.rate = fmaxf(tuning->rate, 1)},
        .tag = desc->tag,
        .arena = arena,
        .layer = desc->layer,
        .camera = desc->camera,
        .lasts = desc->lasts,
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
    if (status != SQUALL_OK) {
        squall_particle_source_free(source);
        return status;
    }
    squall_particle_source_tune(source, tuning);
    for (squall_pool *pool = source->pools; pool != source->pools + source->pool_count; pool++)
        pool->light_level = is_giving_births(source, pool) ? fminf(desc->amount * tuning->rate, 1) : 0;
    return status;
}

void squall_particle_source_tune(squall_particle_source *source, const squall_tuning *tuning)
{
    source->rate = tuning->rate;
    for (size_t i = 0; i < source->pool_count; i++) {
        source->pools[i].scale = tuning->scale;
        source->pools[i].tint = tuning->tint;
    }
}

void squall_particle_source_free(squall_particle_source *source)
{
    squall_arena_free(&source->arena);
    source->pools = NULL;
    source->pool_count = 0;
}

/* ---- Running ---- */

static size_t count_alive(const squall_particle_source *source)
{
    size_t count = 0;
    for (size_t i = 0; i < source->pool_count; i++)
        count += source->pools[i].shown.count + source->pools[i].hidden.count;
    return count;
}

static void clear(squall_particle_source *source)
{
    for (size_t i = 0; i < source->pool_count; i++)
        source->pools[i].shown.count = source->pools[i].hidden.count = 0;
}

void squall_particle_source_restart(squall_particle_source *source)
{
    clear(source);
    source->clock = 0;
    source->needs_prewarm = source->pools[0].emitter->prewarm;
    for (size_t i = 0; i < source->pool_count; i++)
        squall_pool_schedule(&source->pools[i], 0);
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
    for (squall_pool *pool = source->pools; pool < source->pools + source->pool_count; pool++) {
        if (!pool->emitter->has_light)
            continue;
        float level = is_giving_births(source, pool) && !pool->doused ? squall_min(source->flow, 1) : 0;
        pool->light_level += squall_clamp(level - pool->light_level, -change, change);
    }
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

/* A sub-emitter moves first, so that its newborns do not move twice. `head_start` is how long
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
                             head_start,
                             source->flow,
                             wind_at(source, env)};
    for (size_t i = source->pool_count; i-- > 0;) {
        tick.amount = source->pools[i].doused ? 0 : source->flow;
        squall_pool_move(&source->pools[i], &tick);
        if (!source->pools[i].link && seconds > 0)
            squall_pool_give_births(&source->pools[i], &tick);
    }
    size_t alive = count_alive(source);
    source->peak = alive > source->peak ? alive : source->peak;
}

/* Replays as much of the past as any particle could remember. */
static void prewarm(squall_particle_source *source, const squall_particle_env *env)
{
    double head_start = squall_particle_source_head_start(source);
    double span = fmin(source->clock + head_start, source->longest_life);
    int steps = source->flow == 0 ? 0 : (int)fmin(ceil(span / SQUALL_TICK_SECONDS), MOST_WARMING_STEPS);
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
        span = source->pools[i].link ? span : fmaxf(span, source->pools[i].emitter->life.max);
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
    float flow = is_shut_out(source, env) ? 0 : source->amount * source->rate;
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
    if (!source->needs_prewarm && (source->flow > 0 || count_alive(source)))
        step(source, env, source->clock, seconds, squall_particle_source_head_start(source));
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
        step(source, env, source->clock, 0, squall_particle_source_head_start(source));
    source->filled = true;
    source->settled_at = source->clock;
    source->cover_version = squall_cover_version(env->cover);
}

/* Whether it had only single bursts or a duration's births to give, and has given them. */
static bool has_played_out(const squall_particle_source *source)
{
    for (const squall_pool *pool = source->pools; pool < source->pools + source->pool_count; pool++) {
        if (pool->link || source->clock >= squall_pool_births_end(pool))
            continue;
        if (squall_emitter_has_rate(pool->emitter) ||
            (pool->emitter->has_light && squall_particle_source_burns_steadily(source, pool)))
            return false;
        for (size_t i = 0; i < pool->emitter->bursts.count; i++)
            if (isfinite(pool->burst_time[i]))
                return false;
    }
    return !source->layer && source->clock > 0;
}

bool squall_particle_source_spent(const squall_particle_source *source)
{
    return !source->lasts && (source->clock >= source->births_end || has_played_out(source)) &&
           !count_alive(source);
}

squall_emitter_stats squall_particle_source_stats(const squall_particle_source *source)
{
    squall_emitter_stats stats = {.peak = source->peak};
    for (const squall_pool *pool = source->pools; pool < source->pools + source->pool_count; pool++) {
        stats.births += pool->births;
        stats.landings += pool->landings;
        stats.lost += pool->lost;
    }
    stats.deaths = stats.births - count_alive(source);
    return stats;
}
