/* Cuts an enclosure grid's links with a scene's triangles and terrain. Places here are in cells. */
#include "renderer/enclosure_grid.h"

#include "base/geometry.h"

#include <string.h>

enum { SIDE = SQUALL_ENCLOSURE_SIDE, HEIGHT = SQUALL_ENCLOSURE_HEIGHT, X = 0, Y = 1, Z = 2 };

static const float SMALLEST_METRES = 0.9F; /* What is smaller every way is no part of a room. */
static const int COUNTS[] = {SIDE, HEIGHT, SIDE}, STRIDES[] = {HEIGHT, 1, (SIDE * HEIGHT)};

static uint8_t cuts_along(int axis, bool glass)
{
    return squall_enclosure_cut(SQUALL_AIR, axis) | (glass ? 0 : squall_enclosure_cut(SQUALL_LIGHT, axis));
}

/* The first line of cells at or past a place, but no farther than `most`. */
static int line_from(float place, int most)
{
    float clamped = squall_clamp(place, 0, (float)most);
    return (int)clamped + ((float)(int)clamped < clamped);
}

/* Something lies across the line of cells that runs from `first` along an axis. */
static void cut_at(squall_enclosure_grid *grid, int first, int axis, float place, bool glass)
{
    int past = line_from(place, COUNTS[axis]);
    if (past > 0)
        grid->cuts[first + (past - 1) * STRIDES[axis]] |= cuts_along(axis, glass);
    if (axis != Y)
        return;
    struct squall_enclosure_column *column = &grid->columns[first / HEIGHT];
    column->bottom = past < column->bottom ? (uint8_t)past : column->bottom;
    for (int medium = glass ? SQUALL_AIR : SQUALL_LIGHT; medium < SQUALL_MEDIA; medium++)
        column->top[medium] = past > column->top[medium] ? (uint8_t)past : column->top[medium];
}

