#include "renderer/terrain_changes.h"

#include <string.h>

/* Of the vertices or the paint. Over this, it is quicker to start again. */
#define LARGEST_SHARE 0.4
/* Metres. Materials' limits go by the lowest ground, but far too softly to show this. */
#define LOWEST_SLACK 0.01F

/* Cells of a grid, from first to last. */
typedef struct extent {
    size_t left, top, right, bottom;
} extent;

static const extent NOWHERE = {SIZE_MAX, SIZE_MAX, 0, 0};

static void include(extent *part, size_t column, size_t row)
{
    part->left = column < part->left ? column : part->left;
    part->top = row < part->top ? row : part->top;
    part->right = column > part->right ? column : part->right;
    part->bottom = row > part->bottom ? row : part->bottom;
}

static bool is_small(extent part, size_t columns, size_t rows)
{
    return (double)((part.right - part.left) * (part.bottom - part.top)) <
           LARGEST_SHARE * (double)(columns * rows);
}

static bool add_reshaped(const squall_terrain *a, const squall_terrain *b, squall_box *box)
{
    extent part = NOWHERE;
    for (size_t row = 0, i = 0; row < a->rows; row++)
        for (size_t column = 0; column < a->columns; column++, i++)
            if (a->heights[i] != b->heights[i] || a->normals[i].x != b->normals[i].x ||
                a->normals[i].z != b->normals[i].z)
                include(&part, column, row);
    if (part.left > part.right)
        return true;
    /* A vertex shapes the cells on both sides of it. */
    *box = squall_box_with(
        *box, (squall_vec3){a->x[part.left - (part.left > 0)], 0, a->z[part.top - (part.top > 0)]});
    *box = squall_box_with(*box, (squall_vec3){a->x[part.right + (part.right + 1 < a->columns)], 0,
                                               a->z[part.bottom + (part.bottom + 1 < a->rows)]});
    return is_small(part, a->columns, a->rows);
}

static squall_vec3 paint_corner(const squall_terrain *terrain, float column, float row)
{
    return (squall_vec3){terrain->size.x * (column / (float)terrain->paint.width - 0.5F), 0,
                         terrain->size.z * (row / (float)terrain->paint.height - 0.5F)};
}

static bool add_repainted(const squall_terrain *a, const squall_terrain *b, squall_box *box)
{
    size_t columns = (size_t)a->paint.width, rows = (size_t)a->paint.height;
    const uint8_t *one = a->paint.pixels, *other = b->paint.pixels;
    extent part = NOWHERE;
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < columns; column++, one += 4, other += 4)
            if (memcmp(one, other, 3) != 0 || one[3] * a->paint.has_alpha != other[3] * b->paint.has_alpha)
                include(&part, column, row);
    if (part.left > part.right)
        return true;
    *box = squall_box_with(*box, paint_corner(a, (float)part.left - 1, (float)part.top - 1));
    *box = squall_box_with(*box, paint_corner(a, (float)part.right + 2, (float)part.bottom + 2));
    return is_small(part, columns, rows);
}

bool squall_terrains_differ_within(const squall_terrain *a, const squall_terrain *b, squall_box *box)
{
    *box = squall_box_empty();
    if (a == b)
        return true;
    if (a->paint.width != b->paint.width || a->paint.height != b->paint.height)
        return false;
    squall_terrain but_for_those = *b;
    but_for_those.heights = a->heights;
    but_for_those.normals = a->normals;
    but_for_those.paint = a->paint;
    if (fabsf(a->lowest - b->lowest) < LOWEST_SLACK)
        but_for_those.lowest = a->lowest;
    return squall_terrains_alike(a, &but_for_those) && add_reshaped(a, b, box) && add_repainted(a, b, box);
}
