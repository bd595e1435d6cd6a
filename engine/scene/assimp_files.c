/* Has Assimp parse a mesh file, lending it the host's file reader in place of its own. */
#include "base/text.h"
#include "content/node.h"
#include "scene/assimp_reader.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SMOOTHING_DEGREES 50 /* In a file with no normals, faces that meet more sharply keep an edge. */

enum { LONGEST_LIST = 300 }; /* Characters of extensions' names in a message. */

typedef struct open_file {
    struct aiFile handle;
    squall_bytes bytes;
    size_t at;
    void *owned; /* NULL for the mesh file itself, which Assimp opens several times. */
} open_file;

void squall_unescape_uri(char *text)
{
    for (const char *at = text; *at; text++) {
        char digits[3] = {0};
        bool escaped = at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        *text = (char)(escaped ? strtol(memcpy(digits, at + 1, 2), NULL, 16) : *at);
        at += escaped ? 3 : 1;
    }
    *text = '\0';
}

static size_t read_items(struct aiFile *handle, char *into, size_t size, size_t count)
{
    open_file *file = (open_file *)handle;
    size_t available = size ? (file->bytes.size - file->at) / size : 0;
    count = count < available ? count : available;
    if (count)
        memcpy(into, file->bytes.data + file->at, size * count);
    file->at += size * count;
    return count;
}

static size_t tell(struct aiFile *handle)
{
    return ((open_file *)handle)->at;
}

static size_t file_size(struct aiFile *handle)
{
    return ((open_file *)handle)->bytes.size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin)
{
    open_file *file = (open_file *)handle;
    size_t at = offset + (origin == aiOrigin_CUR ? file->at : origin == aiOrigin_END ? file->bytes.size : 0);
    if (at > file->bytes.size)
        return aiReturn_FAILURE;
    file->at = at;
    return aiReturn_SUCCESS;
}

static const squall_assimp_source *source_of(const struct aiFileIO *files)
{
    return (const squall_assimp_source *)files->UserData;
}

static void close_file(struct aiFileIO *files, struct aiFile *handle)
{
    const squall_host *host = source_of(files)->builder->arena->host;
    open_file *file = (open_file *)handle;
    squall_free(host, file->owned);
    squall_free(host, file);
}

/* Assimp takes the mark that some editors put before a text for part of its first word. */
static squall_bytes without_byte_order_mark(squall_bytes text)
{
    size_t mark = squall_byte_order_mark(text.data, text.size);
    return (squall_bytes){text.data + mark, text.size - mark};
}

/* Assimp takes the spaces that end a line of an OBJ or MTL file for part of a name. They become empty lines.
 */
static void blank_trailing_spaces(squall_bytes text)
{
    bool at_end = true;
    for (size_t i = text.size; i-- > 0;) {
        if (at_end && isblank(text.data[i]))
            text.data[i] = '\n';
        at_end = text.data[i] == '\n' || text.data[i] == '\r';
    }
}

/* `name` is the mesh's folder followed by what the mesh says. */
static squall_status read_named_file(const squall_assimp_source *source, const char *name, open_file *file)
{
    const char *mesh = source->builder->path;
    size_t folder_length = (size_t)(squall_path_name(mesh) - mesh);
    char path[SQUALL_PATH_BYTES];
    if (!squall_path_join(path, "", name))
        return SQUALL_NOT_FOUND;
    if (source->gltf && strncmp(path, mesh, folder_length) == 0)
        squall_unescape_uri(path + folder_length);
    squall_status status =
        squall_file_read(source->builder->arena->host, path, SQUALL_MAX_MESH_FILE_BYTES, &file->bytes, NULL);
    file->owned = file->bytes.data;
    if (status == SQUALL_OK && !source->gltf)
        file->bytes = without_byte_order_mark(file->bytes);
    return status;
}

