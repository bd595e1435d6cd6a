/* Mesh files of every format but B3D, through Assimp. */
#pragma once

#include "base/cursor.h"
#include "base/files.h"
#include "scene/builder.h"

/* `file` holds the contents of builder->path. */
void squall_assimp_read(squall_builder *builder, squall_bytes file);

/* What the reader's own files share. */
typedef struct squall_assimp_source {
    squall_builder *builder;
    squall_bytes file;
    bool gltf;
    bool linear; /* Its materials' colours are, as modellers write them today. Those of older formats are
                    sRGB. */
    const struct aiScene *scene;
    squall_material *materials;      /* One for each of the scene's. */
    squall_texture_source *embedded; /* One for each picture within the file; zeros until it is needed. */
} squall_assimp_source;

/* Parses the file, and any that it names, through the host. Returns NULL after a fault. */
const struct aiScene *squall_assimp_open(const squall_assimp_source *source);
/* Fills source->materials. */
void squall_assimp_read_materials(const squall_assimp_source *source);
/* glTF names files by URI, in which a space is %20, and Assimp passes them on as they are. */
void squall_unescape_uri(char *text);

/* The text of a .gltf, or of a .glb's first chunk. */
squall_cursor squall_gltf_json(squall_bytes file);
/* An entry of the file's metadata, if it has that aiMetadataType; or NULL. */
const void *squall_assimp_fact(const struct aiScene *scene, const char *key, int type);

enum { SQUALL_MAX_NODE_DEPTH = 256 };

typedef struct squall_transform {
    squall_basis basis;
    squall_vec3 offset;
} squall_transform;

struct aiMatrix4x4;
struct aiMesh;
struct aiNode;

/* `inner` first, then `outer`. */
squall_transform squall_assimp_compose(const squall_transform *outer, const struct aiMatrix4x4 *inner);
/* To use in place of the root node's own. */
squall_transform squall_assimp_root_transform(const struct aiScene *scene);

typedef struct squall_skinned_vertex {
    squall_transform transform;
    float weight;
} squall_skinned_vertex;

/* Fills `vertices`, which start as zeros, for the pose in which the joints stand. As glTF says, the transform
 * of the node that holds the mesh plays no part. */
void squall_assimp_skin(const struct aiMesh *mesh, const struct aiNode *holder,
                        squall_skinned_vertex *vertices);