/* `lines` are those that the triangle's bounds hold along each axis: the first, and one past the last. */
static void cut_across(squall_enclosure_grid *grid, float corners[3][3], int lines[3][2], int axis,
                       bool glass)
{
    const float OVERLAP = 1e-4F; /* Of a triangle, so that no line slips between two. */
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    const float *a = corners[0], *b = corners[1], *c = corners[2];
    float area = (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    for (int i = lines[u][0]; area != 0 && i < lines[u][1]; i++)
        for (int j = lines[v][0]; j < lines[v][1]; j++) {
            float along_u = (float)i - a[u], along_v = (float)j - a[v];
            float to_b = (along_u * (c[v] - a[v]) - along_v * (c[u] - a[u])) / area;
            float to_c = (along_v * (b[u] - a[u]) - along_u * (b[v] - a[v])) / area;
            if (to_b >= -OVERLAP && to_c >= -OVERLAP && to_b + to_c <= 1 + OVERLAP)
                cut_at(grid, i * STRIDES[u] + j * STRIDES[v], axis,
                       a[axis] + to_b * (b[axis] - a[axis]) + to_c * (c[axis] - a[axis]), glass);
        }
}

static void cut_with_triangle(squall_enclosure_grid *grid, const squall_triangle *triangle, bool glass)
{
    float corners[3][3];
    memcpy(corners, triangle, sizeof corners);
    int lines[3][2];
    for (int axis = 0; axis < 3; axis++) {
        float a = corners[0][axis], b = corners[1][axis], c = corners[2][axis];
        lines[axis][0] = line_from(squall_min(a, squall_min(b, c)), COUNTS[axis]);
        lines[axis][1] = line_from(squall_max(a, squall_max(b, c)), COUNTS[axis]);
    }
    bool holds[] = {lines[X][0] < lines[X][1], lines[Y][0] < lines[Y][1], lines[Z][0] < lines[Z][1]};
    for (int axis = 0; axis < 3; axis++)
        if (holds[(axis + 1) % 3] && holds[(axis + 2) % 3])
            cut_across(grid, corners, lines, axis, glass);
}

static bool bounds_a_room(const squall_surface *surface)
{
    const squall_material *material = surface->material;
    return surface->role != SQUALL_SURFACE_COLLIDER && surface->lod <= 0 && material->sway == 0 &&
           material->blend != SQUALL_BLEND_ADD && material->blend != SQUALL_BLEND_OVERLAY;
}

/* `bounds` are in metres, from the first cell. What is above the grid still roofs it. */
static bool matters(squall_box bounds)
{
    const float METRES = SIDE * SQUALL_ENCLOSURE_CELL;
    squall_vec3 size = squall_box_size(bounds);
    return squall_boxes_overlap(&bounds, &(squall_box){{0, 0, 0}, {METRES, INFINITY, METRES}}) &&
           squall_max(size.x, squall_max(size.y, size.z)) > SMALLEST_METRES;
}

static void cut_with_model(squall_enclosure_grid *grid, const squall_model *model, const squall_basis *basis,
                           squall_vec3 metres)
{
    const float PER_METRE = 1 / SQUALL_ENCLOSURE_CELL;
    if (!matters(squall_box_transform(model->bounds, basis, metres)))
        return;
    squall_basis to_cells = squall_basis_scale(basis, (squall_vec3){PER_METRE, PER_METRE, PER_METRE});
    squall_vec3 place = squall_vec3_scale(metres, PER_METRE);
    for (size_t s = 0; s < model->surface_count; s++) {
        const squall_surface *surface = model->surfaces[s];
        if (!bounds_a_room(surface))
            continue;
        bool glass = surface->material->blend != SQUALL_BLEND_OPAQUE || surface->material->transmission > 0;
        grid->has_glass |= glass;
        const uint32_t *index = model->indices + surface->first_index;
        for (const uint32_t *end = index + surface->index_count; index < end; index += 3) {
            squall_triangle own = {model->vertices[index[0]].position, model->vertices[index[1]].position,
                                   model->vertices[index[2]].position};
            squall_triangle placed = squall_triangle_transform(&own, &to_cells, place);
            cut_with_triangle(grid, &placed, glass);
        }
    }
}

static void cut_with_scatter(squall_enclosure_grid *grid, const squall_scatter *scatter,
                             const squall_model *model, squall_point corner)
{
    for (const squall_scatter_cell *cell = scatter->cells; cell < scatter->cells + scatter->cell_count;
         cell++) {
        squall_vec3 origin = squall_point_from(cell->origin, corner);
        size_t count = matters(squall_box_move(cell->bounds, origin)) ? cell->copy_count : 0;
        for (size_t i = 0; i < count; i++) {
            const squall_scatter_copy *copy = &scatter->copies[cell->first_copy + i];
            cut_with_model(grid, model, &copy->basis, squall_vec3_add(origin, copy->offset));
        }
    }
}

/* Where the ground rises between a column and the one before it. */
static void cut_slope(squall_enclosure_grid *grid, int column, int axis)
{
    int before = column - STRIDES[axis] / HEIGHT;
    float a = grid->columns[before].ground, b = grid->columns[column].ground;
    if (isnan(a + b))
        return;
    for (int y = line_from(squall_min(a, b), HEIGHT); y < line_from(squall_max(a, b), HEIGHT); y++)
        grid->cuts[before * HEIGHT + y] |= cuts_along(axis, false);
}

static void cut_with_ground(squall_enclosure_grid *grid, const squall_scene *scene, squall_point corner)
{
    for (int column = 0; column < SQUALL_ENCLOSURE_COLUMNS; column++) {
        int x = column % SIDE, z = column / SIDE;
        double height = 0;
        bool found = squall_scene_ground(scene, corner.x + x * (double)SQUALL_ENCLOSURE_CELL,
                                         corner.z + z * (double)SQUALL_ENCLOSURE_CELL, &height);
        float ground = found ? (float)(height - corner.y) / SQUALL_ENCLOSURE_CELL : NAN;
        grid->columns[column] = (struct squall_enclosure_column){ground, .bottom = found ? HEIGHT : 0};
        if (found)
            cut_at(grid, column * HEIGHT, Y, ground, false);
        if (x > 0)
            cut_slope(grid, column, X);
        if (z > 0)
            cut_slope(grid, column, Z);
    }
}

bool squall_enclosure_grid_cut(squall_enclosure_grid *grid, const squall_scene *scene, squall_point corner)
{
    const squall_contents *contents = squall_scene_contents(scene);
    memset(grid->cuts, 0, sizeof grid->cuts);
    grid->has_glass = false;
    cut_with_ground(grid, scene, corner);
    for (size_t i = 0; i < contents->instance_count; i++) {
        const squall_instance *instance = contents->instances[i];
        cut_with_model(grid, contents->models[instance->model], &instance->pose.basis,
                       squall_point_from(instance->pose.position, corner));
    }
    for (size_t i = 0; i < contents->scatter_count; i++)
        if (contents->scatters[i]->catch_rain)
            cut_with_scatter(grid, contents->scatters[i], contents->models[contents->scatters[i]->model],
                             corner);
    for (int i = 0; i < SQUALL_ENCLOSURE_COLUMNS; i++)
        if (grid->columns[i].top[SQUALL_AIR] > grid->columns[i].bottom)
            return true;
    return false;
}
