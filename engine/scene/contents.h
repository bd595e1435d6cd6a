/* What a scene holds, for whoever draws it. Nothing here changes once the scene is made. */
#ifndef SQUALL_SCENE_CONTENTS_H
#define SQUALL_SCENE_CONTENTS_H

#include "base/job_pool.h"
#include "content/zone.h"
#include "scene/model.h"
#include "scene/terrain.h"

#include <squall/scene.h>

/* One item of the zone's `scenery`. Its texture, lightmap, roughness and glow are in its model. */
typedef struct squall_instance {
    const squall_scenery *item; /* For `color`, `casts_shadows` and `draw_range`. */
    size_t model;
    squall_pose pose;     /* The basis includes the scale, which may be uneven. */
    bool mirrored;        /* The basis turns front faces into back faces. */
    squall_vec3 min, max; /* Bounds along the world's axes, from pose.position. */
} squall_instance;

/* One scattered copy of a model. */
typedef struct squall_copy {
    squall_vec3 offset; /* From its cell's origin. */
    squall_basis basis; /* Includes the scale, which is even. */
    squall_color color; /* Multiplies the model's. */
} squall_copy;

/* Neighbouring copies, in a random order: the first few of them are an even thinning of them all. */
typedef struct squall_scatter_cell {
    squall_point origin;
    squall_vec3 min, max; /* Bounds of the copies' whole models, from `origin`. */
    size_t first_copy, copy_count;
} squall_scatter_cell;

/* What one item of the zone's `scatter` has placed. */
typedef struct squall_scattering {
    const squall_scatter *item; /* For `casts_shadows` and `draw_range`. */
    size_t model;
    squall_copy *copies;
    size_t copy_count;
    squall_scatter_cell *cells;
    size_t cell_count;
} squall_scattering;

/* Of one of a cell's copies, counted from 0 within the cell. */
static inline squall_pose squall_copy_pose(const squall_scattering *scattering,
                                           const squall_scatter_cell *cell, size_t copy)
{
    const squall_copy *posed = &scattering->copies[cell->first_copy + copy];
    return (squall_pose){squall_point_add(cell->origin, posed->offset), posed->basis};
}

/* Lands, instances and scatterings are in the order of the zone's own lists. */
typedef struct squall_contents {
    const squall_zone *zone;
    /* Models that differ only in their materials have the same `vertices` and `indices` pointers. */
    squall_model *models;
    size_t model_count;
    squall_instance *instances;
    size_t instance_count;
    squall_scattering *scatterings;
    size_t scattering_count;
    squall_terrain *lands;
    size_t land_count;
} squall_contents;

const squall_contents *squall_scene_contents(const squall_scene *scene);

/* As squall_scene_create(), with two short cuts, either of which may be NULL.
 * @param former  Its meshes are shared where their files are as they were. Any other file that they name must
 *                be unchanged, but for the pixels of a picture. It may be destroyed afterward.
 * @param crew    Scatters. The world's host must then allocate safely from several threads at once. */
squall_scene *squall_scene_remake(squall_world *world, const squall_scene *former, squall_crew *crew,
                                  squall_error *error);

#endif
