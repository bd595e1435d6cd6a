/* A zone's solid things: terrain, scenery, what is scattered by rule, and unseen colliders. */
#pragma once

#include "content/fields.h"

#include <squall/scene_contents.h>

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

/* How a surface answers light, beyond its colour. */
typedef struct squall_finish_desc {
    squall_asset maps[SQUALL_MAP_COUNT];
    float roughness, metalness, transmission;
    float glow; /* Light of its own, as a multiple of its emissive map, or else of its colour. */
    bool has_roughness, has_metalness, has_transmission, has_glow;
} squall_finish_desc;

/* A mesh or, without one, a shape. */
typedef struct squall_scenery {
    const squall_node *node;
    const char *name;
    squall_asset mesh;
    squall_shape shape;
    squall_point position;
    bool on_ground;      /* position.y is then the height above the terrain. */
    squall_vec3 footing; /* No key: in a prefab's copy, the way to where the terrain is measured. */
    bool by_centre;      /* No key: that height is of a shape's centre, and not its underside. */
    squall_vec3 rotation, scale;
    squall_vec3 size;      /* Of a shape. */
    squall_color color;    /* Multiplies a mesh's own. */
    squall_asset texture;  /* Replaces the first layer of every surface. */
    squall_asset lightmap; /* Multiplied in with the second set of texture coordinates. */
    float tile;            /* Metres to each repeat of a shape's texture; 0 stretches it over each face. */
    squall_finish_desc finish;
    bool catch_rain;
    squall_collision collision;
    bool casts_shadows;
    float draw_range;      /* Metres beyond which it has faded out; 0 for never. */
    const char *animation; /* A clip's name, or `none`; NULL for the mesh's first. */
    bool back_and_forth;
    bool floats;
} squall_scenery;

typedef struct squall_collider {
    const squall_node *node;
    const char *name;
    squall_point position;
    bool on_ground;      /* No key: only a prefab's copy has it. */
    squall_vec3 footing; /* As a scenery's. */
    squall_vec3 rotation, size;
} squall_collider;

/* A patch of the map: a rectangle or, with a radius, a circle. Its height plays no part. */
typedef struct squall_patch {
    const squall_node *node;
    const char *name;
    squall_point position;
    float size[2];
    float radius;
} squall_patch;

enum { SQUALL_MAX_TERRAINS = 256, SQUALL_MAX_HOLES = 64 };

/* It shows where its slope, height and paint all allow. The first of a terrain's shows everywhere. */
typedef struct squall_terrain_material_desc {
    const squall_node *node;
    const char *name;
    squall_asset texture;
    float tile;
    squall_color color;
    squall_finish_desc finish;
    squall_range slope, height;
    squall_paint_channel paint;
    bool only_paths;
} squall_terrain_material_desc;

/* Land that carries on from a terrain's edges. */
typedef struct squall_horizon {
    float distance;
    float hills;
} squall_horizon;

/* Flat ground, or a heightmap centred on `position` in x and z: black lies at position.y, and white
 * size.y above it. The picture's top row is north. Flat ground with no size is endless. */
typedef struct squall_terrain_desc {
    const squall_node *node;
    const char *name;
    squall_asset heightmap;
    squall_point position;
    squall_vec3 rotation, size;
    bool has_size;
    squall_color color; /* Multiplies the rest. */
    bool has_color;
    squall_asset texture; /* Stretched once over the whole terrain. */
    squall_asset detail;  /* Multiplied in, repeating every `detail_tile` metres. */
    float detail_tile[2];
    SQUALL_LIST_OF(squall_terrain_material_desc) materials;
    squall_asset paint; /* Stretched once over the whole terrain. */
    SQUALL_LIST_OF(squall_patch) holes;
    squall_horizon horizon;
    bool has_horizon;
    bool catch_rain;
    size_t flat_cells; /* No key: the least along each side of flat ground. */
} squall_terrain_desc;

/* Copies of one mesh, placed on the terrain by rule. */
typedef struct squall_scatter_desc {
    const squall_node *node;
    const char *name;
    squall_asset mesh;
    float density;
    squall_patch area;
    bool has_area;
    int seed;
    float clumping, clump_size;

    squall_range slope, height;
    const char *material;
    squall_paint_channel paint;
    bool avoid_paint, avoid_water, avoid_scenery;
    float clearance;
    SQUALL_LIST_OF(squall_patch) clearings;

    squall_range scale;
    float lean, follow_slope, sink;
    squall_color color;
    float color_variation;

    bool catch_rain;
    squall_collision collision;
    bool casts_shadows;
    float draw_range;
    const char *animation;
    bool back_and_forth;
} squall_scatter_desc;

extern const squall_table squall_scenery_table, squall_collider_table, squall_terrain_table,
    squall_scatter_table;
