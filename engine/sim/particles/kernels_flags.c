/* Finding the few particles that need more than motion. For those that coast, this is the whole step. */
#include "sim/particles/kernels.h"

#include "sim/particles/lanes.h"

enum { WORD = SQUALL_FLAGS_PER_WORD };

static bool is_watched_for(const squall_watch *watch, squall_vec3 at)
{
    squall_vec3 out = squall_vec3_subtract(at, watch->centre);
    return fabsf(out.x) > watch->reach.x || fabsf(out.y) > watch->reach.y || fabsf(out.z) > watch->reach.z ||
           (watch->grid && squall_cover_grid_doubts(watch->grid, at));
}

void squall_kernel_flag_portably(squall_particle_arrays *arrays, const squall_watch *watch)
{
    for (size_t word = 0; word * WORD < arrays->count; word++)
        arrays->flags[word] = arrays->leaving[word] = 0;
    for (size_t i = 0; i < arrays->count; i++) {
        if (squall_particle_arrays_is_dead(arrays, i))
            arrays->leaving[i / WORD] |= (uint64_t)1 << i % WORD;
        else if (is_watched_for(watch, squall_particle_arrays_position(arrays, i)))
            arrays->flags[i / WORD] |= (uint64_t)1 << i % WORD;
    }
}

#ifdef LANES

/* Each of these gives a bit for each of `count` particles, at most a WORD. They read on to a multiple of
 * LANES, which at the worst is in the next rows, and the bits for those mean nothing. */

WIDE_INLINED uint64_t dead(const float *age, const float *life, float coasted, int count)
{
    uint64_t bits = 0;
    for (int i = 0; i < count; i += LANES)
        bits |= lanes_bits(lanes_load(age + i) + coasted >= lanes_load(life + i)) << i;
    return bits;
}

WIDE_INLINED uint64_t under(const float *y, float height, int count)
{
    uint64_t bits = 0;
    for (int i = 0; i < count; i += LANES)
        bits |= lanes_bits(lanes_load(y + i) < height) << i;
    return bits;
}

WIDE_INLINED ints beyond(const float *at, float centre, float reach)
{
    return lanes_abs(lanes_load(at) - centre) > reach;
}

WIDE_INLINED uint64_t outside(const squall_watch *watch, squall_vec3_arrays at, int count)
{
    const squall_vec3 centre = watch->centre, reach = watch->reach;
    uint64_t bits = 0;
    for (int i = 0; i < count; i += LANES)
        bits |= lanes_bits(beyond(at.x + i, centre.x, reach.x) | beyond(at.y + i, centre.y, reach.y) |
                           beyond(at.z + i, centre.z, reach.z))
                << i;
    return bits;
}

WIDE_INLINED counts strips_at(const squall_cover_grid *grid, const float *metres)
{
    const float all = (float)(grid->side * SQUALL_STRIPS);
    floats strip = lanes_max(lanes_load(metres) * grid->strips_per_metre + all / 2, lanes_of(0));
    return (counts)lanes_truncate(lanes_min(strip, lanes_of(all - 1)));
}

/* As squall_cover_grid_doubts(), but for the summit. Plain loads fetch the tops sooner than a gather does. */
WIDE_INLINED uint64_t doubted(const squall_cover_grid *grid, squall_vec3_arrays at, int count)
{
    uint32_t cells[WORD];
    counts strips[WORD / LANES];
    for (int i = 0; i < count; i += LANES) {
        counts x = strips_at(grid, at.x + i), z = strips_at(grid, at.z + i);
        counts cell = z / SQUALL_STRIPS * (unsigned)grid->side + x / SQUALL_STRIPS;
        memcpy(cells + i, &cell, sizeof cell);
        strips[i / LANES] = z % SQUALL_STRIPS * SQUALL_STRIP_FIELD + x % SQUALL_STRIPS;
    }
    uint64_t bits = 0;
    for (int i = 0; i < count; i += LANES) {
        floats tops = {0};
        for (int lane = 0; lane < LANES; lane++)
            tops[lane] = grid->tops[cells[i + lane]].height;
        counts open = ((counts)tops + strips[i / LANES]) & SQUALL_STRIPS_OPEN;
        bits |= lanes_bits((lanes_load(at.y + i) < tops) & (open == 0)) << i;
    }
    return bits;
}

