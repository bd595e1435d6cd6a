/* Roofs and ground: meshes that are kept once, and instances of them that each have a pose. One BVH finds the
 * instances over a place. Each mesh has one for the triangles that cover something, and one for its walls.
 *
 * An instance that stands upright, as nearly all do, is searched in its mesh's own space, where a column is
 * still a column. One that is tilted has each triangle that is asked about turned to the world's axes. */
#pragma once

#include "sim/cover/heightfield.h"

enum { SQUALL_MAX_ROOF_MESH_TRIANGLES = 1 << 29 };

#define SQUALL_UPRIGHT_FACE 1e-4F /* The share of a wall's normal that may point up or down. */

typedef struct squall_roof_mesh_desc {
    size_t first_triangle, triangle_count;
    squall_heightfield heightfield; /* In their place, if it has any columns. It never tilts. */
} squall_roof_mesh_desc;

typedef struct squall_roof_instance_desc {
    size_t mesh;
    squall_pose pose;
} squall_roof_instance_desc;

typedef struct squall_cover_roofs {
    squall_triangle *triangles; /* From the host. Whoever is given them frees them, even on failure. */
    squall_roof_mesh_desc *meshes;
    squall_roof_instance_desc *instances;
    size_t triangle_count, mesh_count, instance_count;
} squall_cover_roofs;

typedef struct squall_roof_mesh {
    const squall_triangle *triangles;
    squall_bvh bvh, walls;
    squall_heightfield heightfield;
    squall_box bounds;
} squall_roof_mesh;

/* Of the triangles from `first`, which it rewinds and goes on using. Free it even if this fails. */
bool squall_roof_mesh_build(squall_roof_mesh *mesh, const squall_host *host, squall_triangle *first,
                            size_t count);
void squall_roof_mesh_free(squall_roof_mesh *mesh, const squall_host *host);

typedef struct squall_roof_instance {
    const squall_roof_mesh *mesh;
    squall_pose pose;
    /* From the world's axes to the space that squall_roofs_triangle() gives, and a height's scale back. */
    squall_basis to_own;
    float height_scale;
    bool tilts;
} squall_roof_instance;

squall_roof_instance squall_roof_instance_of(const squall_roof_mesh *mesh, const squall_pose *pose);
/* In the world. */
squall_box squall_roof_instance_bounds(const squall_roof_instance *instance);

/* An instance in its upper half, and one of that instance's triangles in its lower. */
typedef uint64_t squall_cover_piece;

/* All zeros is none. */
typedef struct squall_roofs {
    squall_arena arena;
    squall_triangle *triangles;
    squall_roof_mesh *meshes;
    size_t mesh_count;
    squall_roof_instance *instances;
    squall_bvh bvh;
    squall_cover_piece mark; /* One of the top two bits, which all its pieces have; or 0. */
} squall_roofs;

/* Replaces what `roofs` held, or returns false for want of memory and changes nothing. */
bool squall_roofs_build(squall_roofs *roofs, const squall_host *host, const squall_cover_roofs *desc);
void squall_roofs_free(squall_roofs *roofs);

static inline const squall_roof_instance *squall_roofs_instance(const squall_roofs *roofs,
                                                                squall_cover_piece piece)
{
    return &roofs->instances[(piece - roofs->mark) >> 32];
}

/* Turns a triangle to the world's axes. Returns false for a wall, which covers nothing. */
bool squall_roofs_turn(const squall_triangle *own, const squall_basis *basis, squall_triangle *turned);

/* Its corners turn from +x toward +z. One that is not stored so is put together in `room`. */
static inline const squall_triangle *squall_roofs_triangle(const squall_roofs *roofs,
                                                           squall_cover_piece piece, squall_triangle *room)
{
    const squall_roof_instance *instance = squall_roofs_instance(roofs, piece);
    if (instance->mesh->heightfield.columns)
        *room = squall_heightfield_triangle(&instance->mesh->heightfield, (uint32_t)piece);
    else if (instance->tilts)
        squall_roofs_turn(&instance->mesh->triangles[(uint32_t)piece], &instance->pose.basis, room);
    else
        return &instance->mesh->triangles[(uint32_t)piece];
    return room;
}

typedef struct squall_column {
    double x, z;
} squall_column;

/* A column of the world, in that same space. */
static inline squall_column squall_roof_column(const squall_roof_instance *instance, double x, double z)
{
    const squall_basis *to_own = &instance->to_own;
    x -= instance->pose.position.x;
    z -= instance->pose.position.z;
    return (squall_column){to_own->x.x * x + to_own->z.x * z, to_own->x.z * x + to_own->z.z * z};
}

/* A look for what stands over a square, or over a column if `half_side` is 0. */
typedef struct squall_cover_search {
    double x, z, half_side; /* From its centre. */
    double floor;           /* What is lower does not matter. `visit` may raise it. */
    void (*visit)(struct squall_cover_search *search, squall_cover_piece piece);
} squall_cover_search;

static inline squall_box squall_cover_search_box(const squall_cover_search *search)
{
    return (squall_box){
        {(float)(search->x - search->half_side), (float)search->floor,
         (float)(search->z - search->half_side)},
        {(float)(search->x + search->half_side), INFINITY, (float)(search->z + search->half_side)}};
}

/* Visits at least every triangle that matters, higher ones mostly first. */
void squall_roofs_search(const squall_roofs *roofs, squall_cover_search *search);

/* A look along a line, for roofs and walls alike, from either side. */
typedef struct squall_cover_ray {
    squall_point from;
    squall_vec3 direction; /* A unit vector. */
    float reach;           /* Metres. What it meets shortens it. */
    bool met;
    squall_cover_piece piece;
} squall_cover_ray;

void squall_roofs_cast(const squall_roofs *roofs, squall_cover_ray *ray);
/* The same for one of its instances alone. */
void squall_roofs_cast_at(const squall_roofs *roofs, uint32_t instance, squall_cover_ray *ray);

/* A height that no wall over a square exceeds; -INFINITY for none. */
double squall_roofs_wall_top(const squall_roofs *roofs, squall_point centre, float half_side);
