/* Mesh files, as models. */
#ifndef SQUALL_SCENE_MESH_H
#define SQUALL_SCENE_MESH_H

#include "scene/model.h"

/* Reads through the arena's host. The model lasts as long as the arena. A missing texture is a warning. */
squall_status squall_mesh_load(squall_arena *arena, const char *path, squall_model *model,
                               squall_error *error);

#endif
