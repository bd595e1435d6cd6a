/* A terrain is a quadtree of square patches, each with half the stride of its parent through the terrain's
 * grid. A patch knows how far it strays from the true heights, and gives way to its children once that would
 * be seen. A skirt hangs from each, to hide the cracks where a finer or coarser one meets it. */
#include "renderer/gpu_scene.h"
#include "renderer/waters.h"

#include <string.h>

enum {
    CELLS = 8,
    MOST_VERTICES = (CELLS + 1) * (CELLS + 5),
    MOST_INDICES = 6 * CELLS * (CELLS + 4),
};

/* Even flat terrain counts as being off by this share of its cells' size, because depths and coordinates
 * come out coarse across very large triangles. */
static const float FLAT_ERROR = 0.008F;

/* From here on little stands on the terrain, which may be off by twice as much. */
static const float DISTANT_METRES = 600;
/* Under impostors it keeps to the quality's `wooded_error` beyond this, or they would float or be buried. */
static const float WOODED_METRES = 6;
/* Of a cell's size. What is off by more than this is a crag, where few trees stand. */
static const float WOODED_RELIEF = 0.35F;

static const squall_box EVERYWHERE = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};

/* Beside a river it may be off by only this share as much, or the banks would come out scalloped. */
static const float RIVERSIDE_SHARE = 0.25F;

typedef struct terrain_vertex {
    squall_vec3 position;
    float uv[2];
} terrain_vertex;

static const squall_gpu_layout LAYOUT = {sizeof(terrain_vertex),
                                         {{.components = 3}, {2, .offset = offsetof(terrain_vertex, uv)}},
                                         .index_bytes = sizeof(uint16_t)};

enum { TOP, LEFT, BOTTOM, RIGHT, SIDES };

