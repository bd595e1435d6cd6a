/* Walks the nodes that Assimp has parsed, baking each one's transform into its vertices. */
#include "scene/assimp_reader.h"

#include "base/text.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

/* What a node takes from those above it. */
typedef struct inheritance {
    const struct aiNode *node;
    squall_transform transform;
    squall_surface_role role;
    int lod;
    int depth;
} inheritance;

static squall_vec3 vec3_of(struct aiVector3D v)
{
    return (squall_vec3){v.x, v.y, v.z};
}

static uint8_t byte_of(float value, bool linear)
{
    if (!(value > 0))
        return 0;
    return value >= 1 ? UINT8_MAX
                      : (uint8_t)lrintf((linear ? squall_srgb_from_linear(value) : value) * UINT8_MAX);
}

/* Assimp counts v from a picture's bottom row. */
static void read_coordinates(const struct aiVector3D *set, size_t vertex, float uv[2])
{
    if (!set)
        return;
    uv[0] = set[vertex].x;
    uv[1] = 1 - set[vertex].y;
}

/* `skin`, unless it is NULL, takes the place of `transform`. */
static void read_vertices(const squall_assimp_source *source, const struct aiMesh *mesh,
                          const squall_transform *transform, const squall_skinned_vertex *skin,
                          squall_vertex *vertices)
{
    squall_basis inverse = squall_basis_invert(&transform->basis);
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        squall_vertex *vertex = &vertices[i];
        if (skin) {
            transform = &skin[i].transform;
            inverse = squall_basis_invert(&transform->basis);
        }
        vertex->position = squall_vec3_add(squall_basis_apply(&transform->basis, vec3_of(mesh->mVertices[i])),
                                           transform->offset);
        if (mesh->mNormals)
            vertex->normal = squall_basis_apply_transposed(&inverse, vec3_of(mesh->mNormals[i]));
        read_coordinates(mesh->mTextureCoords[0], i, vertex->uv);
        read_coordinates(mesh->mTextureCoords[mesh->mTextureCoords[1] ? 1 : 0], i, vertex->second_uv);
        if (mesh->mColors[0]) {
            struct aiColor4D color = mesh->mColors[0][i];
            vertex->color[0] = byte_of(color.r, source->gltf);
            vertex->color[1] = byte_of(color.g, source->gltf);
            vertex->color[2] = byte_of(color.b, source->gltf);
            vertex->color[3] = byte_of(color.a, false);
        }
    }
}

/* Colours with no alpha come from Assimp with an alpha of 0 throughout. */
static void restore_missing_alpha(squall_vertex *vertices, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (vertices[i].color[3])
            return;
    for (size_t i = 0; i < count; i++)
        vertices[i].color[3] = UINT8_MAX;
}

static void read_mesh(const squall_assimp_source *source, const struct aiMesh *mesh, const inheritance *from)
{
    squall_builder *builder = source->builder;
    size_t first = builder->vertex_count;
    squall_vertex *vertices = squall_builder_add_vertices(builder, mesh->mNumVertices);
    if (!vertices)
        return;
    bool skinned = source->gltf && mesh->mNumBones && mesh->mNumVertices;
    squall_skinned_vertex *skin =
        skinned ? squall_alloc(builder->arena->host, mesh->mNumVertices, sizeof *skin) : NULL;
    if (skin)
        squall_assimp_skin(mesh, from->node, skin);
    else if (skinned)
        squall_builder_fail(builder, SQUALL_NO_MEMORY, "out of memory");
    read_vertices(source, mesh, &from->transform, skin, vertices);
    bool mirrored = squall_basis_mirrors(skin ? &skin->transform.basis : &from->transform.basis);
    squall_free(builder->arena->host, skin);
    restore_missing_alpha(vertices, mesh->mNumVertices);
    squall_builder_begin_surface(builder, &source->materials[mesh->mMaterialIndex], from->role, from->lod);
    for (const struct aiFace *face = mesh->mFaces; face != mesh->mFaces + mesh->mNumFaces; face++)
        if (face->mNumIndices == 3)
            squall_builder_add_triangle(builder, first + face->mIndices[0],
                                        first + face->mIndices[mirrored ? 2 : 1],
                                        first + face->mIndices[mirrored ? 1 : 2]);
}

static inheritance inherit(const squall_assimp_source *source, const inheritance *parent,
                           const struct aiNode *node)
{
    inheritance child = {node,
                         parent->node ? squall_assimp_compose(&parent->transform, &node->mTransformation)
                                      : squall_assimp_root_transform(source->scene),
                         parent->role, parent->lod, parent->depth + 1};
    /* An OBJ's root has the file's name, and `well_lit.obj` is not for the night alone. */
    if (!squall_same_name(squall_path_extension(node->mName.data), "obj"))
        squall_read_node_name(node->mName.data, &child.role, &child.lod);
    return child;
}

static void read_node(const squall_assimp_source *source, const struct aiNode *node,
                      const inheritance *parent)
{
    squall_builder *builder = source->builder;
    if (parent->depth == SQUALL_MAX_NODE_DEPTH)
        squall_builder_fail(builder, SQUALL_TOO_BIG, "its nodes are nested over the limit of %d deep",
                            SQUALL_MAX_NODE_DEPTH);
    if (!node || builder->status != SQUALL_OK)
        return;
    inheritance own = inherit(source, parent, node);
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (node->mMeshes[i] < source->scene->mNumMeshes)
            read_mesh(source, source->scene->mMeshes[node->mMeshes[i]], &own);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        read_node(source, node->mChildren[i], &own);
}

void squall_assimp_read(squall_builder *builder, squall_bytes file)
{
    const squall_host *host = builder->arena->host;
    const char *extension = squall_path_extension(builder->path);
    squall_assimp_source source = {
        builder, file, .gltf = squall_same_name(extension, "glb") || squall_same_name(extension, "gltf")};
    source.linear = source.gltf || squall_same_name(extension, "obj") || squall_same_name(extension, "fbx") ||
                    squall_same_name(extension, "dae");
    source.scene = squall_assimp_open(&source);
    if (!source.scene)
        return;
    source.materials = squall_alloc(host, source.scene->mNumMaterials, sizeof *source.materials);
    source.embedded = squall_alloc(host, source.scene->mNumTextures, sizeof *source.embedded);
    if (source.materials && source.embedded)
        squall_assimp_read_materials(&source);
    else
        squall_builder_fail(builder, SQUALL_NO_MEMORY, "out of memory");
    read_node(&source, source.scene->mRootNode, &(inheritance){.lod = -1});
    squall_free(host, source.materials);
    squall_free(host, source.embedded);
    aiReleaseImport(source.scene);
}
