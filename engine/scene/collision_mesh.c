#include "scene/collision_mesh.h"

#include <string.h>

static bool has_collider(const squall_model *model)
{
    for (size_t i = 0; i < model->surface_count; i++)
        if (model->surfaces[i].role == SQUALL_SURFACE_COLLIDER)
            return true;
    return false;
}

static uint8_t uses_of(const squall_surface *surface, bool by_collider)
{
    bool seen = squall_surface_is_seen(surface);
    bool solid =
        by_collider ? surface->role == SQUALL_SURFACE_COLLIDER : seen && !squall_surface_is_airy(surface);
    return (uint8_t)((seen ? SQUALL_USE_SEEN : 0) | (solid ? SQUALL_USE_SOLID : 0));
}

bool squall_collision_mesh_make(const squall_host *host, const squall_model *model, bool convex,
                                squall_collision_mesh *hull)
{
    size_t triangle_count = model->index_count / 3;
    *hull = (squall_collision_mesh){model->vertices, model->indices,
                                    .uses = squall_alloc(host, triangle_count, 1),
                                    .bounds = {model->min, model->max}, .convex = convex};
    squall_bvh_item *items = hull->uses ? squall_alloc(host, triangle_count, sizeof *items) : NULL;
    if (!items)
        return false;
    bool by_collider = has_collider(model);
    for (const squall_surface *surface = model->surfaces; surface < model->surfaces + model->surface_count;
         surface++)
        memset(hull->uses + surface->first_index / 3, uses_of(surface, by_collider),
               surface->index_count / 3);
    size_t count = 0;
    for (size_t i = 0; i < triangle_count; i++)
        if (hull->uses[i]) {
            squall_triangle triangle = squall_indexed_triangle(model->vertices, model->indices + 3 * i);
            items[count++] = (squall_bvh_item){squall_triangle_bounds(&triangle), (uint32_t)i};
        }
    bool built = squall_bvh_build(host, &hull->tree, items, count);
    squall_free(host, items);
    return built;
}

void squall_collision_mesh_free(const squall_host *host, squall_collision_mesh *hull)
{
    squall_free(host, hull->uses);
    squall_bvh_free(host, &hull->tree);
}
