#include "erosion.h"

#include "land.h"
#include "noise.h"

#include <stdlib.h>
#include <string.h>

enum { COARSEST_SIDE = 65, NEIGHBOURS = 8, ROCKFALLS = 14 };

static const float HILLSIDE_AREA = 14000; /* Square metres, from which water begins to cut a channel. */
static const float CONCAVITY = 0.34F;     /* The power of the area by which a channel's slope falls. */
static const float GULLY_CONCAVITY = 0.16F;
static const float CLIFF_SLOPE = 1.6F, SCREE_SLOPE = 0.72F, SOIL_SLOPE = 0.9F;
static const float SOIL_TOP = 450, CLIFF_FOOT = 1100; /* Metres, between which slopes can grow steeper. */

static const int around[NEIGHBOURS][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                          {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

/* ---- Grids ---- */

forge_grid forge_grid_new(int side, float width)
{
    return (forge_grid){side, width, forge_alloc((size_t)side * (size_t)side, sizeof(float))};
}

float forge_grid_place(const forge_grid *grid, int line)
{
    return ((float)line / (float)(grid->side - 1) - 0.5F) * grid->width;
}

float forge_grid_at(const forge_grid *grid, float x, float z)
{
    float last = (float)(grid->side - 1);
    float u = squall_clamp((x / grid->width + 0.5F) * last, 0, last - 1e-3F);
    float v = squall_clamp((z / grid->width + 0.5F) * last, 0, last - 1e-3F);
    const float *at = grid->values + (int)v * grid->side + (int)u;
    return squall_mix(squall_mix(at[0], at[1], u - floorf(u)),
                      squall_mix(at[grid->side], at[grid->side + 1], u - floorf(u)), v - floorf(v));
}

static bool is_edge(int side, int cell)
{
    return cell < side || cell >= side * (side - 1) || cell % side == 0 || cell % side == side - 1;
}

forge_grid forge_grid_blurred(const forge_grid *grid, int passes)
{
    int side = grid->side, count = side * side;
    forge_grid result = forge_grid_new(side, grid->width), before = forge_grid_new(side, grid->width);
    memcpy(result.values, grid->values, (size_t)count * sizeof(float));
    for (int pass = 0; pass < passes; pass++) {
        const float *from = memcpy(before.values, result.values, (size_t)count * sizeof(float));
        for (int row = 1; row < side - 1; row++)
            for (int i = row * side + 1; i < (row + 1) * side - 1; i++)
                result.values[i] =
                    (from[i] + from[i - 1] + from[i + 1] + from[i - side] + from[i + side]) / 5;
    }
    free(before.values);
    return result;
}

/* ---- Drainage ---- */

typedef struct waiting {
    float height;
    int cell;
} waiting;

typedef struct network {
    forge_eroded *land;
    forge_grid steepness;
    int *order;    /* Each cell comes after the one that it drains to. */
    int *ways;     /* Which neighbour that is, or -1 for an outlet. */
    waiting *heap; /* The lowest first. */
    int heap_count;
} network;

static void push(network *net, waiting item)
{
    int at = net->heap_count++;
    for (; at && net->heap[(at - 1) / 2].height > item.height; at = (at - 1) / 2)
        net->heap[at] = net->heap[(at - 1) / 2];
    net->heap[at] = item;
}

static int pop(network *net)
{
    waiting *heap = net->heap, lowest = heap[0], last = heap[--net->heap_count];
    int at = 0;
    for (int child = 1; child < net->heap_count; at = child, child = 2 * at + 1) {
        child += child + 1 < net->heap_count && heap[child + 1].height < heap[child].height;
        if (heap[child].height >= last.height)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return lowest.cell;
}

static int neighbour(int side, int cell, int way)
{
    return cell + around[way][0] + side * around[way][1];
}

static float run_of(const forge_grid *grid, int way)
{
    return grid->width / (float)(grid->side - 1) * (way < 4 ? 1 : sqrtf(2));
}

/* Floods the land from its outlets upward, so that every hollow drains. Water takes one of the ways down by
 * lot, the steeper the likelier: the steepest alone would run in straight lines along the grid. */
static void route(network *net)
{
    enum { DRY, WAITING, FLOODED };
    const forge_grid *heights = &net->land->heights;
    int side = heights->side, count = side * side;
    uint8_t *states = forge_alloc((size_t)count, 1);
    for (int cell = 0; cell < count; cell++)
        if (net->steepness.values[cell] == 0) {
            states[cell] = WAITING;
            push(net, (waiting){-1, cell});
        }
    for (int rank = 0; rank < count; rank++) {
        int cell = net->order[rank] = pop(net);
        float best = 0;
        states[cell] = FLOODED;
        net->ways[cell] = -1;
        for (int way = 0; way < NEIGHBOURS; way++) {
            int other = neighbour(side, cell, way);
            if (other < 0 || other >= count)
                continue;
            if (states[other] == DRY) {
                states[other] = WAITING;
                push(net, (waiting){heights->values[other], other});
            } else if (states[other] == FLOODED && net->steepness.values[cell] > 0) {
                float fall = squall_max(heights->values[cell] - heights->values[other], 1e-3F);
                float pull = fall / run_of(heights, way) * (0.3F + forge_cell_random(cell, way, side, 1));
                net->ways[cell] = pull > best ? way : net->ways[cell];
                best = squall_max(best, pull);
            }
        }
    }
    free(states);

    float *areas = net->land->drainage.values;
    for (int cell = 0; cell < count; cell++)
        areas[cell] = run_of(heights, 0) * run_of(heights, 0);
    for (int rank = count - 1; rank >= 0; rank--)
        if (net->ways[net->order[rank]] >= 0)
            areas[neighbour(side, net->order[rank], net->ways[net->order[rank]])] += areas[net->order[rank]];
}

/* Each cell moves toward the height that its slope would give it: all the way if `reach` is far more than a
 * cell, and otherwise as the cells within so many metres downstream ask. */
static void climb(network *net, float reach)
{
    const forge_grid *grid = &net->land->heights;
    float *heights = grid->values;
    for (int rank = 0; rank < grid->side * grid->side; rank++) {
        int cell = net->order[rank], way = net->ways[cell];
        if (way < 0) {
            heights[cell] = 0;
            continue;
        }
        float area = net->land->drainage.values[cell] / HILLSIDE_AREA, run = run_of(grid, way);
        float slope = net->steepness.values[cell] * powf(area, area > 1 ? -CONCAVITY : -GULLY_CONCAVITY);
        float below = heights[neighbour(grid->side, cell, way)];
        float firm =
            squall_smoothstep(SOIL_TOP, CLIFF_FOOT, below * (0.5F + 0.4F * net->steepness.values[cell]));
        float steepest = squall_mix(SOIL_SLOPE, CLIFF_SLOPE, firm);
        float steady = below + run * steepest * tanhf(slope / steepest);
        heights[cell] = squall_mix(heights[cell], steady, reach / (reach + run));
        for (int other = 0; other < NEIGHBOURS; other++)
            heights[cell] = squall_min(heights[cell], heights[neighbour(grid->side, cell, other)] +
                                                          run_of(grid, other) * steepest);
    }
}

/* ---- Rockfall ---- */

/* Cliffs shed rock, which slides until it lies at its angle of rest. */
static void shed_rock(network *net)
{
    const float SHED_METRES = 0.7F; /* At each fall, from the steepest. */
    const forge_grid *grid = &net->land->heights;
    float *heights = grid->values, *debris = net->land->debris.values;
    for (int fall = 0; fall < ROCKFALLS; fall++)
        for (int rank = grid->side * grid->side - 1; rank >= 0; rank--) {
            int cell = net->order[rank], lowest = 0;
            float slope = 0;
            for (int way = 0; net->ways[cell] >= 0 && way < NEIGHBOURS; way++) {
                float down = (heights[cell] - heights[neighbour(grid->side, cell, way)]) / run_of(grid, way);
                lowest = down > slope ? way : lowest;
                slope = squall_max(slope, down);
            }
            if (slope <= SCREE_SLOPE)
                continue;
            float loose = debris[cell] + SHED_METRES * squall_smoothstep(0.9F, 1.3F, slope);
            float moved = squall_min(loose, (slope - SCREE_SLOPE) * run_of(grid, lowest) / 2);
            heights[cell] -= moved;
            debris[cell] = loose - moved;
            heights[neighbour(grid->side, cell, lowest)] += moved;
            debris[neighbour(grid->side, cell, lowest)] += moved;
        }
}

/* ---- From coarse to fine ---- */

static void refine(network *net, int side, float (*steepness)(float x, float z))
{
    forge_grid coarse = net->land->heights, fine = forge_grid_new(side, coarse.width);
    float cell_metres = run_of(&fine, 0);
    net->steepness.side = net->land->drainage.side = side;
    for (int cell = 0; cell < side * side; cell++) {
        float x = forge_grid_place(&fine, cell % side), z = forge_grid_place(&fine, cell / side);
        float steep = net->steepness.values[cell] = is_edge(side, cell) ? 0 : steepness(x, z);
        /* Bending the coarse land hides its grid, and bumps start new gullies. */
        float east = cell_metres * 1.5F * forge_land_noise(x, z, 5 * cell_metres, 1, 2);
        float south = cell_metres * 1.5F * forge_land_noise(x, z, 5 * cell_metres, 1, 3);
        fine.values[cell] = forge_grid_at(&coarse, x + east, z + south) + 0.25F * steep * (east + south);
    }
    free(coarse.values);
    net->land->heights = fine;
}

forge_eroded forge_erode(int side, float width, float (*steepness)(float x, float z))
{
    size_t count = (size_t)side * (size_t)side;
    forge_eroded land = {forge_grid_new(2, width), forge_grid_new(side, width), forge_grid_new(side, width)};
    network net = {&land, forge_grid_new(side, width), forge_alloc(count, sizeof(int)),
                   forge_alloc(count, sizeof(int)), .heap = forge_alloc(count, sizeof(waiting))};
    for (int level = COARSEST_SIDE, rounds = 64; level <= side; level = 2 * level - 1, rounds /= 2) {
        refine(&net, level, steepness);
        for (int round = 0; round < (rounds > 4 ? rounds : 2); round++) {
            route(&net);
            climb(&net, run_of(&land.heights, 0) * (float)rounds / 4);
        }
    }
    shed_rock(&net);
    free(net.steepness.values);
    free(net.order);
    free(net.ways);
    free(net.heap);
    return land;
}
