#include "scene/builder.h"

#include "base/assert.h"
#include "base/files.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

squall_material squall_material_default(void)
{
    return (squall_material){.color = {1, 1, 1},
                             .alpha = 1,
                             .roughness = 0.85F,
                             .normal_scale = 1,
                             .occlusion_strength = 1,
                             .alpha_cutoff = 0.5F};
}

squall_material_layer squall_layer_of(squall_texture_source texture)
{
    return (squall_material_layer){.texture = texture, .scale = {1, 1}};
}

void squall_builder_fail(squall_builder *builder, squall_status status, const char *format, ...)
{
    if (builder->status != SQUALL_OK)
        return;
    char cause[512];
    SQUALL_FORMAT_ARGUMENTS(cause, format);
    builder->status = squall_fail(builder->error, status, "%s: %s", builder->path, cause);
}

/* Returns `memory`, the want of which is the fault. */
static void *expect_memory(squall_builder *builder, void *memory)
{
    if (!memory)
        squall_builder_fail(builder, SQUALL_NO_MEMORY, "out of memory");
    return memory;
}

bool squall_builder_allows(squall_builder *builder, size_t present, size_t more, size_t limit,
                           const char *what)
{
    if (more > limit - present)
        squall_builder_fail(builder, SQUALL_TOO_BIG, "the mesh is over the limit of %zu %s", limit, what);
    return builder->status == SQUALL_OK;
}

bool squall_builder_reserve(squall_builder *builder, void *items, size_t *capacity, size_t needed,
                            size_t size)
{
    if (needed > *capacity && !squall_reserve(builder->arena->host, items, capacity, needed, size))
        squall_builder_fail(builder, SQUALL_NO_MEMORY, "out of memory");
    return builder->status == SQUALL_OK;
}

squall_vertex *squall_builder_add_vertices(squall_builder *builder, size_t count)
{
    /* One to spare, so that even no vertices have an address. */
    if (!squall_builder_allows(builder, builder->vertex_count, count, SQUALL_MAX_MESH_VERTICES, "vertices") ||
        !squall_builder_reserve(builder, &builder->vertices, &builder->vertex_capacity,
                                builder->vertex_count + count + 1, sizeof *builder->vertices))
        return NULL;
    squall_vertex *added = builder->vertices + builder->vertex_count;
    for (size_t i = 0; i < count; i++)
        added[i] = (squall_vertex){.color = {255, 255, 255, 255}};
    builder->vertex_count += count;
    return added;
}

static void drop_empty_surface(squall_builder *builder)
{
    if (builder->surface_count && builder->surfaces[builder->surface_count - 1]->index_count == 0)
        builder->surface_count--;
}

void *squall_builder_keep(squall_builder *builder, const void *items, size_t count, size_t size)
{
    void *kept = expect_memory(builder, squall_arena_alloc(builder->arena, count, size));
    return kept && items ? memcpy(kept, items, count * size) : kept;
}

void *squall_builder_scratch(squall_builder *builder, size_t count, size_t size)
{
    builder->scratch.host = builder->arena->host;
    return builder->status ? NULL
                           : expect_memory(builder, squall_arena_alloc(&builder->scratch, count, size));
}

void squall_builder_begin_surface(squall_builder *builder, const squall_material *material,
                                  squall_surface_role role, int lod)
{
    drop_empty_surface(builder);
    if (!squall_builder_allows(builder, builder->surface_count, 1, SQUALL_MAX_MESH_SURFACES, "surfaces"))
        return;
    squall_surface surface = {squall_builder_keep(builder, material, 1, sizeof *material),
                              .first_index = builder->index_count, .role = role, .lod = lod};
    squall_surface *kept = squall_builder_keep(builder, &surface, 1, sizeof surface);
    if (squall_builder_reserve(builder, &builder->surfaces, &builder->surface_capacity,
                               builder->surface_count + 1, sizeof(void *)))
        builder->surfaces[builder->surface_count++] = kept;
}