typedef struct squall_terrain_patch {
    size_t column, row, stride;
    squall_box box; /* Along the world's axes, from the terrain's position. */
    float error;    /* Metres. */
    float steepest; /* No slope in it rises by more than this to a metre. */
    uint32_t children[4], child_count;
    uint32_t parent, place; /* Among its children. */
    squall_gpu_mesh children_mesh;
    size_t index_count, skirt_index_counts[SIDES]; /* The skirts follow the surface, in this order. */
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

static lines lines_of(const squall_terrain *terrain, const patch *part)
{
    lines picked = {0};
    picked.across = pick_lines(picked.columns, part->column, part->stride, terrain->columns - 1);
    picked.down = pick_lines(picked.rows, part->row, part->stride, terrain->rows - 1);
    return picked;
}

static float height_at(const squall_terrain *terrain, size_t column, size_t row)
{
    return terrain->heights[row * terrain->columns + column];
}

/* ---- Measuring ---- */

/* The share of the terrain that is hole, under the cell at (i, j). */
static float hole_share(const squall_terrain *terrain, const lines *picked, size_t i, size_t j)
{
    if (!terrain->holes)
        return 0;
    size_t holes = 0;
    size_t cells = 0;
    for (size_t row = picked->rows[j]; row < picked->rows[j + 1]; row++)
        for (size_t column = picked->columns[i]; column < picked->columns[i + 1]; column++, cells++)
            holes += terrain->holes[row * terrain->columns + column];
    return (float)holes / (float)cells;
}

/* How far that cell strays from the terrain. One that would close part of a hole is off by its own size. */
static float cell_error(const squall_terrain *terrain, const lines *picked, size_t i, size_t j)
{
    size_t left = picked->columns[i];
    size_t right = picked->columns[i + 1];
    size_t top = picked->rows[j];
    size_t bottom = picked->rows[j + 1];
    float width = terrain->x[right] - terrain->x[left];
    float length = terrain->z[bottom] - terrain->z[top];
    float holes = hole_share(terrain, picked, i, j);
    if (holes > 0)
        return holes < 1 ? squall_max(width, length) / 2 : 0;
    float worst = FLAT_ERROR * squall_max(width, length);
    for (size_t row = top; row < bottom; row++) {
        float down = (terrain->z[row] - terrain->z[top]) / length;
        float west = squall_mix(height_at(terrain, left, top), height_at(terrain, left, bottom), down);
        float east = squall_mix(height_at(terrain, right, top), height_at(terrain, right, bottom), down);
        for (size_t column = left; column < right; column++) {
            float guess = squall_mix(west, east, (terrain->x[column] - terrain->x[left]) / width);
            worst = squall_max(worst, fabsf(height_at(terrain, column, row) - guess));
        }
    }
    return worst;
}

static float cell_slope(const squall_terrain *terrain, size_t column, size_t row)
{
    float corner = height_at(terrain, column, row), across = height_at(terrain, column + 1, row + 1);
    float east = height_at(terrain, column + 1, row), south = height_at(terrain, column, row + 1);
    float x = squall_max(fabsf(east - corner), fabsf(across - south)) /
              (terrain->x[column + 1] - terrain->x[column]);
    float z =
        squall_max(fabsf(south - corner), fabsf(across - east)) / (terrain->z[row + 1] - terrain->z[row]);
    return sqrtf(x * x + z * z);
}

/* Whether a box's x and z reach the grid between two of its vertices. */
static bool reaches(const squall_box *box, const squall_terrain *terrain, size_t left, size_t top,
                    size_t right, size_t bottom)
{
    return terrain->x[left] <= box->max.x && terrain->x[right] >= box->min.x &&
           terrain->z[top] <= box->max.z && terrain->z[bottom] >= box->min.z;
}

/* Its error and steepness only grow, so the cells outside `changed` need no second look. */
static void measure(const squall_terrain *terrain, patch *part, const squall_box *changed)
{
    lines picked = lines_of(terrain, part);
    part->box = squall_box_empty();
    for (size_t j = 0; j <= picked.down; j++) {
        for (size_t i = 0; i <= picked.across; i++) {
            size_t column = picked.columns[i];
            size_t row = picked.rows[j];
            squall_vec3 corner = {terrain->x[column], height_at(terrain, column, row), terrain->z[row]};
            part->box = squall_box_with(part->box, squall_basis_apply(&terrain->pose.basis, corner));
            if (i == picked.across || j == picked.down ||
                !reaches(changed, terrain, column, row, picked.columns[i + 1], picked.rows[j + 1]))
                continue;
            if (part->stride > 1)
                part->error = squall_max(part->error, cell_error(terrain, &picked, i, j));
            else
                part->steepest = squall_max(part->steepest, cell_slope(terrain, column, row));
        }
    }
}

static bool add_patch(squall_gpu_terrain *gpu_terrain, const squall_host *host, size_t column, size_t row,
                      size_t stride)
{
    const squall_terrain *terrain = gpu_terrain->source;
    size_t index = gpu_terrain->patch_count;
    if (!squall_reserve(host, &gpu_terrain->patches, &gpu_terrain->patch_capacity, index + 1, sizeof(patch)))
        return false;
    gpu_terrain->patch_count++;
    patch part = {.column = column, .row = row, .stride = stride};
    measure(terrain, &part, &EVERYWHERE);
    for (size_t corner = 0; stride > 1 && corner < 4; corner++) {
        size_t child_column = column + corner % 2 * CELLS * stride / 2;
        size_t child_row = row + corner / 2 * CELLS * stride / 2;
        if (child_column + 1 >= terrain->columns || child_row + 1 >= terrain->rows)
            continue;
        uint32_t child = part.children[part.child_count++] = (uint32_t)gpu_terrain->patch_count;
        if (!add_patch(gpu_terrain, host, child_column, child_row, stride / 2))
            return false;
        gpu_terrain->patches[child].parent = (uint32_t)index;
        gpu_terrain->patches[child].place = part.child_count - 1;
        part.box = squall_box_join(part.box, gpu_terrain->patches[child].box);
        part.steepest = squall_max(part.steepest, gpu_terrain->patches[child].steepest);
    }
    gpu_terrain->patches[index] = part;
    return true;
}

/* ---- Meshing ---- */

typedef struct patch_mesh {
    terrain_vertex vertices[MOST_VERTICES];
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

static void add_surface(patch_mesh *mesh, const squall_gpu_terrain *gpu_terrain, const lines *picked)
{
    const squall_terrain *terrain = gpu_terrain->source;
    size_t pitch = picked->across + 1;
    float across[CELLS + 1];
    for (size_t i = 0; i < pitch; i++)
        across[i] = squall_terrain_axis_coordinate(&gpu_terrain->maps.x, terrain->x[picked->columns[i]]);
    for (size_t j = 0; j <= picked->down; j++) {
        size_t row = picked->rows[j];
        float down = squall_terrain_axis_coordinate(&gpu_terrain->maps.z, terrain->z[row]);
        for (size_t i = 0; i < pitch; i++) {
            size_t column = picked->columns[i];
            size_t at = mesh->vertex_count++;
            mesh->vertices[at] = (terrain_vertex){
                {terrain->x[column], height_at(terrain, column, row), terrain->z[row]}, {across[i], down}};
            if (i < picked->across && j < picked->down && hole_share(terrain, picked, i, j) < 1)
                add_quad(mesh, at, at + 1, at + pitch, at + pitch + 1);
        }
    }
}

/* Hangs one side of the skirt, facing out, from `cells` steps along the surface's vertices. Returns how
 * many indices that took. */
static size_t add_skirt(patch_mesh *mesh, size_t from, ptrdiff_t step, size_t cells, float drop)
{
    size_t before = mesh->index_count;
    for (size_t i = 0, at = from; i <= cells; i++, at += (size_t)step) {
        size_t hem = mesh->vertex_count++;
        mesh->vertices[hem] = mesh->vertices[at];
        mesh->vertices[hem].position.y -= drop;
        if (i > 0)
            add_quad(mesh, at - (size_t)step, at, hem - 1, hem);
    }
    return mesh->index_count - before;
}

/* The terrain's own edge has no skirt. */
static void add_skirts(patch_mesh *mesh, const squall_terrain *terrain, const lines *picked, patch *part)
{
    squall_vec3 size = squall_vec3_subtract(part->box.max, part->box.min);
    float drop = 0.02F * fminf(size.x, size.z) + 0.2F * size.y;
    size_t pitch = picked->across + 1;
    size_t last_row = picked->down * pitch;
    size_t *counts = part->skirt_index_counts;
    if (picked->rows[0] > 0)
        counts[TOP] = add_skirt(mesh, picked->across, -1, picked->across, drop);
    if (picked->columns[0] > 0)
        counts[LEFT] = add_skirt(mesh, 0, (ptrdiff_t)pitch, picked->down, drop);
    if (picked->rows[picked->down] + 1 < terrain->rows)
        counts[BOTTOM] = add_skirt(mesh, last_row, 1, picked->across, drop);
    if (picked->columns[picked->across] + 1 < terrain->columns)
        counts[RIGHT] = add_skirt(mesh, last_row + picked->across, -(ptrdiff_t)pitch, picked->down, drop);
}

static patch_mesh mesh_patch(const squall_gpu_terrain *gpu_terrain, patch *part)
{
    patch_mesh mesh = {0};
    lines picked = lines_of(gpu_terrain->source, part);
    add_surface(&mesh, gpu_terrain, &picked);
    part->index_count = mesh.index_count;
    if (mesh.index_count == 6 * picked.across * picked.down)
        add_skirts(&mesh, gpu_terrain->source, &picked, part);
    return mesh;
}

/* The mesh that a patch shares with its siblings. */
static squall_gpu_mesh *mesh_of(squall_gpu_terrain *gpu_terrain, uint32_t index)
{
    return index ? &gpu_terrain->patches[gpu_terrain->patches[index].parent].children_mesh
                 : &gpu_terrain->mesh;
}

/* Most of the fine patches are never seen, so each is meshed only when it comes to be needed. */
static void need_meshes(squall_gpu_terrain *gpu_terrain, squall_gpu *gpu, const uint32_t *siblings,
                        size_t count)
{
    squall_gpu_mesh *shared = mesh_of(gpu_terrain, siblings[0]);
    if (shared->vertices.id)
        return;
    terrain_vertex vertices[4][MOST_VERTICES];
    uint16_t indices[4][MOST_INDICES];
    for (size_t i = 0; i < count; i++) {
        patch_mesh mesh = mesh_patch(gpu_terrain, &gpu_terrain->patches[siblings[i]]);
        memcpy(vertices[i], mesh.vertices, sizeof mesh.vertices);
        memcpy(indices[i], mesh.indices, sizeof mesh.indices);
    }
    squall_gpu_buffer_write(gpu, &shared->vertices, SQUALL_BUFFER_VERTICES, vertices,
                            count * sizeof *vertices);
    squall_gpu_buffer_write(gpu, &shared->indices, SQUALL_BUFFER_INDICES, indices, count * sizeof *indices);
}

bool squall_gpu_terrain_init(squall_gpu_terrain *gpu_terrain, squall_gpu *gpu, const squall_terrain *terrain)
{
    gpu_terrain->source = terrain;
    size_t stride = 1;
    while (CELLS * stride + 1 < terrain->columns || CELLS * stride + 1 < terrain->rows)
        stride *= 2;
    return squall_terrain_maps_init(&gpu_terrain->maps, gpu, terrain) &&
           add_patch(gpu_terrain, &gpu->host, 0, 0, stride);
}

static void update_patch(squall_gpu_terrain *gpu_terrain, squall_gpu *gpu, size_t index,
                         const squall_box *box, bool final)
{
    const squall_terrain *terrain = gpu_terrain->source;
    patch *part = &gpu_terrain->patches[index];
    lines picked = lines_of(terrain, part);
    if (!reaches(box, terrain, part->column, part->row, picked.columns[picked.across],
                 picked.rows[picked.down]))
        return;
    if (final)
        part->error = part->steepest = 0;
    measure(terrain, part, final ? &EVERYWHERE : box);
    for (uint32_t i = 0; i < part->child_count; i++) {
        update_patch(gpu_terrain, gpu, part->children[i], box, final);
        part->box = squall_box_join(part->box, gpu_terrain->patches[part->children[i]].box);
        part->steepest = squall_max(part->steepest, gpu_terrain->patches[part->children[i]].steepest);
    }
    squall_gpu_mesh_free(gpu, mesh_of(gpu_terrain, (uint32_t)index));
}

bool squall_gpu_terrain_update(squall_gpu_terrain *gpu_terrain, squall_gpu *gpu, const squall_box *box,
                               bool final)
{
    update_patch(gpu_terrain, gpu, 0, box, final);
    return squall_terrain_maps_update(&gpu_terrain->maps, gpu, gpu_terrain->source, box);
}

void squall_gpu_terrain_free(squall_gpu_terrain *gpu_terrain, squall_gpu *gpu)
{
    squall_gpu_mesh_free(gpu, &gpu_terrain->mesh);
    for (size_t i = 0; i < gpu_terrain->patch_count; i++)
        squall_gpu_mesh_free(gpu, &gpu_terrain->patches[i].children_mesh);
    squall_terrain_maps_free(&gpu_terrain->maps, gpu);
    squall_free(&gpu->host, gpu_terrain->patches);
    *gpu_terrain = (squall_gpu_terrain){0};
}

/* ---- Drawing ---- */

typedef struct traversal {
    squall_gpu_terrain *gpu_terrain;
    squall_render_context *context;
    const squall_frustum *frustum;
    squall_vec3 offset;              /* Of the terrain, from the frustum. */
    const squall_gpu_pass **unbound; /* The pass, until something is drawn with it. */
} traversal;

static squall_box box_of(const traversal *walk, uint32_t index)
{
    const squall_box *box = &walk->gpu_terrain->patches[index].box;
    return (squall_box){squall_vec3_add(box->min, walk->offset), squall_vec3_add(box->max, walk->offset)};
}

static bool is_riverside(const traversal *walk, uint32_t index)
{
    const squall_frame *frame = walk->context->frame;
    squall_box ground = box_of(walk, index);
    for (size_t i = 0; walk->frustum->purpose == SQUALL_FRUSTUM_CAMERA && i < frame->water_count; i++) {
        if (!squall_is_river(frame->waters[i]->shape))
            continue;
        squall_box reach = squall_water_box(walk->context, frame->waters[i]);
        if (squall_boxes_overlap(&ground, &reach))
            return true;
    }
    return false;
}

static bool is_refined(const traversal *walk, uint32_t index)
{
    const patch *part = &walk->gpu_terrain->patches[index];
    float distance = squall_box_distance(box_of(walk, index));
    float allowed = walk->context->quality.terrain_error * fmaxf(distance, walk->frustum->nearest) *
                    (1 + fminf(distance / DISTANT_METRES, 1)) / walk->frustum->detail;
    float wooded =
        fmaxf(walk->context->quality.wooded_error * distance / walk->frustum->detail, WOODED_METRES);
    float under_trees = fminf(part->error, WOODED_RELIEF * squall_box_size(part->box).x / CELLS);
    return part->child_count &&
           (part->error > allowed || (part->error > allowed * RIVERSIDE_SHARE && is_riverside(walk, index)) ||
            (under_trees > wooded && walk->frustum->purpose == SQUALL_FRUSTUM_CAMERA &&
             squall_impostors_stand_in(walk->context, box_of(walk, index))));
}

static bool holds(const patch *part, size_t column, size_t row)
{
    return column >= part->column && column < part->column + CELLS * part->stride && row >= part->row &&
           row < part->row + CELLS * part->stride;
}

/* Of the patch that stands for a cell of the terrain. */
static size_t stride_at(const traversal *walk, size_t column, size_t row)
{
    const patch *patches = walk->gpu_terrain->patches;
    uint32_t index = 0;
    while (is_refined(walk, index)) {
        const uint32_t *child = patches[index].children;
        while (!holds(&patches[*child], column, row))
            child++;
        index = *child;
    }
    return patches[index].stride;
}

static bool needs_skirt(const traversal *walk, const patch *part, int side)
{
    if (walk->frustum->purpose != SQUALL_FRUSTUM_CAMERA)
        return false;
    size_t span = CELLS * part->stride;
    size_t column = side == LEFT ? part->column - 1 : part->column + (side == RIGHT ? span : 0);
    size_t row = side == TOP ? part->row - 1 : part->row + (side == BOTTOM ? span : 0);
    return stride_at(walk, column, row) != part->stride;
}

static void draw_indices(const traversal *walk, uint32_t index, size_t first, size_t count)
{
    if (!count)
        return;
    if (*walk->unbound)
        squall_gpu_bind(walk->context->gpu, *walk->unbound);
    *walk->unbound = NULL;
    size_t place = walk->gpu_terrain->patches[index].place;
    squall_gpu_draw(walk->context->gpu,
                    &(squall_gpu_geometry){SQUALL_TRIANGLES, mesh_of(walk->gpu_terrain, index), &LAYOUT,
                                           MOST_INDICES * place + first, count,
                                           .base_vertex = MOST_VERTICES * place});
    walk->context->triangles += count / 3;
}

/* Ground that is nowhere as steep as a sun's rays casts no shadow. */
static bool is_too_gentle(const traversal *walk, const patch *part)
{
    squall_vec3 toward_sun = walk->frustum->planes[4].normal;
    float rise = squall_vec3_dot(toward_sun, walk->gpu_terrain->source->pose.basis.y);
    return walk->frustum->purpose == SQUALL_FRUSTUM_SUN &&
           part->steepest * sqrtf(fmaxf(1 - rise * rise, 0)) < rise;
}

static void draw_patch(const traversal *walk, uint32_t index)
{
    const patch *part = &walk->gpu_terrain->patches[index];
    if (is_too_gentle(walk, part) || !squall_frustum_shows_box(walk->frustum, box_of(walk, index)))
        return;
    if (is_refined(walk, index)) {
        uint32_t nearest = 0;
        need_meshes(walk->gpu_terrain, walk->context->gpu, part->children, part->child_count);
        for (uint32_t i = 1; i < part->child_count; i++)
            if (squall_box_distance(box_of(walk, part->children[i])) <
                squall_box_distance(box_of(walk, part->children[nearest])))
                nearest = i;
        for (uint32_t i = 0; i < part->child_count; i++)
            draw_patch(walk, part->children[(nearest + i) % part->child_count]);
        return;
    }
    if (squall_box_distance(box_of(walk, index)) < walk->frustum->from)
        return;
    /* Skirts that follow the surface or each other are one draw. */
    size_t first = 0, end = part->index_count;
    for (int side = 0; side < SIDES; end += part->skirt_index_counts[side++]) {
        if (!part->skirt_index_counts[side] || needs_skirt(walk, part, side))
            continue;
        draw_indices(walk, index, first, end - first);
        first = end + part->skirt_index_counts[side];
    }
    draw_indices(walk, index, first, end - first);
}

static double along(squall_vec3 axis, squall_point point, squall_point origin)
{
    return axis.x * (point.x - origin.x) + axis.y * (point.y - origin.y) + axis.z * (point.z - origin.z);
}

static void draw(squall_gpu_terrain *gpu_terrain, squall_render_context *context,
                 const squall_frustum *frustum, squall_gpu_pass pass)
{
    const squall_terrain *terrain = gpu_terrain->source;
    const squall_pose *pose = &terrain->pose;
    squall_point origin = {along(pose->basis.x, frustum->origin, pose->position),
                           along(pose->basis.y, frustum->origin, pose->position),
                           along(pose->basis.z, frustum->origin, pose->position)};
    squall_terrain_uniforms uniforms;
    if (frustum->purpose == SQUALL_FRUSTUM_CAMERA)
        squall_terrain_maps_add_to_pass(&gpu_terrain->maps, terrain, &context->quality, origin, &uniforms,
                                        &pass);
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("clip_from_scene", frustum->drawn_clip),
                    SQUALL_VALUE("terrain_rotation", pose->basis),
                    SQUALL_FLOATS("origin_in_terrain", (float)origin.x, (float)origin.y, (float)origin.z));
    const squall_gpu_pass *unbound = &pass;
    need_meshes(gpu_terrain, context->gpu, &(const uint32_t){0}, 1);
    draw_patch(&(traversal){gpu_terrain, context, frustum, squall_point_from(pose->position, frustum->origin),
                            &unbound},
               0);
}

void squall_gpu_terrain_draw(squall_gpu_terrain *gpu_terrain, squall_render_context *context,
                             const squall_frustum *frustum, squall_gpu_target target)
{
    squall_gpu_pass pass =
        squall_render_pass(context, "renderer/terrain.vert", "renderer/shadows.frag", target);
    /* Only the slopes that face away from a sun need cast its shadows, so none falls on itself. The
     * cover map is seen mirrored. */
    pass.state = (squall_gpu_state){.depth_test = SQUALL_DEPTH_LESS_OR_EQUAL,
                                    SQUALL_CULL_FRONT,
                                    .depth_write = true,
                                    .depth_clamp = frustum->purpose == SQUALL_FRUSTUM_SUN};
    pass.may_lag = frustum->purpose == SQUALL_FRUSTUM_SUN || frustum->purpose == SQUALL_FRUSTUM_LAMP;
    if (frustum->purpose == SQUALL_FRUSTUM_CAMERA) {
        pass.fragment = "renderer/terrain.frag";
        pass.state.cull = SQUALL_CULL_BACK;
    } else if (frustum->purpose == SQUALL_FRUSTUM_COVER) {
        pass.fragment = "renderer/cover_map.frag";
        pass.state =
            (squall_gpu_state){SQUALL_GPU_MAX, .cull = SQUALL_CULL_FRONT,
                               .keep_channels = {!gpu_terrain->source->catch_rain, false, false, true}};
    }
    draw(gpu_terrain, context, frustum, pass);
}

void squall_gpu_terrain_draw_emissive(squall_gpu_terrain *gpu_terrain, squall_render_context *context,
                                      squall_gpu_target target)
{
    if (!gpu_terrain->maps.materials.glows.id)
        return;
    squall_gpu_pass pass =
        squall_render_pass(context, "renderer/terrain.vert", "renderer/terrain_emissive.frag", target);
    pass.variant |= SQUALL_WITH_EMISSIVE | (context->lighting & SQUALL_WITH_FROXELS);
    pass.state = (squall_gpu_state){SQUALL_GPU_ADD, SQUALL_DEPTH_LESS_OR_EQUAL, .cull = SQUALL_CULL_BACK};
    draw(gpu_terrain, context, &context->camera, pass);
}
