/* The models of one scene. Each file is read once, however many items name it, and items that dress
 * it alike share one model. */
#ifndef SQUALL_SCENE_SHELF_H
#define SQUALL_SCENE_SHELF_H

#include "content/scenery.h"
#include "scene/hull.h"

enum { SQUALL_MAX_MODELS = 16384, SQUALL_MAX_SCENE_VERTICES = 10000000 };

/* Start one as `{.arena = {.host = host}}`. */
typedef struct squall_shelf {
    squall_arena arena;
    squall_model *models;
    struct squall_shelf_entry *entries; /* One for each model. */
    size_t count, model_capacity, entry_capacity;
    size_t vertex_count;
    const struct squall_shelf *former; /* Whose meshes it may share while it is filled; or NULL. */
} squall_shelf;

void squall_shelf_free(squall_shelf *shelf);

/* Each finds or makes a model, and gives its place in `models`. A mesh that is missing is a warning,
 * and a magenta box stands in for it. */
squall_status squall_shelf_shape(squall_shelf *shelf, squall_shape shape, size_t *model, squall_error *error);
squall_status squall_shelf_mesh(squall_shelf *shelf, const squall_asset *mesh, size_t *model,
                                squall_error *error);
squall_status squall_shelf_item(squall_shelf *shelf, const squall_scenery *item, size_t *model,
                                squall_error *error);

/* Made on first use, and lasts as long as the shelf. Returns NULL when out of memory. */
const squall_hull *squall_shelf_hull(squall_shelf *shelf, size_t model);

#endif
