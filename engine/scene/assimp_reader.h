/* Mesh files of every format but glTF 2.0 and B3D, through Assimp. */
#pragma once

#include "base/files.h"
#include "scene/builder.h"

struct aiMaterial;
struct aiMesh;

/* `file` holds the contents of builder->path. */
void squall_assimp_read(squall_builder *builder, squall_bytes file);

/* ---- What the reader's own files share ---- */

#define SQUALL_ASSIMP_VEC3(vector) ((squall_vec3){(vector).x, (vector).y, (vector).z})

typedef struct squall_assimp_node {
    const struct aiNode *node;
    uint32_t joint;
    squall_surface_role role;
    int lod;
    uint32_t first_weight, weight_count; /* Of its meshes' morph targets. */
} squall_assimp_node;

typedef struct squall_assimp_source {
    squall_builder *builder;
    squall_bytes file;
    bool linear; /* Its materials' colours are, as modellers write them today. Those of older formats are
                    sRGB. */
    const struct aiScene *scene;
    squall_material *materials;      /* One for each of the scene's. */
    squall_texture_source *embedded; /* One for each picture within the file; zeros until it is needed. */
    SQUALL_GROWING(squall_assimp_node) nodes; /* Each comes before those under it. */
    const squall_assimp_node **by_name;
} squall_assimp_source;

/* Parses the file, and any that it names, through the host. Returns NULL after a fault. */
const struct aiScene *squall_assimp_open(const squall_assimp_source *source);
squall_material squall_assimp_read_material(const squall_assimp_source *source,
                                            const struct aiMaterial *from);

/* Fills source->nodes and source->by_name, and gives each node a joint. */
void squall_assimp_read_nodes(squall_assimp_source *source);
/* Says what moves a mesh's vertices, which are the builder's last. */
void squall_assimp_read_influences(const squall_assimp_source *source, const struct aiMesh *mesh,
                                   const squall_assimp_node *holder);
void squall_assimp_read_animations(const squall_assimp_source *source);
