#include "scene/mesh.h"

#include "base/files.h"
#include "base/text.h"
#include "scene/assimp_reader.h"
#include "scene/b3d.h"

squall_status squall_mesh_load(squall_arena *arena, const char *path, squall_model *model,
                               squall_error *error)
{
    squall_bytes file;
    squall_status status = squall_file_read(arena->host, path, SQUALL_MAX_MESH_FILE_BYTES, &file, error);
    if (status != SQUALL_OK)
        return status;
    squall_builder builder = {.arena = arena, .path = path, .error = error};
    if (squall_same_name(squall_path_extension(path), "b3d"))
        squall_b3d_read(&builder, file.data, file.size);
    else
        squall_assimp_read(&builder, file);
    squall_free(arena->host, file.data);
    return squall_builder_finish(&builder, model);
}
