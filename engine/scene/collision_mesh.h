/* A model's triangles, arranged for finding: those that are seen from close by, and those that stop
 * a walker. */
#pragma once

#include "base/bvh.h"
#include "scene/builder.h"

/* No axis is scaled to less than this, so that every basis has an inverse. */
#define SQUALL_LEAST_SCALE 1e-4F

enum { SQUALL_USE_SEEN = 1, SQUALL_USE_SOLID = 2 };

typedef struct squall_collision_mesh {
    const squall_model *model;
    uint8_t *uses; /* Of each triangle. */
    squall_bvh bvh;
    bool convex;
} squall_collision_mesh;

/* The model must outlive it. Free it after a failure too, which is for want of memory. */
bool squall_collision_mesh_make(const squall_host *host, const squall_model *model, bool convex,
                                squall_collision_mesh *mesh);
void squall_collision_mesh_free(const squall_host *host, squall_collision_mesh *mesh);

/* Whether a surface is drawn at the nearest level of detail. */
static inline bool squall_surface_is_seen(const squall_surface *surface)
{
    return surface->role != SQUALL_SURFACE_COLLIDER && surface->lod <= 0;
}

static inline bool squall_surface_is_leaves(const squall_surface *surface)
{
    return surface->material->blend == SQUALL_BLEND_CUT_OUT && surface->material->sway > 0;
}

/* Leaves and shafts of light stop neither walkers nor rain. */
static inline bool squall_surface_is_permeable(const squall_surface *surface)
{
    return surface->material->blend == SQUALL_BLEND_ADD || squall_surface_is_leaves(surface);
}
