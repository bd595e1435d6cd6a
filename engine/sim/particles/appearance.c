/* How particles look. Size, colour, angle and frame all follow from a particle's age and seed, so they
 * take no memory and cost nothing until somebody asks, which drawing does only for those in view. */
#include "sim/particles/pool.h"

/* Independent numbers that a particle's seed gives. Its size uses the seed itself. */
typedef enum trait { TINT = 1, ANGLE, SPIN, FRAME, TWINKLE_PACE, TWINKLE_PHASE } trait;

static float trait_of(float seed, trait which)
{
    return squall_unit_from_bits(squall_hash((uint64_t)(seed * 0x1p24F) << 8 | which));
}

static float pick(squall_range range, float seed, trait which)
{
    return range.min == range.max ? range.min : squall_mix(range.min, range.max, trait_of(seed, which));
}

static float curve_at(const squall_curve *curve, float at)
{
    return curve->count == 1 ? curve->value[0] : squall_curve_at(curve, at);
}

static squall_color color_at(const squall_emitter *emitter, float lived, float seed)
{
    const squall_gradient *color = &emitter->color, *palette = &emitter->palette;
    return squall_color_multiply(color->count == 1 ? color->value[0] : squall_gradient_at(color, lived),
                                 palette->count == 1 ? palette->value[0]
                                                     : squall_gradient_at(palette, trait_of(seed, TINT)));
}

static float twinkle_at(const squall_twinkle *twinkle, float age, float seed)
{
    if (twinkle->depth == 0)
        return 1;
    float pace = (0.75F + 0.5F * trait_of(seed, TWINKLE_PACE)) / twinkle->seconds;
    float pulse = sinf(SQUALL_PI * (age * pace + trait_of(seed, TWINKLE_PHASE)));
    return 1 - twinkle->depth * (1 - pulse * pulse);
}

static int frame_at(const squall_atlas *atlas, float age, float lived, float seed)
{
    int frames = atlas->columns * atlas->rows;
    if (frames <= 1)
        return 0;
    int first = atlas->random_start ? (int)(trait_of(seed, FRAME) * (float)frames) : 0;
    float played =
        atlas->over_life ? fminf(lived * (float)frames, (float)frames - 1) : age * atlas->frame_rate;
    return (first + (int)played) % frames;
}

static squall_particle particle_at(const squall_pool *pool, size_t index, squall_vec3 position,
                                   squall_vec3 velocity, float age)
{
    const squall_emitter *emitter = pool->emitter;
    float life = pool->shown.life[index], seed = pool->shown.seed[index], lived = age / life;
    float alpha = curve_at(&emitter->alpha, lived) * twinkle_at(&emitter->twinkle, age, seed);
    /* Where quality leaves fewer, each is bolder, so that a storm still looks like one. */
    if (pool->quality_share < 1)
        alpha = squall_clamp(alpha * 2 / (1 + pool->quality_share), 0, 1);
    return (squall_particle){
        .position = squall_point_add(pool->origin, position),
        .velocity = velocity,
        .age = age,
        .life = life,
        .size = curve_at(&emitter->size, lived) * (1 + emitter->size_spread * (2 * seed - 1)),
        .color = color_at(emitter, lived, seed),
        .alpha = alpha,
        .angle = pick(emitter->angle, seed, ANGLE) + pick(emitter->spin, seed, SPIN) * age,
        .frame = frame_at(&emitter->atlas, age, lived, seed),
    };
}

squall_particle squall_pool_particle(const squall_pool *pool, size_t index)
{
    squall_particle_state particle = squall_particle_arrays_get(&pool->shown, index);
    return particle_at(pool, index, particle.position, squall_vec3_add(particle.velocity, particle.eddy),
                       particle.age);
}

squall_particle squall_particle_batch_get(const squall_particle_batch *batch, size_t index)
{
    const squall_pool *pool = batch->pool;
    float age = pool->shown.age[index] - pool->lag;
    return particle_at(pool, index, squall_vec3_arrays_get(&pool->drawn_position, index),
                       squall_vec3_arrays_get(&pool->drawn_velocity, index), age > 0 ? age : 0);
}

/* ---- Between ticks ---- */

static void add_turbulence(float *restrict sum, const float *velocity, const float *eddy, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] = velocity[i] + eddy[i];
}

