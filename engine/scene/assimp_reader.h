/* Mesh files of every format but B3D, through Assimp. */
#ifndef SQUALL_SCENE_ASSIMP_READER_H
#define SQUALL_SCENE_ASSIMP_READER_H

#include "base/files.h"
#include "scene/builder.h"

/* `file` holds the contents of builder->path. */
void squall_assimp_read(squall_builder *builder, squall_bytes file);

/* What the reader's own files share. */
typedef struct squall_assimp_source {
    squall_builder *builder;
    squall_bytes file;
    bool gltf; /* Its colours are linear, where the older formats' are sRGB. */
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

#endif
