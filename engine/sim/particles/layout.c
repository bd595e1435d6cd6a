/* From an emitter, with its parts, depths and sub-emitters, to a flat list of pools that are large enough.
 * The sizes are added up before any is made, so that too great an effect is refused at once. */
#include "sim/particles/source.h"

enum { MOST_POOLS = 64, SPARE_PARTICLES = 2, USUAL_TOGETHER = 8 };

#define USUAL_FALL_SPEED 10 /* Metres a second, for guessing how often a layer's particles land. */
#define USUAL_WIND 10       /* Metres a second. */
#define USUAL_BOUNCES 3
#define SHORTEST_FALL 0.1        /* Seconds. */
#define DEPTH_HEIGHT_POWER 0.68F /* A depth three times as wide is about twice as high. */
#define DEPTH_OVERLAP 0.85F      /* A depth is fully there by this share of the way out of the last. */

typedef struct plan {
    squall_arena *arena;
    squall_source_demand demand;
    squall_pool pools[MOST_POOLS];
    struct {
        int starts[SQUALL_POOL_CAUSES], next_part; /* Indices; 0 for none. */
    } links[MOST_POOLS];
    int count;
    double particles;
    float longest_life;
    bool too_many;
} plan;

/* What a pool takes from the one that carries or starts it. */
typedef struct inherited {
    const char *name, *file;
    squall_vec3 offset;
    bool weather;
    int flame; /* As a pool's. */
    squall_pool_cause cause;
    const squall_sub_emitter *link;
    double starts;  /* Of a landing or a death: how many come in a second, at most, */
    double at_once; /* and how many together. Of a trail: how many particles leave one. */
    double speed;   /* Of whatever it rides on, in metres a second. */
    float elapsed;  /* The longest time from the source's first birth to its own. */
} inherited;

static int plan_emitter(plan *layout, const squall_emitter *emitter, inherited from);

static double birth_rate_of(const plan *layout, const squall_emitter *emitter, const inherited *from)
{
    if (from->cause == SQUALL_BY_ITSELF)
        return squall_emitter_birth_rate(emitter, from->speed) * layout->demand.rate;
    if (from->cause == SQUALL_BY_TRAIL)
        return squall_emitter_birth_rate(emitter, from->speed) * from->at_once;
    return squall_emitter_start_count(emitter) * from->starts;
}

static double population_of(const plan *layout, const squall_emitter *emitter, const inherited *from)
{
    if (from->cause == SQUALL_BY_ITSELF)
        return squall_emitter_population(emitter, from->speed) * layout->demand.rate;
    double count = squall_emitter_start_count(emitter), started = count * from->starts * emitter->life.max;
    if (from->cause == SQUALL_BY_TRAIL)
        started =
            birth_rate_of(layout, emitter, from) * emitter->life.max + (emitter->bursts.count ? started : 0);
    return started + count * from->at_once;
}

/* About the fastest that its particles go, in metres a second. */
static double top_speed_of(const squall_emitter *emitter, double carried)
{
    double acceleration = squall_vec3_length(emitter->acceleration);
    for (size_t i = 0; i < emitter->forces.count; i++)
        acceleration += fabsf(emitter->forces.items[i].strength) + fabsf(emitter->forces.items[i].lift);
    double speed = squall_vec3_length(emitter->velocity) + squall_vec3_length(emitter->velocity_spread) +
                   fmaxf(emitter->speed.max, -emitter->speed.min) + emitter->wind * USUAL_WIND +
                   acceleration * emitter->life.max / fmax(emitter->drag * emitter->life.max, 1);
    return speed * squall_curve_peak(&emitter->speed_curve) + emitter->turbulence.speed +
           squall_vec3_length(emitter->sway.speed) + (emitter->raindrop.max > 0 ? USUAL_FALL_SPEED : 0) +
           carried;
}

/* How many times one of its particles lands, at a guess. */
static double landings_of(const squall_pool *pool)
{
    const squall_emitter *emitter = pool->emitter;
    double landings = emitter->bounce > 0 ? USUAL_BOUNCES : 1;
    if (pool->wraps && emitter->layer.anchor == SQUALL_ANCHOR_CAMERA)
        landings *= 1 + emitter->life.max * USUAL_FALL_SPEED / (2 * squall_layer_reach(emitter).y);
    return landings;
}

