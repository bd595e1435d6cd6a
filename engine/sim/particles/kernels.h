/* The loops that touch every particle. None branches on a particle: what happens to only a few particles
 * in a tick (death, cover, leaving a layer's box) just sets a flag for the pool to see to.
 *
 * They take several particles at a time where lanes.h can. Each that ends in `_portably` gives the same to
 * the last bit on any processor. */
#pragma once

#include "content/values.h"
#include "sim/cover/cover_grid.h"
#include "sim/particles/particle_arrays.h"

/* ---- kernels_steering.c ---- */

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

/* Moves and ages every particle. They must not have coasted. */
void squall_kernel_steer(squall_particle_arrays *arrays, const squall_motion *motion,
                         const squall_steering *steering);
void squall_kernel_steer_portably(squall_particle_arrays *arrays, const squall_motion *motion,
                                  const squall_steering *steering, size_t first);
/* What that does to one. */
void squall_kernel_steer_one(squall_particle_state *particle, squall_vec3 anchor, const squall_motion *motion,
                             const squall_steering *steering);

/* ---- kernels_flags.c ---- */

/* What is flagged. */
typedef struct squall_watch {
    squall_vec3 centre, reach;     /* Being outside this box. `reach` may be infinite. */
    const squall_cover_grid *grid; /* Being where it may find cover. May be NULL. */
} squall_watch;

/* Marks the dead as leaving, and flags those others that are watched for. It writes nothing else. */
void squall_kernel_flag(squall_particle_arrays *arrays, const squall_watch *watch);
void squall_kernel_flag_portably(squall_particle_arrays *arrays, const squall_watch *watch);

/* A word of flags for the positions from `first`, of `count` in all: those that the grid doubts. */
uint64_t squall_kernel_doubts(const squall_cover_grid *grid, const squall_vec3_arrays *positions,
                              size_t first, size_t count);

/* ---- kernels.c ---- */

/* Puts the rows through a motion. */
void squall_kernel_move(squall_particle_arrays *arrays, const squall_motion *motion);
/* Brings the rows up to date with how they have coasted. Every particle reads as it did. */
void squall_kernel_catch_up(squall_particle_arrays *arrays);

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

/* Sets each particle's `eddy`, and moves it by that. They must not have coasted. */
void squall_kernel_turbulence(squall_particle_arrays *arrays, const squall_turbulence_step *turbulence);
