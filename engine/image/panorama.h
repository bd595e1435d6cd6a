/* The directions of a latitude and longitude picture's pixels: the zenith is its top row, north its middle
 * column, and east three quarters across. */
#pragma once

#include "base/maths.h"

/* Along one row, with no trigonometry. */
typedef struct squall_panorama_walk {
    int x;
    squall_vec3 direction;
    float solid_angle; /* Of each pixel. */
    double east, south, step_cosine, step_sine;
} squall_panorama_walk;

static inline squall_panorama_walk squall_panorama_row(int width, int height, int y)
{
    double step = 2.0 * SQUALL_PI / width, row = (double)SQUALL_PI / height;
    squall_vec3 first =
        squall_direction(180 / (float)width - 180, 90 - 180 * ((float)y + 0.5F) / (float)height);
    return (squall_panorama_walk){0,        first,   (float)(step * (cos(row * y) - cos(row * (y + 1)))),
                                  first.x,  first.z, cos(step),
                                  sin(step)};
}

static inline void squall_panorama_step(squall_panorama_walk *walk)
{
    double east = walk->east * walk->step_cosine - walk->south * walk->step_sine;
    walk->south = walk->south * walk->step_cosine + walk->east * walk->step_sine;
    walk->east = east;
    walk->direction = (squall_vec3){(float)east, walk->direction.y, (float)walk->south};
    walk->x++;
}
