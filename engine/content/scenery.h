/* A zone's solid things: terrain, scenery, what is scattered by rule, and unseen colliders. */
#ifndef SQUALL_CONTENT_SCENERY_H
#define SQUALL_CONTENT_SCENERY_H

#include "content/fields.h"

typedef enum squall_shape {
    SQUALL_SHAPE_BOX,
    SQUALL_SHAPE_SPHERE,
    SQUALL_SHAPE_CYLINDER,
    SQUALL_SHAPE_CONE,
    SQUALL_SHAPE_PLANE,
} squall_shape;

typedef enum squall_collision {
    SQUALL_COLLISION_MESH,
    SQUALL_COLLISION_BOX,
    SQUALL_COLLISION_ELLIPSOID,
    SQUALL_COLLISION_NONE,
} squall_collision;

/* A mesh or, without one, a shape. */
typedef struct squall_scenery {
    const squall_node *node;
    const char *name;
    squall_asset mesh;
    squall_shape shape;
    squall_point position;
    bool on_ground; /* position.y is then the height above the terrain. */
    squall_vec3 rotation, scale;
    squall_vec3 size;      /* Of a shape. */
    squall_color color;    /* Multiplies a mesh's own. */
    squall_asset texture;  /* Replaces the first layer of every surface. */
    squall_asset lightmap; /* Multiplied in with the second set of texture coordinates. */
    bool catch_rain;
    squall_collision collision;
    bool casts_shadows;
    float draw_range; /* Metres beyond which it has faded out; 0 for never. */
} squall_scenery;

typedef struct squall_collider {
    const squall_node *node;
    const char *name;
    squall_point position;
    squall_vec3 rotation, size;
} squall_collider;

/* Flat ground, or a heightmap centred on `position` in x and z: black lies at position.y, and white
 * size.y above it. The picture's top row is north. */
typedef struct squall_terrain {
    const squall_node *node;
    const char *name;
    squall_asset heightmap;
    squall_point position;
    squall_vec3 rotation, size;
    squall_color color;
    squall_asset texture; /* Stretched once over the whole terrain. */
    squall_asset detail;  /* Multiplied in, repeating every `detail_tile` metres. */
    float detail_tile;
    bool catch_rain;
} squall_terrain;

typedef struct squall_scatter {
    const squall_node *node;
    const char *name;
    squall_asset mesh;
} squall_scatter;

extern const squall_table squall_scenery_table, squall_collider_table, squall_terrain_table,
    squall_scatter_table;

#endif