/* Returns the first pool of what a pool's particles start. */
static int plan_sub_emitter(plan *layout, const squall_pool *pool, squall_pool_cause cause,
                            const inherited *from)
{
    const squall_emitter *emitter = pool->emitter;
    bool lands = cause == SQUALL_BY_LANDING || cause == SQUALL_BY_WATER_LANDING;
    const squall_sub_emitter *link = lands                      ? &emitter->landing
                                     : cause == SQUALL_BY_DEATH ? &emitter->on_death
                                                                : &emitter->trail;
    const squall_emitter *started =
        cause == SQUALL_BY_WATER_LANDING ? link->on_water.emitter : link->emitter.emitter;
    if (!started || link->chance == 0)
        return 0;
    double capacity = (double)pool->capacity, share = link->chance / 100;
    double starts =
        fmin(birth_rate_of(layout, emitter, from), capacity / fmin(SHORTEST_FALL, emitter->life.min));
    /* Lives of different lengths bunch the deaths of a stream, by chance. */
    double bunched = cause == SQUALL_BY_DEATH ? 3 * sqrt(starts * share * started->life.max) : 0;
    bool together = emitter->bursts.count || cause == SQUALL_BY_TRAIL;
    int first = layout->count;
    plan_emitter(layout, started,
                 (inherited){.name = lands                      ? "landing"
                                     : cause == SQUALL_BY_DEATH ? "on_death"
                                                                : "trail",
                             .weather = from->weather,
                             .cause = cause,
                             .link = link,
                             .starts = starts * (lands ? landings_of(pool) : 1) * share + lands,
                             .at_once = together
                                            ? capacity * (lands && emitter->bounce > 0 ? USUAL_BOUNCES : 1)
                                            : fmin(USUAL_TOGETHER + bunched, lands ? INFINITY : capacity),
                             .speed = top_speed_of(emitter, from->speed),
                             .elapsed = from->elapsed + emitter->life.max});
    return first;
}

static void scale_curve(squall_curve *curve, float by)
{
    for (size_t i = 0; i < curve->count; i++)
        curve->value[i] *= by;
}

/* The emitter that one of a layer's depths stands for. NULL when out of memory. */
static const squall_emitter *depth_emitter(squall_arena *arena, const squall_emitter *emitter, size_t index)
{
    squall_emitter *far = squall_arena_alloc(arena, 1, sizeof *far);
    if (!far)
        return NULL;
    const squall_emitter_depth *depth = &emitter->layer.depths.items[index];
    squall_vec3 reach = squall_layer_reach(emitter);
    float inner = index ? depth[-1].scale : 1, taller = powf(depth->scale, DEPTH_HEIGHT_POWER);
    *far = *emitter;
    far->parts.count = far->layer.depths.count = 0;
    far->has_light = false;
    far->shape.type = SQUALL_EMIT_BOX;
    far->shape.size =
        (squall_vec3){2 * reach.x * depth->scale, 2 * reach.y * taller, 2 * reach.z * depth->scale};
    far->shape.position.y *= taller;
    far->fade_within = fminf(reach.x, reach.z) * inner * DEPTH_OVERLAP;
    far->rate = (squall_range){far->rate.min * depth->rate, far->rate.max * depth->rate};
    far->stretch *= depth->stretch;
    far->landing.chance = fminf(far->landing.chance * depth->landings, 100);
    scale_curve(&far->size, depth->size);
    scale_curve(&far->alpha, depth->alpha);
    return far;
}

static size_t capacity_of(const plan *layout, const squall_emitter *emitter, const inherited *from)
{
    if (emitter->max_particles)
        return (size_t)emitter->max_particles;
    double needed = population_of(layout, emitter, from);
    if (needed > SQUALL_MAX_PARTICLES)
        return SQUALL_MAX_PARTICLES + 1; /* Which is refused. */
    return (size_t)fmin(needed + SPARE_PARTICLES, SQUALL_MAX_PARTICLES);
}

/* Adds pools for an emitter and its parts, chained in order. Returns the last of that chain. */
static int plan_emitter(plan *layout, const squall_emitter *emitter, inherited from)
{
    layout->too_many |= layout->count == MOST_POOLS;
    if (layout->too_many || !emitter)
        return 0;
    int index = layout->count++, last = index;
    if (emitter->header.name) {
        from.name = emitter->header.name;
        from.file = emitter->header.reference;
    }
    from.flame = emitter->flame && !from.flame && !from.link ? index + 1 : from.flame;
    squall_pool *pool = &layout->pools[index];
    *pool = (squall_pool){
        .emitter = emitter,
        .name = from.name,
        .file = from.file,
        .offset = from.offset,
        .flame = from.flame,
        .weather = from.weather,
        .wraps = from.weather && !from.link && emitter->layer.anchor != SQUALL_ANCHOR_FLYBY,
        .cause = from.cause,
        .link = from.link,
        .capacity = capacity_of(layout, emitter, &from),
    };
    layout->particles += (double)pool->capacity;
    layout->longest_life = fmaxf(layout->longest_life, from.elapsed + emitter->life.max);
    for (squall_pool_cause cause = SQUALL_BY_LANDING; cause < SQUALL_POOL_CAUSES; cause++)
        layout->links[index].starts[cause] = plan_sub_emitter(layout, pool, cause, &from);

    for (size_t i = 0; pool->wraps && i < emitter->layer.depths.count; i++)
        plan_emitter(layout, depth_emitter(layout->arena, emitter, i), from);
    for (size_t i = 0; i < emitter->parts.count; i++) {
        inherited carried = from;
        carried.offset = squall_vec3_add(from.offset, emitter->parts.items[i].position);
        layout->links[last].next_part = layout->count;
        last = plan_emitter(layout, emitter->parts.items[i].emitter.emitter, carried);
    }
    return last;
}

