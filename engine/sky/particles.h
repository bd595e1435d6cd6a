/* Draws a frame's particles. */
#ifndef SQUALL_SKY_PARTICLES_H
#define SQUALL_SKY_PARTICLES_H

#include "sky/drawing.h"

typedef struct squall_particle_pass squall_particle_pass;

/* Touches no OpenGL state. NULL when out of memory. */
squall_particle_pass *squall_particle_pass_create(const squall_device *device);
/* NULL is allowed. */
void squall_particle_pass_destroy(squall_particle_pass *pass, const squall_device *device);
void squall_particle_pass_draw(squall_particle_pass *pass, const squall_drawing *drawing);

#endif
