#include "sim/particles/kernels.h"

#include "sim/particles/lanes.h"

#define INLINED static SQUALL_INLINED

/* ---- The step ---- */

enum { WORD = SQUALL_FLAGS_PER_WORD, WORTH_GATHERING = 40 };

#define FORCE_CORE 1e-6F /* Square metres: it spares a division by zero at a force's centre. */

/* The step waits on memory, so an array that need not be written is worth a test. */
INLINED bool changes_velocity(const squall_motion *motion, float push)
{
    return motion->keep != 1 || push != 0;
}

INLINED float step_axis(float *position, float *velocity, const squall_motion *motion, float shift,
                        float push)
{
    *position += *velocity * motion->glide + shift;
    if (changes_velocity(motion, push))
        *velocity = *velocity * motion->keep + push;
    return *position;
}

/* A curve is a sum of ramps, which needs no search. This is the one that ends at a key. */
typedef struct ramp {
    float from, span, slope;
} ramp;

INLINED ramp ramp_to(const squall_curve *curve, size_t key)
{
    float from = curve->at[key - 1], span = squall_max(curve->at[key] - from, 1e-6F);
    return (ramp){from, span, (curve->value[key] - curve->value[key - 1]) / span};
}

INLINED squall_vec3 acceleration_by(const squall_force_term *force, squall_vec3 place)
{
    squall_vec3 in = squall_vec3_subtract(force->position, place);
    float share = force->falloff > 0 ? squall_max(1 - squall_vec3_dot(in, in) * force->falloff, 0) : 1;
    if (!force->is_vortex)
        return squall_vec3_scale(in, share * force->pull / sqrtf(squall_vec3_dot(in, in) + FORCE_CORE));
    in = squall_vec3_subtract(in, squall_vec3_scale(force->axis, squall_vec3_dot(in, force->axis)));
    squall_vec3 push =
        squall_vec3_add(squall_vec3_scale(in, force->pull), squall_vec3_cross(in, force->swirl));
    return squall_vec3_add(squall_vec3_scale(push, share / sqrtf(squall_vec3_dot(in, in) + FORCE_CORE)),
                           squall_vec3_scale(force->lift, share));
}

void squall_kernel_steer(squall_particle_state *particle, squall_vec3 anchor, const squall_motion *motion,
                         const squall_steering *steering)
{
    const squall_curve *curve = steering->speed_curve;
    float half = motion->seconds / 2, pace = curve ? curve->value[0] : 1;
    for (size_t key = 1; curve && key < curve->count; key++) {
        ramp part = ramp_to(curve, key);
        pace += part.slope *
                squall_min(squall_max((particle->age + half) / particle->life - part.from, 0), part.span);
    }
    squall_vec3 velocity = particle->velocity, acceleration = {0};
    squall_vec3 place = squall_vec3_add(particle->position, squall_vec3_scale(velocity, half * pace));
    for (size_t i = steering->force_count; i-- > 0;) {
        if (i + 1 == steering->own_count)
            place = squall_vec3_subtract(place, anchor);
        acceleration = squall_vec3_add(acceleration, acceleration_by(&steering->forces[i], place));
    }
    squall_vec3 way =
        squall_vec3_add(squall_vec3_add(squall_vec3_scale(velocity, motion->glide), motion->shift),
                        squall_vec3_scale(acceleration, steering->fall));
    particle->position = squall_vec3_add(particle->position, squall_vec3_scale(way, pace));
    particle->velocity =
        squall_vec3_add(squall_vec3_add(squall_vec3_scale(velocity, motion->keep), motion->push),
                        squall_vec3_scale(acceleration, motion->glide));
}

static squall_vec3 steer_at(squall_particle_arrays *arrays, const squall_step *step, size_t index)
{
    squall_particle_state particle = squall_particle_arrays_get(arrays, index);
    squall_vec3 anchor = arrays->anchor.x ? squall_vec3_arrays_get(&arrays->anchor, index) : (squall_vec3){0};
    squall_kernel_steer(&particle, anchor, &step->motion, step->steering);
    squall_particle_arrays_put(arrays, index, &particle);
    return particle.position;
}

