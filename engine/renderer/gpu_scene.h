/* All of one scene's solid things, on the GPU. */
#pragma once

#include "renderer/impostors.h"
#include "renderer/models.h"
#include "renderer/terrain.h"

typedef struct squall_gpu_scene {
    squall_gpu *gpu;
    const squall_scene *source; /* May be NULL. */
    const squall_contents *contents;
    double top;            /* A world y that nothing in it reaches. */
    float smoothest_metal; /* Its roughness; over 1 when there is none. */
    squall_models models;
    squall_impostors impostors;
    squall_gpu_terrain *terrains;
    size_t terrain_count;
    struct squall_enclosure_grid *enclosure; /* Room to work in; NULL until it is needed. */
    squall_occluders occluders;
    squall_texture_cache textures;
    squall_gpu_texture noise, noise_without_mipmaps;
    squall_quality textures_quality;
    bool textures_loaded;
} squall_gpu_scene;

squall_gpu_scene squall_gpu_scene_empty(squall_gpu *gpu);
/* It is then empty. */
void squall_gpu_scene_free(squall_gpu_scene *scene);

/* Takes another scene, and keeps the textures and any terrain that is as it was.
 * @return false when out of memory; free it then. */
bool squall_gpu_scene_update(squall_gpu_scene *scene, const squall_scene *source);
/* Unless they are already as the quality needs them. */
void squall_gpu_scene_load_textures(squall_gpu_scene *scene, const squall_render_quality *quality);

/* Draws the context's opaque surfaces, for whatever purpose the frustum has, the dearest last.
 * squall_models_cull() comes first. */
void squall_gpu_scene_draw(squall_render_context *context, const squall_frustum *frustum,
                           squall_gpu_target target);

/* The tiling picture from which ripples, puddles, snow and the blotches of terrain take their shapes. Its
 * channels are as frame.glsl describes them. @return false when out of memory. */
bool squall_noise_picture(const squall_host *host, squall_picture *picture);
