/* The meshes that a world's emitters name. The core loads none: a scene or a host lends their triangles,
 * before or after the emitters start. So each has an entry from when it is first named, which never moves. */
#pragma once

#include "content/values.h"

#include <squall/squall.h>

enum { SQUALL_MAX_PARTICLE_MESHES = 1024, SQUALL_MAX_MESH_TRIANGLES = 100000 };

typedef struct squall_lent_mesh {
    struct squall_lent_mesh *next;
    const squall_host *host;
    squall_particle_mesh shown;
    float *areas; /* Of each triangle and all before it. They follow the corners, in one block. */
    bool warned;
} squall_lent_mesh;

/* Start one as `{.arena.host = host}`. */
typedef struct squall_lent_meshes {
    squall_arena arena;
    squall_lent_mesh *first;
    size_t count;
    squall_mesh_function lender;
    void *lender_user;
    squall_world *world; /* Only to hand to the lender. */
} squall_lent_meshes;

void squall_lent_meshes_free(squall_lent_meshes *meshes);

/* Finds or makes the entry, and asks the lender for a new one's triangles. With no name, it gives NULL. */
squall_status squall_lent_meshes_find(squall_lent_meshes *meshes, squall_media media, squall_lent_mesh **mesh,
                                      squall_error *error);
/* As squall_world_lend_mesh() and squall_world_set_mesh_lender(). */
squall_status squall_lent_meshes_lend(squall_lent_meshes *meshes, const char *name,
                                      const squall_mesh_corner *corners, size_t triangle_count,
                                      squall_error *error);
void squall_lent_meshes_set_lender(squall_lent_meshes *meshes, squall_world *world,
                                   squall_mesh_function lender, void *user);

/* Warns, once, if it has no triangles. NULL is allowed. */
void squall_lent_mesh_need(squall_lent_mesh *mesh, const char *instead);
/* A place on its surface, evenly by area; zeros while it has no triangles. */
squall_mesh_corner squall_lent_mesh_draw_spot(const squall_lent_mesh *mesh, squall_random *random);
