#include "scene/model_cache.h"

#include "image/picture.h"
#include "scene/builder.h"
#include "scene/mesh.h"
#include "scene/shapes.h"

#include <string.h>

/* What an item changes in a model. All zeros changes nothing. */
typedef struct dress {
    const char *texture, *lightmap;
    squall_vec3 repeats; /* Of a shape's texture. */
    bool has_roughness;
    float roughness, glow;
    bool stand_in;
} dress;

struct squall_model_cache_entry {
    const char *path; /* NULL for a shape. */
    squall_shape shape;
    dress dress;
    size_t plain;     /* The same model, undressed. */
    bool see_through; /* The dress's texture has clear pixels. */
    squall_collision_mesh *hull;
    squall_shared_mesh *mesh; /* For a plain one from a file. */
};
typedef struct squall_model_cache_entry entry;

static const squall_color magenta = {1, 0, 1};

void squall_model_cache_free(squall_model_cache *shelf)
{
    for (size_t i = 0; i < shelf->count; i++) {
        if (shelf->entries[i].hull)
            squall_collision_mesh_free(shelf->arena.host, shelf->entries[i].hull);
        squall_mesh_release(shelf->entries[i].mesh);
    }
    squall_free(shelf->arena.host, shelf->models);
    squall_free(shelf->arena.host, shelf->entries);
    squall_arena_free(&shelf->arena);
}

