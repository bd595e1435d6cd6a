/* A land is a tree of square patches, each with half the stride of its parent through the land's grid.
 * A patch knows how far it strays from the true heights, and gives way to its children once that would
 * be seen. A skirt hangs from each, to hide the cracks where a finer or coarser one meets it. */
#include "renderer/ground.h"

#include "sky/buffer_offset.h"

#include <string.h>

enum {
    CELLS = 16,
    MOST_VERTICES = (CELLS + 1) * (CELLS + 5),
    MOST_INDICES = 6 * CELLS * (CELLS + 4),
};

/* Even flat land counts as being off by this share of its cells' size, because depths and coordinates
 * come out coarse across very large triangles. */
static const float FLAT_ERROR = 0.008F;

/* From here on nothing stands on the land, which may be off by twice as much. */
static const float BACKDROP_METRES = 600;

typedef struct land_vertex {
    squall_vec3 position;
    float uv[2];
} land_vertex;

enum { TOP, LEFT, BOTTOM, RIGHT, SIDES };

typedef struct squall_ground_patch {
    size_t column, row, stride;
    squall_box box; /* Along the world's axes, from the land's position. */
    float error;    /* Metres. */
    uint32_t children[4], child_count;
    GLsizei index_count, skirt_index_counts[SIDES]; /* The skirts follow the surface, in this order. */
} patch;

/* The lines of the grid that a patch uses. */
typedef struct lines {
    size_t columns[CELLS + 1], rows[CELLS + 1];
    size_t across, down; /* Cells. */
} lines;

static size_t pick_lines(size_t picked[CELLS + 1], size_t first, size_t stride, size_t last)
{
    size_t cells = 0;
    for (picked[0] = first; cells < CELLS && picked[cells] < last; cells++)
        picked[cells + 1] = picked[cells] + stride < last ? picked[cells] + stride : last;
    return cells;
}

static lines lines_of(const squall_terrain *land, const patch *part)
{
    lines picked = {0};
    picked.across = pick_lines(picked.columns, part->column, part->stride, land->columns - 1);
    picked.down = pick_lines(picked.rows, part->row, part->stride, land->rows - 1);
    return picked;
}

static float height_at(const squall_terrain *land, size_t column, size_t row)
{
    return land->heights[row * land->columns + column];
}

/* ---- Measuring ---- */

/* The share of the land that is hole, under the cell at (i, j). */
static float hole_share(const squall_terrain *land, const lines *picked, size_t i, size_t j)
{
    if (!land->holes)
        return 0;
    size_t holes = 0;
    size_t cells = 0;
    for (size_t row = picked->rows[j]; row < picked->rows[j + 1]; row++)
        for (size_t column = picked->columns[i]; column < picked->columns[i + 1]; column++, cells++)
            holes += land->holes[row * land->columns + column];
    return (float)holes / (float)cells;
}

/* How far that cell strays from the land. One that would close part of a hole is off by its own size. */
static float cell_error(const squall_terrain *land, const lines *picked, size_t i, size_t j)
{
    size_t left = picked->columns[i];
    size_t right = picked->columns[i + 1];
    size_t top = picked->rows[j];
    size_t bottom = picked->rows[j + 1];
    float width = land->x[right] - land->x[left];
    float length = land->z[bottom] - land->z[top];
    float holes = hole_share(land, picked, i, j);
    if (holes > 0)
        return holes < 1 ? squall_most(width, length) / 2 : 0;
    float worst = FLAT_ERROR * squall_most(width, length);
    for (size_t row = top; row < bottom; row++) {
        float down = (land->z[row] - land->z[top]) / length;
        float west = squall_mix(height_at(land, left, top), height_at(land, left, bottom), down);
        float east = squall_mix(height_at(land, right, top), height_at(land, right, bottom), down);
        for (size_t column = left; column < right; column++) {
            float guess = squall_mix(west, east, (land->x[column] - land->x[left]) / width);
            worst = squall_most(worst, fabsf(height_at(land, column, row) - guess));
        }
    }
    return worst;
}

static void measure(const squall_terrain *land, patch *part)
{
    lines picked = lines_of(land, part);
    part->box = squall_box_empty();
    for (size_t j = 0; j <= picked.down; j++) {
        for (size_t i = 0; i <= picked.across; i++) {
            size_t column = picked.columns[i];
            size_t row = picked.rows[j];
            squall_vec3 corner = {land->x[column], height_at(land, column, row), land->z[row]};
            part->box = squall_box_with(part->box, squall_basis_apply(&land->pose.basis, corner));
            if (part->stride > 1 && i < picked.across && j < picked.down)
                part->error = squall_most(part->error, cell_error(land, &picked, i, j));
        }
    }
}

