#include "scene/collision_mesh.h"

static bool has_collider(const squall_model *model)
{
    for (size_t i = 0; i < model->surface_count; i++)
        if (model->surfaces[i]->role == SQUALL_SURFACE_COLLIDER)
            return true;
    return false;
}

static uint8_t uses_of(const squall_surface *surface, bool by_collider)
{
    bool seen = squall_surface_is_seen(surface);
    bool solid = by_collider ? surface->role == SQUALL_SURFACE_COLLIDER
                             : seen && !squall_surface_is_permeable(surface);
    return (uint8_t)((seen ? SQUALL_USE_SEEN : 0) | (solid ? SQUALL_USE_SOLID : 0));
}

bool squall_collision_mesh_make(const squall_host *host, const squall_model *model, bool convex,
                                squall_collision_mesh *mesh)
{
    size_t triangle_count = model->index_count / 3;
    *mesh = (squall_collision_mesh){model, .uses = squall_alloc(host, triangle_count, 1), .convex = convex};
    squall_bvh_item *items = mesh->uses ? squall_alloc(host, triangle_count, sizeof *items) : NULL;
    if (!items)
        return false;
    bool by_collider = has_collider(model);
    size_t count = 0;
    for (size_t s = 0; s < model->surface_count; s++) {
        const squall_surface *surface = model->surfaces[s];
        uint8_t uses = uses_of(surface, by_collider);
        for (size_t i = surface->first_index; uses && i < surface->first_index + surface->index_count;
             i += 3) {
            squall_triangle triangle = squall_indexed_triangle(model->vertices, model->indices + i);
            items[count++] = (squall_bvh_item){squall_triangle_bounds(&triangle), (uint32_t)(i / 3)};
            mesh->uses[i / 3] = uses;
        }
    }
    if (!squall_bvh_build(&mesh->bvh, host, items, count, SQUALL_BVH_LEAF_SIZE))
        return false;
    squall_bvh_split_all(&mesh->bvh);
    return true;
}

void squall_collision_mesh_free(const squall_host *host, squall_collision_mesh *mesh)
{
    squall_free(host, mesh->uses);
    squall_bvh_free(&mesh->bvh, host);
}
