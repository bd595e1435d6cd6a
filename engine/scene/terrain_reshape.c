#include "scene/terrain_reshape.h"

/* Normals feel a height from the next line, and a pixel lies up to half of one from its share of the size. */
#define MARGIN_PIXELS 2

/* The line on which a heightmap of that many pixels starts; `count` if it is not the grid's. */
static size_t first_line(const float *lines, size_t count, int pixels, float size)
{
    size_t first = (count - (size_t)pixels) / 2;
    return (size_t)pixels <= count && lines[first] == -size / 2 && lines[count - 1 - first] == size / 2
               ? first
               : count;
}

void squall_terrain_reshape(squall_terrain *terrain, const squall_terrain_change *change)
{
    size_t west = first_line(terrain->x, terrain->columns, change->width, terrain->size.x);
    size_t north = first_line(terrain->z, terrain->rows, change->height, terrain->size.z);
    if (west == terrain->columns || north == terrain->rows)
        return;
    const float *before = change->before;
    for (int y = change->top; y < change->bottom; y++) {
        float *heights = (float *)terrain->heights + (north + (size_t)y) * terrain->columns + west;
        const float *after = change->after + (ptrdiff_t)y * change->width;
        for (int x = change->left; x < change->right; x++) {
            heights[x] += (after[x] - *before++) * terrain->size.y;
            terrain->lowest = squall_min(terrain->lowest, heights[x]);
            terrain->highest = squall_max(terrain->highest, heights[x]);
        }
    }
    squall_box bounds = squall_terrain_change_bounds(terrain, change);
    squall_terrain_make_normals(terrain, squall_terrain_block_under(terrain, &bounds), 1);
}

static float to_byte(float level)
{
    return (float)(int)(level * UINT8_MAX + 0.5F);
}

void squall_terrain_repaint(squall_terrain *terrain, const squall_terrain_change *change)
{
    squall_picture *paint = &terrain->paint;
    if (paint->width != change->width || paint->height != change->height)
        return;
    for (ptrdiff_t i = 0; !paint->has_alpha && i < (ptrdiff_t)paint->width * paint->height; i++)
        paint->pixels[4 * i + 3] = 0;
    paint->has_alpha = true;
    const float *before = change->before;
    for (ptrdiff_t y = change->top; y < change->bottom; y++)
        for (ptrdiff_t i = 4 * (y * paint->width + change->left); i < 4 * (y * paint->width + change->right);
             i++)
            paint->pixels[i] = (uint8_t)squall_clamp(
                (float)paint->pixels[i] + to_byte(change->after[i]) - to_byte(*before++), 0, UINT8_MAX);
}

static float place_of(int pixel, int pixels, float size)
{
    return size * ((float)pixel / (float)pixels - 0.5F);
}

squall_box squall_terrain_change_bounds(const squall_terrain *terrain, const squall_terrain_change *change)
{
    return (squall_box){{place_of(change->left - MARGIN_PIXELS, change->width, terrain->size.x), -INFINITY,
                         place_of(change->top - MARGIN_PIXELS, change->height, terrain->size.z)},
                        {place_of(change->right + MARGIN_PIXELS, change->width, terrain->size.x), INFINITY,
                         place_of(change->bottom + MARGIN_PIXELS, change->height, terrain->size.z)}};
}
