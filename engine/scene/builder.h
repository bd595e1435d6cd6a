/* Gathers a model from a mesh reader or a shape. The checks that every format needs are made here,
 * once: limits, indices, and numbers that are not finite. The first fault sticks and later calls do
 * nothing, so a reader need look at `status` only to stop early. */
#pragma once

#include "base/geometry.h"
#include "base/memory.h"

#include <squall/scene_contents.h>

enum {
    SQUALL_MAX_MESH_FILE_BYTES = 256 << 20,
    SQUALL_MAX_MESH_VERTICES = 4000000,
    SQUALL_MAX_MESH_TRIANGLES = 4000000,
    SQUALL_MAX_MESH_SURFACES = 65536,
};

/* Start one as `{.arena = arena, .path = path, .error = error}`. */
typedef struct squall_builder {
    squall_arena *arena; /* Keeps the finished model, and any text or picture that it points to. */
    const char *path;    /* Of the mesh file. */
    squall_error *error;
    squall_status status;
    bool lacks_texture;
    /* So far. A reader may change the vertices that it has added. */
    squall_vertex *vertices;
    uint32_t *indices;
    squall_surface **surfaces;
    size_t vertex_count, index_count, surface_count;
    size_t vertex_capacity, index_capacity, surface_capacity;
} squall_builder;

/* White, opaque and matt, with no layers. */
squall_material squall_material_default(void);
/* Multiplies, by the first coordinates as they are. */
squall_material_layer squall_layer_of(squall_texture_source texture);

/* Records `path: cause` as the fault, unless there is one already. */
void squall_builder_fail(squall_builder *builder, squall_status status, const char *format, ...)
    SQUALL_PRINTF(3);
/* As squall_reserve(), but a failure is the fault. False after any fault. */
bool squall_builder_reserve(squall_builder *builder, void *items, size_t *capacity, size_t needed,
                            size_t size);

/* Adds `count` white vertices for the caller to fill, numbered on from `vertex_count`. Normals
 * that are left zero are made smooth at the end. Returns NULL after a fault. */
squall_vertex *squall_builder_add_vertices(squall_builder *builder, size_t count);

/* Triangles go to the surface that was begun last. One that gets none is dropped. */
void squall_builder_begin_surface(squall_builder *builder, const squall_material *material,
                                  squall_surface_role role, int lod);
void squall_builder_add_triangle(squall_builder *builder, size_t a, size_t b, size_t c);

/* Changes `role` or `lod` if a node's name asks for it. Start from ALWAYS and -1 at the root. */
void squall_read_node_name(const char *name, squall_surface_role *role, int *lod);

/* The path of a picture that the mesh file names, which may be a path on the artist's computer.
 * Warns and returns NULL when there is none. */
const char *squall_builder_find_texture(squall_builder *builder, const char *name);

/* Moves the model into the arena and frees the builder's own memory. Call it after a fault too. */
squall_status squall_builder_finish(squall_builder *builder, squall_model *model);

/* Gives a model materials of its own, one for each surface, for the caller to change. NULL for no memory. */
squall_material *squall_model_copy_materials(squall_model *model, squall_arena *arena);

static inline squall_triangle squall_indexed_triangle(const squall_vertex *vertices,
                                                      const uint32_t corners[3])
{
    return (squall_triangle){vertices[corners[0]].position, vertices[corners[1]].position,
                             vertices[corners[2]].position};
}