/* None is taken back to before its birth. */
static void rewind_axis(const squall_pool *pool, float *restrict drawn, const float *position,
                        const float *velocity, float acceleration)
{
    const float *age = pool->shown.age;
    const float lag = pool->lag, bend = pool->emitter->drag > 0 ? 0 : acceleration / 2;
    for (size_t i = 0; i < pool->shown.count; i++) {
        float back = age[i] < lag ? age[i] : lag;
        drawn[i] = position[i] - (velocity[i] - bend * back) * back;
    }
}

/* A path between two open places can still cut the corner of a roof, or end a bounce. */
static void keep_in_the_open(squall_pool *pool)
{
    squall_cover_grid_use(&pool->grid, pool->grid.cover);
    const squall_vec3_arrays *drawn = &pool->drawn_position;
    size_t count = pool->shown.count;
    for (size_t first = 0; first < count; first += SQUALL_FLAGS_PER_WORD)
        for (uint64_t left = squall_kernel_doubts(&pool->grid, drawn, first, count); left; left &= left - 1) {
            size_t i = first + (size_t)__builtin_ctzll(left);
            if (squall_cover_grid_above(&pool->grid, squall_vec3_arrays_get(drawn, i)).height > -INFINITY)
                squall_vec3_arrays_put(drawn, i, squall_vec3_arrays_get(&pool->shown.position, i));
        }
}

static void rewind_all(squall_pool *pool, float lag)
{
    const squall_particle_arrays *shown = &pool->shown;
    const squall_vec3_arrays *position = &pool->drawn_position, *velocity = &pool->drawn_velocity;
    if (shown->eddy.x) {
        add_turbulence(velocity->x, shown->velocity.x, shown->eddy.x, shown->count);
        add_turbulence(velocity->y, shown->velocity.y, shown->eddy.y, shown->count);
        add_turbulence(velocity->z, shown->velocity.z, shown->eddy.z, shown->count);
    } else {
        pool->drawn_velocity = shown->velocity;
    }
    pool->lag = lag;
    rewind_axis(pool, position->x, shown->position.x, velocity->x, pool->acceleration.x);
    rewind_axis(pool, position->y, shown->position.y, velocity->y, pool->acceleration.y);
    rewind_axis(pool, position->z, shown->position.z, velocity->z, pool->acceleration.z);
    if (pool->emitter->stop_at_cover && lag > 0)
        keep_in_the_open(pool);
}

static squall_particle_look look_of(const squall_emitter *emitter)
{
    float largest = 0;
    for (size_t i = 0; i < emitter->size.count; i++)
        largest = fmaxf(largest, emitter->size.value[i]);
    return (squall_particle_look){
        .texture = squall_asset_media(&emitter->texture),
        .columns = emitter->atlas.columns,
        .rows = emitter->atlas.rows,
        .blend = emitter->blend,
        .facing = emitter->facing,
        .lit = emitter->lit,
        .fog = emitter->fog,
        .sort = emitter->sort,
        .glow = emitter->glow,
        .shine = emitter->shine,
        .aspect = emitter->aspect,
        .stretch = emitter->stretch,
        .soft = emitter->soft,
        .fade_within = emitter->fade_within,
        .largest = largest * (1 + emitter->size_spread),
    };
}

squall_particle_batch squall_pool_batch(squall_pool *pool, float lag)
{
    rewind_all(pool, lag);
    squall_vec3 reach = pool->wraps ? pool->reach : (squall_vec3){0};
    return (squall_particle_batch){
        .name = pool->name,
        .count = pool->shown.count,
        .capacity = pool->capacity,
        .origin = pool->origin,
        .x = pool->drawn_position.x,
        .y = pool->drawn_position.y,
        .z = pool->drawn_position.z,
        .velocity_x = pool->drawn_velocity.x,
        .velocity_y = pool->drawn_velocity.y,
        .velocity_z = pool->drawn_velocity.z,
        .seed = pool->shown.seed,
        .look = look_of(pool->emitter),
        .stops_at_cover = pool->emitter->stop_at_cover || pool->landed,
        .layer = pool->weather,
        .center = pool->centre,
        .reach = {reach.x, isfinite(reach.y) ? reach.y : 0, reach.z},
        .pool = pool,
        .enclosure = pool->enclosure,
    };
}
