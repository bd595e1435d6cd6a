/* A scene's scenery and scatter in OpenGL. All the copies of a surface that a lens sees are one draw. */
#ifndef SQUALL_RENDERER_MODELS_H
#define SQUALL_RENDERER_MODELS_H

#include "renderer/culling.h"
#include "renderer/lamps.h"
#include "renderer/materials.h"

/* Start one as zeros. */
typedef struct squall_models {
    const squall_contents *contents;
    squall_arena arena;
    struct squall_mesh *meshes; /* One to each model. */
    squall_culling culling;
    GLuint placements; /* Of what the latest lens saw, by batch. */
    squall_lens lens;
} squall_models;

/* @return false when out of memory. Free it either way. */
bool squall_models_init(squall_models *models, const squall_device *device, const squall_contents *contents);
void squall_models_free(squall_models *models, const squall_device *device);

/* Loads their pictures, in place of any that they had. */
void squall_models_dress(squall_models *models, squall_skins *skins);

/* Chooses what the passes that follow will draw. */
void squall_models_look(squall_models *models, squall_take *take, const squall_lens *lens);

/* Any pass but the blending one. */
void squall_models_draw(squall_models *models, squall_take *take, squall_model_pass pass);

/* From far to near, one by one. After it, nothing is chosen. */
void squall_models_draw_blended(squall_models *models, squall_take *take, const squall_lamps *lamps);

#endif
