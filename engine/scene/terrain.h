/* A terrain, loaded: a grid of heights whose lines need not be evenly spaced. A heightmap fills the
 * even middle, and the lines spread out from there toward the horizon, so that near and far land are
 * one surface with no seam. Endless flat ground is such a grid too, and a hole in flat ground adds
 * lines of its own. */
#ifndef SQUALL_SCENE_TERRAIN_H
#define SQUALL_SCENE_TERRAIN_H

#include "base/geometry.h"
#include "content/scenery.h"
#include "image/picture.h"

/* Places are in the land's own space, in metres from pose.position. */
typedef struct squall_terrain {
    const squall_terrain_desc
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
} squall_terrain;

enum { SQUALL_MAX_HEIGHTMAP_SIDE = 4097, SQUALL_MAX_TERRAIN_VERTICES = 20000000 };

/* Free it with squall_terrain_free(), after a failure too. A missing picture is a warning. */
squall_status squall_terrain_load(const squall_host *host, const squall_terrain_desc *item, int seed,
                                  squall_terrain *land, squall_error *error);
void squall_terrain_free(const squall_host *host, squall_terrain *land);

/* Whether they have one shape and lie one way up, and their materials show in the same places on them. */
bool squall_terrains_alike(const squall_terrain *a, const squall_terrain *b);

/* Whether a place in the world is within `margin` metres of a patch. */
bool squall_patch_holds(const squall_patch *patch, double x, double z, float margin);

/* The land at one place. */
typedef struct squall_terrain_spot {
    float x, z, height;
    squall_vec3 normal; /* Blended smoothly between the vertices. */
    bool hole;
} squall_terrain_spot;

/* Returns false beyond the grid. */
bool squall_terrain_spot_at(const squall_terrain *land, float x, float z, squall_terrain_spot *spot);

/* The same, straight above or below a place in the world, whose y it sets. */
bool squall_terrain_spot_under(const squall_terrain *land, squall_point *place, squall_terrain_spot *spot);

/* A place along one axis, as a cell and a share of the way across it. Whoever surveys a whole grid of
 * spots can find each once, rather than search for it in every row. */
typedef struct squall_terrain_mark {
    float place;
    size_t cell;
    float share;
} squall_terrain_mark;

/* `lines` is a land's `x` or its `z`. */
squall_terrain_mark squall_terrain_mark_at(const float *lines, size_t count, float place);
squall_terrain_spot squall_terrain_spot_marked(const squall_terrain *land, const squall_terrain_mark *x,
                                               const squall_terrain_mark *z);

/* How bright a channel of the paint is, 0..1; 0 beyond the picture. */
float squall_terrain_paint(const squall_terrain *land, squall_paint_channel channel, float x, float z);

/* How much of each of item->materials shows. The weights sum to 1, and the unused ones are 0. */
void squall_terrain_weights(const squall_terrain *land, const squall_terrain_spot *spot,
                            float weights[SQUALL_MAX_TERRAIN_MATERIALS]);

/* A rectangle of the grid, from one vertex to another. */
typedef struct squall_terrain_block {
    size_t first_column, last_column, first_row, last_row;
} squall_terrain_block;

/* The cells that a box reaches over; none when it is beyond the grid. */
squall_terrain_block squall_terrain_block_under(const squall_terrain *land, const squall_box *box);
/* Cuts it across its longer side. Returns false for a single cell. */
bool squall_terrain_block_halve(squall_terrain_block block, squall_terrain_block halves[2]);
/* The two triangles between its corners, facing up. */
void squall_terrain_block_triangles(const squall_terrain *land, squall_terrain_block block,
                                    squall_triangle pair[2]);

static inline squall_terrain_block squall_terrain_whole(const squall_terrain *land)
{
    return (squall_terrain_block){0, land->columns - 1, 0, land->rows - 1};
}

static inline bool squall_terrain_is_hole(const squall_terrain *land, size_t column, size_t row)
{
    return land->holes && land->holes[row * land->columns + column];
}

/* As squall_ray_stop_at(), giving the triangle that it met. */
bool squall_terrain_stop_ray(const squall_terrain *land, squall_ray *ray, squall_triangle *met);

#endif
