/* Finding places, cells and triangles in a terrain's grid. The grid is its own index, so a terrain
 * needs no tree. */
#include "scene/terrain.h"

/* The cell along one axis that holds a place, or the nearest one. */
static size_t cell_at(const float *lines, size_t count, float place)
{
    /* Most grids are even, and then a guess is right. */
    float share = squall_clamp((place - lines[0]) / (lines[count - 1] - lines[0]), 0, 1);
    size_t guess = share < 1 ? (size_t)(int)(share * (float)(count - 1)) : count - 2;
    if (guess + 1 < count && lines[guess] <= place && place < lines[guess + 1])
        return guess;
    size_t first = 0;
    for (size_t cells = count - 1; cells > 1; cells -= cells / 2)
        first += lines[first + cells / 2] <= place ? cells / 2 : 0;
    return first;
}

squall_terrain_mark squall_terrain_mark_at(const float *lines, size_t count, float place)
{
    size_t cell = cell_at(lines, count, place);
    float width = lines[cell + 1] - lines[cell];
    return (squall_terrain_mark){place, cell, width > 0 ? (place - lines[cell]) / width : 0};
}

static squall_box block_bounds(const squall_terrain *land, squall_terrain_block block)
{
    return (squall_box){{land->x[block.first_column], land->lowest, land->z[block.first_row]},
                        {land->x[block.last_column], land->highest, land->z[block.last_row]}};
}

/* The height of a cell's two triangles, at shares of the way east and south across it. */
static float height_in_cell(float north_west, float north_east, float south_west, float south_east,
                            float east, float south)
{
    if (east + south <= 1)
        return north_west + (north_east - north_west) * east + (south_west - north_west) * south;
    return south_east + (south_west - south_east) * (1 - east) + (north_east - south_east) * (1 - south);
}

squall_terrain_spot squall_terrain_spot_marked(const squall_terrain *land, const squall_terrain_mark *x,
                                               const squall_terrain_mark *z)
{
    size_t column = x->cell, row = z->cell;
    float east = x->share, south = z->share;
    size_t north_west = row * land->columns + column;
    size_t south_west = north_west + land->columns;

    const float *heights = land->heights;
    float height = height_in_cell(heights[north_west], heights[north_west + 1], heights[south_west],
                                  heights[south_west + 1], east, south);
    const squall_vec3 *normals = land->normals;
    squall_vec3 normal =
        squall_vec3_mix(squall_vec3_mix(normals[north_west], normals[north_west + 1], east),
                        squall_vec3_mix(normals[south_west], normals[south_west + 1], east), south);
    return (squall_terrain_spot){x->place, z->place, height, squall_vec3_normalize(normal),
                                 squall_terrain_is_hole(land, column, row)};
}

bool squall_terrain_spot_at(const squall_terrain *land, float x, float z, squall_terrain_spot *spot)
{
    if (!(x >= land->x[0] && x <= land->x[land->columns - 1] && z >= land->z[0] &&
          z <= land->z[land->rows - 1]))
        return false;
    squall_terrain_mark across = squall_terrain_mark_at(land->x, land->columns, x);
    squall_terrain_mark down = squall_terrain_mark_at(land->z, land->rows, z);
    *spot = squall_terrain_spot_marked(land, &across, &down);
    return true;
}

/* Over a tilted land, what is straight below can be found only with a ray. */
static bool drop_onto_tilted(const squall_terrain *land, squall_vec3 *local)
{
    squall_box bounds = squall_box_transform(block_bounds(land, squall_terrain_whole(land)),
                                             &land->pose.basis, (squall_vec3){0});
    squall_vec3 up = squall_basis_apply_transposed(&land->pose.basis, (squall_vec3){0, 1, 0});
    squall_ray ray = {squall_vec3_add(*local, squall_vec3_scale(up, bounds.max.y + 1)),
                      squall_vec3_scale(up, -1), INFINITY};
    squall_triangle met;
    if (!squall_terrain_stop_ray(land, &ray, &met))
        return false;
    *local = squall_vec3_add(ray.from, squall_vec3_scale(ray.direction, ray.reach));
    return true;
}

bool squall_terrain_spot_under(const squall_terrain *land, squall_point *place, squall_terrain_spot *spot)
{
    squall_vec3 offset = squall_point_from(*place, land->pose.position);
    squall_vec3 local =
        squall_basis_apply_transposed(&land->pose.basis, (squall_vec3){offset.x, 0, offset.z});
    bool tilted = land->item->rotation.x != 0 || land->item->rotation.z != 0;
    if ((tilted && !drop_onto_tilted(land, &local)) || !squall_terrain_spot_at(land, local.x, local.z, spot))
        return false;
    local.y = spot->height;
    place->y = land->pose.position.y + squall_basis_apply(&land->pose.basis, local).y;
    return true;
}

squall_terrain_block squall_terrain_block_under(const squall_terrain *land, const squall_box *box)
{
    squall_box bounds = block_bounds(land, squall_terrain_whole(land));
    if (!squall_boxes_touch(box, &bounds))
        return (squall_terrain_block){0};
    return (squall_terrain_block){
        cell_at(land->x, land->columns, box->min.x), cell_at(land->x, land->columns, box->max.x) + 1,
        cell_at(land->z, land->rows, box->min.z), cell_at(land->z, land->rows, box->max.z) + 1};
}

bool squall_terrain_block_halve(squall_terrain_block block, squall_terrain_block halves[2])
{
    size_t columns = block.last_column - block.first_column;
    size_t rows = block.last_row - block.first_row;
    halves[0] = halves[1] = block;
    if (columns > rows)
        halves[0].last_column = halves[1].first_column = block.first_column + columns / 2;
    else
        halves[0].last_row = halves[1].first_row = block.first_row + rows / 2;
    return columns > 1 || rows > 1;
}

static squall_vec3 vertex_at(const squall_terrain *land, size_t column, size_t row)
{
    return (squall_vec3){land->x[column], land->heights[row * land->columns + column], land->z[row]};
}

void squall_terrain_block_triangles(const squall_terrain *land, squall_terrain_block block,
                                    squall_triangle pair[2])
{
    squall_vec3 north_east = vertex_at(land, block.last_column, block.first_row);
    squall_vec3 south_west = vertex_at(land, block.first_column, block.last_row);
    pair[0] = (squall_triangle){vertex_at(land, block.first_column, block.first_row), south_west, north_east};
    pair[1] = (squall_triangle){vertex_at(land, block.last_column, block.last_row), north_east, south_west};
}

static bool stop_ray_in(const squall_terrain *land, squall_terrain_block block, squall_ray *ray,
                        squall_triangle *met)
{
    squall_box bounds = block_bounds(land, block);
    if (!squall_ray_meets_box(ray, &bounds))
        return false;
    bool stopped = false;
    squall_terrain_block halves[2];
    if (squall_terrain_block_halve(block, halves)) {
        for (int i = 0; i < 2; i++)
            stopped |= stop_ray_in(land, halves[i], ray, met);
    } else if (!squall_terrain_is_hole(land, block.first_column, block.first_row)) {
        squall_triangle pair[2];
        squall_terrain_block_triangles(land, block, pair);
        for (int i = 0; i < 2; i++)
            if (squall_ray_stop_at(ray, &pair[i])) {
                *met = pair[i];
                stopped = true;
            }
    }
    return stopped;
}

bool squall_terrain_stop_ray(const squall_terrain *land, squall_ray *ray, squall_triangle *met)
{
    return stop_ray_in(land, squall_terrain_whole(land), ray, met);
}
