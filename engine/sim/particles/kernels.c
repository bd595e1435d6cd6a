#include "sim/particles/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>
#define WITH_AVX2 __attribute__((target("avx2")))
#endif

#define INLINED static inline __attribute__((always_inline))

/* ---- The step ---- */

enum { LANES = 8, WORD = SQUALL_FLAGS_PER_WORD, WORTH_GATHERING = 40 };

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

void squall_kernel_step_portably(squall_particle_arrays *arrays, const squall_step *step, size_t first)
{
    const squall_motion motion = step->motion;
    const squall_vec3 centre = step->centre, reach = step->reach;
    const squall_vec3_arrays position = arrays->position, velocity = arrays->velocity;
    for (size_t block = first; block < arrays->count; block += WORD) {
        uint64_t flags = 0;
        for (size_t i = block; i < block + WORD && i < arrays->count; i++) {
            squall_vec3 at = {
                step_axis(&position.x[i], &velocity.x[i], &motion, motion.shift.x, motion.push.x),
                step_axis(&position.y[i], &velocity.y[i], &motion, motion.shift.y, motion.push.y),
                step_axis(&position.z[i], &velocity.z[i], &motion, motion.shift.z, motion.push.z)};
            arrays->age[i] += motion.seconds;
            bool flagged = arrays->age[i] >= arrays->life[i] || fabsf(at.x - centre.x) > reach.x ||
                           fabsf(at.y - centre.y) > reach.y || fabsf(at.z - centre.z) > reach.z ||
                           (step->grid && squall_cover_grid_doubts(step->grid, at));
            flags |= (uint64_t)flagged << (i - block);
        }
        arrays->flags[block / WORD] = flags;
    }
}

#ifdef WITH_AVX2

WITH_AVX2 INLINED __m256 step_axes(float *position, float *velocity, const squall_motion *motion, float shift,
                                   float push)
{
    __m256 speed = _mm256_loadu_ps(velocity);
    __m256 at = _mm256_loadu_ps(position) + (speed * motion->glide + shift);
    _mm256_storeu_ps(position, at);
    if (changes_velocity(motion, push))
        _mm256_storeu_ps(velocity, speed * motion->keep + push);
    return at;
}

WITH_AVX2 INLINED __m256 beyond(__m256 at, float centre, float reach)
{
    return _mm256_cmp_ps(_mm256_andnot_ps(_mm256_set1_ps(-0.0F), at - centre), _mm256_set1_ps(reach),
                         _CMP_GT_OQ);
}

WITH_AVX2 INLINED __m256i grid_lines(const squall_cover_grid *grid, __m256 metres)
{
    __m256 line = _mm256_max_ps(metres * grid->per_metre + (float)grid->side / 2, _mm256_setzero_ps());
    return _mm256_cvttps_epi32(_mm256_min_ps(line, _mm256_set1_ps((float)grid->side - 1)));
}

WITH_AVX2 INLINED __m256i grid_cells(const squall_cover_grid *grid, const float *x, const float *z)
{
    __m256i rows = _mm256_mullo_epi32(grid_lines(grid, _mm256_loadu_ps(z)), _mm256_set1_epi32(grid->side));
    return _mm256_add_epi32(rows, grid_lines(grid, _mm256_loadu_ps(x)));
}

WITH_AVX2 INLINED uint64_t below(const float *y, __m256 heights)
{
    return (uint64_t)_mm256_movemask_ps(_mm256_cmp_ps(_mm256_loadu_ps(y), heights, _CMP_LT_OQ));
}

/* A bit for each of the WORD positions from `first` that the grid doubts. A gather costs the same however
 * few of its lanes matter, so where few are under the summit, those are looked up one by one. */
WITH_AVX2 static inline uint64_t doubts_with_avx2(const squall_cover_grid *grid, const squall_vec3_arrays *at,
                                                  size_t first)
{
    const float *x = at->x + first, *y = at->y + first, *z = at->z + first;
    uint64_t low = 0, doubted = 0;
    for (int i = 0; i < WORD; i += LANES)
        low |= below(y + i, _mm256_set1_ps(grid->summit)) << i;
    if (__builtin_popcountll(low) > WORTH_GATHERING) {
        for (int i = 0; i < WORD; i += LANES)
            doubted |=
                below(y + i, _mm256_i32gather_ps(grid->tops, grid_cells(grid, x + i, z + i), sizeof(float)))
                << i;
        return doubted & low;
    }
    int cells[WORD];
    for (int i = 0; low && i < WORD; i += LANES)
        _mm256_storeu_si256((__m256i *)(cells + i), grid_cells(grid, x + i, z + i));
    for (; low; low &= low - 1) {
        int i = __builtin_ctzll(low);
        doubted |= (uint64_t)(y[i] < grid->tops[cells[i]]) << i;
    }
    return doubted;
}