static squall_pool *linked(squall_pool *pools, int index)
{
    return index ? &pools[index] : NULL;
}

static squall_status make_plan(plan *layout, const squall_emitter *emitter, bool layer, squall_error *error)
{
    plan_emitter(layout, emitter,
                 (inherited){.name = "emitter", .weather = layer, .speed = layout->demand.speed});
    if (layout->too_many)
        return squall_fail(error, SQUALL_TOO_BIG, "emitter %s has more than %d parts and sub-emitters in all",
                           layout->pools[0].name, MOST_POOLS - 1);
    if (layout->particles > SQUALL_MAX_PARTICLES)
        return squall_fail(error, SQUALL_TOO_BIG,
                           "emitter %s and its parts need over %d particles; lower their max_particles",
                           layout->pools[0].name, SQUALL_MAX_PARTICLES);
    return SQUALL_OK;
}

static squall_status check_memory(const plan *layout, squall_error *error)
{
    if (layout->arena->full)
        return squall_fail(
            error, SQUALL_TOO_BIG,
            "emitter %s takes the world's particles over the limit of %d MB; lower max_particles",
            layout->pools[0].name, SQUALL_MAX_PARTICLE_MEGABYTES);
    return layout->arena->failed ? squall_fail_memory(error) : SQUALL_OK;
}

static double span_of(const squall_emitter *emitter, const squall_source_desc *desc)
{
    return emitter->duration > 0 ? emitter->duration : desc->span > 0 ? desc->span : emitter->life.max;
}

squall_status squall_particle_source_lay_out(squall_particle_source *source, const squall_source_desc *desc,
                                             squall_error *error)
{
    plan layout = {.arena = &source->arena, .demand = source->provided};
    squall_status status = make_plan(&layout, desc->emitter, desc->layer, error);
    if (status)
        return status;
    squall_pool *pools = squall_arena_alloc(&source->arena, (size_t)layout.count, sizeof *pools);
    for (int i = 0; !source->arena.failed && i < layout.count; i++) {
        pools[i] = layout.pools[i];
        for (size_t cause = 0; cause < SQUALL_POOL_CAUSES; cause++)
            pools[i].starts[cause] = linked(pools, layout.links[i].starts[cause]);
        pools[i].next_part = linked(pools, layout.links[i].next_part);
        pools[i].random = squall_random_stream(desc->seed, "particles", i);
        pools[i].pose = desc->pose;
        pools[i].span = span_of(pools[i].emitter, desc);
        squall_pool_init(&pools[i], &source->arena);
        source->feels_wind |= pools[i].emitter->wind != 0;
        source->counts_metres |= pools[i].emitter->rate_per_metre > 0;
        source->light_count += pools[i].emitter->has_light ? pools[i].glow_count : 0;
    }
    if ((status = check_memory(&layout, error)))
        return status;
    source->pools = pools;
    source->pool_count = (size_t)layout.count;
    source->longest_life = layout.longest_life;
    return SQUALL_OK;
}

/* An arena gives nothing back, so a demand that creeps up is met in a few large steps. */
static float next_step(float provided, float wanted)
{
    return wanted > provided ? fmaxf(wanted, 1.5F * provided) : provided;
}

squall_status squall_particle_source_provide(squall_particle_source *source, squall_source_demand demand,
                                             squall_error *error)
{
    const squall_source_demand had = source->provided;
    demand = (squall_source_demand){next_step(had.rate, demand.rate),
                                    source->counts_metres ? next_step(had.speed, demand.speed) : 0};
    if (demand.rate == had.rate && demand.speed == had.speed)
        return SQUALL_OK;
    plan layout = {.arena = &source->arena, .demand = demand};
    squall_status status = make_plan(&layout, source->pools[0].emitter, source->layer, error);
    for (size_t i = 0; !status && i < source->pool_count; i++) {
        squall_pool_grow(&source->pools[i], &source->arena, layout.pools[i].capacity);
        status = check_memory(&layout, error);
    }
    source->arena.failed = source->arena.full = false;
    source->provided = status ? had : demand;
    return status;
}
