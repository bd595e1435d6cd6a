/* A terrain, loaded: a grid of heights whose lines need not be evenly spaced. A heightmap fills the
 * even middle, and the lines spread out from there toward the horizon, so that near and far land are
 * one surface with no seam. Endless flat ground is such a grid too, and a hole in flat ground adds
 * lines of its own. */
#ifndef SQUALL_SCENE_LAND_H
#define SQUALL_SCENE_LAND_H

#include "content/scenery.h"
#include "scene/picture.h"

/* Places are in the land's own space, in metres from pose.position. */
typedef struct squall_land {
    const squall_terrain
        *item;          /* For its textures and materials. Pictures cover item->size, top row at -z. */
    squall_pose pose;   /* A rotation, with no scale. */
    squall_color color; /* To use in place of item->color. */

    size_t columns, rows; /* Of vertices; at least 2 each. */
    float *x, *z;         /* Of each column and of each row, rising. */
    float *heights;       /* [row * columns + column] */
    squall_vec3 *normals; /* The same. */
    bool *holes;          /* The same, for the cell that starts at each vertex; NULL when there is none. */
    float lowest, highest;
    /* A cell is two triangles, which meet between (column + 1, row) and (column, row + 1). */

    squall_picture paint; /* With no pixels when there is none. */
} squall_land;

/* The land at one place. */
typedef struct squall_land_spot {
    float x, z, height;
    squall_vec3 normal; /* Blended smoothly between the vertices. */
    bool hole;
} squall_land_spot;

/* Returns false beyond the grid. */
bool squall_land_spot_at(const squall_land *land, float x, float z, squall_land_spot *spot);

/* How bright a channel of the paint is, 0..1; 0 beyond the picture. */
float squall_land_paint(const squall_land *land, squall_paint_channel channel, float x, float z);

/* How much of each of item->materials shows. The weights sum to 1, and the unused ones are 0. */
void squall_land_weights(const squall_land *land, const squall_land_spot *spot,
                         float weights[SQUALL_MAX_TERRAIN_MATERIALS]);

#endif
