/* The air around the eye as a grid of cells, and how much of the outdoors reaches each.
 *
 * Neighbouring cells are linked, unless a triangle crosses the line between their centres: so a wall stops
 * everything however thin it is. A cell with nothing over it is outdoors. From those, light is swept under
 * the roofs from each of the four sides, fanning out as it goes, much as in a light propagation volume. Air
 * is swept in the same way, but that glass stops it too. */
#pragma once

#include "base/memory.h"

#include <squall/scene.h>

#define SQUALL_ENCLOSURE_CELL 0.5F /* Metres. */
enum { SQUALL_ENCLOSURE_SIDE = 128, SQUALL_ENCLOSURE_HEIGHT = 40 };
enum { SQUALL_ENCLOSURE_COLUMNS = SQUALL_ENCLOSURE_SIDE * SQUALL_ENCLOSURE_SIDE };
enum { SQUALL_ENCLOSURE_CELLS = SQUALL_ENCLOSURE_COLUMNS * SQUALL_ENCLOSURE_HEIGHT };

typedef enum squall_medium { SQUALL_LIGHT, SQUALL_AIR, SQUALL_MEDIA } squall_medium;

/* Cells run up, then east, then south. */
typedef struct squall_enclosure_grid {
    /* For each medium in turn, a bit to each of x, y and z: the link to the next cell that way is cut. */
    uint8_t cuts[SQUALL_ENCLOSURE_CELLS];
    struct squall_enclosure_column {
        float ground;                      /* In cells; NaN where there is no terrain. */
        uint8_t bottom, top[SQUALL_MEDIA]; /* The cells from the one up to the other are under a roof. */
    } columns[SQUALL_ENCLOSURE_COLUMNS];
    bool has_glass;

    float swept[SQUALL_ENCLOSURE_CELLS], reached[SQUALL_ENCLOSURE_CELLS];
    uint8_t texels[SQUALL_ENCLOSURE_CELLS][4]; /* As shelter.glsl describes them. */
} squall_enclosure_grid;

static inline uint8_t squall_enclosure_cut(squall_medium medium, int axis)
{
    return (uint8_t)(1 << (3 * (int)medium + axis));
}

/* enclosure_walls.c: cuts the links. `corner` is the centre of the first cell.
 * @return Whether any cell is under a roof. */
bool squall_enclosure_grid_cut(squall_enclosure_grid *grid, const squall_scene *scene, squall_point corner);

/* enclosure_sweep.c: then fills the texels. */
void squall_enclosure_grid_sweep(squall_enclosure_grid *grid);
