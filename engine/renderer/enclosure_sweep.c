/* Carries the outdoors through an enclosure grid. Only cells that are under a roof are worked on. */
#include "renderer/enclosure_grid.h"

#include "base/maths.h"

#include <string.h>

enum { SIDE = SQUALL_ENCLOSURE_SIDE, HEIGHT = SQUALL_ENCLOSURE_HEIGHT, X = 0, Y = 1, Z = 2 };

/* Shares, for each step of one cell. */
static const float FANNED = 0.22F;     /* To each side. */
static const float OFF_WALLS = 0.7F;   /* What comes back of that, where a wall is in the way. */
static const float CARRIED = 0.9F;     /* Onward. */
static const float BOUNCED_ON = 0.84F; /* The same, for what has bounced and goes any way. */

static const float SWEEP_SHARE = 0.6F;    /* Of the outdoors, that one side gives. */
static const float BOUNCED = 0.5F;        /* Of what reaches a cell. */
static const float DARKNESS_KNEE = 0.02F; /* As in shelter.glsl. */

static const int STRIDES[] = {HEIGHT, 1, (SIDE * HEIGHT)};

typedef struct sweep {
    squall_enclosure_grid *grid;
    squall_medium medium;
    int axis, step; /* X or Z, and 1 or -1. */
} sweep;

static bool is_linked(const sweep *way, int cell, int axis, int step)
{
    return !(way->grid->cuts[step > 0 ? cell : cell - STRIDES[axis]] &
             squall_enclosure_cut(way->medium, axis));
}

static float beside(const sweep *way, int cell, int axis, int step)
{
    const float *swept = way->grid->swept;
    return is_linked(way, cell, axis, step) ? swept[cell + step * STRIDES[axis]] : OFF_WALLS * swept[cell];
}

static void carry(const sweep *way, int cell, int y)
{
    squall_enclosure_grid *grid = way->grid;
    int from = cell - way->step * STRIDES[way->axis], across = X + Z - way->axis;
    float value = is_linked(way, from, way->axis, way->step) ? grid->swept[from] : -1;
    if (value >= 0 && value < 1) {
        float sides = beside(way, from, across, -1) + beside(way, from, across, 1) +
                      (y > 0 ? beside(way, from, Y, -1) : value) +
                      (y < HEIGHT - 1 ? beside(way, from, Y, 1) : value);
        value = (1 - 4 * FANNED) * value + FANNED * sides;
    }
    grid->swept[cell] = value > 1e-6F ? CARRIED * value : 0;
    grid->reached[cell] += SWEEP_SHARE * grid->swept[cell];
}

static void bounce(const sweep *way, int cell, int y)
{
    float *bounced = way->grid->swept;
    int from = cell - way->step * STRIDES[way->axis];
    float brightest = is_linked(way, from, way->axis, way->step) && bounced[from] < 1 ? bounced[from] : 0;
    for (int step = -1; step <= 1; step += 2)
        if (y + step >= 0 && y + step < HEIGHT && is_linked(way, cell, Y, step) && bounced[cell + step] < 1)
            brightest = squall_max(brightest, bounced[cell + step]);
    bounced[cell] = squall_max(bounced[cell], BOUNCED_ON * brightest);
}

/* Visits the roofed cells from each side in turn. The grid's outermost columns stay as they are. */
static inline void from_each_side(squall_enclosure_grid *grid, squall_medium medium,
                                  void (*visit)(const sweep *way, int cell, int y))
{
    for (int side = 0; side < 4; side++) {
        const sweep way = {grid, medium, side % 2 ? Z : X, side / 2 ? -1 : 1};
        for (int i = 1; i < SIDE - 1; i++)
            for (int across = 1; across < SIDE - 1; across++) {
                int along = way.step > 0 ? i : SIDE - 1 - i;
                int index = way.axis == X ? across * SIDE + along : along * SIDE + across;
                for (int y = grid->columns[index].bottom; y < grid->columns[index].top[medium]; y++)
                    visit(&way, index * HEIGHT + y, y);
            }
    }
}

static void start(squall_enclosure_grid *grid, squall_medium medium)
{
    for (int i = 0; i < SQUALL_ENCLOSURE_COLUMNS; i++) {
        const struct squall_enclosure_column *column = &grid->columns[i];
        for (int y = 0; y < HEIGHT; y++)
            grid->swept[i * HEIGHT + y] = y >= column->top[medium] ? 1 : 0;
        for (int y = column->bottom; y < column->top[medium]; y++)
            grid->reached[i * HEIGHT + y] = 0;
    }
}

static void start_bouncing(squall_enclosure_grid *grid, squall_medium medium)
{
    for (int i = 0; i < SQUALL_ENCLOSURE_COLUMNS; i++)
        for (int y = grid->columns[i].bottom; y < grid->columns[i].top[medium]; y++)
            grid->swept[i * HEIGHT + y] = BOUNCED * squall_min(grid->reached[i * HEIGHT + y], 1);
}

static void set_texel(uint8_t texel[4], squall_medium medium, float reached)
{
    texel[medium] = (uint8_t)(UINT8_MAX * reached + 0.5F);
    texel[SQUALL_MEDIA + medium] = (uint8_t)(UINT8_MAX * DARKNESS_KNEE / (reached + DARKNESS_KNEE) + 0.5F);
}

/* Sets the medium's channels in the roofed cells. Without glass, the air's are the same. */
static void write_roofed(squall_enclosure_grid *grid, squall_medium medium)
{
    for (int i = 0; i < SQUALL_ENCLOSURE_COLUMNS; i++) {
        const struct squall_enclosure_column *column = &grid->columns[i];
        for (int y = column->bottom; y < column->top[medium]; y++) {
            int cell = i * HEIGHT + y;
            float reached = squall_min((1 - BOUNCED) * grid->reached[cell] + grid->swept[cell], 1);
            set_texel(grid->texels[cell], medium, reached);
            if (!grid->has_glass)
                set_texel(grid->texels[cell], SQUALL_AIR, reached);
        }
    }
}

/* Outdoors, but for what is buried. */
static void clear_texels(squall_enclosure_grid *grid)
{
    uint8_t pattern[2 * HEIGHT][4];
    for (int y = 0; y < 2 * HEIGHT; y++)
        for (squall_medium medium = SQUALL_LIGHT; medium < SQUALL_MEDIA; medium++)
            set_texel(pattern[y], medium, y < HEIGHT ? 0 : 1);
    for (size_t i = 0; i < SQUALL_ENCLOSURE_COLUMNS; i++)
        memcpy(grid->texels[i * HEIGHT], pattern[HEIGHT - grid->columns[i].bottom], sizeof pattern / 2);
}

void squall_enclosure_grid_sweep(squall_enclosure_grid *grid)
{
    clear_texels(grid);
    for (squall_medium medium = SQUALL_LIGHT; medium <= (grid->has_glass ? SQUALL_AIR : SQUALL_LIGHT);
         medium++) {
        start(grid, medium);
        from_each_side(grid, medium, carry);
        start_bouncing(grid, medium);
        from_each_side(grid, medium, bounce);
        write_roofed(grid, medium);
    }
}
