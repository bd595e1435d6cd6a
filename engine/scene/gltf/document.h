/* What the glTF reader's files share. Jansson parses the JSON, once, and everything is read from its tree
 * when it is first needed. Jansson takes NULL for an empty object or list, and a fault sticks in the builder,
 * so what is absent or damaged needs few checks on the way. */
#pragma once

#include "base/cursor.h"
#include "scene/gltf/gltf.h"

#include <jansson.h>

/* The format's own numbers for the types of components. */
enum {
    SQUALL_GLTF_INT8 = 5120,
    SQUALL_GLTF_UINT8,
    SQUALL_GLTF_INT16,
    SQUALL_GLTF_UINT16,
    SQUALL_GLTF_UINT32 = 5125,
    SQUALL_GLTF_FLOAT,
};

/* Elements that are all known to lie within their buffer. One that is absent has none. */
typedef struct squall_gltf_accessor {
    const unsigned char *data;
    size_t count, stride, components, type;
    bool normalized;
} squall_gltf_accessor;

typedef struct squall_gltf_buffer {
    squall_cursor bytes;
    void *file; /* To free, if it has one of its own. */
} squall_gltf_buffer;

typedef struct squall_gltf_material {
    squall_material material;
    size_t second_uv_set; /* Of the file's many, the one that vertices take as their second. */
} squall_gltf_material;

typedef struct squall_gltf_image {
    squall_texture_source source;
    bool read;
} squall_gltf_image;

typedef struct squall_gltf_node {
    bool has_parent;
    size_t parent;
    uint32_t joint;          /* 0 until it has one. */
    squall_affine placement; /* At rest, in the model. */
    size_t first_weight, weight_count;
    bool shown;
} squall_gltf_node;

typedef struct squall_gltf {
    squall_builder *builder;
    const json_t *root;
    squall_cursor binary; /* A .glb's own buffer. */
    squall_arena scratch;
    size_t file_bytes, image_bytes, primitive_count, morph_reads; /* So far. */
    /* One to each item of the file's lists. Each is zeros until it has been read. */
    squall_gltf_buffer *buffers;
    squall_cursor *views;
    squall_gltf_accessor *accessors;
    squall_gltf_image *images;
    squall_gltf_node *nodes;
    uint32_t *skins; /* The first of its joints. */
} squall_gltf;

/* ---- document.c ---- */

#define squall_gltf_fail(gltf, ...) squall_builder_fail((gltf)->builder, SQUALL_BAD_FILE, __VA_ARGS__)

static inline bool squall_gltf_ok(const squall_gltf *gltf)
{
    return gltf->builder->status == SQUALL_OK;
}

/* Zeros that last until the file is read. NULL after any fault. */
void *squall_gltf_alloc(squall_gltf *gltf, size_t count, size_t size);

const json_t *squall_gltf_extension(const json_t *object, const char *name);
/* The item of one of the file's lists whose number is `reference`. NULL if that is NULL, or after a fault. */
const json_t *squall_gltf_item(squall_gltf *gltf, const char *list, const json_t *reference, size_t *index);
/* A count, an offset or the like. Any other value is a fault. */
size_t squall_gltf_whole(squall_gltf *gltf, const json_t *object, const char *key, size_t otherwise);
/* These give the default for what is absent or of another type. A text's is "". */
const char *squall_gltf_text(const json_t *object, const char *key);
float squall_gltf_number(const json_t *object, const char *key, float otherwise);
void squall_gltf_numbers(const json_t *object, const char *key, float *numbers, size_t count);
/* The place of a text among some names; `count` if it is none of them. */
size_t squall_gltf_place(const char *text, const char *const *names, size_t count);

/* ---- buffers.c ---- */

/* What a `data:` URI holds; it has failed if this is another sort. */
squall_cursor squall_gltf_uri_data(squall_gltf *gltf, const char *uri);
/* The name of the file that it means. False if that is too long. */
bool squall_gltf_uri_name(const char *uri, char name[SQUALL_PATH_BYTES]);
/* The bytes, unpacked, of the buffer view that `owner` names. */
squall_cursor squall_gltf_view(squall_gltf *gltf, const json_t *owner);

/* ---- accessors.c ---- */

squall_gltf_accessor squall_gltf_open_accessor(squall_gltf *gltf, const json_t *owner, const char *key);
/* Fills as many of `numbers` as the element has, up to `most`, and none for an accessor that is absent. */
void squall_gltf_element(const squall_gltf_accessor *accessor, size_t index, float *numbers, size_t most);
uint32_t squall_gltf_index(const squall_gltf_accessor *accessor, size_t index);
/* If Draco holds a primitive, unpacks its triangles into the accessors that it names, and returns true. */
bool squall_gltf_unpack_draco(squall_gltf *gltf, const json_t *primitive);

/* ---- The rest ---- */

/* Matt white if `reference` is NULL, as Blender shows a mesh that has none. */
squall_gltf_material squall_gltf_read_material(squall_gltf *gltf, const json_t *reference);

/* How a node shows a mesh. */
typedef struct squall_gltf_use {
    uint32_t rigid_joint;
    size_t copies; /* Each follows the next joint after that. */
    uint32_t first_joint;
    size_t skin_joints; /* Those from the first, among which a skinned vertex chooses. */
    size_t first_weight, weight_count;
    squall_surface_role role;
    int lod;
} squall_gltf_use;

void squall_gltf_read_mesh(squall_gltf *gltf, const json_t *mesh, const squall_gltf_use *use);
void squall_gltf_read_scene(squall_gltf *gltf);
/* After the scene. */
void squall_gltf_read_animations(squall_gltf *gltf);
