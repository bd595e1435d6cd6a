/* Tells the world where the leaves are, for the sound of rain on them. */
#include "scene/scene.h"

static const float LOWEST_CROWN = 0.8F; /* Metres. Grass and flowers are part of the ground. */
static const float WIDEST_CROWN = 20;   /* Metres. A mesh that is a whole wood is no louder. */

typedef struct crowns {
    const squall_host *host;
    squall_crown *items;
    size_t count, capacity;
    bool failed;
} crowns;

/* Empty for a model that has none. */
static squall_box leaf_bounds(const squall_model *model)
{
    squall_box bounds = squall_box_empty();
    for (size_t s = 0; s < model->surface_count; s++) {
        const squall_surface *surface = model->surfaces[s];
        bool leafy = squall_surface_is_seen(surface) && squall_surface_is_leaves(surface);
        for (size_t i = 0; leafy && i < surface->index_count; i++)
            bounds =
                squall_box_with(bounds, model->vertices[model->indices[surface->first_index + i]].position);
    }
    return bounds;
}

static void add_crown(crowns *all, squall_box leaves, squall_pose pose)
{
    leaves = squall_box_transform(leaves, &pose.basis, (squall_vec3){0});
    squall_vec3 size = squall_box_size(leaves);
    if (size.y < LOWEST_CROWN)
        return;
    all->failed |= !SQUALL_RESERVE(all->host, all->items, all->capacity, all->count + 1);
    if (!all->failed)
        all->items[all->count++] = (squall_crown){squall_point_add(pose.position, squall_box_centre(leaves)),
                                                  fminf((size.x + size.z) / 4, WIDEST_CROWN)};
}

static void add_copies(crowns *all, const squall_contents *contents, size_t model)
{
    squall_box leaves = leaf_bounds(contents->models[model]);
    if (leaves.min.y > leaves.max.y)
        return;
    for (size_t i = 0; i < contents->instance_count; i++)
        if (contents->instances[i]->model == model)
            add_crown(all, leaves, contents->instances[i]->pose);
    for (size_t i = 0; i < contents->scatter_count; i++) {
        const squall_scatter *scatter = contents->scatters[i];
        for (size_t cell = 0; scatter->model == model && cell < scatter->cell_count; cell++)
            for (size_t copy = 0; copy < scatter->cells[cell].copy_count; copy++)
                add_crown(all, leaves, squall_scatter_copy_pose(scatter, &scatter->cells[cell], copy));
    }
}

squall_status squall_scene_give_foliage(const squall_scene *scene, squall_world *world, squall_error *error)
{
    crowns all = {.host = squall_world_host(world)};
    for (size_t model = 0; model < scene->contents.model_count; model++)
        add_copies(&all, &scene->contents, model);
    all.failed = all.failed || squall_world_set_foliage(world, all.items, all.count);
    squall_free(all.host, all.items);
    return all.failed ? squall_fail_memory(error) : SQUALL_OK;
}