static struct aiFile *open_for_reading(struct aiFileIO *files, const char *name, const char *mode)
{
    if (mode[0] != 'r')
        return NULL;
    const squall_assimp_source *source = source_of(files);
    const squall_host *host = source->builder->arena->host;
    open_file *file = squall_alloc(host, 1, sizeof *file);
    squall_status status = SQUALL_NO_MEMORY;
    if (file) {
        file->handle = (struct aiFile){
            .ReadProc = read_items, .TellProc = tell, .FileSizeProc = file_size, .SeekProc = seek};
        file->bytes = without_byte_order_mark(source->file);
        status = strcmp(name, source->builder->path) == 0 ? SQUALL_OK : read_named_file(source, name, file);
    }
    if (status == SQUALL_OK && squall_same_name(squall_path_extension(source->builder->path), "obj"))
        blank_trailing_spaces(file->bytes);
    if (status == SQUALL_OK)
        return &file->handle;
    if (status == SQUALL_NO_MEMORY)
        squall_builder_fail(source->builder, status, "out of memory");
    squall_free(host, file);
    return NULL;
}

/* Assimp's own validation refuses ordinary files, and its other steps trust the indices. */
static bool is_whole(const struct aiMesh *mesh)
{
    if (!mesh || (mesh->mNumVertices && !mesh->mVertices) || (mesh->mNumFaces && !mesh->mFaces))
        return false;
    for (const struct aiFace *face = mesh->mFaces; face != mesh->mFaces + mesh->mNumFaces; face++)
        for (unsigned corner = 0; corner < face->mNumIndices; corner++)
            if (face->mIndices[corner] >= mesh->mNumVertices)
                return false;
    return true;
}

static void check_meshes(squall_builder *builder, const struct aiScene *scene)
{
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (!is_whole(scene->mMeshes[i]) || scene->mMeshes[i]->mMaterialIndex >= scene->mNumMaterials)
            squall_builder_fail(builder, SQUALL_BAD_FILE,
                                "a face names a vertex or material that the mesh lacks");
}

/* When a glTF file does not parse, Assimp goes on to guess at other formats from its contents. */
static bool was_read_as_gltf(const struct aiScene *scene)
{
    const struct aiString *format = squall_assimp_fact(scene, "SourceAsset_Format", AI_AISTRING);
    return format && strstr(format->data, "glTF");
}

/* ---- What Assimp does not check in glTF ---- */

/* Assimp reads this one only if it was built to, and then not in every file. */
#define DRACO "KHR_draco_mesh_compression"

squall_cursor squall_gltf_json(squall_bytes file)
{
    squall_cursor cursor = {.at = file.data, .left = file.size};
    if (squall_cursor_match(&cursor, "glTF")) {
        squall_cursor_take(&cursor, 2 * sizeof(uint32_t)); /* The version, and the whole length. */
        size_t length = squall_cursor_u32(&cursor);
        squall_cursor_match(&cursor, "JSON");
        cursor = squall_cursor_take(&cursor, length);
    }
    return cursor;
}

/* Steps to the value of the next `key`, quotes included. The text may be far too long to parse twice. */
static bool find_key(squall_cursor *json, const char *key)
{
    for (const unsigned char *at; json->left && (at = squall_find_text(json->at, json->left, key));) {
        bool is_key = false;
        squall_cursor_take(json, (size_t)(at - json->at) + strlen(key));
        for (; json->left && (isspace(*json->at) || *json->at == ':'); squall_cursor_take(json, 1))
            is_key |= *json->at == ':';
        if (is_key)
            return true;
    }
    return false;
}

/* glTF lets a skin go without them, and Assimp then crashes. */
static bool lacks_bind_matrices(squall_cursor json)
{
    if (!find_key(&json, "\"skins\""))
        return false;
    squall_cursor joints = json, matrices = json;
    while (find_key(&joints, "\"joints\""))
        if (!find_key(&matrices, "\"inverseBindMatrices\""))
            return true;
    return false;
}

