/* What a terrain looks like, as textures: its normals and the weights of its materials at every place. */
#pragma once

#include "renderer/context.h"
#include "renderer/terrain_pictures.h"

/* Where the maps' texels lie along one of a terrain's axes. They are evenly spaced over its size, as
 * finely as its paint, and beyond that there is one to each line of its grid. */
typedef struct squall_terrain_axis {
    float *places;
    size_t count;
} squall_terrain_axis;

/* Start one as zeros. */
typedef struct squall_terrain_maps {
    squall_terrain_axis x, z;
    squall_gpu_texture normals, weights;
    squall_gpu_texture layers[2];      /* The terrain's `texture` and `detail`; they belong to the cache. */
    squall_terrain_pictures materials; /* They can outlast a terrain that is reshaped. */
} squall_terrain_maps;

/* Each returns false when out of memory. Free it either way. */
bool squall_terrain_maps_init(squall_terrain_maps *maps, squall_gpu *gpu, const squall_terrain *terrain);
bool squall_terrain_maps_load_textures(squall_terrain_maps *maps, const squall_terrain *terrain,
                                       squall_texture_cache *textures, const squall_render_quality *quality);
/* Bakes again what lies within a box's x and z. */
bool squall_terrain_maps_update(squall_terrain_maps *maps, squall_gpu *gpu, const squall_terrain *terrain,
                                const squall_box *box);
void squall_terrain_maps_free(squall_terrain_maps *maps, squall_gpu *gpu);

/* The texture coordinate of a place. */
float squall_terrain_axis_coordinate(const squall_terrain_axis *axis, float place);

/* terrain.vert and terrain.frag describe them. */
typedef struct squall_terrain_uniforms {
    float layer_places[2][4], material_places[SQUALL_MAX_TERRAIN_MATERIALS][4];
    squall_color terrain_color;
    float slant_sharpness, map_coarseness;
} squall_terrain_uniforms;

/* For a camera at `eye` in the terrain's space. The pass's inputs point into `uniforms`. */
void squall_terrain_maps_add_to_pass(const squall_terrain_maps *maps, const squall_terrain *terrain,
                                     const squall_render_quality *quality, squall_point eye,
                                     squall_terrain_uniforms *uniforms, squall_gpu_pass *pass);
