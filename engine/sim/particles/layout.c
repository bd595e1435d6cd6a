/* From an emitter, with its parts, depths and landings, to a flat list of pools that are large enough.
 * The sizes are added up before any is made, so that too great an effect is refused at once. */
#include "sim/particles/source.h"

enum { MOST_POOLS = 64, SPARE_PARTICLES = 2 };

#define USUAL_FALL_SPEED 10 /* Metres a second, for guessing how often a layer's particles land. */
#define USUAL_BOUNCES 3
#define SHORTEST_FALL 0.1        /* Seconds. */
#define DEPTH_HEIGHT_POWER 0.68F /* A depth three times as wide is about twice as high. */
#define DEPTH_OVERLAP 0.85F      /* A depth is fully there by this share of the way out of the last. */

typedef struct plan {
    squall_arena *arena;
    squall_pool pools[MOST_POOLS];
    struct {
        int landing, water_landing, next_part; /* Indices; 0 for none. */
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
    int flame;       /* As a pool's. */
    double landings; /* How many start it in a second, at most; 0 if it runs by itself. */
    double at_once;  /* And how many may come together. */
    float elapsed;   /* The longest time from the source's first birth to its own. */
} inherited;

static int plan_emitter(plan *layout, const squall_emitter *emitter, inherited from);

/* Returns the first pool of what a landing starts. */
static int plan_landing(plan *layout, const squall_pool *pool, const squall_emitter *started, inherited from)
{
    const squall_emitter *emitter = pool->emitter;
    if (!started || emitter->landing.chance == 0)
        return 0;
    double landings = pool->landed ? from.landings * squall_emitter_landing_count(emitter)
                                   : squall_emitter_population(emitter) / emitter->life.max;
    landings = fmin(landings, (double)pool->capacity / SHORTEST_FALL);
    if (emitter->bounce > 0)
        landings *= USUAL_BOUNCES;
    if (pool->wraps && emitter->layer.anchor == SQUALL_ANCHOR_CAMERA)
        landings *= 1 + emitter->life.max * USUAL_FALL_SPEED / (2 * squall_layer_reach(emitter).y);
    int first = layout->count;
    plan_emitter(layout, started,
                 (inherited){.name = "landing",
                             .weather = from.weather,
                             .landings = landings * emitter->landing.chance / 100 + 1,
                             .at_once = emitter->bursts.count ? (double)pool->capacity : 8,
                             .elapsed = from.elapsed + emitter->life.max});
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

static size_t capacity_of(const squall_emitter *emitter, const inherited *from)
{
    if (emitter->max_particles)
        return (size_t)emitter->max_particles;
    double needed = from->landings > 0 ? (from->landings * emitter->life.max + from->at_once) *
                                             squall_emitter_landing_count(emitter)
                                       : squall_emitter_population(emitter);
    if (needed > SQUALL_MAX_PARTICLES)
        return SQUALL_MAX_PARTICLES + 1; /* Which is refused. */
    return (size_t)fmin(from->landings > 0 ? needed : needed + SPARE_PARTICLES, SQUALL_MAX_PARTICLES);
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
    from.flame = emitter->flame && !from.flame && from.landings == 0 ? index + 1 : from.flame;
    squall_pool *pool = &layout->pools[index];
    *pool = (squall_pool){
        .emitter = emitter,
        .name = from.name,
        .file = from.file,
        .offset = from.offset,
        .flame = from.flame,
        .weather = from.weather,
        .wraps = from.weather && from.landings == 0 && emitter->layer.anchor != SQUALL_ANCHOR_FLYBY,
        .landed = from.landings > 0,
        .capacity = capacity_of(emitter, &from),
    };
    layout->particles += (double)pool->capacity;
    layout->longest_life = fmaxf(layout->longest_life, from.elapsed + emitter->life.max);
    layout->links[index].landing = plan_landing(layout, pool, emitter->landing.emitter.emitter, from);
    layout->links[index].water_landing = plan_landing(layout, pool, emitter->landing.on_water.emitter, from);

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

squall_status squall_particle_source_lay_out(squall_particle_source *source, const squall_source_desc *desc,
                                             squall_error *error)
{
    plan layout = {.arena = &source->arena};
    plan_emitter(&layout, desc->emitter, (inherited){.name = "emitter", .weather = desc->layer});
    if (layout.too_many)
        return squall_fail(error, SQUALL_TOO_BIG, "emitter %s has more than %d parts and landings in all",
                           layout.pools[0].name, MOST_POOLS - 1);
    if (layout.particles > SQUALL_MAX_PARTICLES)
        return squall_fail(error, SQUALL_TOO_BIG,
                           "emitter %s and its parts need over %d particles; lower their max_particles",
                           layout.pools[0].name, SQUALL_MAX_PARTICLES);

    squall_pool *pools = squall_arena_alloc(&source->arena, (size_t)layout.count, sizeof *pools);
    for (int i = 0; !source->arena.failed && i < layout.count; i++) {
        pools[i] = layout.pools[i];
        pools[i].landing = linked(pools, layout.links[i].landing);
        pools[i].water_landing = linked(pools, layout.links[i].water_landing);
        pools[i].next_part = linked(pools, layout.links[i].next_part);
        pools[i].random = squall_random_stream(desc->seed, "particles", i);
        squall_pool_init(&pools[i], &source->arena);
        source->feels_wind |= pools[i].emitter->wind != 0;
        source->light_count += pools[i].emitter->has_light ? pools[i].glow_count : 0;
    }
    if (source->arena.full)
        return squall_fail(
            error, SQUALL_TOO_BIG,
            "emitter %s takes the world's particles over the limit of %d MB; lower max_particles",
            layout.pools[0].name, SQUALL_MAX_PARTICLE_MEGABYTES);
    if (source->arena.failed)
        return squall_fail_memory(error);
    source->pools = pools;
    source->pool_count = (size_t)layout.count;
    source->longest_life = layout.longest_life;
    return SQUALL_OK;
}