void squall_builder_add_triangle(squall_builder *builder, size_t a, size_t b, size_t c)
{
    if (a >= builder->vertex_count || b >= builder->vertex_count || c >= builder->vertex_count)
        squall_builder_fail(builder, SQUALL_BAD_FILE, "a triangle names a vertex that the mesh lacks");
    if (!squall_builder_allows(builder, builder->index_count / 3, 1, SQUALL_MAX_MESH_TRIANGLES,
                               "triangles") ||
        !squall_builder_reserve(builder, &builder->indices, &builder->index_capacity,
                                builder->index_count + 3, sizeof *builder->indices))
        return;
    SQUALL_ASSERT(builder->surface_count > 0);
    builder->indices[builder->index_count++] = (uint32_t)a;
    builder->indices[builder->index_count++] = (uint32_t)b;
    builder->indices[builder->index_count++] = (uint32_t)c;
    builder->surfaces[builder->surface_count - 1]->index_count += 3;
}

/* Modellers add to a name to keep it unique, so `lit.001` and `Oak_LOD1` count, and `split` does not. */
static bool has_word(const char *name, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = name; *at; at++)
        if ((at == name || !isalpha((unsigned char)at[-1])) && squall_starts_with(at, word) &&
            !isalpha((unsigned char)at[length]))
            return true;
    return false;
}

void squall_read_node_name(const char *name, squall_surface_role *role, int *lod)
{
    static const char *const roles[] = {[SQUALL_SURFACE_LIT] = "lit",
                                        [SQUALL_SURFACE_DAYLIT] = "daylit",
                                        [SQUALL_SURFACE_COLLIDER] = "collider"};
    static const char *const lods[SQUALL_MAX_LODS] = {"lod0", "lod1", "lod2", "lod3"};
    for (squall_surface_role each = SQUALL_SURFACE_LIT; each <= SQUALL_SURFACE_COLLIDER; each++)
        if (has_word(name, roles[each]))
            *role = each;
    for (int level = 0; level < SQUALL_MAX_LODS; level++)
        if (has_word(name, lods[level]))
            *lod = level;
}

float squall_sway_by_name(const char *name)
{
    const float USUAL_SWAY = 0.15F;
    return squall_contains(name, "sway") ? USUAL_SWAY : 0;
}

const char *squall_builder_find_texture(squall_builder *builder, const char *name)
{
    const squall_host *host = builder->arena->host;
    char folder[SQUALL_PATH_BYTES];
    char path[SQUALL_PATH_BYTES];
    squall_path_folder(folder, builder->path);
    if (!squall_file_find(host, SQUALL_FILE_TEXTURE, folder, name, path) &&
        !squall_file_find(host, SQUALL_FILE_TEXTURE, folder, squall_path_name(name), path)) {
        squall_log(host, SQUALL_LOG_WARNING, "%s: warning: cannot find the texture \"%s\"", builder->path,
                   name);
        builder->lacks_texture = true;
        return NULL;
    }
    return squall_builder_keep(builder, path, strlen(path) + 1, 1);
}

squall_texture_source squall_builder_embed(squall_builder *builder, size_t number, const void *bytes,
                                           size_t size)
{
    char *key = expect_memory(builder, squall_arena_format(builder->arena, "%s#%zu", builder->path, number));
    return (squall_texture_source){
        .path = key, .data = squall_builder_keep(builder, bytes, size, 1), .size = size};
}

/* ---- Finishing ---- */

/* Exporters leave stray values in coordinates and normals that nothing uses, so only a position that
 * makes no sense is a fault. */
static void check_vertices(squall_builder *builder)
{
    for (size_t i = 0; i < builder->vertex_count; i++) {
        squall_vertex *vertex = &builder->vertices[i];
        if (!squall_point_in_world(squall_point_add((squall_point){0}, vertex->position)))
            squall_builder_fail(builder, SQUALL_BAD_FILE,
                                "a vertex is not a number, or is more than %.0f km from the origin",
                                SQUALL_WORLD_LIMIT / 1000);
        float length = squall_vec3_length(vertex->normal);
        vertex->normal = isnormal(length) ? squall_vec3_scale(vertex->normal, 1 / length) : (squall_vec3){0};
        length = squall_vec3_length(vertex->tangent);
        bool has_tangent = isnormal(length) && isnormal(vertex->tangent_sign);
        vertex->tangent = has_tangent ? squall_vec3_scale(vertex->tangent, 1 / length) : (squall_vec3){0};
        vertex->tangent_sign = has_tangent ? copysignf(1, vertex->tangent_sign) : 0;
        for (int axis = 0; axis < 2; axis++) {
            vertex->uv[axis] = isfinite(vertex->uv[axis]) ? vertex->uv[axis] : 0;
            vertex->second_uv[axis] = isfinite(vertex->second_uv[axis]) ? vertex->second_uv[axis] : 0;
        }
    }
}

