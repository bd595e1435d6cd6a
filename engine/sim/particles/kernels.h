/* The loops that touch every particle. None branches on a particle: what happens to only a few particles
 * in a tick (death, cover, leaving a layer's box) just sets a flag for the pool to see to. */
#pragma once

#include "sim/cover/cover_grid.h"
#include "sim/particles/particle_arrays.h"

/* Motion over some time, which has this form exactly under steady acceleration, drag and wind:
 *     position += velocity * glide + shift;  velocity = velocity * keep + push. */
typedef struct squall_motion {
    float seconds, glide, keep;
    squall_vec3 shift, push;
} squall_motion;

typedef struct squall_step {
    squall_motion motion;
    squall_vec3 centre, reach;     /* Flag what is outside this box. `reach` may be infinite. */
    const squall_cover_grid *grid; /* Flag what it doubts. May be NULL. */
} squall_step;

/* Moves and ages every particle, and sets the flags; with AVX2 where the processor has it. */
void squall_kernel_step(squall_particle_arrays *arrays, const squall_step *step);
/* The same to the last bit, on any processor, for particles from `first`, which starts a word of flags. */
void squall_kernel_step_portably(squall_particle_arrays *arrays, const squall_step *step, size_t first);

/* A word of flags for the positions from `first`, of `count` in all: those that the grid doubts. */
uint64_t squall_kernel_doubts(const squall_cover_grid *grid, const squall_vec3_arrays *positions,
                              size_t first, size_t count);

/* Eddies are two crossed waves to each axis, neither of which runs along that axis, so that they
 * never gather particles into clumps. Sway is a wave in each particle's own time. Phases are in turns. */
typedef struct squall_turbulence_step {
    float seconds;
    float eddy_speed;
    float eddies_per_metre[2];
    squall_vec3 eddy_phase[2];
    squall_vec3 sway_speed;
    float sways_per_second;
} squall_turbulence_step;

/* Sets each particle's `eddy`, and moves it by that. */
void squall_kernel_turbulence(squall_particle_arrays *arrays, const squall_turbulence_step *turbulence);
