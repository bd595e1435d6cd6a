/* Tells whether an edit has left a terrain as it was, so that what was made from it may be kept. */
#include "scene/terrain.h"

#include <string.h>

/* Byte for byte: at worst, 0 against -0 counts as a change. */
static bool same(const void *a, const void *b, size_t size)
{
    return a && b ? memcmp(a, b, size) == 0 : a == b;
}

static bool same_grid(const squall_terrain *a, const squall_terrain *b)
{
    size_t count = a->columns * a->rows;
    return a->columns == b->columns && a->rows == b->rows && same(a->x, b->x, a->columns * sizeof *a->x) &&
           same(a->z, b->z, a->rows * sizeof *a->z) &&
           same(a->heights, b->heights, count * sizeof *a->heights) &&
           same(a->normals, b->normals, count * sizeof *a->normals) &&
           same(a->holes, b->holes, count * sizeof *a->holes);
}

static bool same_paint(const squall_picture *a, const squall_picture *b)
{
    return a->width == b->width && a->height == b->height && a->has_alpha == b->has_alpha &&
           same(a->pixels, b->pixels, 4 * (size_t)a->width * (size_t)a->height);
}

static bool same_rules(const squall_terrain *a, const squall_terrain *b)
{
    bool alike = a->material_count == b->material_count && a->path_columns == b->path_columns &&
                 a->path_rows == b->path_rows;
    for (size_t i = 0; alike && i < a->material_count; i++) {
        const squall_terrain_material *one = a->materials[i], *other = b->materials[i];
        alike = one->paint == other->paint && one->min_slope == other->min_slope &&
                one->max_slope == other->max_slope && one->min_height == other->min_height &&
                one->max_height == other->max_height &&
                same(a->path_paint[i], b->path_paint[i], a->path_columns * a->path_rows);
    }
    return alike;
}

bool squall_terrains_alike(const squall_terrain *a, const squall_terrain *b)
{
    /* Where one material gives way to another goes by the place in the world. */
    bool same_place =
        same(&a->pose.position, &b->pose.position, sizeof a->pose.position) && a->lowest == b->lowest;
    return (same_place || a->material_count < 2) &&
           same(&a->pose.basis, &b->pose.basis, sizeof a->pose.basis) &&
           same(&a->size, &b->size, sizeof a->size) && same_rules(a, b) && same_grid(a, b) &&
           same_paint(&a->paint, &b->paint);
}
