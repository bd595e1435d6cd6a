/* The meshes that Assimp has parsed, as vertices and triangles. */
#include "scene/assimp_reader.h"

#include "base/text.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

/* Assimp counts v from a picture's bottom row. */
static void read_coordinates(const struct aiVector3D *set, size_t vertex, float uv[2])
{
    if (!set)
        return;
    uv[0] = set[vertex].x;
    uv[1] = 1 - set[vertex].y;
}

static void read_vertices(const struct aiMesh *mesh, squall_vertex *vertices)
{
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        squall_vertex *vertex = &vertices[i];
        vertex->position = SQUALL_ASSIMP_VEC3(mesh->mVertices[i]);
        if (mesh->mNormals)
            vertex->normal = SQUALL_ASSIMP_VEC3(mesh->mNormals[i]);
        read_coordinates(mesh->mTextureCoords[0], i, vertex->uv);
        read_coordinates(mesh->mTextureCoords[mesh->mTextureCoords[1] ? 1 : 0], i, vertex->second_uv);
        if (mesh->mColors[0]) {
            struct aiColor4D color = mesh->mColors[0][i];
            vertex->color[0] = squall_color_byte(color.r);
            vertex->color[1] = squall_color_byte(color.g);
            vertex->color[2] = squall_color_byte(color.b);
            vertex->color[3] = squall_color_byte(color.a);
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

static void read_mesh(const squall_assimp_source *source, const struct aiMesh *mesh,
                      const squall_assimp_node *holder)
{
    squall_builder *builder = source->builder;
    size_t first = builder->vertex_count;
    squall_vertex *vertices = squall_builder_add_vertices(builder, mesh->mNumVertices);
    if (!vertices)
        return;
    read_vertices(mesh, vertices);
    restore_missing_alpha(vertices, mesh->mNumVertices);
    squall_assimp_read_influences(source, mesh, holder);
    squall_builder_begin_surface(builder, &source->materials[mesh->mMaterialIndex], holder->role,
                                 holder->lod);
    for (const struct aiFace *face = mesh->mFaces; face != mesh->mFaces + mesh->mNumFaces; face++)
        if (face->mNumIndices == 3)
            squall_builder_add_triangle(builder, first + face->mIndices[0], first + face->mIndices[1],
                                        first + face->mIndices[2]);
}

static void read_scene(squall_assimp_source *source)
{
    const struct aiScene *scene = source->scene;
    source->materials =
        squall_builder_scratch(source->builder, scene->mNumMaterials, sizeof *source->materials);
    source->embedded = squall_builder_scratch(source->builder, scene->mNumTextures, sizeof *source->embedded);
    for (unsigned i = 0; source->materials && source->embedded && i < scene->mNumMaterials; i++)
        source->materials[i] = squall_assimp_read_material(source, scene->mMaterials[i]);
    squall_assimp_read_nodes(source);
    if (source->builder->status != SQUALL_OK)
        return;
    for (size_t i = 0; i < source->nodes.count; i++) {
        const struct aiNode *node = source->nodes.items[i].node;
        for (unsigned j = 0; j < node->mNumMeshes; j++)
            if (node->mMeshes[j] < scene->mNumMeshes)
                read_mesh(source, scene->mMeshes[node->mMeshes[j]], &source->nodes.items[i]);
    }
    squall_assimp_read_animations(source);
}

void squall_assimp_read(squall_builder *builder, squall_bytes file)
{
    const char *extension = squall_path_extension(builder->path);
    squall_assimp_source source = {builder, file,
                                   .linear = squall_same_name(extension, "obj") ||
                                             squall_same_name(extension, "fbx") ||
                                             squall_same_name(extension, "dae")};
    source.scene = squall_assimp_open(&source);
    if (!source.scene)
        return;
    read_scene(&source);
    squall_free(builder->arena->host, source.nodes.items);
    aiReleaseImport(source.scene);
}