WITH_AVX2 INLINED uint64_t step_lanes(const squall_particle_arrays *arrays, const squall_step *step, size_t i,
                                      bool boxed)
{
    const squall_motion *motion = &step->motion;
    __m256 x =
        step_axes(arrays->position.x + i, arrays->velocity.x + i, motion, motion->shift.x, motion->push.x);
    __m256 y =
        step_axes(arrays->position.y + i, arrays->velocity.y + i, motion, motion->shift.y, motion->push.y);
    __m256 z =
        step_axes(arrays->position.z + i, arrays->velocity.z + i, motion, motion->shift.z, motion->push.z);
    __m256 age = _mm256_loadu_ps(arrays->age + i) + motion->seconds;
    _mm256_storeu_ps(arrays->age + i, age);

    __m256 flagged = _mm256_cmp_ps(age, _mm256_loadu_ps(arrays->life + i), _CMP_GE_OQ);
    if (boxed) {
        flagged = _mm256_or_ps(flagged, beyond(x, step->centre.x, step->reach.x));
        flagged = _mm256_or_ps(flagged, beyond(y, step->centre.y, step->reach.y));
        flagged = _mm256_or_ps(flagged, beyond(z, step->centre.z, step->reach.z));
    }
    return (uint64_t)_mm256_movemask_ps(flagged);
}

/* Returns how many it did: all but the last few. It ends with the oldest, which are seen to next and so had
 * better be in the cache. The copies tell the compiler that no store below changes them. */
WITH_AVX2 static size_t step_with_avx2(const squall_particle_arrays *given_arrays,
                                       const squall_step *given_step)
{
    const squall_particle_arrays arrays = *given_arrays;
    const squall_step step = *given_step;
    const squall_cover_grid grid = step.grid ? *step.grid : (squall_cover_grid){0};
    const bool boxed = isfinite(step.reach.x) || isfinite(step.reach.y) || isfinite(step.reach.z);
    const size_t whole = arrays.count / WORD * WORD;
    for (size_t end = whole; end > 0; end -= WORD) {
        size_t first = end - WORD;
        uint64_t flags = 0;
        for (size_t i = WORD; i > 0; i -= LANES)
            flags = flags << LANES | step_lanes(&arrays, &step, first + i - LANES, boxed);
        arrays.flags[first / WORD] =
            flags | (step.grid ? doubts_with_avx2(&grid, &arrays.position, first) : 0);
    }
    return whole;
}

#endif

