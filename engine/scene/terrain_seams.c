/* Makes terrains that meet edge to edge look like one. Alone, each can take the slope at its edge only from
 * the inside, so the two sides of a ridge would be lit differently along the join. */
#include "base/assert.h"
#include "scene/terrain.h"

#define EDGE_GAP 0.01F /* The most by which edges that meet lie apart, in cells, */
#define EDGE_STEP 0.1F /* and by which their heights differ. */

static float cell_width(const squall_terrain *terrain)
{
    return sqrtf(terrain->size.x / (float)(terrain->columns - 1) * terrain->size.z /
                 (float)(terrain->rows - 1));
}

/* Summed over the terrains that meet, this is the slope across the join. */
static squall_vec3 weighted_normal(const squall_terrain *terrain, squall_vec3 normal)
{
    return squall_basis_apply(&terrain->pose.basis,
                              squall_vec3_scale(normal, cell_width(terrain) / normal.y));
}

/* Whether a place in the world is on the terrain's edge, give or take for cells of that width. */
static bool find_on_edge(const squall_terrain *terrain, squall_point place, float cell,
                         squall_terrain_sample *sample)
{
    squall_vec3 own =
        squall_basis_apply_transposed(&terrain->pose.basis, squall_point_from(place, terrain->pose.position));
    float outside = squall_max(fabsf(own.x) - terrain->x[terrain->columns - 1],
                               fabsf(own.z) - terrain->z[terrain->rows - 1]);
    if (fabsf(outside) > EDGE_GAP * cell)
        return false;
    squall_terrain_sample_row(terrain, &own.x, 1, own.z, sample);
    return fabsf(sample->height - own.y) <= EDGE_STEP * cell;
}

typedef struct joined_normal {
    squall_terrain *terrain;
    size_t vertex;
    squall_vec3 normal;
} joined_normal;

/* Returns false where no other terrain meets that vertex. */
static bool join_vertex(const squall_terrain *const *neighbours, joined_normal *joined)
{
    const squall_terrain *own = joined->terrain;
    squall_vec3 vertex = {own->x[joined->vertex % own->columns], own->heights[joined->vertex],
                          own->z[joined->vertex / own->columns]};
    squall_point place = squall_point_add(own->pose.position, squall_basis_apply(&own->pose.basis, vertex));
    squall_vec3 sum = weighted_normal(own, own->normals[joined->vertex]);
    bool met = false;
    for (const squall_terrain *other; (other = *neighbours); neighbours++) {
        squall_terrain_sample sample;
        if (find_on_edge(other, place, squall_max(cell_width(own), cell_width(other)), &sample)) {
            sum = squall_vec3_add(sum, weighted_normal(other, sample.normal));
            met = true;
        }
    }
    sum = squall_vec3_normalize(squall_basis_apply_transposed(&own->pose.basis, sum));
    joined->normal = sum;
    return met && sum.y > 0;
}

static squall_box reach_of(const squall_terrain *terrain)
{
    float cell = cell_width(terrain);
    squall_box own = squall_box_pad(squall_terrain_bounds(terrain), (squall_vec3){cell, cell, cell});
    return squall_box_in_world(squall_box_transform(own, &terrain->pose.basis, (squall_vec3){0}),
                               terrain->pose.position);
}

/* The list ends with NULL. */
static void list_neighbours(const squall_terrain *own, const squall_terrain *terrains, size_t count,
                            const squall_terrain **neighbours)
{
    squall_box reach = reach_of(own);
    for (const squall_terrain *other = terrains; other < terrains + count; other++) {
        squall_box theirs = reach_of(other);
        if (other != own && squall_boxes_overlap(&reach, &theirs))
            *neighbours++ = other;
    }
    *neighbours = NULL;
}

bool squall_terrains_join(const squall_host *host, squall_terrain *terrains, size_t count)
{
    SQUALL_ASSERT(count <= SQUALL_MAX_TERRAINS);
    size_t edge_vertices = 0, found = 0;
    for (size_t i = 0; i < count; i++)
        edge_vertices += 2 * (terrains[i].columns + terrains[i].rows);
    joined_normal *joined = squall_alloc(host, edge_vertices, sizeof *joined);
    if (!joined)
        return false;
    for (squall_terrain *terrain = terrains; terrain < terrains + count; terrain++) {
        const squall_terrain *neighbours[SQUALL_MAX_TERRAINS];
        list_neighbours(terrain, terrains, count, neighbours);
        for (size_t row = 0; neighbours[0] && row < terrain->rows; row++) {
            size_t step = row == 0 || row == terrain->rows - 1 ? 1 : terrain->columns - 1;
            for (size_t column = 0; column < terrain->columns; column += step) {
                joined[found] = (joined_normal){terrain, .vertex = row * terrain->columns + column};
                found += join_vertex(neighbours, &joined[found]);
            }
        }
    }

    /* Materials' limits of height are softened from the lowest ground, which is now the same for all. */
    double lowest = INFINITY;
    for (size_t i = 0; i < found; i++)
        lowest = fmin(lowest, joined[i].terrain->pose.position.y + joined[i].terrain->lowest);
    for (size_t i = 0; i < found; i++) {
        squall_terrain *terrain = joined[i].terrain;
        ((squall_vec3 *)terrain->normals)[joined[i].vertex] = joined[i].normal;
        terrain->lowest = squall_min(terrain->lowest, (float)(lowest - terrain->pose.position.y));
    }
    squall_free(host, joined);
    return true;
}