static bool add_patch(squall_ground *ground, const squall_host *host, size_t column, size_t row,
                      size_t stride)
{
    const squall_terrain *land = ground->land;
    size_t index = ground->patch_count;
    if (!squall_reserve(host, &ground->patches, &ground->patch_capacity, index + 1, sizeof(patch)))
        return false;
    ground->patch_count++;
    patch part = {.column = column, .row = row, .stride = stride};
    measure(land, &part);
    for (size_t corner = 0; stride > 1 && corner < 4; corner++) {
        size_t child_column = column + corner % 2 * CELLS * stride / 2;
        size_t child_row = row + corner / 2 * CELLS * stride / 2;
        if (child_column + 1 >= land->columns || child_row + 1 >= land->rows)
            continue;
        uint32_t child = part.children[part.child_count++] = (uint32_t)ground->patch_count;
        if (!add_patch(ground, host, child_column, child_row, stride / 2))
            return false;
        part.box = squall_box_join(part.box, ground->patches[child].box);
    }
    ground->patches[index] = part;
    return true;
}

/* ---- Meshing ---- */

typedef struct patch_mesh {
    land_vertex vertices[MOST_VERTICES];
    uint16_t indices[MOST_INDICES];
    size_t vertex_count, index_count;
} patch_mesh;

static void add_quad(patch_mesh *mesh, size_t top_left, size_t top_right, size_t bottom_left,
                     size_t bottom_right)
{
    const size_t corners[] = {top_left, bottom_left, top_right, top_right, bottom_left, bottom_right};
    for (size_t i = 0; i < SQUALL_COUNT(corners); i++)
        mesh->indices[mesh->index_count++] = (uint16_t)corners[i];
}

static void add_surface(patch_mesh *mesh, const squall_ground *ground, const lines *picked)
{
    const squall_terrain *land = ground->land;
    size_t pitch = picked->across + 1;
    float across[CELLS + 1];
    for (size_t i = 0; i < pitch; i++)
        across[i] = squall_terrain_axis_coordinate(&ground->maps.x, land->x[picked->columns[i]]);
    for (size_t j = 0; j <= picked->down; j++) {
        size_t row = picked->rows[j];
        float down = squall_terrain_axis_coordinate(&ground->maps.z, land->z[row]);
        for (size_t i = 0; i < pitch; i++) {
            size_t column = picked->columns[i];
            size_t at = mesh->vertex_count++;
            mesh->vertices[at] = (land_vertex){{land->x[column], height_at(land, column, row), land->z[row]},
                                               {across[i], down}};
            if (i < picked->across && j < picked->down && hole_share(land, picked, i, j) < 1)
                add_quad(mesh, at, at + 1, at + pitch, at + pitch + 1);
        }
    }
}

/* Hangs one side of the skirt, facing out, from `cells` steps along the surface's vertices. Returns how
 * many indices that took. */
static GLsizei add_skirt(patch_mesh *mesh, size_t from, ptrdiff_t step, size_t cells, float drop)
{
    size_t before = mesh->index_count;
    for (size_t i = 0, at = from; i <= cells; i++, at += (size_t)step) {
        size_t hem = mesh->vertex_count++;
        mesh->vertices[hem] = mesh->vertices[at];
        mesh->vertices[hem].position.y -= drop;
        if (i > 0)
            add_quad(mesh, at - (size_t)step, at, hem - 1, hem);
    }
    return (GLsizei)(mesh->index_count - before);
}

/* The land's own edge has no skirt. */
static void add_skirts(patch_mesh *mesh, const squall_terrain *land, const lines *picked, patch *part)
{
    squall_vec3 size = squall_vec3_subtract(part->box.max, part->box.min);
    float drop = 0.02F * fminf(size.x, size.z) + 0.2F * size.y;
    size_t pitch = picked->across + 1;
    size_t last_row = picked->down * pitch;
    GLsizei *counts = part->skirt_index_counts;
    if (picked->rows[0] > 0)
        counts[TOP] = add_skirt(mesh, picked->across, -1, picked->across, drop);
    if (picked->columns[0] > 0)
        counts[LEFT] = add_skirt(mesh, 0, (ptrdiff_t)pitch, picked->down, drop);
    if (picked->rows[picked->down] + 1 < land->rows)
        counts[BOTTOM] = add_skirt(mesh, last_row, 1, picked->across, drop);
    if (picked->columns[picked->across] + 1 < land->columns)
        counts[RIGHT] = add_skirt(mesh, last_row + picked->across, -(ptrdiff_t)pitch, picked->down, drop);
}

