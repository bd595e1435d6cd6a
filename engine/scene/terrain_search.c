/* Finding places, cells and triangles in a terrain's grid. The grid is its own index, so a terrain
 * needs no BVH. */
#include "base/assert.h"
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

static squall_box block_bounds(const squall_terrain *terrain, squall_terrain_block block)
{
    return (squall_box){{terrain->x[block.first_column], terrain->lowest, terrain->z[block.first_row]},
                        {terrain->x[block.last_column], terrain->highest, terrain->z[block.last_row]}};
}

squall_box squall_terrain_bounds(const squall_terrain *terrain)
{
    return block_bounds(terrain, squall_terrain_whole(terrain));
}

/* The height of a cell's two triangles, at shares of the way east and south across it. */
static float height_in_cell(float north_west, float north_east, float south_west, float south_east,
                            float east, float south)
{
    if (east + south <= 1)
        return north_west + (north_east - north_west) * east + (south_west - north_west) * south;
    return south_east + (south_west - south_east) * (1 - east) + (north_east - south_east) * (1 - south);
}

static float share_across(const float *lines, size_t cell, float place)
{
    float width = lines[cell + 1] - lines[cell];
    return width > 0 ? (place - lines[cell]) / width : 0;
}

static squall_terrain_point point_in_cell(const squall_terrain *terrain, size_t column, size_t row, float x,
                                          float z)
{
    float east = share_across(terrain->x, column, x), south = share_across(terrain->z, row, z);
    SQUALL_ASSERT(column + 1 < terrain->columns && row + 1 < terrain->rows);
    size_t north_west = row * terrain->columns + column;
    size_t south_west = north_west + terrain->columns;

    const float *heights = terrain->heights;
    float height = height_in_cell(heights[north_west], heights[north_west + 1], heights[south_west],
                                  heights[south_west + 1], east, south);
    const squall_vec3 *normals = terrain->normals;
    squall_vec3 normal =
        squall_vec3_mix(squall_vec3_mix(normals[north_west], normals[north_west + 1], east),
                        squall_vec3_mix(normals[south_west], normals[south_west + 1], east), south);
    return (squall_terrain_point){x, z, height, squall_vec3_normalize(normal),
                                  squall_terrain_is_hole(terrain, column, row)};
}

bool squall_terrain_point_at(const squall_terrain *terrain, float x, float z, squall_terrain_point *point)
{
    if (!(x >= terrain->x[0] && x <= terrain->x[terrain->columns - 1] && z >= terrain->z[0] &&
          z <= terrain->z[terrain->rows - 1]))
        return false;
    *point = point_in_cell(terrain, cell_at(terrain->x, terrain->columns, x),
                           cell_at(terrain->z, terrain->rows, z), x, z);
    return true;
}

/* What is not a number counts as the first line. */
static float within_lines(const float *lines, size_t count, float place)
{
    return squall_min(squall_max(place, lines[0]), lines[count - 1]);
}

void squall_terrain_sample_row(const squall_terrain *terrain, const float *x, size_t count, float z,
                               squall_terrain_sample *samples)
{
    z = within_lines(terrain->z, terrain->rows, z);
    size_t row = cell_at(terrain->z, terrain->rows, z);
    for (size_t i = 0, column = 0; i < count; i++) {
        float place = within_lines(terrain->x, terrain->columns, x[i]);
        column +=
            column + 2 < terrain->columns && place >= terrain->x[column + 1]; /* Rows mostly run east. */
        if (place < terrain->x[column] || place >= terrain->x[column + 1])
            column = cell_at(terrain->x, terrain->columns, place);
        squall_terrain_point point = point_in_cell(terrain, column, row, place, z);
        samples[i] = (squall_terrain_sample){point.height, point.normal, .hole = point.hole};
        squall_terrain_weights(terrain, &point, samples[i].weights);
    }
}

