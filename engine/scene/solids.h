/* Everything in a scene that a ray or a walker can meet. A tree finds the solids near a place, and each
 * solid's hull finds its triangles, so a thousand copies of a tree cost one tree's triangles. Boxes and
 * ellipsoids are triangles too, which leaves one kind of thing to collide with. */
#ifndef SQUALL_SCENE_SOLIDS_H
#define SQUALL_SCENE_SOLIDS_H

#include "scene/collision_mesh.h"
#include "scene/terrain.h"

#include <squall/scene.h>

typedef struct squall_solid {
    const squall_collision_mesh *hull;
    squall_pose pose;
    unsigned uses; /* Which of the hull's triangles count. */
    squall_scene_list list;
    size_t item;
} squall_solid;

/* Start one as `{.host = host}`. */
typedef struct squall_solids {
    const squall_host *host;
    squall_solid *items;
    size_t count, capacity;
    squall_bvh tree;
    const squall_terrain *lands;
    size_t land_count;
} squall_solids;

/* Both return false when out of memory. A solid is found only once the solids are indexed. */
bool squall_solids_add(squall_solids *solids, const squall_solid *solid);
bool squall_solids_index(squall_solids *solids);
void squall_solids_free(squall_solids *solids);

/* The triangle is in metres from the search's origin. One of a convex solid faces out of it. */
typedef void squall_triangle_visitor(void *user, const squall_triangle *triangle, bool convex);

/* Visits the solid triangles whose bounds touch a box, which is in metres from `origin`. */
void squall_solids_visit(const squall_solids *solids, squall_point origin, squall_box box,
                         squall_triangle_visitor *visit, void *user);

/* `direction` is a unit vector, and `use` one of the SQUALL_USE bits. */
bool squall_solids_cast(const squall_solids *solids, squall_point from, squall_vec3 direction, float reach,
                        unsigned use, squall_hit *hit);

#endif