void squall_kernel_step_portably(squall_particle_arrays *arrays, const squall_step *step, size_t first)
{
    const squall_motion motion = step->motion;
    const squall_vec3 centre = step->centre, reach = step->reach;
    const squall_vec3_arrays position = arrays->position, velocity = arrays->velocity;
    for (size_t i = first; i < arrays->count;) {
        uint64_t *word = &arrays->flags[i / WORD], flags = i % WORD ? *word : 0;
        for (size_t end = i - i % WORD + WORD; i < end && i < arrays->count; i++) {
            squall_vec3 at =
                step->steering
                    ? steer_at(arrays, step, i)
                    : (squall_vec3){
                          step_axis(&position.x[i], &velocity.x[i], &motion, motion.shift.x, motion.push.x),
                          step_axis(&position.y[i], &velocity.y[i], &motion, motion.shift.y, motion.push.y),
                          step_axis(&position.z[i], &velocity.z[i], &motion, motion.shift.z, motion.push.z)};
            arrays->age[i] += motion.seconds;
            bool flagged = arrays->age[i] >= arrays->life[i] || fabsf(at.x - centre.x) > reach.x ||
                           fabsf(at.y - centre.y) > reach.y || fabsf(at.z - centre.z) > reach.z ||
                           (step->grid && squall_cover_grid_doubts(step->grid, at));
            flags |= (uint64_t)flagged << i % WORD;
        }
        *word = flags;
    }
}

#ifdef LANES

WIDE_INLINED floats step_axes(float *position, float *velocity, const squall_motion *motion, float shift,
                              float push)
{
    floats speed = lanes_load(velocity);
    floats at = lanes_load(position) + (speed * motion->glide + shift);
    lanes_store(position, at);
    if (changes_velocity(motion, push))
        lanes_store(velocity, speed * motion->keep + push);
    return at;
}

/* Steering, as above, with a vector in each of the lanes. */
typedef struct vectors {
    floats x, y, z;
} vectors;

WIDE_INLINED vectors load(const squall_vec3_arrays *arrays, size_t i)
{
    return (vectors){lanes_load(arrays->x + i), lanes_load(arrays->y + i), lanes_load(arrays->z + i)};
}

WIDE_INLINED void store(const squall_vec3_arrays *arrays, size_t i, vectors v)
{
    lanes_store(arrays->x + i, v.x);
    lanes_store(arrays->y + i, v.y);
    lanes_store(arrays->z + i, v.z);
}

WIDE_INLINED vectors all(squall_vec3 v)
{
    return (vectors){lanes_of(v.x), lanes_of(v.y), lanes_of(v.z)};
}

WIDE_INLINED vectors plus(vectors a, vectors b)
{
    return (vectors){a.x + b.x, a.y + b.y, a.z + b.z};
}

