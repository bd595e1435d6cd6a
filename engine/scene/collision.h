/* Everything in a scene that a ray or a walker can meet. One BVH finds the objects near a place, and each
 * object's mesh has another for its triangles, so a thousand copies of an oak cost one oak's triangles. Boxes
 * and ellipsoids are triangles too, which leaves one kind of thing to collide with. */
#pragma once

#include "scene/collision_mesh.h"
#include "scene/terrain.h"

#include <squall/scene.h>

typedef struct squall_collision_object {
    const squall_collision_mesh *mesh;
    squall_pose pose;
    unsigned uses; /* Which of the mesh's triangles count. */
    squall_scene_list list;
    size_t item;
    bool hidden; /* Rays pass through it. */
} squall_collision_object;

/* Start one as `{.host = host}`. */
typedef struct squall_collision_world {
    const squall_host *host;
    squall_collision_object *objects;
    size_t count, capacity;
    squall_bvh bvh;
    const squall_terrain *const *terrains;
    size_t terrain_count;
} squall_collision_world;

/* Both return false when out of memory. An object is found only once it has been indexed. */
bool squall_collision_add(squall_collision_world *collision, const squall_collision_object *object);
bool squall_collision_index(squall_collision_world *collision);
void squall_collision_free(squall_collision_world *collision);

/* The triangle is in metres from the search's origin. One of a convex object faces out of it. */
typedef void squall_triangle_visitor(void *user, const squall_triangle *triangle, bool convex);

/* Visits the solid triangles whose bounds touch a box, which is in metres from `origin`. */
void squall_collision_visit(const squall_collision_world *collision, squall_point origin, squall_box box,
                            squall_triangle_visitor *visit, void *user);

/* `direction` is a unit vector, and `use` one of the SQUALL_USE bits. */
bool squall_collision_cast(const squall_collision_world *collision, squall_point from, squall_vec3 direction,
                           float reach, unsigned use, squall_hit *hit);