static void write_patch(const squall_ground *ground, size_t index, char *vertices, char *indices)
{
    patch *part = &ground->patches[index];
    patch_mesh mesh = {0};
    lines picked = lines_of(ground->land, part);
    add_surface(&mesh, ground, &picked);
    part->index_count = (GLsizei)mesh.index_count;
    if (mesh.index_count == 6 * picked.across * picked.down)
        add_skirts(&mesh, ground->land, &picked, part);
    memcpy(vertices + index * sizeof mesh.vertices, mesh.vertices, sizeof mesh.vertices);
    memcpy(indices + index * sizeof mesh.indices, mesh.indices, sizeof mesh.indices);
}

/* All at once, because drivers take a static buffer that is written piece by piece for a mistake. */
static bool upload_patches(const squall_ground *ground, const GladGLContext *gl)
{
    char *vertices = gl->MapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY);
    char *indices = gl->MapBuffer(GL_ELEMENT_ARRAY_BUFFER, GL_WRITE_ONLY);
    for (size_t i = 0; vertices && indices && i < ground->patch_count; i++)
        write_patch(ground, i, vertices, indices);
    bool whole = vertices && gl->UnmapBuffer(GL_ARRAY_BUFFER);
    return indices && gl->UnmapBuffer(GL_ELEMENT_ARRAY_BUFFER) && whole;
}

bool squall_ground_init(squall_ground *ground, const squall_device *device, const squall_terrain *land)
{
    const GladGLContext *gl = &device->gl;
    *ground = (squall_ground){.land = land};
    size_t stride = 1;
    while (CELLS * stride + 1 < land->columns || CELLS * stride + 1 < land->rows)
        stride *= 2;
    if (!squall_terrain_maps_init(&ground->maps, device, land) ||
        !add_patch(ground, &device->host, 0, 0, stride))
        return false;

    gl->GenVertexArrays(1, &ground->vertex_array);
    gl->BindVertexArray(ground->vertex_array);
    gl->GenBuffers(2, ground->buffers);
    gl->BindBuffer(GL_ARRAY_BUFFER, ground->buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(ground->patch_count * MOST_VERTICES * sizeof(land_vertex)),
                   NULL, GL_STATIC_DRAW);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, ground->buffers[1]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER,
                   (GLsizeiptr)(ground->patch_count * MOST_INDICES * sizeof(uint16_t)), NULL, GL_STATIC_DRAW);
    gl->EnableVertexAttribArray(0);
    gl->VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(land_vertex), NULL);
    gl->EnableVertexAttribArray(1);
    gl->VertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(land_vertex),
                            squall_buffer_offset(offsetof(land_vertex, uv)));
    return upload_patches(ground, gl);
}

void squall_ground_free(squall_ground *ground, const squall_device *device)
{
    device->gl.DeleteVertexArrays(1, &ground->vertex_array);
    device->gl.DeleteBuffers(2, ground->buffers);
    squall_terrain_maps_free(&ground->maps, device);
    squall_free(&device->host, ground->patches);
    *ground = (squall_ground){0};
}

/* ---- Drawing ---- */

typedef struct drawing {
    const squall_ground *ground;
    squall_take *take;
    const squall_lens *lens;
    squall_vec3 offset; /* Of the land, from the lens. */
} drawing;

static squall_box box_of(const drawing *job, uint32_t index)
{
    const squall_box *box = &job->ground->patches[index].box;
    return (squall_box){squall_vec3_add(box->min, job->offset), squall_vec3_add(box->max, job->offset)};
}

static bool gives_way(const drawing *job, uint32_t index)
{
    const patch *part = &job->ground->patches[index];
    float distance = squall_lens_distance(box_of(job, index));
    float allowed = job->take->quality->land_error * fmaxf(distance, job->lens->nearest) *
                    (1 + fminf(distance / BACKDROP_METRES, 1)) / (1 - job->lens->thrift);
    return part->child_count && part->error > allowed;
}

static bool holds(const patch *part, size_t column, size_t row)
{
    return column >= part->column && column < part->column + CELLS * part->stride && row >= part->row &&
           row < part->row + CELLS * part->stride;
}