/* Over a tilted terrain, what is straight below can be found only with a ray. */
static bool drop_onto_tilted(const squall_terrain *terrain, squall_vec3 *local)
{
    squall_box bounds =
        squall_box_transform(squall_terrain_bounds(terrain), &terrain->pose.basis, (squall_vec3){0});
    squall_vec3 up = squall_basis_apply_transposed(&terrain->pose.basis, (squall_vec3){0, 1, 0});
    squall_ray ray = {squall_vec3_add(*local, squall_vec3_scale(up, bounds.max.y + 1)),
                      squall_vec3_scale(up, -1), INFINITY};
    squall_triangle met;
    if (!squall_terrain_stop_ray(terrain, &ray, &met))
        return false;
    *local = squall_vec3_add(ray.from, squall_vec3_scale(ray.direction, ray.reach));
    return true;
}

bool squall_terrain_point_under(const squall_terrain *terrain, squall_point *place,
                                squall_terrain_point *point)
{
    squall_vec3 offset = squall_point_from(*place, terrain->pose.position);
    squall_vec3 local =
        squall_basis_apply_transposed(&terrain->pose.basis, (squall_vec3){offset.x, 0, offset.z});
    if ((!squall_basis_is_upright(&terrain->pose.basis) && !drop_onto_tilted(terrain, &local)) ||
        !squall_terrain_point_at(terrain, local.x, local.z, point))
        return false;
    local.y = point->height;
    place->y = terrain->pose.position.y + squall_basis_apply(&terrain->pose.basis, local).y;
    return true;
}

squall_terrain_block squall_terrain_block_under(const squall_terrain *terrain, const squall_box *box)
{
    squall_box bounds = squall_terrain_bounds(terrain);
    if (!squall_boxes_overlap(box, &bounds))
        return (squall_terrain_block){0};
    return (squall_terrain_block){cell_at(terrain->x, terrain->columns, box->min.x),
                                  cell_at(terrain->x, terrain->columns, box->max.x) + 1,
                                  cell_at(terrain->z, terrain->rows, box->min.z),
                                  cell_at(terrain->z, terrain->rows, box->max.z) + 1};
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

static squall_vec3 vertex_at(const squall_terrain *terrain, size_t column, size_t row)
{
    return (squall_vec3){terrain->x[column], terrain->heights[row * terrain->columns + column],
                         terrain->z[row]};
}

void squall_terrain_block_triangles(const squall_terrain *terrain, squall_terrain_block block,
                                    squall_triangle pair[2])
{
    squall_vec3 north_east = vertex_at(terrain, block.last_column, block.first_row);
    squall_vec3 south_west = vertex_at(terrain, block.first_column, block.last_row);
    pair[0] =
        (squall_triangle){vertex_at(terrain, block.first_column, block.first_row), south_west, north_east};
    pair[1] =
        (squall_triangle){vertex_at(terrain, block.last_column, block.last_row), north_east, south_west};
}

static bool stop_ray_in(const squall_terrain *terrain, squall_terrain_block block, squall_ray *ray,
                        squall_triangle *met)
{
    squall_box bounds = block_bounds(terrain, block);
    if (!squall_ray_meets_box(ray, &bounds))
        return false;
    bool stopped = false;
    squall_terrain_block halves[2];
    if (squall_terrain_block_halve(block, halves)) {
        for (int i = 0; i < 2; i++)
            stopped |= stop_ray_in(terrain, halves[i], ray, met);
    } else if (!squall_terrain_is_hole(terrain, block.first_column, block.first_row)) {
        squall_triangle pair[2];
        squall_terrain_block_triangles(terrain, block, pair);
        for (int i = 0; i < 2; i++)
            if (squall_ray_stop_at(ray, &pair[i])) {
                *met = pair[i];
                stopped = true;
            }
    }
    return stopped;
}

bool squall_terrain_stop_ray(const squall_terrain *terrain, squall_ray *ray, squall_triangle *met)
{
    return stop_ray_in(terrain, squall_terrain_whole(terrain), ray, met);
}