/* JSON is YAML, so our own parser reads the list. */
static const squall_node *required_extensions(squall_cursor json, squall_source *text, squall_arena *arena)
{
    const unsigned char *last =
        find_key(&json, "\"extensionsRequired\"") ? memchr(json.at, ']', json.left) : NULL;
    return last && *json.at == '[' ? squall_node_parse(text, json.at, (size_t)(last + 1 - json.at),
                                                       &(squall_problems){.arena = arena})
                                   : NULL;
}

static bool is_read(const char *extension)
{
    static const char *const read[] = {"KHR_texture_transform", "KHR_materials_unlit",
                                       "KHR_materials_emissive_strength",
                                       "KHR_materials_pbrSpecularGlossiness", DRACO};
    for (size_t i = 0; i < SQUALL_COUNT(read); i++)
        if (strcmp(extension, read[i]) == 0)
            return true;
    return false;
}

/* Assimp passes over those that it does not know. Returns whether the file requires Draco. */
static bool check_extensions(const squall_assimp_source *source)
{
    squall_arena arena = {.host = source->builder->arena->host};
    squall_source text = {.path = source->builder->path, .folder = ""};
    const squall_node *list = required_extensions(squall_gltf_json(source->file), &text, &arena);
    const char *unread = NULL;
    bool draco = false;
    for (size_t i = 0; list && i < list->count; i++) {
        const char *name = list->children[i]->type == SQUALL_NODE_SCALAR ? list->children[i]->text : "?";
        draco |= strcmp(name, DRACO) == 0;
        if (!is_read(name))
            unread = unread ? squall_arena_format(&arena, "%s, %s", unread, name) : name;
        if (unread && strlen(unread) > LONGEST_LIST)
            break;
    }
    if (arena.failed)
        squall_builder_fail(source->builder, SQUALL_NO_MEMORY, "out of memory");
    if (unread)
        squall_builder_fail(source->builder, SQUALL_BAD_FILE,
                            "it requires %s, which Squall does not read; export it without", unread);
    squall_arena_free(&arena);
    return draco;
}

/* ---- Opening ---- */

const struct aiScene *squall_assimp_open(const squall_assimp_source *source)
{
    squall_builder *builder = source->builder;
    bool draco = source->gltf && check_extensions(source);
    if (source->gltf && lacks_bind_matrices(squall_gltf_json(source->file)))
        squall_builder_fail(builder, SQUALL_BAD_FILE, "a skin without inverseBindMatrices cannot be read");
    if (builder->status != SQUALL_OK)
        return NULL;
    struct aiFileIO files = {open_for_reading, close_file, (aiUserData)source};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyFloat(settings, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, SMOOTHING_DEGREES);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const struct aiScene *scene = aiImportFileExWithProperties(builder->path, 0, &files, settings);
    aiReleasePropertyStore(settings);
    if (!scene) {
        squall_builder_fail(builder, SQUALL_BAD_FILE, "%s (%s)",
                            draco ? "it requires " DRACO
                                    ", which cannot be read in this file; export it without"
                                  : "not a whole mesh of a known format",
                            aiGetErrorString());
        return NULL;
    }
    if (source->gltf && !was_read_as_gltf(scene))
        squall_builder_fail(builder, SQUALL_BAD_FILE, "not valid glTF");
    check_meshes(builder, scene);
    if (builder->status != SQUALL_OK) {
        aiReleaseImport(scene);
        return NULL;
    }
    /* glTF is in metres and indexed triangles already, and these steps are the slow part. */
    if (!source->gltf)
        scene = aiApplyPostProcessing(scene, aiProcess_Triangulate | aiProcess_GenSmoothNormals |
                                                 aiProcess_JoinIdenticalVertices | aiProcess_GlobalScale);
    if (!scene)
        squall_builder_fail(builder, SQUALL_BAD_FILE, "the mesh cannot be cut into triangles");
    return scene;
}