/* Of the patch that stands for a cell of the land. */
static size_t stride_at(const drawing *job, size_t column, size_t row)
{
    const patch *patches = job->ground->patches;
    uint32_t index = 0;
    while (gives_way(job, index)) {
        const uint32_t *child = patches[index].children;
        while (!holds(&patches[*child], column, row))
            child++;
        index = *child;
    }
    return patches[index].stride;
}

static bool needs_skirt(const drawing *job, const patch *part, int side)
{
    if (job->lens->purpose != SQUALL_LENS_CAMERA || !part->skirt_index_counts[side])
        return false;
    size_t span = CELLS * part->stride;
    size_t column = side == LEFT ? part->column - 1 : part->column + (side == RIGHT ? span : 0);
    size_t row = side == TOP ? part->row - 1 : part->row + (side == BOTTOM ? span : 0);
    return stride_at(job, column, row) != part->stride;
}

static void draw_indices(const drawing *job, uint32_t index, GLsizei first, GLsizei count)
{
    job->take->gl->DrawElementsBaseVertex(
        GL_TRIANGLES, count, GL_UNSIGNED_SHORT,
        squall_buffer_offset(sizeof(uint16_t) * ((size_t)MOST_INDICES * index + (size_t)first)),
        (GLint)(index * MOST_VERTICES));
    job->take->triangles += (size_t)count / 3;
}

static void draw_patch(const drawing *job, uint32_t index)
{
    const patch *part = &job->ground->patches[index];
    if (squall_lens_distance(box_of(job, index)) > job->lens->farthest ||
        !squall_lens_sees_box(job->lens, box_of(job, index)))
        return;
    if (gives_way(job, index)) {
        uint32_t nearest = 0;
        for (uint32_t i = 1; i < part->child_count; i++)
            if (squall_lens_distance(box_of(job, part->children[i])) <
                squall_lens_distance(box_of(job, part->children[nearest])))
                nearest = i;
        for (uint32_t i = 0; i < part->child_count; i++)
            draw_patch(job, part->children[(nearest + i) % part->child_count]);
        return;
    }
    draw_indices(job, index, 0, part->index_count);
    GLsizei first = part->index_count;
    for (int side = 0; side < SIDES; first += part->skirt_index_counts[side++])
        if (needs_skirt(job, part, side))
            draw_indices(job, index, first, part->skirt_index_counts[side]);
}

static double along(squall_vec3 axis, squall_point point, squall_point origin)
{
    return axis.x * (point.x - origin.x) + axis.y * (point.y - origin.y) + axis.z * (point.z - origin.z);
}

void squall_ground_draw(const squall_ground *ground, squall_take *take, const squall_lens *lens)
{
    const GladGLContext *gl = take->gl;
    const squall_pose *pose = &ground->land->pose;
    squall_point origin = {along(pose->basis.x, lens->origin, pose->position),
                           along(pose->basis.y, lens->origin, pose->position),
                           along(pose->basis.z, lens->origin, pose->position)};
    GLuint program = lens->purpose == SQUALL_LENS_CAMERA
                         ? squall_terrain_maps_use(&ground->maps, take, ground->land, origin)
                         : squall_take_use(take,
                                           squall_lens_casts(lens) ? SQUALL_PROGRAM_LAND_SHADOW
                                                                   : SQUALL_PROGRAM_LAND_COVER,
                                           0, lens);
    if (!program)
        return;
    float turn[9];
    memcpy(turn, &pose->basis, sizeof turn);
    squall_uniform_mat3(take->device, program, "terrain_rotation", turn);
    squall_uniform_vec3(take->device, program, "origin_in_terrain",
                        squall_point_from(origin, (squall_point){0, 0, 0}));
    if (lens->purpose == SQUALL_LENS_COVER)
        gl->ColorMask(ground->land->catch_rain, GL_TRUE, GL_TRUE, GL_FALSE);

    /* Only the slopes that face away from a sun need cast its shadows, so none falls on itself. The
     * cover map is seen mirrored. */
    gl->Enable(GL_CULL_FACE);
    gl->CullFace(lens->purpose == SQUALL_LENS_CAMERA ? GL_BACK : GL_FRONT);
    gl->BindVertexArray(ground->vertex_array);
    draw_patch(&(drawing){ground, take, lens, squall_point_from(pose->position, lens->origin)}, 0);
    gl->CullFace(GL_BACK);
    gl->Disable(GL_CULL_FACE);
}