static void make_missing_normals(squall_builder *builder)
{
    squall_vec3 *sums = squall_builder_scratch(builder, builder->vertex_count, sizeof *sums);
    if (!sums)
        return;
    for (const uint32_t *corners = builder->indices; corners < builder->indices + builder->index_count;
         corners += 3) {
        squall_triangle triangle = squall_indexed_triangle(builder->vertices, corners);
        squall_vec3 area = squall_triangle_normal(&triangle);
        for (int corner = 0; corner < 3; corner++)
            sums[corners[corner]] = squall_vec3_add(sums[corners[corner]], area);
    }
    for (size_t i = 0; i < builder->vertex_count; i++) {
        squall_vec3 *normal = &builder->vertices[i].normal;
        if (squall_vec3_dot(*normal, *normal) == 0)
            *normal = isnormal(squall_vec3_length(sums[i])) ? squall_vec3_normalize(sums[i])
                                                            : (squall_vec3){0, 1, 0};
    }
}

static squall_box bounds_of(const squall_builder *builder)
{
    squall_box bounds = squall_box_empty();
    for (size_t i = 0; i < builder->index_count; i++)
        bounds = squall_box_with(bounds, builder->vertices[builder->indices[i]].position);
    return bounds;
}

/* A file with only `lod1` and `lod3` has two levels, and shows something at every distance. */
static int number_lods(const squall_builder *builder)
{
    int count = 0;
    for (int named = 0; named < SQUALL_MAX_LODS; named++) {
        bool used = false;
        for (size_t i = 0; i < builder->surface_count; i++)
            if (builder->surfaces[i]->lod == named) {
                builder->surfaces[i]->lod = count;
                used = true;
            }
        count += used;
    }
    return count ? count : 1;
}

squall_status squall_builder_finish(squall_builder *builder, squall_model *model)
{
    drop_empty_surface(builder);
    check_vertices(builder);
    if (builder->index_count == 0)
        squall_builder_fail(builder, SQUALL_BAD_FILE, "the mesh has no triangles");
    make_missing_normals(builder);
    const squall_rig *rig = NULL;
    if (builder->status == SQUALL_OK && builder->rig.influences.count) {
        rig = squall_builder_bake(builder);
        check_vertices(builder);
    }
    if (builder->status == SQUALL_OK) {
        *model = (squall_model){
            .vertices = squall_builder_keep(builder, builder->vertices, builder->vertex_count,
                                            sizeof *builder->vertices),
            .vertex_count = builder->vertex_count,
            .indices = squall_builder_keep(builder, builder->indices, builder->index_count,
                                           sizeof *builder->indices),
            .index_count = builder->index_count,
            .surfaces =
                squall_builder_keep(builder, builder->surfaces, builder->surface_count, sizeof(void *)),
            .surface_count = builder->surface_count,
            .lod_count = number_lods(builder),
            .bounds = bounds_of(builder),
            .rig = rig,
            .lights =
                squall_builder_keep(builder, builder->lights.items, builder->lights.count, sizeof(void *)),
            .light_count = builder->lights.count};
    }
    const squall_rig_draft *draft = &builder->rig;
    void *own[] = {builder->vertices,     builder->indices,        builder->surfaces,   builder->lights.items,
                   draft->joints.items,   draft->influences.items, draft->morphs.items, draft->weights.items,
                   draft->channels.items, draft->clips.items};
    for (size_t i = 0; i < SQUALL_COUNT(own); i++)
        squall_free(builder->arena->host, own[i]);
    squall_arena_free(&builder->scratch);
    return builder->status;
}

squall_material *squall_model_copy_materials(squall_model *model, squall_arena *arena)
{
    size_t count = model->surface_count;
    squall_material *materials = squall_arena_alloc(arena, count, sizeof *materials);
    const squall_surface **list = NULL;
    squall_surface *surfaces = squall_arena_list(arena, &list, count, sizeof *surfaces);
    if (!materials || !surfaces)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        materials[i] = *model->surfaces[i]->material;
        surfaces[i] = *model->surfaces[i];
        surfaces[i].material = &materials[i];
    }
    model->surfaces = list;
    return materials;
}
