/** A scene: a zone's solid things, on the CPU. It loads the meshes and terrain, gives the world its
 *  roofs, and answers for walking and picking. */
#ifndef SQUALL_SCENE_H
#define SQUALL_SCENE_H

#include "squall.h"

typedef struct squall_scene squall_scene;

/** Loads what the world's zone names, through the world's host, and tells the world where its roofs
 *  and ground are. A missing mesh is a warning and a stand-in. The world must outlive the scene.
 *  @return NULL on failure. */
SQUALL_API squall_scene *squall_scene_create(squall_world *world, squall_error *error);

/** NULL is allowed. */
SQUALL_API void squall_scene_destroy(squall_scene *scene);

/** The terrain's height at a place. @return false where there is no terrain. */
SQUALL_API bool squall_scene_ground(const squall_scene *scene, double x, double z, double *height);

#endif