WIDE_INLINED vectors minus(vectors a, vectors b)
{
    return (vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

WIDE_INLINED vectors times(vectors v, floats by)
{
    return (vectors){v.x * by, v.y * by, v.z * by};
}

WIDE_INLINED floats dot(vectors a, vectors b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* Numbers that are spread over the lanes beforehand cost nothing to fetch. */
typedef struct wide_force {
    vectors position, axis, swirl, lift;
    floats pull, falloff;
    bool is_vortex, is_upright, fades;
} wide_force;

typedef struct wide_steering {
    vectors shift, push;
    floats half, glide, keep, fall;
    const squall_curve *speed_curve;
    size_t force_count, own_count;
    wide_force forces[SQUALL_MOST_FORCE_TERMS];
} wide_steering;

WIDE static void widen(wide_steering *wide, const squall_motion *motion, const squall_steering *steering)
{
    wide->shift = all(motion->shift);
    wide->push = all(motion->push);
    wide->half = lanes_of(motion->seconds / 2);
    wide->glide = lanes_of(motion->glide);
    wide->keep = lanes_of(motion->keep);
    wide->fall = lanes_of(steering->fall);
    wide->speed_curve = steering->speed_curve;
    wide->force_count = steering->force_count;
    wide->own_count = steering->own_count;
    for (size_t i = 0; i < steering->force_count; i++) {
        const squall_force_term *force = &steering->forces[i];
        squall_vec3 axis = force->axis;
        wide->forces[i] =
            (wide_force){all(force->position),  all(axis),
                         all(force->swirl),     all(force->lift),
                         lanes_of(force->pull), lanes_of(force->falloff),
                         force->is_vortex,      axis.x == 0 && fabsf(axis.y) == 1 && axis.z == 0,
                         force->falloff > 0};
    }
}

/* An upright vortex only leaves out what would be multiplied by zero. */
WIDE_INLINED vectors accelerations_by(const wide_force *force, vectors place, bool fades)
{
    vectors in = minus(force->position, place);
    const vectors *swirl = &force->swirl;
    floats share = fades ? lanes_max(1 - dot(in, in) * force->falloff, lanes_of(0)) : lanes_of(1);
    if (!force->is_vortex)
        return times(in, share * force->pull / lanes_sqrt(dot(in, in) + FORCE_CORE));
    if (force->is_upright) {
        floats per_metre = share / lanes_sqrt(in.x * in.x + in.z * in.z + FORCE_CORE);
        return (vectors){(in.x * force->pull - in.z * swirl->y) * per_metre, force->lift.y * share,
                         (in.z * force->pull + in.x * swirl->y) * per_metre};
    }
    in = minus(in, times(force->axis, dot(in, force->axis)));
    vectors around = {in.y * swirl->z - in.z * swirl->y, in.z * swirl->x - in.x * swirl->z,
                      in.x * swirl->y - in.y * swirl->x};
    vectors push = plus(times(in, force->pull), around);
    return plus(times(push, share / lanes_sqrt(dot(in, in) + FORCE_CORE)), times(force->lift, share));
}

WIDE_INLINED floats paces(const squall_curve *curve, floats lived)
{
    floats pace = lanes_of(curve->value[0]);
    for (size_t key = 1; key < curve->count; key++) {
        ramp part = ramp_to(curve, key);
        pace += part.slope * lanes_min(lanes_max(lived - part.from, lanes_of(0)), lanes_of(part.span));
    }
    return pace;
}

/* If it is `simple`, there is no speed curve and there are no anchors. */
WIDE_INLINED vectors steer_lanes(const squall_particle_arrays *arrays, const wide_steering *wide, bool simple,
                                 size_t i)
{
    floats pace = lanes_of(1);
    if (!simple && wide->speed_curve)
        pace = paces(wide->speed_curve,
                     (lanes_load(arrays->age + i) + wide->half) / lanes_load(arrays->life + i));
    vectors place = plus(load(&arrays->position, i), times(load(&arrays->velocity, i), wide->half * pace));
    vectors acceleration = all((squall_vec3){0});
    for (const wide_force *force = wide->forces + wide->force_count; force != wide->forces;) {
        if (!simple && arrays->anchor.x && force == wide->forces + wide->own_count)
            place = minus(place, load(&arrays->anchor, i));
        force--;
        acceleration = plus(acceleration, force->fades ? accelerations_by(force, place, true)
                                                       : accelerations_by(force, place, false));
    }
    vectors velocity = load(&arrays->velocity, i);
    vectors way = plus(plus(times(velocity, wide->glide), wide->shift), times(acceleration, wide->fall));
    vectors at = plus(load(&arrays->position, i), times(way, pace));
    store(&arrays->position, i, at);
    store(&arrays->velocity, i,
          plus(plus(times(velocity, wide->keep), wide->push), times(acceleration, wide->glide)));
    return at;
}

WIDE_INLINED ints beyond(floats at, float centre, float reach)
{
    return lanes_abs(at - centre) > reach;
}

WIDE_INLINED ints grid_lines(const squall_cover_grid *grid, floats metres)
{
    floats line = lanes_max(metres * grid->per_metre + (float)grid->side / 2, lanes_of(0));
    return lanes_truncate(lanes_min(line, lanes_of((float)grid->side - 1)));
}

WIDE_INLINED ints grid_cells(const squall_cover_grid *grid, const float *x, const float *z)
{
    return grid_lines(grid, lanes_load(z)) * grid->side + grid_lines(grid, lanes_load(x));
}

WIDE_INLINED uint64_t below(const float *y, floats heights)
{
    return lanes_bits(lanes_load(y) < heights);
}

/* A bit for each of the WORD positions from `first` that the grid doubts. A gather costs the same however
 * few of its lanes matter, so where few are under the summit, those are looked up one by one. */
WIDE static inline uint64_t doubts_widely(const squall_cover_grid *grid, const squall_vec3_arrays *at,
                                          size_t first)
{
    const float *x = at->x + first, *y = at->y + first, *z = at->z + first;
    uint64_t low = 0, doubted = 0;
    for (int i = 0; i < WORD; i += LANES)
        low |= below(y + i, lanes_of(grid->summit)) << i;
#ifdef lanes_gather
    if (__builtin_popcountll(low) > WORTH_GATHERING) {
        for (int i = 0; i < WORD; i += LANES)
            doubted |= below(y + i, lanes_gather(grid->tops, grid_cells(grid, x + i, z + i))) << i;
        return doubted & low;
    }
#endif
    union {
        ints wide[WORD / LANES];
        int32_t each[WORD];
    } cells;
    for (int i = 0; low && i < WORD; i += LANES)
        cells.wide[i / LANES] = grid_cells(grid, x + i, z + i);
    for (; low; low &= low - 1) {
        unsigned i = squall_lowest_bit(low);
        doubted |= (uint64_t)(y[i] < grid->tops[cells.each[i]]) << i;
    }
    return doubted;
}

WIDE_INLINED uint64_t step_lanes(const squall_particle_arrays *arrays, const squall_step *step,
                                 const wide_steering *steering, bool simple, size_t i, bool boxed)
{
    const squall_motion *motion = &step->motion;
    const squall_vec3_arrays *position = &arrays->position, *velocity = &arrays->velocity;
    vectors at =
        steering
            ? steer_lanes(arrays, steering, simple, i)
            : (vectors){step_axes(position->x + i, velocity->x + i, motion, motion->shift.x, motion->push.x),
                        step_axes(position->y + i, velocity->y + i, motion, motion->shift.y, motion->push.y),
                        step_axes(position->z + i, velocity->z + i, motion, motion->shift.z, motion->push.z)};
    floats age = lanes_load(arrays->age + i) + motion->seconds;
    lanes_store(arrays->age + i, age);

    ints flagged = age >= lanes_load(arrays->life + i);
    if (boxed)
        flagged |= beyond(at.x, step->centre.x, step->reach.x) | beyond(at.y, step->centre.y, step->reach.y) |
                   beyond(at.z, step->centre.z, step->reach.z);
    return lanes_bits(flagged);
}

/* Returns how many it did: all but the last few. It ends with the oldest, which are seen to next and so had
 * better be in the cache. The copies tell the compiler that no store below changes them. */
WIDE_INLINED size_t step_words(const squall_particle_arrays *given_arrays, const squall_step *given_step,
                               const wide_steering *steering, bool simple)
{
    const squall_particle_arrays arrays = *given_arrays;
    const squall_step step = *given_step;
    const squall_cover_grid grid = step.grid ? *step.grid : (squall_cover_grid){0};
    const bool boxed = isfinite(step.reach.x) || isfinite(step.reach.y) || isfinite(step.reach.z);
    const size_t whole = arrays.count / WORD * WORD, done = step.grid ? whole : arrays.count / LANES * LANES;
    uint64_t last_flags = 0;
    for (size_t i = whole; i < done; i += LANES)
        last_flags |= step_lanes(&arrays, &step, steering, simple, i, boxed) << i % WORD;
    arrays.flags[whole / WORD] = last_flags;
    for (size_t end = whole; end > 0; end -= WORD) {
        size_t first = end - WORD;
        uint64_t flags = 0;
        for (size_t i = WORD; i > 0; i -= LANES)
            flags = flags << LANES | step_lanes(&arrays, &step, steering, simple, first + i - LANES, boxed);
        arrays.flags[first / WORD] = flags | (step.grid ? doubts_widely(&grid, &arrays.position, first) : 0);
    }
    return done;
}

WIDE static size_t step_widely(const squall_particle_arrays *arrays, const squall_step *step)
{
    return step_words(arrays, step, NULL, true);
}

WIDE static size_t steer_widely(const squall_particle_arrays *arrays, const squall_step *step)
{
    wide_steering wide;
    widen(&wide, &step->motion, step->steering);
    return wide.speed_curve || arrays->anchor.x ? step_words(arrays, step, &wide, false)
                                                : step_words(arrays, step, &wide, true);
}

#endif

uint64_t squall_kernel_doubts(const squall_cover_grid *grid, const squall_vec3_arrays *positions,
                              size_t first, size_t count)
{
#ifdef LANES
    if (first + WORD <= count && HAS_LANES())
        return doubts_widely(grid, positions, first);
#endif
    uint64_t doubted = 0;
    for (size_t i = 0; i < WORD && first + i < count; i++)
        doubted |= (uint64_t)squall_cover_grid_doubts(grid, squall_vec3_arrays_get(positions, first + i))
                   << i;
    return doubted;
}

void squall_kernel_step(squall_particle_arrays *arrays, const squall_step *step)
{
    size_t done = 0;
#ifdef LANES
    if (HAS_LANES())
        done = step->steering ? steer_widely(arrays, step) : step_widely(arrays, step);
#endif
    squall_kernel_step_portably(arrays, step, done);
}

/* ---- Turbulence and sway, which the compiler vectorises ---- */

/* Near enough to a sine: two parabolas. */
INLINED float wave(float turns)
{
    const float rounder = 0x1.8p23F; /* Adding it leaves no room for a fraction. */
    float part = turns - ((turns + rounder) - rounder);
    return part * (8 - 16 * fabsf(part));
}

/* One axis: `across` and `along` are the other two. Sway differs between axes by `detune`. */
INLINED void eddy_axis(const squall_particle_arrays *arrays, const squall_turbulence_step *turbulence,
                       float *restrict eddy, const float *across, const float *along, const float phase[2],
                       float sway, float detune)
{
    const squall_turbulence_step s = *turbulence;
    const float *age = arrays->age, *seed = arrays->seed;
    const float first = phase[0], second = phase[1];
    const size_t count = arrays->count;
    for (size_t i = 0; i < count; i++) {
        float pace = s.sways_per_second * (0.6F + 0.4F * (seed[i] + detune));
        eddy[i] = sway * wave(age[i] * pace + seed[i] * (37 + 100 * detune));
    }
    for (size_t i = 0; s.eddy_speed > 0 && i < count; i++)
        eddy[i] += s.eddy_speed * (0.6F * wave(across[i] * s.eddies_per_metre[0] + first) +
                                   0.4F * wave(along[i] * s.eddies_per_metre[1] + second));
}

INLINED void carry(float *restrict position, const float *restrict eddy, size_t count, float seconds)
{
    for (size_t i = 0; i < count; i++)
        position[i] += eddy[i] * seconds;
}

INLINED void eddy_all(const squall_particle_arrays *arrays, const squall_turbulence_step *s)
{
    const squall_vec3_arrays *at = &arrays->position, *eddy = &arrays->eddy;
    const squall_vec3 *phase = s->eddy_phase;
    eddy_axis(arrays, s, eddy->x, at->y, at->z, (float[]){phase[0].y, phase[1].z}, s->sway_speed.x, 0.23F);
    eddy_axis(arrays, s, eddy->y, at->z, at->x, (float[]){phase[0].z, phase[1].x}, s->sway_speed.y, 0.81F);
    eddy_axis(arrays, s, eddy->z, at->x, at->y, (float[]){phase[0].x, phase[1].y}, s->sway_speed.z, 0.52F);
    carry(at->x, eddy->x, arrays->count, s->seconds);
    carry(at->y, eddy->y, arrays->count, s->seconds);
    carry(at->z, eddy->z, arrays->count, s->seconds);
}

#ifdef LANES
WIDE static void eddy_widely(const squall_particle_arrays *arrays, const squall_turbulence_step *turbulence)
{
    eddy_all(arrays, turbulence);
}
#endif

void squall_kernel_turbulence(squall_particle_arrays *arrays, const squall_turbulence_step *turbulence)
{
#ifdef LANES
    if (HAS_LANES()) {
        eddy_widely(arrays, turbulence);
        return;
    }
#endif
    eddy_all(arrays, turbulence);
}
