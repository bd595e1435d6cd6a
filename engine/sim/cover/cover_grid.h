/* The cover around one pool, as a grid of heights that no cover exceeds. A particle above its cell's
 * height is in the open, which takes one look-up however much cover there is; only one below it gets
 * the exact test. Cells are surveyed when first needed, and the grid slides along with its pool. */
#pragma once

#include "sim/cover/cover.h"
#include "sim/cover/indoors.h"

/* A cell is cut into strips along x and along z, so that the one look-up also clears what falls past the edge
 * of a catch plane. The lowest bits of its top are a field for each axis. Adding a strip's number to that
 * sets the field's bit in SQUALL_STRIPS_OPEN if the strip is open. So a field of 0 opens none; a field of n,
 * the last n; and one of 2 * SQUALL_STRIPS - n, the first n. */
enum {
    SQUALL_STRIPS = 32,
    SQUALL_STRIP_FIELD = 4 * SQUALL_STRIPS, /* The unit of z's field, which leaves x's room to carry. */
    SQUALL_STRIPS_OPEN = SQUALL_STRIPS + SQUALL_STRIPS * SQUALL_STRIP_FIELD,
};

typedef union squall_cover_top {
    float height;
    uint32_t fields;
} squall_cover_top;

typedef struct squall_cover_grid {
    const squall_cover *cover;
    squall_indoors indoors; /* Counts as cover of infinite height. Set it before the grid is first used. */
    bool walls;             /* It also doubts what is near a wall, or just over a roof. Likewise. */
    uint64_t version;
    squall_point origin; /* The grid's centre, from which positions and heights count. */
    int side;            /* Cells. */
    float cell, strips_per_metre;
    float summit; /* Above this, which no cover anywhere exceeds, no cell need be asked. */
    /* Infinite until surveyed, and always in the border, which stands for all beyond. */
    squall_cover_top *tops;
    squall_cover_patch *patches;
} squall_cover_grid;

/* Sizes it for that many particles within `reach` metres. The arena says whether it failed. */
void squall_cover_grid_init(squall_cover_grid *grid, squall_arena *arena, size_t particles, float reach);

/* Forgets what it knew wherever the cover has changed. */
void squall_cover_grid_use(squall_cover_grid *grid, const squall_cover *cover);

/* Moves the origin by whole cells, if `focus` has strayed far from it. */
void squall_cover_grid_follow(squall_cover_grid *grid, squall_point focus);

/* Whether a position that was doubted is, on a closer look, clear of it all. */
bool squall_cover_grid_clears(squall_cover_grid *grid, squall_vec3 position);

/* As squall_cover_grid_above(), for any cell, which it first surveys if need be. */
squall_cover_hit squall_cover_grid_search(squall_cover_grid *grid, unsigned cell,
                                          const squall_vec3 *position);

/* Counted from the grid's edge. */
static inline unsigned squall_cover_grid_strip(const squall_cover_grid *grid, float metres)
{
    const float all = (float)(grid->side * SQUALL_STRIPS);
    return (unsigned)squall_min(squall_max(metres * grid->strips_per_metre + all / 2, 0), all - 1);
}

typedef struct squall_cover_spot {
    unsigned cell, strips; /* The second is laid out as the fields of a top. */
} squall_cover_spot;

static inline squall_cover_spot squall_cover_grid_spot(const squall_cover_grid *grid, squall_vec3 position)
{
    unsigned x = squall_cover_grid_strip(grid, position.x), z = squall_cover_grid_strip(grid, position.z);
    return (squall_cover_spot){z / SQUALL_STRIPS * (unsigned)grid->side + x / SQUALL_STRIPS,
                               z % SQUALL_STRIPS * SQUALL_STRIP_FIELD + x % SQUALL_STRIPS};
}

/* False when a position is surely in the open. */
static inline bool squall_cover_grid_doubts(const squall_cover_grid *grid, squall_vec3 position)
{
    if (position.y >= grid->summit)
        return false;
    squall_cover_spot spot = squall_cover_grid_spot(grid, position);
    squall_cover_top top = grid->tops[spot.cell];
    return position.y < top.height && !((top.fields + spot.strips) & SQUALL_STRIPS_OPEN);
}

/* The exact test: the highest cover over a position, if any is above it. */
static inline squall_cover_hit squall_cover_grid_above(squall_cover_grid *grid, squall_vec3 position)
{
    if (!squall_cover_grid_doubts(grid, position))
        return SQUALL_NO_HIT;
    unsigned cell = squall_cover_grid_spot(grid, position).cell;
    return grid->tops[cell].height < INFINITY && grid->patches[cell].is_plane
               ? squall_cover_plane_above(&grid->patches[cell].plane,
                                          squall_point_add(grid->origin, position))
               : squall_cover_grid_search(grid, cell, &(squall_vec3){position.x, position.y, position.z});
}
