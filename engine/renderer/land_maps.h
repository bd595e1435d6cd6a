/* What a terrain looks like, as textures: its normals and the weights of its materials at every place,
 * and the materials' own pictures. */
#ifndef SQUALL_RENDERER_LAND_MAPS_H
#define SQUALL_RENDERER_LAND_MAPS_H

#include "renderer/skins.h"
#include "renderer/take.h"

#include <squall/scene.h>

/* Where the maps' texels lie along one of a land's axes. They are evenly spaced over its size, as
 * finely as its paint, and beyond that there is one to each line of its grid. */
typedef struct squall_terrain_axis {
    float *places;
    size_t count;
} squall_terrain_axis;

/* The materials' pictures, as one array. They can outlast a terrain that is reshaped. */
typedef struct squall_terrain_pictures {
    GLuint texture;
    uint64_t key; /* Of all that it was made from. */
} squall_terrain_pictures;

/* Start one as zeros. */
typedef struct squall_terrain_maps {
    squall_terrain_axis x, z;
    GLuint normals, weights;
    squall_terrain_pictures pictures;
    GLuint layers[2]; /* The terrain's `texture` and `detail`; they belong to the skins. */
} squall_terrain_maps;

/* Each returns false when out of memory. Free it either way. */
bool squall_terrain_maps_init(squall_terrain_maps *maps, const squall_device *device,
                              const squall_terrain *land);
bool squall_terrain_maps_dress(squall_terrain_maps *maps, squall_skins *skins, const squall_terrain *land);
void squall_terrain_maps_free(squall_terrain_maps *maps, const squall_device *device);

/* The texture coordinate of a place. */
float squall_terrain_axis_coordinate(const squall_terrain_axis *axis, float place);

/* Puts land.frag in use for the camera, which is at `eye` in the land's space. @return 0 on failure. */
GLuint squall_terrain_maps_use(const squall_terrain_maps *maps, squall_take *take, const squall_terrain *land,
                               squall_point eye);

#endif
