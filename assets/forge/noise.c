#include "noise.h"

static uint64_t cell_bits(int x, int y, int z, uint32_t seed)
{
    return squall_hash((uint64_t)x * 0x9e3779b97f4a7c15U + (uint64_t)y * 0xc2b2ae3d27d4eb4fU +
                       (uint64_t)z * 0x165667b19e3779f9U + (uint64_t)seed * 0x27d4eb2f165667c5U + 1);
}

float forge_cell_random(int x, int y, int z, uint32_t seed)
{
    return squall_unit_from_bits(cell_bits(x, y, z, seed));
}

static int repeat(int cell, int period)
{
    return period ? (cell % period + period) % period : cell;
}

static float slope(uint64_t bits, float x, float y, float z)
{
    return ((float)(bits & 0xffff) * x + (float)(bits >> 16 & 0xffff) * y +
            (float)(bits >> 32 & 0xffff) * z) /
               32767.5F -
           (x + y + z);
}

static float ease(float t)
{
    return t * t * t * (t * (t * 6 - 15) + 10);
}

/* A period of 0 never repeats. */
static float lattice_noise(squall_vec3 at, int period_x, int period_y, uint32_t seed)
{
    squall_vec3 cell = {floorf(at.x), floorf(at.y), floorf(at.z)};
    squall_vec3 in = squall_vec3_subtract(at, cell);
    squall_vec3 eased = {ease(in.x), ease(in.y), ease(in.z)};
    float sum = 0;
    for (int corner = 0; corner < (in.z > 0 ? 8 : 4); corner++) {
        int x = corner & 1;
        int y = corner >> 1 & 1;
        int z = corner >> 2;
        uint64_t bits = cell_bits(repeat((int)cell.x + x, period_x), repeat((int)cell.y + y, period_y),
                                  (int)cell.z + z, seed);
        sum += (x ? eased.x : 1 - eased.x) * (y ? eased.y : 1 - eased.y) * (z ? eased.z : 1 - eased.z) *
               slope(bits, in.x - (float)x, in.y - (float)y, in.z - (float)z);
    }
    return sum * 1.6F;
}

static float fractal(squall_vec3 at, int period_x, int period_y, int octaves, uint32_t seed)
{
    float sum = 0;
    for (int octave = 0; octave < octaves; octave++) {
        int scale = 1 << octave;
        sum += lattice_noise(squall_vec3_scale(at, (float)scale), period_x * scale, period_y * scale,
                             seed + 101 * (uint32_t)octave) /
               (float)scale;
    }
    return sum;
}

float forge_noise(squall_vec3 at, uint32_t seed)
{
    return lattice_noise(at, 0, 0, seed);
}

float forge_fractal(squall_vec3 at, int octaves, uint32_t seed)
{
    return fractal(at, 0, 0, octaves, seed);
}

float forge_tiling_fractal(float u, float v, int cells_u, int cells_v, int octaves, uint32_t seed)
{
    return fractal((squall_vec3){u * (float)cells_u, v * (float)cells_v, 0}, cells_u, cells_v, octaves, seed);
}

forge_cells forge_tiling_cells(float u, float v, int cells, uint32_t seed)
{
    float x = u * (float)cells;
    float y = v * (float)cells;
    forge_cells found = {INFINITY, INFINITY, 0};
    for (int neighbour = 0; neighbour < 9; neighbour++) {
        int cell_x = (int)floorf(x) + neighbour % 3 - 1;
        int cell_y = (int)floorf(y) + neighbour / 3 - 1;
        int key_x = repeat(cell_x, cells);
        int key_y = repeat(cell_y, cells);
        float distance = hypotf((float)cell_x + forge_cell_random(key_x, key_y, 0, seed) - x,
                                (float)cell_y + forge_cell_random(key_x, key_y, 1, seed) - y);
        if (distance < found.nearest)
            found = (forge_cells){distance, found.nearest, forge_cell_random(key_x, key_y, 2, seed)};
        else if (distance < found.second)
            found.second = distance;
    }
    return found;
}