static bool same_path(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_dress(const dress *a, const dress *b)
{
    return a->repeats.x == b->repeats.x && a->repeats.y == b->repeats.y && a->repeats.z == b->repeats.z &&
           a->has_roughness == b->has_roughness && a->roughness == b->roughness && a->glow == b->glow &&
           a->stand_in == b->stand_in && same_path(a->texture, b->texture) &&
           same_path(a->lightmap, b->lightmap);
}

static bool find(const squall_model_cache *shelf, const entry *wanted, size_t *model)
{
    for (*model = 0; *model < shelf->count; ++*model) {
        const entry *each = &shelf->entries[*model];
        if (each->shape == wanted->shape && same_dress(&each->dress, &wanted->dress) &&
            same_path(each->path, wanted->path))
            return true;
    }
    return false;
}

static squall_status add(squall_model_cache *shelf, const entry *added, const squall_model *model,
                         squall_error *error)
{
    const squall_host *host = shelf->arena.host;
    if (shelf->count == SQUALL_MAX_MODELS)
        return squall_fail(error, SQUALL_TOO_BIG,
                           "the zone is over the limit of %d different meshes and shapes", SQUALL_MAX_MODELS);
    if (added->plain == shelf->count || model->vertices != shelf->models[added->plain].vertices)
        shelf->vertex_count += model->vertex_count;
    if (shelf->vertex_count > SQUALL_MAX_SCENE_VERTICES)
        return squall_fail(error, SQUALL_TOO_BIG,
                           "the zone's meshes are over the limit of %d vertices in all",
                           SQUALL_MAX_SCENE_VERTICES);
    if (!squall_reserve(host, &shelf->models, &shelf->model_capacity, shelf->count + 1,
                        sizeof *shelf->models) ||
        !squall_reserve(host, &shelf->entries, &shelf->entry_capacity, shelf->count + 1,
                        sizeof *shelf->entries))
        return squall_fail_memory(error);
    shelf->models[shelf->count] = *model;
    shelf->entries[shelf->count++] = *added;
    return SQUALL_OK;
}

static squall_status add_mesh(squall_model_cache *shelf, entry *wanted, squall_error *error)
{
    size_t place = 0;
    squall_shared_mesh *former =
        shelf->former && find(shelf->former, wanted, &place) ? shelf->former->entries[place].mesh : NULL;
    squall_status status = squall_mesh_hold(shelf->arena.host, wanted->path, former, &wanted->mesh, error);
    if (status == SQUALL_OK)
        status = add(shelf, wanted, &wanted->mesh->model, error);
    if (status != SQUALL_OK)
        squall_mesh_release(wanted->mesh);
    return status;
}

static squall_status take_plain(squall_model_cache *shelf, const char *path, squall_shape shape,
                                size_t *model, squall_error *error)
{
    entry wanted = {.path = path, .shape = shape, .plain = shelf->count};
    if (find(shelf, &wanted, model))
        return SQUALL_OK;
    if (path)
        return add_mesh(shelf, &wanted, error);
    squall_model made;
    squall_status status = squall_shape_make(&shelf->arena, shape, (squall_vec3){0}, &made, error);
    return status == SQUALL_OK ? add(shelf, &wanted, &made, error) : status;
}

/* ---- Dressing ---- */

/* A picture that cannot be read is reported by whoever draws it. */
static bool has_clear_pixels(const squall_model_cache *shelf, const char *path)
{
    for (size_t i = 0; i < shelf->count; i++)
        if (same_path(shelf->entries[i].dress.texture, path))
            return shelf->entries[i].see_through;
    squall_picture picture;
    bool clear = false;
    if (squall_picture_load(shelf->arena.host, path, &picture, NULL) == SQUALL_OK && picture.has_alpha)
        for (size_t i = 0; i < (size_t)picture.width * (size_t)picture.height; i++)
            clear |= picture.pixels[i * 4 + 3] <= UINT8_MAX / 2;
    squall_free(shelf->arena.host, picture.pixels);
    return clear;
}

static void replace_texture(squall_material *material, const entry *wanted)
{
    if (material->layer_count == 0)
        material->layers[material->layer_count++] = squall_layer_of((squall_texture_source){0});
    material->layers[0].texture =
        (squall_texture_source){.path = wanted->dress.texture,
                                .alpha = wanted->see_through ? SQUALL_ALPHA_STORED : SQUALL_ALPHA_IGNORED};
    if (wanted->see_through && material->blend == SQUALL_BLEND_OPAQUE)
        material->blend = SQUALL_BLEND_CUT_OUT;
}

static void dress_material(squall_material *material, const entry *wanted)
{
    const dress *with = &wanted->dress;
    if (with->texture)
        replace_texture(material, wanted);
    if (with->lightmap) {
        material->layer_count += material->layer_count < SQUALL_MAX_LAYERS;
        squall_material_layer *layer = &material->layers[material->layer_count - 1];
        *layer = squall_layer_of((squall_texture_source){.path = with->lightmap});
        layer->second_uv = true;
    }
    if (with->has_roughness)
        material->roughness = with->roughness;
    if (with->stand_in)
        material->color = magenta;
    material->glow = squall_color_add(material->glow, squall_color_scale(material->color, with->glow));
}

/* Changes `model` from a plain one to that one dressed. */
static squall_status take_dressed(squall_model_cache *shelf, const dress *with, size_t *model,
                                  squall_error *error)
{
    const entry *plain = &shelf->entries[*model];
    entry wanted = {.path = plain->path, .shape = plain->shape, .dress = *with, .plain = *model};
    if (find(shelf, &wanted, model))
        return SQUALL_OK;
    wanted.see_through = with->texture && has_clear_pixels(shelf, with->texture);
    squall_model made = shelf->models[wanted.plain];
    squall_status status = with->repeats.x > 0
                               ? squall_shape_make(&shelf->arena, wanted.shape, with->repeats, &made, error)
                               : SQUALL_OK;
    if (status != SQUALL_OK)
        return status;
    squall_surface *surfaces = squall_arena_alloc(&shelf->arena, made.surface_count, sizeof *surfaces);
    if (!surfaces)
        return squall_fail_memory(error);
    made.surfaces = memcpy(surfaces, made.surfaces, made.surface_count * sizeof *surfaces);
    for (size_t i = 0; i < made.surface_count; i++)
        dress_material(&surfaces[i].material, &wanted);
    return add(shelf, &wanted, &made, error);
}

static const char *path_or_warning(const squall_model_cache *shelf, const squall_asset *picture)
{
    if (picture->name && !picture->path)
        squall_node_warn(shelf->arena.host, picture->node, "cannot find the texture \"%s\"", picture->name);
    return picture->path;
}

/* ---- Taking ---- */

squall_status squall_model_cache_shape(squall_model_cache *shelf, squall_shape shape, size_t *model,
                                       squall_error *error)
{
    return take_plain(shelf, NULL, shape, model, error);
}

squall_status squall_model_cache_mesh(squall_model_cache *shelf, const squall_asset *mesh, size_t *model,
                                      squall_error *error)
{
    squall_status status = take_plain(shelf, mesh->path, SQUALL_SHAPE_BOX, model, error);
    if (status != SQUALL_OK || mesh->path)
        return status;
    squall_node_warn(shelf->arena.host, mesh->node, "cannot find the mesh \"%s\"", mesh->name);
    return take_dressed(shelf, &(dress){.stand_in = true}, model, error);
}

squall_status squall_model_cache_item(squall_model_cache *shelf, const squall_scenery *item, size_t *model,
                                      squall_error *error)
{
    squall_status status = item->mesh.name ? squall_model_cache_mesh(shelf, &item->mesh, model, error)
                                           : squall_model_cache_shape(shelf, item->shape, model, error);
    if (status != SQUALL_OK || (item->mesh.name && !item->mesh.path))
        return status;
    dress with = {.texture = path_or_warning(shelf, &item->texture),
                  .lightmap = path_or_warning(shelf, &item->lightmap),
                  .has_roughness = item->has_roughness,
                  .roughness = item->has_roughness ? item->roughness : 0,
                  .glow = item->glow};
    if (!item->mesh.name && with.texture && item->tile > 0) {
        squall_vec3 size = {fabsf(item->size.x * item->scale.x), fabsf(item->size.y * item->scale.y),
                            fabsf(item->size.z * item->scale.z)};
        with.repeats = squall_vec3_scale(size, 1 / squall_most(item->tile, SQUALL_LEAST_SCALE));
    }
    return take_dressed(shelf, &with, model, error);
}

const squall_collision_mesh *squall_model_cache_collision_mesh(squall_model_cache *shelf, size_t model)
{
    size_t plain = shelf->entries[model].plain;
    entry *owner = &shelf->entries[plain];
    if (owner->hull)
        return owner->hull;
    owner->hull = squall_arena_alloc(&shelf->arena, 1, sizeof *owner->hull);
    bool convex = !owner->path && owner->shape != SQUALL_SHAPE_PLANE;
    return owner->hull &&
                   squall_collision_mesh_make(shelf->arena.host, &shelf->models[plain], convex, owner->hull)
               ? owner->hull
               : NULL;
}