WIDE_INLINED void find_axis(float *at, const float *position, const float *velocity, float glide, float shift,
                            int count)
{
    for (int i = 0; i < count; i += LANES)
        lanes_store(at + i, lanes_load(position + i) + (lanes_load(velocity + i) * glide + shift));
}

/* Of those that are `alive`. It reads no row that it can do without. */
WIDE_INLINED uint64_t watched_for(const squall_particle_arrays *arrays, const squall_watch *watch, bool boxed,
                                  size_t first, int count, uint64_t alive)
{
    if (!boxed && !watch->grid)
        return 0;
    const squall_vec3_arrays *position = &arrays->position, *velocity = &arrays->velocity;
    const squall_motion *coasted = &arrays->coasted;
    float x[WORD], y[WORD], z[WORD];
    const squall_vec3_arrays at = {x, y, z};
    find_axis(y, position->y + first, velocity->y + first, coasted->glide, coasted->shift.y, count);
    uint64_t low = watch->grid ? alive & under(y, watch->grid->summit, count) : 0;
    if (!boxed && !low)
        return 0;
    find_axis(x, position->x + first, velocity->x + first, coasted->glide, coasted->shift.x, count);
    find_axis(z, position->z + first, velocity->z + first, coasted->glide, coasted->shift.z, count);
    return (low ? low & doubted(watch->grid, at, count) : 0) |
           (boxed ? alive & outside(watch, at, count) : 0);
}

WIDE_INLINED void flag_word(squall_particle_arrays *arrays, const squall_watch *watch, bool boxed,
                            size_t word, int count)
{
    const size_t first = word * WORD;
    const uint64_t all = UINT64_MAX >> (WORD - count);
    const uint64_t ended =
        all & dead(arrays->age + first, arrays->life + first, arrays->coasted.seconds, count);
    arrays->flags[word] = watched_for(arrays, watch, boxed, first, count, all & ~ended);
    arrays->leaving[word] = ended;
}

WIDE static void flag_widely(squall_particle_arrays *arrays, const squall_watch *watch)
{
    const bool boxed = isfinite(watch->reach.x) || isfinite(watch->reach.y) || isfinite(watch->reach.z);
    const size_t words = arrays->count / WORD;
    const int rest = (int)(arrays->count % WORD);
    for (size_t word = 0; word < words; word++)
        flag_word(arrays, watch, boxed, word, WORD);
    if (rest)
        flag_word(arrays, watch, boxed, words, rest);
}

WIDE static uint64_t doubts_widely(const squall_cover_grid *grid, squall_vec3_arrays at)
{
    uint64_t low = under(at.y, grid->summit, WORD);
    return low ? low & doubted(grid, at, WORD) : 0;
}

#endif

void squall_kernel_flag(squall_particle_arrays *arrays, const squall_watch *watch)
{
#ifdef LANES
    if (HAS_LANES()) {
        flag_widely(arrays, watch);
        return;
    }
#endif
    squall_kernel_flag_portably(arrays, watch);
}

uint64_t squall_kernel_doubts(const squall_cover_grid *grid, const squall_vec3_arrays *positions,
                              size_t first, size_t count)
{
    const squall_vec3_arrays at = {positions->x + first, positions->y + first, positions->z + first};
#ifdef LANES
    if (first + WORD <= count && HAS_LANES())
        return doubts_widely(grid, at);
#endif
    uint64_t bits = 0;
    for (size_t i = 0; i < WORD && first + i < count; i++)
        bits |= (uint64_t)squall_cover_grid_doubts(grid, squall_vec3_arrays_get(&at, i)) << i;
    return bits;
}
