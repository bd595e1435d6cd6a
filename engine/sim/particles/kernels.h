/* The loops that touch every particle. None branches on a particle: what happens to only a few particles
 * in a tick (death, cover, leaving a layer's box) just sets a flag for the pool to see to. */
#pragma once

#include "content/values.h"
#include "sim/cover/cover_grid.h"
#include "sim/particles/particle_arrays.h"

/* Motion over some time, which has this form exactly under steady acceleration, drag and wind:
 *     position += velocity * glide + shift;  velocity = velocity * keep + push. */
typedef struct squall_motion {
    float seconds, glide, keep;
    squall_vec3 shift, push;
} squall_motion;

enum { SQUALL_MOST_FORCE_TERMS = 24 };

/* A force, as accelerations at a distance of nothing. */
typedef struct squall_force_term {
    squall_vec3 position;
    float pull;    /* Toward that, or for a vortex toward its axis. */
    float falloff; /* One over the square of its radius; 0 for none. */
    bool is_vortex;
    squall_vec3 axis, swirl, lift; /* The first has length 1, and the others are multiples of it. */
} squall_force_term;

/* How motion differs between particles. Forces are taken halfway along the step and then held, which is the
 * leapfrog method: exact for a steady force, and orbits neither swell nor decay. */
typedef struct squall_steering {
    float fall; /* Metres that an acceleration of 1 moves a particle during the motion. */
    const squall_force_term *forces;
    size_t force_count, own_count;   /* The first are the emitter's own, and count from any anchors. */
    const squall_curve *speed_curve; /* May be NULL. */
} squall_steering;

typedef struct squall_step {
    squall_motion motion;
    squall_vec3 centre, reach;       /* Flag what is outside this box. `reach` may be infinite. */
    const squall_cover_grid *grid;   /* Flag what it doubts. May be NULL. */
    const squall_steering *steering; /* May be NULL. */
} squall_step;

/* Moves and ages every particle, and sets the flags; several at a time where lanes.h can. */
void squall_kernel_step(squall_particle_arrays *arrays, const squall_step *step);
/* The same to the last bit, on any processor, for particles from `first`. */
void squall_kernel_step_portably(squall_particle_arrays *arrays, const squall_step *step, size_t first);
/* What a step with steering does to one particle's position and velocity. */
void squall_kernel_steer(squall_particle_state *particle, squall_vec3 anchor, const squall_motion *motion,
                         const squall_steering *steering);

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
