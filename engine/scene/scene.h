/* A scene's insides, for the files that make it and the walker that moves through it. */
#pragma once

#include "content/zone.h"
#include "scene/collision.h"
#include "scene/model_cache.h"

struct squall_scene {
    squall_host host;
    const squall_zone *zone;
    uint64_t seed;
    squall_arena arena; /* Holds the contents, but for models, paint, and scatter's copies and cells. */
    squall_contents contents;
    squall_item_span *rows; /* Each path's, among the instances. */
    squall_model_cache cache;
    squall_collision_world collision;
    const squall_node *blamed; /* What in the zone it could not be made for. */
};

/* Of one of a cell's copies, counted from 0 within the cell. */
static inline squall_pose squall_scatter_copy_pose(const squall_scatter *scatter,
                                                   const squall_scatter_cell *cell, size_t copy)
{
    const squall_scatter_copy *posed = &scatter->copies[cell->first_copy + copy];
    return (squall_pose){squall_point_add(cell->origin, posed->offset), posed->basis};
}

/* The highest terrain over or under a place, whose y it sets; NULL where there is none. Holes are passed
 * through, unless `across_holes`. */
const squall_terrain *squall_scene_terrain_under(const squall_scene *scene, squall_point *place,
                                                 bool across_holes, squall_terrain_point *point);

/* Makes a placed model something that rays meet and, as `collision` says, that stops a walker. */
squall_status squall_scene_add_collision(squall_scene *scene, size_t model, const squall_pose *pose,
                                         squall_collision collision, squall_scene_list list, size_t item,
                                         squall_error *error);

/* As squall_scene_remake(), but the place of a failure, if it has one, goes to `blamed` and not the message.
 */
squall_scene *squall_scene_load(squall_world *world, const squall_scene *former, const squall_node **blamed,
                                squall_error *error);
/* Notes the place of a failure. Returns the status. */
squall_status squall_blame(squall_scene *scene, const squall_node *node, squall_status status);

/* Warns of paths that can paint nothing, and scatter that can grow nowhere. Loading logs the same. */
void squall_scene_find_idle_items(const squall_scene *scene, squall_problems *problems);

/* Flat ground gets a grid that is fine enough to dig, and endless ground one that holds all the roads. */
squall_terrain_desc squall_terrain_with_room_for_paths(const squall_zone *zone,
                                                       const squall_terrain_desc *item);
/* Levels, digs and paints the terrains along the paths. */
squall_status squall_scene_do_earthworks(squall_scene *scene, squall_error *error);
/* Adds the copies in the paths' rows to contents.instances. */
squall_status squall_scene_place_rows(squall_scene *scene, squall_error *error);

/* Fills contents.scatters. The collision world must hold the scenery and colliders, and no terrain. */
squall_status squall_scene_place_scatter(squall_scene *scene, squall_error *error);

/* A squall_mesh_function. */
void squall_lend_particle_mesh(void *user, squall_world *world, squall_media mesh);

/* Tells the world what catches rain. */
squall_status squall_scene_give_foliage(const squall_scene *scene, squall_world *world, squall_error *error);
squall_status squall_scene_give_roofs(const squall_scene *scene, squall_world *world, squall_error *error);

/* For an editor. A renderer that has the scene must be given it again after any of these. */

/* Shows the scenery as it stands in a zone that has the same items. Collision, cover and scatter stay. */
void squall_scene_pose_scenery(squall_scene *scene, const squall_zone *zone);
/* The same for rows, which must have as many copies. */
void squall_scene_pose_rows(squall_scene *scene, const squall_zone *zone);
/* Keeps an item of the scenery, a path's row or a rule of the scatter out of pictures and rays, or brings it
 * back. */
void squall_scene_hide(squall_scene *scene, squall_scene_list list, size_t item, bool hidden);
