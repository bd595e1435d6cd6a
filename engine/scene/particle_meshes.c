/* Lends a world the meshes that its emitters name. It needs only the world's host, so it goes on working for
 * emitters that are spawned later, and once the scene has gone. A particle is small, so each surface's
 * picture becomes its mean colour. */
#include "scene/mesh.h"
#include "scene/scene.h"

static squall_color color_of_bytes(const uint8_t *srgb)
{
    return squall_color_from_srgb(
        squall_color_scale((squall_color){srgb[0], srgb[1], srgb[2]}, 1.0F / UINT8_MAX));
}

static squall_color mean_color(const squall_host *host, const squall_material *material)
{
    const size_t most_samples = 1021; /* A prime, so that they do not line up in columns. */
    squall_picture picture;
    if (!material->layer_count || squall_texture_decode(host, &material->layers[0].texture, &picture, NULL))
        return material->color;
    size_t pixels = (size_t)picture.width * (size_t)picture.height;
    size_t count = pixels < most_samples ? pixels : most_samples;
    squall_color sum = {0};
    for (size_t i = 0; i < count; i++)
        sum = squall_color_add(sum, color_of_bytes(picture.pixels + 4 * (i * pixels / count)));
    squall_picture_free(host, &picture);
    return squall_color_multiply(material->color, squall_color_scale(sum, 1 / (float)count));
}

/* Returns how many corners it wrote. */
static size_t list_corners(const squall_host *host, const squall_model *model, squall_mesh_corner *corners)
{
    size_t count = 0;
    for (size_t s = 0; s < model->surface_count; s++) {
        const squall_surface *surface = model->surfaces[s];
        if (!squall_surface_is_seen(surface))
            continue;
        squall_color color = mean_color(host, surface->material);
        for (size_t i = 0; i < surface->index_count; i++) {
            const squall_vertex *vertex = &model->vertices[model->indices[surface->first_index + i]];
            corners[count++] =
                (squall_mesh_corner){vertex->position, vertex->normal,
                                     squall_color_multiply(color, color_of_bytes(vertex->color))};
        }
    }
    return count;
}

static squall_status lend(squall_world *world, squall_arena *arena, const char *path, squall_error *error)
{
    squall_model model;
    squall_status status = squall_mesh_load(arena, path, &model, error);
    if (status != SQUALL_OK)
        return status;
    size_t most = 1;
    for (size_t s = 0; s < model.surface_count; s++)
        most += model.surfaces[s]->index_count;
    squall_mesh_corner *corners = squall_arena_alloc(arena, most, sizeof *corners);
    if (!corners)
        return squall_fail_memory(error);
    status = squall_world_lend_mesh(world, path, corners, list_corners(arena->host, &model, corners) / 3);
    if (status != SQUALL_OK)
        *error = *squall_world_error(world);
    return status;
}

void squall_lend_particle_mesh(void *user, squall_world *world, squall_media mesh)
{
    (void)user;
    squall_arena arena = {.host = squall_world_host(world)};
    squall_error error;
    if (mesh.path && lend(world, &arena, mesh.path, &error) != SQUALL_OK)
        squall_log(arena.host, SQUALL_LOG_WARNING, "%s", error.message);
    squall_arena_free(&arena);
}
