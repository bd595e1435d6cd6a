/* The models of one scene. Each file is read once, however many items name it, and items that override its
 * materials alike share one model. */
#pragma once

#include "content/scenery.h"
#include "scene/collision_mesh.h"

enum { SQUALL_MAX_MODELS = 16384, SQUALL_MAX_SCENE_VERTICES = 10000000 };

/* Start one as `{.arena = {.host = host}}`. */
typedef struct squall_model_cache {
    squall_arena arena;
    const squall_model **models;
    struct squall_model_cache_entry *entries; /* One for each model. */
    size_t count, model_capacity, entry_capacity;
    size_t vertex_count;
    const struct squall_model_cache *former; /* Whose meshes it may share while it is filled; or NULL. */
} squall_model_cache;

void squall_model_cache_free(squall_model_cache *cache);

/* Each finds or makes a model, and gives its place in `models`. A mesh that is missing is a warning,
 * and a magenta box stands in for it. */
squall_status squall_model_cache_shape(squall_model_cache *cache, squall_shape shape, size_t *model,
                                       squall_error *error);
squall_status squall_model_cache_item(squall_model_cache *cache, const squall_scenery *item, size_t *model,
                                      squall_error *error);

/* Whether it is a closed shape. */
bool squall_model_cache_is_convex(const squall_model_cache *cache, size_t model);
/* The model whose triangles stop rain just as this one's do. */
size_t squall_model_cache_same_cover(const squall_model_cache *cache, size_t model);

/* Made on first use, and lasts as long as the cache. Returns NULL when out of memory. */
const squall_collision_mesh *squall_model_cache_collision_mesh(squall_model_cache *cache, size_t model);
