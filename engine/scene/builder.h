/* Gathers a model from a mesh reader or a shape. The checks that every format needs are made here,
 * once: limits, indices, and numbers that are not finite. The first fault sticks and later calls do
 * nothing, so a reader need look at `status` only to stop early. */
#pragma once

#include "base/geometry.h"
#include "base/memory.h"
#include "scene/rig.h"

#include <squall/scene_contents.h>

#define SQUALL_GROWING(type)    \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

enum {
    SQUALL_MAX_MESH_FILE_BYTES = 256 << 20,
    SQUALL_MAX_MESH_VERTICES = 4000000,
    SQUALL_MAX_MESH_TRIANGLES = 4000000,
    SQUALL_MAX_MESH_SURFACES = 65536,
    SQUALL_MAX_NODE_DEPTH = 256,
    SQUALL_MAX_JOINTS = 250000, /* Nodes and skins' joints together; and again, morph targets. */
    SQUALL_MAX_MORPHS = 2000000,
    SQUALL_MAX_KEY_NUMBERS = 32000000,
};

/* A rig, as far as it has got. It is empty for a reader that bakes its own nodes. */
typedef struct squall_rig_draft {
    SQUALL_GROWING(squall_joint) joints;
    SQUALL_GROWING(squall_influence) influences;
    SQUALL_GROWING(squall_morph) morphs;
    SQUALL_GROWING(float) weights;
    SQUALL_GROWING(squall_channel) channels; /* Of the clip in hand. */
    SQUALL_GROWING(const squall_clip *) clips;
    size_t key_numbers;
} squall_rig_draft;

/* Start one as `{.arena = arena, .path = path, .error = error}`. */
typedef struct squall_builder {
    squall_arena *arena; /* Keeps the finished model, and any text or picture that it points to. */
    const char *path;    /* Of the mesh file. */
    squall_error *error;
    squall_status status;
    bool lacks_texture;
    const char *unread; /* A list of the file's extensions that were passed over; or NULL. */
    /* So far. A reader may change the vertices that it has added. */
    squall_vertex *vertices;
    uint32_t *indices;
    squall_surface **surfaces;
    size_t vertex_count, index_count, surface_count;
    size_t vertex_capacity, index_capacity, surface_capacity;
    squall_rig_draft rig;
    SQUALL_GROWING(const squall_model_light *) lights;
    squall_arena scratch;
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

/* Adds an item to a SQUALL_GROWING list, unless there is a fault. */
#define SQUALL_BUILDER_PUSH(builder, list, ...)                                            \
    (squall_builder_reserve(builder, &(list).items, &(list).capacity, (list).count + 1,    \
                            sizeof *(list).items) /* NOLINT(bugprone-sizeof-expression) */ \
         ? (void)((list).items[(list).count++] = (__VA_ARGS__))                            \
         : (void)0)
/* Makes `present` + `more` things over a limit the fault. False after any fault. */
bool squall_builder_allows(squall_builder *builder, size_t present, size_t more, size_t limit,
                           const char *what);
/* A copy of some items, or zeros for NULL, that lasts as long as the model. NULL for no memory, a fault. */
void *squall_builder_keep(squall_builder *builder, const void *items, size_t count, size_t size);
/* Zeros that last until the builder is finished. NULL after any fault. */
void *squall_builder_scratch(squall_builder *builder, size_t count, size_t size);

/* Adds `count` white vertices for the caller to fill, numbered on from `vertex_count`. Normals
 * that are left zero are made smooth at the end. Returns NULL after a fault. */
squall_vertex *squall_builder_add_vertices(squall_builder *builder, size_t count);

/* Triangles go to the surface that was begun last. One that gets none is dropped. */
void squall_builder_begin_surface(squall_builder *builder, const squall_material *material,
                                  squall_surface_role role, int lod);
void squall_builder_add_triangle(squall_builder *builder, size_t a, size_t b, size_t c);

/* Changes `role` or `lod` if a node's name asks for it. Start from ALWAYS and -1 at the root. */
void squall_read_node_name(const char *name, squall_surface_role *role, int *lod);

/* The metres by which a material of this name sways. */
float squall_sway_by_name(const char *name);

/* The path of a picture that the mesh file names, which may be a path on the artist's computer.
 * Warns and returns NULL when there is none. */
const char *squall_builder_find_texture(squall_builder *builder, const char *name);
/* Keeps a copy of a picture that lies within the mesh file, which `number` tells from the others there. */
squall_texture_source squall_builder_embed(squall_builder *builder, size_t number, const void *bytes,
                                           size_t size);

/* ---- Rigs ----
 * A reader adds vertices in the space of their node or skin, and says what they follow. They are baked in the
 * pose that the joints have at rest, and a file that has clips keeps its rig too. */

/* Returns its number. Joint 0 is the model's own space, and is also the result of a fault. */
uint32_t squall_builder_add_joint(squall_builder *builder, squall_joint joint);
/* One to each vertex so far; those that are new follow joint 0. NULL after a fault. */
squall_influence *squall_builder_influences(squall_builder *builder);
/* Those of some morph targets, each 0 at rest for the caller to change. NULL after a fault. */
float *squall_builder_add_weights(squall_builder *builder, size_t count);
/* Gives the vertex that `influence` belongs to a morph. Finish one vertex before the next. */
void squall_builder_add_morph(squall_builder *builder, squall_influence *influence, squall_morph morph);
/* Room for a channel's times or values. NULL after a fault. */
float *squall_builder_add_keys(squall_builder *builder, size_t numbers);
void squall_builder_add_channel(squall_builder *builder, squall_channel channel);
/* Makes a clip of the channels since the last, if there are any. It lasts until its last key, unless
 * `clip.seconds` is above 0. */
void squall_builder_end_clip(squall_builder *builder, squall_clip clip);
/* For squall_builder_finish(): bakes the vertices, and returns the rig if there is one to keep. */
const squall_rig *squall_builder_bake(squall_builder *builder);

/* ---- Finishing ---- */

/* Moves the model into the arena and frees the builder's own memory. Call it after a fault too. */
squall_status squall_builder_finish(squall_builder *builder, squall_model *model);

/* Gives a model materials of its own, one for each surface, for the caller to change. NULL for no memory. */
squall_material *squall_model_copy_materials(squall_model *model, squall_arena *arena);

/* Of one of a vertex's channels, 0..1. */
static inline uint8_t squall_color_byte(float value)
{
    return value > 0 ? (uint8_t)lrintf(squall_min(value, 1) * UINT8_MAX) : 0;
}

static inline squall_triangle squall_indexed_triangle(const squall_vertex *vertices,
                                                      const uint32_t corners[3])
{
    return (squall_triangle){vertices[corners[0]].position, vertices[corners[1]].position,
                             vertices[corners[2]].position};
}
