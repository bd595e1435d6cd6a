#include "sim/cover/seabed.h"

#include "base/random.h"
#include "sim/cover/cover.h"

enum { LAST = SQUALL_SEABED_SIDE - 1 };

/* Water that is wider than this is taken to go on beyond its edges, the more so the wider it is. */
static const float LAKE_METRES = 1000, OCEAN_FETCH = 150000;
static const float POND_FETCH = 150; /* Metres. */
static const float NO_BED = -1e4F;   /* A y. */

float squall_water_fetch(const squall_zone_water *look, const float size[2])
{
    float side = sqrtf(size[0] * size[1]);
    return look->has_fetch ? look->fetch : fminf(side * fmaxf(side / LAKE_METRES, 1), OCEAN_FETCH);
}

bool squall_water_feels_bed(const squall_zone_water *look)
{
    return look->swell > 0 || squall_water_fetch(look, look->size) > POND_FETCH;
}

static void include(squall_cover_extent *all, squall_point centre, float size_x, float size_z)
{
    *all = (squall_cover_extent){
        {fmin(all->min[0], centre.x - size_x / 2), fmin(all->min[1], centre.z - size_z / 2)},
        {fmax(all->max[0], centre.x + size_x / 2), fmax(all->max[1], centre.z + size_z / 2)}};
}

squall_seabed *squall_seabed_create(const squall_zone *zone, squall_arena *arena)
{
    squall_cover_extent wet = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}, land = wet;
    for (const squall_zone_water *water = zone->water.items; water < zone->water.items + zone->water.count;
         water++)
        if (squall_water_feels_bed(water))
            include(&wet, water->position, water->size[0], water->size[1]);
    for (size_t i = 0; i < zone->terrain.count; i++) {
        const squall_terrain_desc *terrain = &zone->terrain.items[i];
        if (terrain->heightmap.name || terrain->rotation.x != 0 || terrain->rotation.z != 0)
            include(&land, terrain->position, terrain->size.x, terrain->size.z);
    }
    double corner[2], cell[2];
    for (int axis = 0; axis < 2; axis++) {
        corner[axis] = fmax(wet.min[axis], land.min[axis]);
        cell[axis] = (fmin(wet.max[axis], land.max[axis]) - corner[axis]) / LAST;
        if (!(cell[axis] > 0))
            return NULL;
    }
    squall_seabed *bed = squall_arena_alloc(arena, 1, sizeof *bed);
    for (int axis = 0; bed && axis < 2; axis++) {
        bed->corner[axis] = corner[axis];
        bed->cell[axis] = (float)cell[axis];
    }
    return bed;
}

/* A ground function says 0 both of ground at that height and of none. */
static bool is_on_terrain(const squall_zone *zone, double x, double z)
{
    for (size_t i = 0; i < zone->terrain.count; i++) {
        const squall_terrain_desc *terrain = &zone->terrain.items[i];
        if (terrain->rotation.y == 0 && fabs(x - terrain->position.x) < 0.499 * terrain->size.x &&
            fabs(z - terrain->position.z) < 0.499 * terrain->size.z)
            return true;
    }
    return false;
}

/* Turns by which the surf is early or late at a place, so that a beach's rollers break piecemeal. */
static float stagger_at(double x, double z)
{
    return (float)(0.16 * sin(x * 0.043 + z * 0.031) + 0.12 * sin(z * 0.083 - x * 0.052) +
                   0.05 * sin(x * 0.17 + z * 0.21));
}

void squall_seabed_survey(squall_seabed *bed, const squall_zone *zone, squall_ground_function ground,
                          void *user)
{
    for (int row = 0; row <= LAST; row++) {
        for (int column = 0; column <= LAST; column++) {
            double x = bed->corner[0] + (double)bed->cell[0] * column,
                   z = bed->corner[1] + (double)bed->cell[1] * row;
            double height = ground(user, x, z);
            bed->texels[row][column][0] = height == 0 && !is_on_terrain(zone, x, z) ? NO_BED : (float)height;
            bed->texels[row][column][3] = stagger_at(x, z);
        }
    }
    for (int row = 0; row <= LAST; row++) {
        for (int column = 0; column <= LAST; column++) {
            int west = column - (column > 0), east = column + (column < LAST);
            int north = row - (row > 0), south = row + (row < LAST);
            float *texel = bed->texels[row][column];
            texel[1] = (bed->texels[row][east][0] - bed->texels[row][west][0]) / (2 * bed->cell[0]);
            texel[2] = (bed->texels[south][column][0] - bed->texels[north][column][0]) / (2 * bed->cell[1]);
        }
    }
    bed->digest = squall_hash_bytes(1, bed->texels, sizeof bed->texels);
}
