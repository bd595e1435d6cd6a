#include "scene/model_cache.h"

#include "base/text.h"
#include "image/picture.h"
#include "scene/builder.h"
#include "scene/finish.h"
#include "scene/mesh.h"
#include "scene/shapes.h"

#include <string.h>

/* What an item changes in a model. All zeros changes nothing. */
typedef struct overrides {
    const char *texture, *lightmap;
    squall_vec3 repeats; /* Of a shape's texture. */
    squall_finish finish;
    bool stand_in;
    const squall_clip *clip;
    bool back_and_forth;
} overrides;

struct squall_model_cache_entry {
    const char *path; /* NULL for a shape. */
    squall_shape shape;
    overrides overrides;
    size_t plain;     /* The same model, with no overrides. */
    bool see_through; /* The overriding texture has clear pixels. */
    squall_collision_mesh *collision;
    squall_shared_mesh *mesh; /* For a plain one from a file. */
};
typedef struct squall_model_cache_entry entry;

static const squall_color magenta = {1, 0, 1};

void squall_model_cache_free(squall_model_cache *cache)
{
    for (size_t i = 0; i < cache->count; i++) {
        if (cache->entries[i].collision)
            squall_collision_mesh_free(cache->arena.host, cache->entries[i].collision);
        squall_mesh_release(cache->entries[i].mesh);
    }
    squall_free(cache->arena.host, cache->models);
    squall_free(cache->arena.host, cache->entries);
    squall_arena_free(&cache->arena);
}

