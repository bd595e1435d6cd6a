/* A scene's insides, for the files that make it and the walker that moves through it. */
#ifndef SQUALL_SCENE_SCENE_PARTS_H
#define SQUALL_SCENE_SCENE_PARTS_H

#include "scene/contents.h"
#include "scene/model_cache.h"
#include "scene/solids.h"

struct squall_scene {
    squall_host host;
    squall_contents contents;
    squall_model_cache shelf;
    squall_solids solids;
    squall_crew *crew; /* Or NULL. */
};

/* The highest land over or under a place, whose y it sets; NULL where there is none. Holes are passed
 * through, unless `across_holes`. */
const squall_terrain *squall_scene_terrain_under(const squall_scene *scene, squall_point *place,
                                                 bool across_holes, squall_terrain_spot *spot);

/* Makes a placed model something that rays meet and, as `collision` says, that stops a walker. */
squall_status squall_scene_add_solid(squall_scene *scene, size_t model, const squall_pose *pose,
                                     squall_collision collision, squall_scene_list list, size_t item,
                                     squall_error *error);

/* Puts the file, line and column of `node` before a failure's message. Returns the status. */
squall_status squall_blame(const squall_node *node, squall_status status, squall_error *error);

/* Fills contents.scatterings. The solids must hold the scenery and colliders, and no land. */
squall_status squall_scene_scatter(squall_scene *scene, squall_error *error);

/* Tells the world what catches rain. */
squall_status squall_scene_give_roofs(const squall_scene *scene, squall_world *world, squall_error *error);

#endif
