/* Terrain. A heightmap fills the even middle of the grid, and the lines spread out from there toward the
 * horizon, so that near and far ground are one surface with no seam. Endless flat ground is such a grid too,
 * and a hole in flat ground adds lines of its own. Places are in the terrain's own space. */
#pragma once

#include "base/geometry.h"
#include "content/scenery.h"

enum { SQUALL_MAX_TERRAIN_VERTICES = 20000000 };

/* It lasts as long as the arena, but for `paint`, whose pixels the caller frees, after a failure too.
 * A missing picture is a warning. */
squall_status squall_terrain_load(squall_arena *arena, const squall_terrain_desc *item, uint64_t seed,
                                  squall_terrain *terrain, squall_error *error);

/* Evens out the normals and materials of those that meet edge to edge. Returns false when out of memory. */
bool squall_terrains_join(const squall_host *host, squall_terrain *terrains, size_t count);

/* Whether a place in the world is within `margin` metres of a patch of the map. */
bool squall_patch_holds(const squall_patch *patch, double x, double z, float margin);

/* The terrain at one place. */
typedef struct squall_terrain_point {
    float x, z, height;
    squall_vec3 normal; /* Blended smoothly between the vertices. */
    bool hole;
} squall_terrain_point;

/* Returns false beyond the grid. */
bool squall_terrain_point_at(const squall_terrain *terrain, float x, float z, squall_terrain_point *point);

/* The same, straight above or below a place in the world, whose y it sets. */
bool squall_terrain_point_under(const squall_terrain *terrain, squall_point *place,
                                squall_terrain_point *point);

/* How bright a channel of the paint is, 0..1; 0 beyond the picture. */
float squall_terrain_paint(const squall_terrain *terrain, squall_paint_channel channel, float x, float z);

/* Its place in the terrain's list, or -1. */
int squall_terrain_find_material(const squall_terrain *terrain, const char *name);

/* How much of each of its materials shows. The weights sum to 1, and the unused ones are 0. */
void squall_terrain_weights(const squall_terrain *terrain, const squall_terrain_point *point,
                            float weights[SQUALL_MAX_TERRAIN_MATERIALS]);

/* A rectangle of the grid, from one vertex to another. */
typedef struct squall_terrain_block {
    size_t first_column, last_column, first_row, last_row;
} squall_terrain_block;

/* Works out the normals of its vertices, from the heights `span` lines to each side. */
void squall_terrain_make_normals(squall_terrain *terrain, squall_terrain_block block, size_t span);
/* The cells that a box reaches over; none when it is beyond the grid. */
squall_terrain_block squall_terrain_block_under(const squall_terrain *terrain, const squall_box *box);
/* Cuts it across its longer side. Returns false for a single cell. */
bool squall_terrain_block_halve(squall_terrain_block block, squall_terrain_block halves[2]);
/* The two triangles between its corners, facing up. */
void squall_terrain_block_triangles(const squall_terrain *terrain, squall_terrain_block block,
                                    squall_triangle pair[2]);

static inline squall_terrain_block squall_terrain_whole(const squall_terrain *terrain)
{
    return (squall_terrain_block){0, terrain->columns - 1, 0, terrain->rows - 1};
}

squall_box squall_terrain_bounds(const squall_terrain *terrain);

static inline bool squall_terrain_is_hole(const squall_terrain *terrain, size_t column, size_t row)
{
    return terrain->holes && terrain->holes[row * terrain->columns + column];
}

/* As squall_ray_stop_at(), giving the triangle that it met. */
bool squall_terrain_stop_ray(const squall_terrain *terrain, squall_ray *ray, squall_triangle *met);