uint64_t squall_kernel_doubts(const squall_cover_grid *grid, const squall_vec3_arrays *positions,
                              size_t first, size_t count)
{
#ifdef WITH_AVX2
    if (first + WORD <= count && __builtin_cpu_supports("avx2"))
        return doubts_with_avx2(grid, positions, first);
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
#ifdef WITH_AVX2
    if (__builtin_cpu_supports("avx2"))
        done = step_with_avx2(arrays, step);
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

#ifdef WITH_AVX2
WITH_AVX2 static void eddy_with_avx2(const squall_particle_arrays *arrays,
                                     const squall_turbulence_step *turbulence)
{
    eddy_all(arrays, turbulence);
}
#endif

void squall_kernel_turbulence(squall_particle_arrays *arrays, const squall_turbulence_step *turbulence)
{
#ifdef WITH_AVX2
    if (__builtin_cpu_supports("avx2")) {
        eddy_with_avx2(arrays, turbulence);
        return;
    }
#endif
    eddy_all(arrays, turbulence);
}

/* ---- Forces and speed curves, which the compiler vectorises ---- */

enum { STEERED_TOGETHER = 256 }; /* Few enough that all their numbers stay in the nearest cache. */

#define FORCE_CORE 1e-6F /* Square metres: it spares a division by zero at a force's centre. */

typedef struct steered_block {
    float pace[STEERED_TOGETHER];
    float place[3][STEERED_TOGETHER], acceleration[3][STEERED_TOGETHER];
} steered_block;

/* A curve is a sum of ramps, which needs no search. */
INLINED void find_pace(float *restrict pace, const float *age, const float *life, size_t count,
                       const squall_curve *curve, float ahead)
{
    for (size_t i = 0; i < count; i++)
        pace[i] = curve->value[0];
    for (size_t key = 1; key < curve->count; key++) {
        const float from = curve->at[key - 1], span = squall_max(curve->at[key] - from, 1e-6F);
        const float slope = (curve->value[key] - curve->value[key - 1]) / span;
        for (size_t i = 0; i < count; i++)
            pace[i] += slope * squall_min(squall_max((age[i] + ahead) / life[i] - from, 0), span);
    }
}

INLINED void add_force(steered_block *restrict block, size_t count, squall_force_term force, bool swirls,
                       bool fades)
{
    for (size_t i = 0; i < count; i++) {
        squall_vec3 in = {force.position.x - block->place[0][i], force.position.y - block->place[1][i],
                          force.position.z - block->place[2][i]};
        float share = fades ? squall_max(1 - squall_vec3_dot(in, in) * force.falloff, 0) : 1;
        if (swirls)
            in = squall_vec3_subtract(in, squall_vec3_scale(force.axis, squall_vec3_dot(force.axis, in)));
        float per_metre = share / sqrtf(squall_vec3_dot(in, in) + FORCE_CORE);
        squall_vec3 push = squall_vec3_scale(in, force.pull);
        if (swirls)
            push = squall_vec3_add(push, squall_vec3_cross(in, squall_vec3_scale(force.axis, force.swirl)));
        push = squall_vec3_scale(push, per_metre);
        if (swirls)
            push = squall_vec3_add(push, squall_vec3_scale(squall_vec3_scale(force.axis, force.lift), share));
        block->acceleration[0][i] += push.x;
        block->acceleration[1][i] += push.y;
        block->acceleration[2][i] += push.z;
    }
}

/* Each kind gets a loop of its own. */
INLINED void add_forces(steered_block *block, size_t count, const squall_force_term *forces, size_t first,
                        size_t end)
{
    for (size_t i = first; i < end; i++) {
        bool swirls = squall_vec3_dot(forces[i].axis, forces[i].axis) > 0, fades = forces[i].falloff > 0;
        if (swirls && fades)
            add_force(block, count, forces[i], true, true);
        else if (swirls)
            add_force(block, count, forces[i], true, false);
        else if (fades)
            add_force(block, count, forces[i], false, true);
        else
            add_force(block, count, forces[i], false, false);
    }
}

INLINED void steer_axis(float *restrict position, float *restrict velocity, const steered_block *block,
                        size_t count, int axis, const squall_steering *s, bool paced)
{
    const squall_motion motion = s->motion;
    const float shift = (float[]){motion.shift.x, motion.shift.y, motion.shift.z}[axis], fall = s->fall;
    const float push = (float[]){motion.push.x, motion.push.y, motion.push.z}[axis];
    for (size_t i = 0; i < count; i++) {
        float acceleration = block->acceleration[axis][i];
        position[i] +=
            (velocity[i] * motion.glide + shift + acceleration * fall) * (paced ? block->pace[i] : 1);
        velocity[i] = velocity[i] * motion.keep + push + acceleration * motion.glide;
    }
}

INLINED void steer_block(const squall_particle_arrays *arrays, size_t first, size_t count,
                         const squall_steering *s, bool paced)
{
    steered_block block;
    const float half = s->motion.seconds / 2;
    float *position[] = {arrays->position.x + first, arrays->position.y + first, arrays->position.z + first};
    float *velocity[] = {arrays->velocity.x + first, arrays->velocity.y + first, arrays->velocity.z + first};
    const float *anchor[] = {arrays->anchor.x, arrays->anchor.y, arrays->anchor.z};
    if (paced)
        find_pace(block.pace, arrays->age + first, arrays->life + first, count, s->speed_curve, half);
    for (int axis = 0; axis < 3; axis++)
        for (size_t i = 0; i < count; i++) {
            block.place[axis][i] = position[axis][i] + velocity[axis][i] * half * (paced ? block.pace[i] : 1);
            block.acceleration[axis][i] = 0;
        }
    add_forces(&block, count, s->forces, s->own_count, s->force_count);
    for (int axis = 0; anchor[0] && axis < 3; axis++)
        for (size_t i = 0; i < count; i++)
            block.place[axis][i] -= anchor[axis][first + i];
    add_forces(&block, count, s->forces, 0, s->own_count);
    for (int axis = 0; axis < 3; axis++)
        steer_axis(position[axis], velocity[axis], &block, count, axis, s, paced);
}

INLINED void steer_all(const squall_particle_arrays *arrays, const squall_steering *steering)
{
    for (size_t first = 0; first < arrays->count; first += STEERED_TOGETHER) {
        size_t count = arrays->count - first < STEERED_TOGETHER ? arrays->count - first : STEERED_TOGETHER;
        if (steering->speed_curve)
            steer_block(arrays, first, count, steering, true);
        else
            steer_block(arrays, first, count, steering, false);
    }
}

#ifdef WITH_AVX2
WITH_AVX2 static void steer_with_avx2(const squall_particle_arrays *arrays, const squall_steering *steering)
{
    steer_all(arrays, steering);
}
#endif

void squall_kernel_steer(const squall_particle_arrays *arrays, const squall_steering *steering)
{
#ifdef WITH_AVX2
    if (__builtin_cpu_supports("avx2")) {
        steer_with_avx2(arrays, steering);
        return;
    }
#endif
    steer_all(arrays, steering);
}

void squall_kernel_steer_one(squall_particle_state *particle, squall_vec3 anchor,
                             const squall_steering *steering)
{
    squall_vec3 *at = &particle->position, *velocity = &particle->velocity;
    steer_all(&(squall_particle_arrays){.count = 1,
                                        .position = {&at->x, &at->y, &at->z},
                                        .velocity = {&velocity->x, &velocity->y, &velocity->z},
                                        .age = &particle->age,
                                        .life = &particle->life,
                                        .anchor = {&anchor.x, &anchor.y, &anchor.z}},
              steering);
}