static bool same_path(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_overrides(const overrides *a, const overrides *b)
{
    return a->repeats.x == b->repeats.x && a->repeats.y == b->repeats.y && a->repeats.z == b->repeats.z &&
           squall_finishes_alike(&a->finish, &b->finish) && a->stand_in == b->stand_in &&
           a->clip == b->clip && a->back_and_forth == b->back_and_forth &&
           same_path(a->texture, b->texture) && same_path(a->lightmap, b->lightmap);
}

static bool find(const squall_model_cache *cache, const entry *wanted, size_t *model)
{
    for (*model = 0; *model < cache->count; ++*model) {
        const entry *each = &cache->entries[*model];
        if (each->shape == wanted->shape && same_overrides(&each->overrides, &wanted->overrides) &&
            same_path(each->path, wanted->path))
            return true;
    }
    return false;
}

static squall_status add(squall_model_cache *cache, const entry *added, const squall_model *model,
                         squall_error *error)
{
    const squall_host *host = cache->arena.host;
    if (cache->count == SQUALL_MAX_MODELS)
        return squall_fail(error, SQUALL_TOO_BIG,
                           "the zone is over the limit of %d different meshes and shapes", SQUALL_MAX_MODELS);
    if (added->plain == cache->count || model->vertices != cache->models[added->plain]->vertices)
        cache->vertex_count += model->vertex_count;
    if (cache->vertex_count > SQUALL_MAX_SCENE_VERTICES)
        return squall_fail(error, SQUALL_TOO_BIG,
                           "the zone's meshes are over the limit of %d vertices in all",
                           SQUALL_MAX_SCENE_VERTICES);
    squall_model *kept = squall_arena_alloc(&cache->arena, 1, sizeof *kept);
    if (!kept || !SQUALL_RESERVE(host, cache->models, cache->model_capacity, cache->count + 1) ||
        !SQUALL_RESERVE(host, cache->entries, cache->entry_capacity, cache->count + 1))
        return squall_fail_memory(error);
    *kept = *model;
    cache->models[cache->count] = kept;
    cache->entries[cache->count++] = *added;
    return SQUALL_OK;
}

static squall_status add_mesh(squall_model_cache *cache, entry *wanted, squall_error *error)
{
    size_t place = 0;
    squall_shared_mesh *former =
        cache->former && find(cache->former, wanted, &place) ? cache->former->entries[place].mesh : NULL;
    squall_status status = squall_mesh_hold(cache->arena.host, wanted->path, former, &wanted->mesh, error);
    if (status == SQUALL_OK)
        status = add(cache, wanted, &wanted->mesh->model, error);
    if (status != SQUALL_OK)
        squall_mesh_release(wanted->mesh);
    return status;
}

static squall_status find_or_load(squall_model_cache *cache, const char *path, squall_shape shape,
                                  size_t *model, squall_error *error)
{
    entry wanted = {.path = path, .shape = shape, .plain = cache->count};
    if (find(cache, &wanted, model))
        return SQUALL_OK;
    if (path)
        return add_mesh(cache, &wanted, error);
    squall_model made;
    squall_status status = squall_shape_make(&cache->arena, shape, (squall_vec3){0}, &made, error);
    return status == SQUALL_OK ? add(cache, &wanted, &made, error) : status;
}

/* ---- Overrides ---- */

/* A picture that cannot be read is reported by whoever draws it. */
static bool has_clear_pixels(const squall_model_cache *cache, const char *path)
{
    for (size_t i = 0; i < cache->count; i++)
        if (same_path(cache->entries[i].overrides.texture, path))
            return cache->entries[i].see_through;
    squall_picture picture;
    bool clear = false;
    if (squall_picture_load(cache->arena.host, path, &picture, NULL) == SQUALL_OK && picture.has_alpha)
        for (size_t i = 0; i < (size_t)picture.width * (size_t)picture.height; i++)
            clear |= picture.pixels[i * 4 + 3] <= UINT8_MAX / 2;
    squall_free(cache->arena.host, picture.pixels);
    return clear;
}

static void replace_texture(squall_material *material, const entry *wanted)
{
    if (material->layer_count == 0)
        material->layers[material->layer_count++] = squall_layer_of((squall_texture_source){0});
    material->layers[0].texture =
        (squall_texture_source){.path = wanted->overrides.texture,
                                .alpha = wanted->see_through ? SQUALL_ALPHA_STORED : SQUALL_ALPHA_IGNORED};
    if (wanted->see_through && material->blend == SQUALL_BLEND_OPAQUE)
        material->blend = SQUALL_BLEND_CUT_OUT;
}

static void override_material(squall_material *material, const entry *wanted)
{
    const overrides *with = &wanted->overrides;
    if (with->texture)
        replace_texture(material, wanted);
    squall_finish_apply(&with->finish, material);
    if (with->lightmap) {
        material->layer_count += material->layer_count < SQUALL_MAX_LAYERS;
        squall_material_layer *layer = &material->layers[material->layer_count - 1];
        *layer = squall_layer_of((squall_texture_source){.path = with->lightmap});
        layer->second_uv = true;
    }
    if (with->stand_in)
        material->color = magenta;
}

/* Changes `model` from a plain one to that one with overrides. */
static squall_status find_or_override(squall_model_cache *cache, const overrides *with, size_t *model,
                                      squall_error *error)
{
    const entry *plain = &cache->entries[*model];
    entry wanted = {.path = plain->path, .shape = plain->shape, .overrides = *with, .plain = *model};
    if (find(cache, &wanted, model))
        return SQUALL_OK;
    wanted.see_through = with->texture && has_clear_pixels(cache, with->texture);
    squall_model made = *cache->models[wanted.plain];
    squall_status status = with->repeats.x > 0
                               ? squall_shape_make(&cache->arena, wanted.shape, with->repeats, &made, error)
                               : SQUALL_OK;
    if (status != SQUALL_OK)
        return status;
    squall_material *materials = squall_model_copy_materials(&made, &cache->arena);
    if (!materials)
        return squall_fail_memory(error);
    for (size_t i = 0; i < made.surface_count; i++)
        override_material(&materials[i], &wanted);
    made.clip = with->clip;
    made.back_and_forth = with->back_and_forth;
    status = made.clip ? squall_model_sweep_bounds(&made, cache->arena.host, error) : SQUALL_OK;
    return status == SQUALL_OK ? add(cache, &wanted, &made, error) : status;
}

/* Sets with->clip, which is NULL, to the one that an item's `animation` means. */
static squall_status choose_clip(const squall_model *model, const char *name, overrides *with,
                                 squall_error *error)
{
    char names[300] = "";
    if (name && squall_same_name(name, "none"))
        return SQUALL_OK;
    for (size_t i = 0; model->rig && !with->clip && i < model->rig->clip_count; i++) {
        const squall_clip *clip = model->rig->clips[i];
        /* Blender's FBX puts the name of an armature and a bar before that of an action. */
        const char *bar = strrchr(clip->name, '|');
        if (!name || squall_same_name(name, clip->name) || (bar && squall_same_name(name, bar + 1)))
            with->clip = clip;
        squall_format(names + strlen(names), sizeof names - strlen(names), "%s\"%s\"", i ? ", " : "",
                      clip->name);
    }
    return name && !with->clip
               ? squall_fail(error, SQUALL_NOT_FOUND, "the mesh has no animation \"%s\"; it has %s", name,
                             names[0] ? names : "none")
               : SQUALL_OK;
}

/* ---- Finding ---- */

squall_status squall_model_cache_shape(squall_model_cache *cache, squall_shape shape, size_t *model,
                                       squall_error *error)
{
    return find_or_load(cache, NULL, shape, model, error);
}

static squall_status find_mesh(squall_model_cache *cache, const squall_asset *mesh, size_t *model,
                               squall_error *error)
{
    squall_status status = find_or_load(cache, mesh->path, SQUALL_SHAPE_BOX, model, error);
    if (status != SQUALL_OK || mesh->path)
        return status;
    squall_node_warn(cache->arena.host, mesh->node, "cannot find the mesh \"%s\"", mesh->name);
    return find_or_override(cache, &(overrides){.stand_in = true}, model, error);
}

squall_status squall_model_cache_item(squall_model_cache *cache, const squall_scenery *item, size_t *model,
                                      squall_error *error)
{
    squall_status status = item->mesh.name ? find_mesh(cache, &item->mesh, model, error)
                                           : squall_model_cache_shape(cache, item->shape, model, error);
    if (status != SQUALL_OK || (item->mesh.name && !item->mesh.path))
        return status;
    const squall_host *host = cache->arena.host;
    overrides with = {.texture = squall_asset_path(host, &item->texture, "texture", ""),
                      .lightmap = squall_asset_path(host, &item->lightmap, "texture", ""),
                      .back_and_forth = item->back_and_forth,
                      .finish = squall_finish_of(&item->finish)};
    bool pictured = with.texture;
    for (int map = 0; map < SQUALL_MAP_COUNT; map++)
        pictured |= squall_asset_path(host, &item->finish.maps[map], "texture", "") != NULL;
    if (!item->mesh.name && pictured && item->tile > 0) {
        squall_vec3 size = {fabsf(item->size.x * item->scale.x), fabsf(item->size.y * item->scale.y),
                            fabsf(item->size.z * item->scale.z)};
        with.repeats = squall_vec3_scale(size, 1 / squall_max(item->tile, SQUALL_LEAST_SCALE));
    }
    status = choose_clip(cache->models[*model], item->animation, &with, error);
    return status == SQUALL_OK ? find_or_override(cache, &with, model, error) : status;
}

bool squall_model_cache_is_convex(const squall_model_cache *cache, size_t model)
{
    return !cache->entries[model].path && cache->entries[model].shape != SQUALL_SHAPE_PLANE;
}

/* A texture with clear pixels may make leaves of it. */
size_t squall_model_cache_same_cover(const squall_model_cache *cache, size_t model)
{
    return cache->entries[model].see_through ? model : cache->entries[model].plain;
}

const squall_collision_mesh *squall_model_cache_collision_mesh(squall_model_cache *cache, size_t model)
{
    size_t plain = cache->entries[model].plain;
    entry *owner = &cache->entries[plain];
    if (owner->collision)
        return owner->collision;
    owner->collision = squall_arena_alloc(&cache->arena, 1, sizeof *owner->collision);
    bool convex = squall_model_cache_is_convex(cache, model);
    return owner->collision && squall_collision_mesh_make(cache->arena.host, cache->models[plain], convex,
                                                          owner->collision)
               ? owner->collision
               : NULL;
}
